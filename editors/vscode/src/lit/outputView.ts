// Shows what FileCheck read beside a test, and links each directive to what it matched.
import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import { toRange } from "../convert.ts";
import { Decorations } from "../decorations.ts";
import { linkedRanges } from "../links.ts";
import type { Match, TestResult } from "../protocol.ts";
import { type ReadOnlyTexts, showBeside } from "../readOnlyTexts.ts";
import { stemOf } from "../sources.ts";

interface Shown {
  source: string;
  output: string;
  /** Their `output` ranges are in the text of the view, which joins all of a test's outputs. */
  matches: Match[];
}

function joinOutputs({ outputs, log }: TestResult): { text: string; matches: Match[] } {
  if (outputs.length === 0) return { text: log, matches: [] };
  let text = "";
  let firstLine = 0;
  const matches: Match[] = [];
  for (const output of outputs) {
    const body = output.text.endsWith("\n") ? output.text : `${output.text}\n`;
    text += `// Line ${output.run.start.line + 1}: ${output.prefixes.join(", ")}\n${body}`;
    const moved = ({ start, end }: Range): Range => ({
      start: { ...start, line: start.line + firstLine + 1 },
      end: { ...end, line: end.line + firstLine + 1 },
    });
    for (const match of output.matches) matches.push({ ...match, output: moved(match.output) });
    firstLine += body.split(/\r\n?|\n/).length;
  }
  return { text, matches };
}

function markedWith(color: string): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor(color),
  });
}

export class OutputView {
  private readonly texts: ReadOnlyTexts;
  private readonly links = new Decorations();
  private readonly marks = {
    matched: markedWith("diffEditor.insertedTextBackground"),
    failed: markedWith("diffEditor.removedTextBackground"),
  };
  private shown: Shown[] = [];

  constructor(context: vscode.ExtensionContext, texts: ReadOnlyTexts) {
    this.texts = texts;
    context.subscriptions.push(
      this.links,
      ...Object.values(this.marks),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        // The matches are for the text that was run.
        if (contentChanges.length > 0) this.forget(document.uri);
        this.decorate();
      }),
      vscode.window.onDidChangeTextEditorSelection(() => this.decorate()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.decorate()),
    );
  }

  async show(source: vscode.Uri, result: TestResult): Promise<void> {
    const { text, matches } = joinOutputs(result);
    const extension = result.outputs.length > 0 ? "mlir" : "log";
    const uri = this.texts.put(source, `${stemOf(source)}.output.${extension}`, text);
    this.forget(source);
    this.shown.push({ source: source.toString(), output: uri.toString(), matches });
    await showBeside(uri);
    this.decorate();
  }

  private forget(source: vscode.Uri): void {
    this.shown = this.shown.filter((each) => each.source !== source.toString());
  }

  private find({ uri }: vscode.TextDocument): Shown | undefined {
    return this.shown.find(({ source, output }) => [source, output].includes(uri.toString()));
  }

  private decorate(): void {
    const active = vscode.window.activeTextEditor;
    for (const editor of vscode.window.visibleTextEditors) {
      if (editor.document.languageId !== "mlir") continue;
      const shown = this.find(editor.document);
      const matches = shown?.matches ?? [];
      const isOutput = editor.document.uri.toString() === shown?.output;
      for (const [status, style] of Object.entries(this.marks))
        editor.setDecorations(
          style,
          matches
            .filter((match) => isOutput && match.status === status)
            .map((match) => toRange(match.output)),
        );
      const isOpposite =
        active && active.document !== editor.document && this.find(active.document) === shown;
      const mappings = matches.map(({ directive, output }) => ({ source: directive, output }));
      const linked = (isOpposite ? active.selections : []).flatMap((selection) =>
        linkedRanges(mappings, isOutput ? "source" : "output", selection),
      );
      this.links.link(editor, linked.map(toRange), isOutput);
    }
  }
}
