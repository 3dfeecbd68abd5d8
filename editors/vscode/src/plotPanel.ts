// The iteration space of the loop nest at the cursor.
import { createHash } from "node:crypto";
import * as vscode from "vscode";
import { Latest } from "./latest.ts";
import { messageOf } from "./protocol.ts";
import { isSource, type Server } from "./server.ts";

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

export class PlotPanel {
  private readonly server: Server;
  private readonly update = new Latest((token) => this.plot(token));
  private panel?: vscode.WebviewPanel;
  /** The source that had the cursor last. */
  private editor?: vscode.TextEditor;

  constructor(context: vscode.ExtensionContext, server: Server) {
    this.server = server;
    context.subscriptions.push(
      this.update,
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document === this.editor?.document) this.follow(this.editor);
      }),
      server.onDidChange(() => this.follow(this.editor)),
    );
  }

  async show(editor: vscode.TextEditor): Promise<void> {
    this.editor = editor;
    if (this.panel) {
      this.panel.reveal(undefined, true);
    } else {
      this.panel = vscode.window.createWebviewPanel(
        "affine.plot",
        "Iteration Space",
        { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
        { enableScripts: false, localResourceRoots: [] },
      );
      this.panel.onDidDispose(() => {
        this.panel = undefined;
        this.update.dispose();
      });
    }
    await this.update.now();
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (!this.panel || !editor || !isSource(editor.document)) return;
    this.editor = editor;
    this.update.soon();
  }

  private async plot(token: vscode.CancellationToken): Promise<void> {
    if (!this.editor) return;
    const { line, character } = this.editor.selection.active;
    const argument = { uri: this.editor.document.uri.toString(), position: { line, character } };
    const body = await this.server.execute("affine.plot", argument, token).then(
      ({ svg }) => svg,
      (error: unknown) => `<p>${escapeHtml(messageOf(error))}</p>`,
    );
    if (this.panel && !token.isCancellationRequested) this.panel.webview.html = pageOf(body);
  }
}
