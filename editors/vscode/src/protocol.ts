// What affine-lsp adds to LSP.
import type { Diagnostic, Position, Range, TextEdit, WorkspaceEdit } from "vscode-languageclient";

export interface Mapping {
  source: Range;
  output: Range;
}

/** A FileCheck directive, and the output that it matched or came nearest to. */
export interface Match {
  directive: Range;
  output: Range;
  status: "matched" | "failed";
}

export interface TestResult {
  status: "passed" | "failed" | "skipped" | "expectedFailure";
  message: string;
  failures: Diagnostic[];
  log: string;
  outputs: { run: Range; prefixes: string[]; text: string; matches: Match[] }[];
}

/** A scalar argument of a function, which the user has to give. */
export interface Parameter {
  name: string;
  type: string;
}

export interface Comparison {
  range: Range;
  diagnostic?: Diagnostic;
}

/** A transform that the server offers at one place in one version of a document. */
export interface Transform {
  uri: string;
  version: number;
  position: Position;
  name: string;
  title: string;
  question?: { prompt: string; usual: string };
  isRemedy?: boolean;
  refusal?: string;
}

/** It has `edits` or a `refusal`. */
export interface TransformResult {
  title: string;
  edits?: TextEdit[];
  refusal?: string;
  remark?: string;
  remedy?: TransformResult;
}

export interface Commands {
  "affine.listTransforms": {
    argument: { uri: string; position: Position };
    result: { transforms: Transform[] };
  };
  "affine.transform": { argument: Transform & { input?: string }; result: TransformResult };
  "affine.listPlaces": { argument: { uri: string; function?: string }; result: { places: Word[] } };
  "affine.lower": {
    argument: { uri: string; function?: string; passes: string[] };
    result: { text: string; mappings: Mapping[]; remarks: string[] };
  };
  "affine.plot": {
    argument: { uri: string; position: Position };
    result: { svg: string };
  };
  "affine.findTests": {
    argument: { uri: string };
    result: { tests: { uri: string; range: Range }[] };
  };
  "affine.test": { argument: { uri: string }; result: TestResult };
  "affine.updateTest": {
    argument: { uri: string };
    result: TestResult & { edit: WorkspaceEdit | null };
  };
  "affine.run": {
    argument: { uri: string; function?: string; position?: Position; arguments: string[] };
    result: { text: string; diagnostic?: Diagnostic };
  };
  "affine.compare": {
    argument: { uri: string; function?: string; position?: Position };
    result: { text: string; comparisons: Comparison[] };
  };
  "affine.comparePasses": {
    argument: { uri: string };
    result: { text: string; culprit?: Comparison };
  };
  "affine.changes": {
    argument: { uri: string; position?: Position };
    result: { title: string; before: { text: string }; after: { text: string } };
  };
  "affine.nextChange": {
    argument: { uri: string; position?: Position; backwards: boolean };
    result: { range: Range } | null;
  };
}

/** A word of a pipeline: a pass, an option, or a place for `--at`. */
export interface Word {
  name: string;
  description: string;
  example: string;
}

/** An entry of the server's `experimental.affinePasses` capability. */
export interface Pass extends Word {
  options?: Word[];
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
