// One read-only lowering of one source, kept up to date.
import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import { toRange } from "./convert.ts";
import { Latest } from "./latest.ts";
import { linkedRanges } from "./links.ts";
import { type Mapping, messageOf } from "./protocol.ts";
import type { Server } from "./server.ts";
import { openSource, stemOf } from "./sources.ts";

export const LOWERING_SCHEME = "affine-lowering";

/** What the user chose for a lowering. It is saved, so that a tab can come back as it was. */
export interface Choices {
  passes: string[];
  /** The server's name for the function to lower. Without it, the whole file is lowered. */
  function?: string;
}

/** `uri` is that of either side. */
export function sourceUriOf(uri: vscode.Uri): vscode.Uri {
  return uri.scheme === LOWERING_SCHEME ? vscode.Uri.parse(uri.query) : uri;
}

/** `uri` is that of either side. */
export function loweringUriOf(uri: vscode.Uri): vscode.Uri {
  if (uri.scheme === LOWERING_SCHEME) return uri;
  return vscode.Uri.from({
    scheme: LOWERING_SCHEME,
    path: `/${stemOf(uri)}.lowered.mlir`,
    query: uri.toString(),
  });
}

export function configuredPasses(source: vscode.Uri): string[] {
  return vscode.workspace.getConfiguration("affineLsp", source).get("lowering.passes", []);
}

export class Lowering implements vscode.Disposable {
  readonly source: vscode.Uri;
  readonly uri: vscode.Uri;
  readonly update = new Latest((token) => this.lower(token));
  choices: Choices;
  /** When the text last changed. It always grows, since VS Code rereads only a newer file. */
  changeTime = Date.now();
  private failure?: string;
  private body = "";
  private remarks: string[] = [];
  private mappings: Mapping[] = [];
  private readonly server: Server;
  private readonly onChange: () => void;
  private readonly watcher?: vscode.FileSystemWatcher;

  constructor(server: Server, source: vscode.Uri, choices: Choices, onChange: () => void) {
    this.server = server;
    this.source = source;
    this.choices = choices;
    this.onChange = onChange;
    this.uri = loweringUriOf(source);
    if (source.scheme !== "file") return;
    // A document stays open when another program moves or deletes its file.
    this.watcher = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(vscode.Uri.joinPath(source, ".."), "*"),
    );
    const notice = (uri: vscode.Uri) => {
      if (uri.path === source.path) this.update.soon();
    };
    this.watcher.onDidCreate(notice);
    this.watcher.onDidDelete(notice);
  }

  /** Says why the text is not that of the present source, if it is not. */
  get warning(): { label: "Stale" | "No result"; reason: string } | undefined {
    return this.failure === undefined
      ? undefined
      : { label: this.body ? "Stale" : "No result", reason: this.failure };
  }

  /** The heading is always one line, so that the text stays in place when it turns stale. */
  get text(): string {
    const { warning } = this;
    const heading = warning
      ? `${warning.label}: ${warning.reason}`
      : this.choices.passes.join(" ") || "No passes";
    const comment = (line: string) => `// ${line.replace(/\s+/g, " ")}\n`;
    return comment(heading) + this.body + this.remarks.map(comment).join("");
  }

  choose(choices: Choices): void {
    // The last result of one function is no stale result of another.
    if (choices.function !== this.choices.function) {
      this.body = "";
      this.remarks = [];
    }
    this.choices = choices;
  }

  onSourceChange(): void {
    this.mappings = [];
    this.update.soon();
  }

  /** The ranges on the other side that match a selection. */
  linkedTo(side: keyof Mapping, selection: Range): vscode.Range[] {
    return linkedRanges(this.mappings, side, selection).map(toRange);
  }

  dispose(): void {
    this.update.dispose();
    this.watcher?.dispose();
  }

  private async lower(token: vscode.CancellationToken): Promise<void> {
    const belowHeading = ({ start, end }: Range): Range => ({
      start: { ...start, line: start.line + 1 },
      end: { ...end, line: end.line + 1 },
    });
    try {
      await openSource(this.source);
      const argument = { uri: this.source.toString(), ...this.choices };
      const result = await this.server.execute("affine.lower", argument, token);
      if (token.isCancellationRequested) return;
      this.failure = undefined;
      this.body = result.text;
      this.remarks = result.remarks;
      this.mappings = result.mappings.map(({ source, output }) => ({
        source,
        output: belowHeading(output),
      }));
    } catch (error) {
      if (token.isCancellationRequested) return;
      this.failure = messageOf(error);
      this.mappings = [];
    }
    this.changeTime = Math.max(Date.now(), this.changeTime + 1);
    this.onChange();
  }
}
