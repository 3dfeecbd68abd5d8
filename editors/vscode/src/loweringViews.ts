// Shows lowerings beside their sources, and links the two sides.
import * as vscode from "vscode";
import { Decorations } from "./decorations.ts";
import { type Choices, LOWERING_SCHEME, loweringUriOf, sourceUriOf } from "./lowering.ts";
import { LoweringFiles, tabsOf } from "./loweringFiles.ts";
import { pickPasses } from "./passPicker.ts";
import type { Target } from "./protocol.ts";
import type { Server } from "./server.ts";
import { findDocument } from "./sources.ts";
import { StaleMarks } from "./staleMarks.ts";

/** Lists the sources that have a lowering in some tab, whether or not it has been shown yet. */
function loweredSources(): vscode.Uri[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .flatMap(({ input }) =>
      input instanceof vscode.TabInputText && input.uri.scheme === LOWERING_SCHEME
        ? [sourceUriOf(input.uri)]
        : [],
    );
}

export class LoweringViews {
  private readonly server: Server;
  private readonly files: LoweringFiles;
  private readonly decorations = new Decorations();

  constructor(context: vscode.ExtensionContext, server: Server) {
    this.server = server;
    this.files = new LoweringFiles(context, server);
    context.subscriptions.push(
      this.decorations,
      new StaleMarks(this.files),
      this.files.onDidChange(() => this.link()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.uri.scheme === LOWERING_SCHEME) this.link();
      }),
      vscode.window.onDidChangeTextEditorSelection(() => this.link()),
      vscode.window.onDidChangeActiveTextEditor(() => this.link()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.link()),
      vscode.workspace.onDidRenameFiles((event) => this.onRename(event)),
      vscode.workspace.onDidSaveTextDocument((document) => this.onSave(document)),
    );
  }

  async show(target: Target): Promise<void> {
    const source = vscode.Uri.parse(target.uri);
    await this.open(source, { ...this.files.choicesOf(source), function: target.function });
  }

  /** `uri` is that of either side. */
  async choosePasses(uri: vscode.Uri): Promise<void> {
    const choices = this.files.choicesOf(uri);
    // A source that the server does not have yields no places, and can still be given passes.
    const { places } = await this.server
      .execute("affine.listPlaces", {
        uri: sourceUriOf(uri).toString(),
        function: choices.function,
      })
      .catch(() => ({ places: [] }));
    const passes = await pickPasses({ passes: await this.server.passes(), places }, choices.passes);
    if (passes) await this.open(sourceUriOf(uri), { ...choices, passes });
  }

  private async open(source: vscode.Uri, choices: Choices, beside?: vscode.Tab): Promise<void> {
    await this.files.lower(source, choices);
    const uri = loweringUriOf(source);
    await vscode.window.showTextDocument(uri, {
      viewColumn: (beside ?? tabsOf(uri)[0])?.group.viewColumn ?? vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
  }

  /** Replaces the tab of a lowering whose source has a new name. */
  private async move(from: vscode.Uri, to: vscode.Uri): Promise<void> {
    const old = loweringUriOf(from);
    await this.open(to, this.files.choicesOf(from), tabsOf(old)[0]);
    await vscode.window.tabGroups.close(tabsOf(old), true);
  }

  private async onRename({ files }: vscode.FileRenameEvent): Promise<void> {
    for (const { oldUri, newUri } of files)
      for (const source of loweredSources())
        // The source may be within a folder that was renamed.
        if (`${source.toString()}/`.startsWith(`${oldUri.toString()}/`))
          await this.move(
            source,
            newUri.with({ path: newUri.path + source.path.slice(oldUri.path.length) }),
          );
  }

  /** No event says that an untitled file got a name, but it is still open when its copy is saved. */
  private async onSave(saved: vscode.TextDocument): Promise<void> {
    const untitled = loweredSources().find(
      (source) =>
        source.scheme === "untitled" && findDocument(source)?.getText() === saved.getText(),
    );
    if (untitled) await this.move(untitled, saved.uri);
  }

  private link(): void {
    const active = vscode.window.activeTextEditor;
    const activeView = active && this.files.find(active.document.uri);
    for (const editor of vscode.window.visibleTextEditors) {
      if (editor.document.languageId !== "mlir") continue;
      const view = this.files.find(editor.document.uri);
      const isOutput = editor.document.uri.scheme === LOWERING_SCHEME;
      const linked =
        view && view === activeView && active && active.document !== editor.document
          ? active.selections.flatMap((each) => view.linkedTo(isOutput ? "source" : "output", each))
          : [];
      this.decorations.link(editor, linked, isOutput);
    }
  }
}
