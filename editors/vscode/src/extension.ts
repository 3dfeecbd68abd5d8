import * as vscode from "vscode";
import { toPosition } from "./convert.ts";
import { Debugging, type Place } from "./debug/debugging.ts";
import { TestRunner } from "./lit/testRunner.ts";
import { LOWERING_SCHEME } from "./lowering.ts";
import { LoweringViews } from "./loweringViews.ts";
import { PlotPanel } from "./plotPanel.ts";
import type { Target, Transform } from "./protocol.ts";
import { ReadOnlyTexts } from "./readOnlyTexts.ts";
import { Server } from "./server.ts";
import { isSource } from "./sources.ts";
import { Preview } from "./transforms/preview.ts";
import { Transforms } from "./transforms/transforms.ts";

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

/** Makes a command that acts on the argument of a code lens, or else at the cursor. */
function atPlace(act: (place: Place) => Promise<void>) {
  return async (from?: vscode.Uri | Place) => {
    if (from && !(from instanceof vscode.Uri)) return act(from);
    const editor = editorFor(from);
    if (!editor) return;
    const position = toPosition(editor.selection.active);
    await act({ uri: editor.document.uri.toString(), position });
  };
}

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  // Restored views ask for results at once, and their requests wait for this.
  void server.restart();
  const lowerings = new LoweringViews(context, server);
  const plot = new PlotPanel(context, server);
  const texts = new ReadOnlyTexts(context);
  const tests = new TestRunner(context, server, texts);
  const debugging = new Debugging(context, server, texts);
  const preview = new Preview(context, texts);
  const transforms = new Transforms(server, preview);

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
    async "affine.chooseTransform"(from?: vscode.Uri) {
      const editor = editorFor(from);
      if (editor) await transforms.choose(editor);
    },
    "affine.startTransform": (transform: Transform) => transforms.run(transform),
    "affine.applyPreview": () => preview.apply(),
    "affine.discardPreview": () => preview.discard(),
    "affine.runTest": atPlace(({ uri }) => tests.runFile(vscode.Uri.parse(uri), "Run")),
    "affine.runTestAndUpdate": atPlace(({ uri }) => tests.runFile(vscode.Uri.parse(uri), "Update")),
    "affine.runFunction": atPlace((place) => debugging.run(place)),
    "affine.compareWithSaved": atPlace((place) => debugging.compareWithSaved(place)),
    "affine.findBadPass": atPlace((place) => debugging.findBadPass(place)),
    "affine.showChanges": atPlace((place) => debugging.showChanges(place)),
    "affine.goToChange": atPlace((place) => debugging.goToChange(place, false)),
    "affine.goToPreviousChange": atPlace((place) => debugging.goToChange(place, true)),
    "affine.restart": () => server.restart(),
    "affine.showLog": () => server.log.show(true),
  };
  for (const [name, run] of Object.entries(commands))
    context.subscriptions.push(vscode.commands.registerCommand(name, run));
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
