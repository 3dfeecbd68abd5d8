// Shows lowerings beside their sources, and links the two sides.
import * as vscode from "vscode";
import { Lowering, LOWERING_SCHEME, loweringUriOf } from "./lowering.ts";
import { pickPasses } from "./passPicker.ts";
import type { Target } from "./protocol.ts";
import type { Server } from "./server.ts";

function editorsOf(uri: vscode.Uri): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter(
    (editor) => editor.document.uri.toString() === uri.toString(),
  );
}

function hasTab(uri: vscode.Uri): boolean {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .some(
      ({ input }) =>
        input instanceof vscode.TabInputText && input.uri.toString() === uri.toString(),
    );
}

export class LoweringViews implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  /** By the URI of the view. */
  private readonly views = new Map<string, Lowering>();
  private readonly server: Server;
  private readonly styles = {
    linkedLine: vscode.window.createTextEditorDecorationType({
      isWholeLine: true,
      backgroundColor: new vscode.ThemeColor("affine.linkedLineBackground"),
      overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.rangeHighlightForeground"),
    }),
    linkedSource: vscode.window.createTextEditorDecorationType({
      backgroundColor: new vscode.ThemeColor("affine.linkedLineBackground"),
    }),
    staleHeading: vscode.window.createTextEditorDecorationType({
      color: new vscode.ThemeColor("editorWarning.foreground"),
    }),
    staleBody: vscode.window.createTextEditorDecorationType({ opacity: "0.5" }),
  };

  constructor(context: vscode.ExtensionContext, server: Server) {
    this.server = server;
    context.subscriptions.push(
      this.changed,
      ...Object.values(this.styles),
      vscode.workspace.registerTextDocumentContentProvider(LOWERING_SCHEME, this),
      vscode.workspace.onDidChangeTextDocument((event) => this.onEdit(event)),
      vscode.window.onDidChangeTextEditorSelection(() => this.decorate()),
      vscode.window.onDidChangeActiveTextEditor(() => this.decorate()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.decorate()),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        if (closed.length > 0) this.forgetClosed();
      }),
      server.onDidChange(() => this.views.forEach((view) => view.update.soon())),
    );
  }

  /** A view that VS Code restores from its last run is made anew here. */
  provideTextDocumentContent(uri: vscode.Uri): string {
    const isNew = !this.views.has(uri.toString());
    const view = this.viewOf(uri);
    if (isNew) view.update.soon();
    return view.text;
  }

  async show(target: Target): Promise<void> {
    const view = this.viewOf(vscode.Uri.parse(target.uri));
    view.range = target.range;
    await this.open(view);
  }

  /** `uri` is that of either side. */
  async choosePasses(uri: vscode.Uri): Promise<void> {
    const view = this.viewOf(uri);
    const passes = await pickPasses(await this.server.passes(), view.passes);
    if (!passes) {
      this.forgetClosed();
      return;
    }
    view.passes = passes;
    await this.open(view);
  }

  private async open(view: Lowering): Promise<void> {
    await view.update.now();
    const viewColumn = editorsOf(view.uri)[0]?.viewColumn ?? vscode.ViewColumn.Beside;
    await vscode.window.showTextDocument(view.uri, {
      viewColumn,
      preserveFocus: true,
      preview: false,
    });
  }

  private find(uri: vscode.Uri): Lowering | undefined {
    return this.views.get((uri.scheme === LOWERING_SCHEME ? uri : loweringUriOf(uri)).toString());
  }

  private viewOf(uri: vscode.Uri): Lowering {
    const found = this.find(uri);
    if (found) return found;
    const source = uri.scheme === LOWERING_SCHEME ? vscode.Uri.parse(uri.query) : uri;
    const view: Lowering = new Lowering(this.server, source, () => {
      this.changed.fire(view.uri);
      this.decorate();
    });
    this.views.set(view.uri.toString(), view);
    return view;
  }

  private forgetClosed(): void {
    for (const [key, view] of this.views) {
      if (hasTab(view.uri)) continue;
      view.dispose();
      this.views.delete(key);
    }
    this.decorate();
  }

  private onEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (document.uri.scheme === LOWERING_SCHEME) this.decorate();
    else if (contentChanges.length > 0) this.find(document.uri)?.follow(contentChanges);
  }

  private decorate(): void {
    const active = vscode.window.activeTextEditor;
    const activeView = active && this.find(active.document.uri);
    for (const editor of vscode.window.visibleTextEditors) {
      if (editor.document.languageId !== "mlir") continue;
      const view = this.find(editor.document.uri);
      const isOutput = editor.document.uri.scheme === LOWERING_SCHEME;
      const linked =
        view && view === activeView && active && active.document !== editor.document
          ? active.selections.flatMap((each) => view.linkedTo(isOutput ? "source" : "output", each))
          : [];
      const lines = new Set(linked.map((range) => range.start.line));
      editor.setDecorations(
        this.styles.linkedLine,
        [...lines].map((line) => new vscode.Range(line, 0, line, 0)),
      );
      editor.setDecorations(this.styles.linkedSource, isOutput ? [] : linked);
      const last = linked.at(-1);
      if (
        last &&
        !editor.visibleRanges.some((shown) => linked.some((range) => shown.contains(range.start)))
      )
        editor.revealRange(
          new vscode.Range(last.start.line, 0, last.start.line, 0),
          vscode.TextEditorRevealType.InCenter,
        );

      const isStale = isOutput && view?.failure !== undefined;
      editor.setDecorations(
        this.styles.staleHeading,
        isStale ? [editor.document.lineAt(0).range] : [],
      );
      editor.setDecorations(
        this.styles.staleBody,
        isStale ? [new vscode.Range(1, 0, editor.document.lineCount, 0)] : [],
      );
    }
  }
}
