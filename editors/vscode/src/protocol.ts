// What affine-lsp adds to LSP.
import type { Position, Range } from "vscode-languageclient";

export interface Mapping {
  source: Range;
  output: Range;
}

export interface Commands {
  "affine.lower": {
    argument: { uri: string; function?: string; passes: string[] };
    result: { text: string; mappings: Mapping[]; remarks: string[] };
  };
  "affine.plot": {
    argument: { uri: string; position: Position };
    result: { svg: string };
  };
}

/** An entry of the server's `experimental.affinePasses` capability. */
export interface Pass {
  name: string;
  description: string;
  example: string;
}

/** The argument of a command in a code lens. */
export interface Target {
  uri: string;
  function?: string;
}

/** An entry in the argument of `affine.showRefusals`. */
export interface Refusal {
  title: string;
  reason: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
