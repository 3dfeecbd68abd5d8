// One read-only lowering of one source, kept up to date.
import path from "node:path";
import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import { Latest } from "./latest.ts";
import { afterEdit, linkedRanges } from "./links.ts";
import { type Mapping, messageOf } from "./protocol.ts";
import type { Server } from "./server.ts";

export const LOWERING_SCHEME = "affine-lowering";

export function loweringUriOf(source: vscode.Uri): vscode.Uri {
  const name = path.posix.basename(source.path, ".mlir");
  return vscode.Uri.from({
    scheme: LOWERING_SCHEME,
    path: `${name}.lowered.mlir`,
    query: source.toString(),
  });
}

export function configuredPasses(source: vscode.Uri): string[] {
  return vscode.workspace.getConfiguration("affineLsp", source).get("lowering.passes", []);
}

function toPlain({ start, end }: Range): Range {
  return {
    start: { line: start.line, character: start.character },
    end: { line: end.line, character: end.character },
  };
}

export class Lowering implements vscode.Disposable {
  readonly source: vscode.Uri;
  readonly uri: vscode.Uri;
  readonly update = new Latest((token) => this.lower(token));
  passes: string[];
  /** The part of the source to lower, if not all. */
  range?: Range;
  /** Why the text is not that of the present source. */
  failure?: string;
  private body = "";
  private remarks: string[] = [];
  private mappings: Mapping[] = [];
  private readonly server: Server;
  private readonly onChange: () => void;

  constructor(server: Server, source: vscode.Uri, onChange: () => void) {
    this.server = server;
    this.source = source;
    this.onChange = onChange;
    this.uri = loweringUriOf(source);
    this.passes = configuredPasses(source);
  }

  /** The heading is always one line, so that the text stays in place when it turns stale. */
  get text(): string {
    const label = this.body ? "Stale" : "No result";
    const heading = this.failure
      ? `${label}: ${this.failure}`
      : this.passes.join(" ") || "No passes";
    const comment = (line: string) => `// ${line.replace(/\s+/g, " ")}\n`;
    return comment(heading) + this.body + this.remarks.map(comment).join("");
  }

  follow(changes: readonly vscode.TextDocumentContentChangeEvent[]): void {
    for (const change of changes)
      this.range &&= toPlain(afterEdit(this.range, change.range, change.text));
    this.mappings = [];
    this.update.soon();
  }

  /** The ranges on the other side that match a selection. */
  linkedTo(side: keyof Mapping, selection: Range): vscode.Range[] {
    return linkedRanges(this.mappings, side, selection).map(
      ({ start, end }) => new vscode.Range(start.line, start.character, end.line, end.character),
    );
  }

  dispose(): void {
    this.update.dispose();
  }

  private async lower(token: vscode.CancellationToken): Promise<void> {
    const belowHeading = ({ start, end }: Range): Range => ({
      start: { ...start, line: start.line + 1 },
      end: { ...end, line: end.line + 1 },
    });
    try {
      // The server knows only the documents that are open.
      await vscode.workspace.openTextDocument(this.source);
      const argument = { uri: this.source.toString(), range: this.range, passes: this.passes };
      const result = await this.server.execute("affine.lower", argument, token);
      if (token.isCancellationRequested) return;
      this.failure = undefined;
      this.body = result.text;
      this.remarks = result.remarks ?? [];
      this.mappings = result.mappings.map(({ source, output }) => ({
        source,
        output: belowHeading(output),
      }));
    } catch (error) {
      if (token.isCancellationRequested) return;
      this.failure = messageOf(error);
      this.mappings = [];
    }
    this.onChange();
  }
}
