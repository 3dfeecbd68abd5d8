import * as vscode from "vscode";
import { LOWERING_SCHEME } from "./lowering.ts";
import { LoweringViews } from "./loweringViews.ts";
import { PlotPanel } from "./plotPanel.ts";
import type { Target } from "./protocol.ts";
import { Server } from "./server.ts";
import { isSource } from "./sources.ts";

let running: Server | undefined;

/** A button in an editor's title names its document, which need not be the active one. */
function editorFor(uri: vscode.Uri | undefined, orLowering = false): vscode.TextEditor | undefined {
  const editor = [
    vscode.window.activeTextEditor,
    ...(uri ? vscode.window.visibleTextEditors : []),
  ].find((each) => !uri || each?.document.uri.toString() === uri.toString());
  if (
    editor &&
    (isSource(editor.document) || (orLowering && editor.document.uri.scheme === LOWERING_SCHEME))
  )
    return editor;
  void vscode.window.showInformationMessage("Put the cursor in an MLIR file first.");
  return undefined;
}

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  // Restored views ask for results at once, and their requests wait for this.
  void server.restart();
  const lowerings = new LoweringViews(context, server);
  const plot = new PlotPanel(context, server);

  const commands = {
    async "affine.showLowering"(from?: vscode.Uri | Target) {
      if (from && !(from instanceof vscode.Uri)) return lowerings.show(from);
      const editor = editorFor(from);
      if (editor) await lowerings.show({ uri: editor.document.uri.toString() });
    },
    async "affine.choosePasses"(from?: vscode.Uri) {
      const editor = editorFor(from, true);
      if (editor) await lowerings.choosePasses(editor.document.uri);
    },
    async "affine.showPlot"(from?: vscode.Uri) {
      const editor = editorFor(from);
      if (editor) await plot.show(editor);
    },
    "affine.restart": () => server.restart(),
    "affine.showLog": () => server.log.show(true),
  };
  for (const [name, run] of Object.entries(commands))
    context.subscriptions.push(vscode.commands.registerCommand(name, run));
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
