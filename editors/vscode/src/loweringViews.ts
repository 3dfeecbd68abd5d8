// Shows lowerings beside their sources, and links the two sides.
import * as vscode from "vscode";
import { Decorations } from "./decorations.ts";
import { configuredPasses, Lowering, LOWERING_SCHEME, loweringUriOf } from "./lowering.ts";
import { pickPasses } from "./passPicker.ts";
import type { Target } from "./protocol.ts";
import type { Server } from "./server.ts";

function editorsOf(uri: vscode.Uri): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter(
    (editor) => editor.document.uri.toString() === uri.toString(),
  );
}

function urisOf(tabs: readonly vscode.Tab[]): string[] {
  return tabs.flatMap(({ input }) =>
    input instanceof vscode.TabInputText ? [input.uri.toString()] : [],
  );
}

export class LoweringViews implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  /** By the URI of the view. */
  private readonly views = new Map<string, Lowering>();
  private readonly server: Server;
  private readonly decorations = new Decorations();

  constructor(context: vscode.ExtensionContext, server: Server) {
    this.server = server;
    context.subscriptions.push(
      this.changed,
      this.decorations,
      vscode.workspace.registerTextDocumentContentProvider(LOWERING_SCHEME, this),
      vscode.workspace.onDidChangeTextDocument((event) => this.onEdit(event)),
      vscode.window.onDidChangeTextEditorSelection(() => this.decorate()),
      vscode.window.onDidChangeActiveTextEditor(() => this.decorate()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.decorate()),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => this.forget(closed)),
      server.onDidChange(() => this.views.forEach((view) => view.update.soon())),
    );
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.find(uri)?.text ?? "";
  }

  async show(target: Target): Promise<void> {
    const view = this.viewOf(vscode.Uri.parse(target.uri));
    view.range = target.range;
    await this.open(view);
  }

  /** `uri` is that of either side. */
  async choosePasses(uri: vscode.Uri): Promise<void> {
    const current = this.find(uri)?.passes ?? configuredPasses(uri);
    const passes = await pickPasses(await this.server.passes(), current);
    if (!passes) return;
    const view = this.viewOf(uri);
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
    const view: Lowering = new Lowering(this.server, uri, () => {
      this.changed.fire(view.uri);
      this.decorate();
    });
    this.views.set(view.uri.toString(), view);
    return view;
  }

  private forget(closed: readonly vscode.Tab[]): void {
    const open = urisOf(vscode.window.tabGroups.all.flatMap((group) => group.tabs));
    for (const uri of urisOf(closed).filter((each) => !open.includes(each))) {
      this.views.get(uri)?.dispose();
      if (this.views.delete(uri)) this.decorate();
    }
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
      this.decorations.link(editor, linked, isOutput);
      this.decorations.markStale(editor, isOutput && view?.failure !== undefined);
    }
  }
}
