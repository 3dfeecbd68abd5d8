// Marks a lowering that is not that of its present source, so that it shows at any scroll position:
// in the text, on the tab, and in the status bar.
import * as vscode from "vscode";
import { type Lowering, LOWERING_SCHEME } from "./lowering.ts";
import type { LoweringFiles } from "./loweringFiles.ts";

const WARNING = new vscode.ThemeColor("editorWarning.foreground");
/** Sticky scroll may cover this many lines at the top, so the label goes below them. */
const MOST_STICKY_LINES = 5;

export class StaleMarks implements vscode.FileDecorationProvider, vscode.Disposable {
  readonly onDidChangeFileDecorations: vscode.Event<vscode.Uri>;
  private readonly files: LoweringFiles;
  private readonly status = vscode.window.createStatusBarItem("affine.stale");
  private readonly styles = {
    heading: vscode.window.createTextEditorDecorationType({ color: WARNING }),
    body: vscode.window.createTextEditorDecorationType({ opacity: "0.5" }),
    label: vscode.window.createTextEditorDecorationType({
      before: { contentText: "Stale", color: WARNING, fontWeight: "bold", margin: "0 1ch 0 0" },
    }),
  };
  private readonly subscriptions: vscode.Disposable;

  constructor(files: LoweringFiles) {
    this.files = files;
    this.onDidChangeFileDecorations = files.onDidChange;
    this.status.name = "Stale Lowering";
    this.status.text = "$(warning) Stale lowering";
    this.status.backgroundColor = new vscode.ThemeColor("statusBarItem.warningBackground");
    this.subscriptions = vscode.Disposable.from(
      this.status,
      ...Object.values(this.styles),
      vscode.window.registerFileDecorationProvider(this),
      files.onDidChange(() => this.mark()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.mark()),
      vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
        if (this.warningOf(textEditor.document.uri)) this.mark();
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.uri.scheme === LOWERING_SCHEME) this.mark();
      }),
    );
  }

  provideFileDecoration(uri: vscode.Uri): vscode.FileDecoration | undefined {
    const warning = this.warningOf(uri);
    return warning && new vscode.FileDecoration(undefined, warning.label, WARNING);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private warningOf(uri: vscode.Uri): Lowering["warning"] {
    return uri.scheme === LOWERING_SCHEME ? this.files.find(uri)?.warning : undefined;
  }

  private mark(): void {
    const reasons: string[] = [];
    for (const editor of vscode.window.visibleTextEditors) {
      const { document, visibleRanges } = editor;
      if (document.uri.scheme !== LOWERING_SCHEME) continue;
      const warning = this.warningOf(document.uri);
      if (warning?.label === "Stale") reasons.push(warning.reason);
      const body = new vscode.Range(1, 0, document.lineCount, 0);
      editor.setDecorations(this.styles.heading, warning ? [document.lineAt(0).range] : []);
      editor.setDecorations(this.styles.body, warning ? [body] : []);
      const top = visibleRanges[0]?.start.line ?? 0;
      const line = Math.min(top + MOST_STICKY_LINES, visibleRanges.at(-1)?.end.line ?? 0);
      const label = new vscode.Range(line, 0, line, 0);
      editor.setDecorations(this.styles.label, warning && top > 0 ? [label] : []);
    }
    this.status.tooltip = reasons.join("\n");
    if (reasons.length > 0) this.status.show();
    else this.status.hide();
  }
}
