// The iteration space of the loop nest at the cursor.
import { createHash } from "node:crypto";
import * as vscode from "vscode";
import type { Position } from "vscode-languageclient";
import { Latest } from "./latest.ts";
import { messageOf } from "./protocol.ts";
import type { Server } from "./server.ts";
import { isSource, openSource } from "./sources.ts";

const VIEW_TYPE = "affine.plot";
const PLOT_URI = vscode.Uri.from({ scheme: "affine-plot", path: "/Iteration Space" });
const SAVED_KEY = "plot";

interface Cursor {
  uri: string;
  position: Position;
}

const STYLE = `
body { padding: 16px; }
svg { color: var(--vscode-foreground); display: block; margin: auto; width: 100%; height: auto; max-height: calc(100vh - 32px); }
p { color: var(--vscode-descriptionForeground); }
p::first-letter { text-transform: uppercase; }`;

/** The page may use that style, and may load and run nothing. */
const POLICY = `default-src 'none'; style-src 'sha256-${createHash("sha256").update(STYLE).digest("base64")}'`;

function pageOf(body: string): string {
  return `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<style>${STYLE}</style></head><body>${body}</body></html>`;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** It is a custom editor, since VS Code cannot reopen a plain webview that was closed. */
export class PlotPanel implements vscode.CustomReadonlyEditorProvider {
  private readonly server: Server;
  private readonly state: vscode.Memento;
  private readonly update = new Latest((token) => this.plot(token));
  private panel?: vscode.WebviewPanel;
  /** Where the cursor was last in a source. It is saved, so that the plot survives a reload. */
  private cursor?: Cursor;

  constructor(context: vscode.ExtensionContext, server: Server) {
    this.server = server;
    this.state = context.workspaceState;
    this.cursor = this.state.get(SAVED_KEY);
    context.subscriptions.push(
      this.update,
      vscode.window.registerCustomEditorProvider(VIEW_TYPE, this),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.onSourceChange(document)),
      vscode.workspace.onDidOpenTextDocument((document) => this.onSourceChange(document)),
      server.onDidChange(() => this.update.soon()),
    );
    this.follow(vscode.window.activeTextEditor);
  }

  async show(editor: vscode.TextEditor): Promise<void> {
    this.follow(editor);
    // A tab that was restored behind another has no panel yet.
    const group = vscode.window.tabGroups.all.find(({ tabs }) =>
      tabs.some(
        ({ input }) => input instanceof vscode.TabInputCustom && input.viewType === VIEW_TYPE,
      ),
    );
    await vscode.commands.executeCommand("vscode.openWith", PLOT_URI, VIEW_TYPE, {
      viewColumn: group?.viewColumn ?? vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
  }

  openCustomDocument(uri: vscode.Uri): vscode.CustomDocument {
    return { uri, dispose: () => undefined };
  }

  resolveCustomEditor(_document: vscode.CustomDocument, panel: vscode.WebviewPanel): void {
    this.panel = panel;
    panel.webview.options = { enableScripts: false, localResourceRoots: [] };
    panel.onDidDispose(() => {
      if (this.panel === panel) this.panel = undefined;
    });
    void this.update.now();
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (!editor || !isSource(editor.document)) return;
    const { line, character } = editor.selection.active;
    this.cursor = { uri: editor.document.uri.toString(), position: { line, character } };
    this.update.soon();
  }

  private onSourceChange(document: vscode.TextDocument): void {
    if (document.uri.toString() === this.cursor?.uri) this.update.soon();
  }

  private async plot(token: vscode.CancellationToken): Promise<void> {
    const { cursor } = this;
    if (!this.panel) return;
    let body: string;
    try {
      if (!cursor) throw new Error("put the cursor in a loop of an MLIR file");
      await this.state.update(SAVED_KEY, cursor);
      await openSource(vscode.Uri.parse(cursor.uri));
      body = (await this.server.execute("affine.plot", cursor, token)).svg;
    } catch (error) {
      body = `<p>${escapeHtml(messageOf(error))}</p>`;
    }
    if (!token.isCancellationRequested) this.render(body);
  }

  private render(body: string): void {
    if (this.panel) this.panel.webview.html = pageOf(body);
  }
}
