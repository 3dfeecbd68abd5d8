// Runs and compares functions, and finds its way through the passes of a dump.
import * as vscode from "vscode";
import type { Diagnostic, Position } from "vscode-languageclient";
import { toError, toRange } from "../convert.ts";
import { type Commands, messageOf, type Parameter } from "../protocol.ts";
import { type ReadOnlyTexts, showBeside } from "../readOnlyTexts.ts";
import type { Server } from "../server.ts";
import { findDocument, stemOf } from "../sources.ts";

/** A code lens names its function, and a command from the palette gives the cursor. */
export interface Place {
  uri: string;
  function?: string;
  position?: Position;
  parameters?: Parameter[];
}

export class Debugging {
  private readonly server: Server;
  private readonly texts: ReadOnlyTexts;
  private readonly witnesses = vscode.languages.createDiagnosticCollection("affine.witnesses");
  /** The arguments that were last typed for each function. */
  private readonly lastArguments = new Map<string, string>();

  constructor(context: vscode.ExtensionContext, server: Server, texts: ReadOnlyTexts) {
    this.server = server;
    this.texts = texts;
    context.subscriptions.push(
      this.witnesses,
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.witnesses.delete(document.uri);
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.witnesses.delete(uri)),
    );
  }

  async run({ parameters = [], ...place }: Place): Promise<void> {
    const values = await this.askFor(parameters, `${place.uri} ${place.function ?? ""}`);
    if (!values) return;
    const result = await this.ask("Running", "affine.run", { ...place, arguments: values });
    if (result) await this.present(place, "run", result.text, [result.diagnostic]);
  }

  async compareWithSaved(place: Place): Promise<void> {
    const result = await this.ask("Comparing with the saved file", "affine.compare", place);
    if (!result) return;
    const found = result.comparisons.map((each) => each.diagnostic);
    await this.present(place, "comparison", result.text, found);
  }

  async findBadPass({ uri }: Place): Promise<void> {
    const result = await this.ask("Comparing the passes", "affine.comparePasses", { uri });
    if (!result) return;
    if (result.culprit) await reveal(uri, toRange(result.culprit.range));
    await this.present({ uri }, "comparison", result.text, [result.culprit?.diagnostic]);
  }

  async showChanges(place: Place): Promise<void> {
    const changes = await this.ask("Finding the changes", "affine.changes", place);
    if (!changes) return;
    const source = vscode.Uri.parse(place.uri);
    const sides = (["before", "after"] as const).map((side) =>
      this.texts.put(source, `${stemOf(source)}.${side}.mlir`, changes[side].text),
    );
    await vscode.commands.executeCommand("vscode.diff", ...sides, changes.title);
  }

  async goToChange(place: Place, backwards: boolean): Promise<void> {
    const next = await this.ask("Finding the change", "affine.nextChange", { ...place, backwards });
    if (next) await reveal(place.uri, toRange(next.range));
    else if (next === null)
      this.server.tell(`No ${backwards ? "earlier" : "later"} pass changed anything.`);
  }

  private async askFor(parameters: Parameter[], key: string): Promise<string[] | undefined> {
    if (parameters.length === 0) return [];
    const wordsOf = (text: string) => text.split(/[\s,]+/).filter(Boolean);
    const typed = await vscode.window.showInputBox({
      title: "Arguments",
      prompt: parameters.map(({ name, type }) => `${name}: ${type}`).join(", "),
      value: this.lastArguments.get(key),
      validateInput: (text) =>
        wordsOf(text).length > parameters.length ? "There are too many values." : undefined,
    });
    if (typed === undefined) return undefined;
    this.lastArguments.set(key, typed);
    return wordsOf(typed);
  }

  /** Returns nothing if the command is refused or cancelled, or its document is edited meanwhile. */
  private async ask<Name extends keyof Commands>(
    title: string,
    command: Name,
    argument: Commands[Name]["argument"],
  ): Promise<Commands[Name]["result"] | undefined> {
    const versionNow = () => findDocument(vscode.Uri.parse(argument.uri))?.version;
    const version = versionNow();
    const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
    return vscode.window.withProgress(options, async (progress, token) => {
      try {
        const result = await this.server.execute(command, argument, token, progress);
        if (versionNow() === version) return result;
        this.server.tell(`${title}: the file was edited meanwhile, so try again.`);
      } catch (error) {
        if (!token.isCancellationRequested) this.server.tell(`${title}: ${messageOf(error)}`);
      }
      return undefined;
    });
  }

  private async present(
    { uri }: Place,
    kind: string,
    text: string,
    found: (Diagnostic | undefined)[],
  ): Promise<void> {
    const source = vscode.Uri.parse(uri);
    this.witnesses.set(source, found.filter((each) => each !== undefined).map(toError));
    await showBeside(this.texts.put(source, `${stemOf(source)}.${kind}.txt`, text));
  }
}

async function reveal(uri: string, range: vscode.Range): Promise<void> {
  const shown = vscode.window.visibleTextEditors.find(
    ({ document }) => document.uri.toString() === uri,
  );
  const editor = await vscode.window.showTextDocument(vscode.Uri.parse(uri), {
    viewColumn: shown?.viewColumn,
    selection: new vscode.Range(range.start, range.start),
  });
  // At the top of the window, the heading's lenses would be out of sight.
  editor.revealRange(range, vscode.TextEditorRevealType.InCenter);
}
