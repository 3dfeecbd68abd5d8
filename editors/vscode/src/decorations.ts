// How the linked lines of a lowering look.
import * as vscode from "vscode";

const LINKED = new vscode.ThemeColor("affine.linkedLineBackground");

export class Decorations implements vscode.Disposable {
  private readonly styles = {
    linkedLine: vscode.window.createTextEditorDecorationType({
      isWholeLine: true,
      backgroundColor: LINKED,
      overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.rangeHighlightForeground"),
    }),
    linkedSource: vscode.window.createTextEditorDecorationType({ backgroundColor: LINKED }),
  };

  /** Lights the ranges' lines, and scrolls to the last if none is in sight. */
  link(editor: vscode.TextEditor, ranges: vscode.Range[], isOutput: boolean): void {
    const lines = [...new Set(ranges.map((range) => range.start.line))].map(
      (line) => new vscode.Range(line, 0, line, 0),
    );
    editor.setDecorations(this.styles.linkedLine, lines);
    editor.setDecorations(this.styles.linkedSource, isOutput ? [] : ranges);
    const last = lines.at(-1);
    if (last && !editor.visibleRanges.some((shown) => lines.some((line) => shown.contains(line))))
      editor.revealRange(last, vscode.TextEditorRevealType.InCenter);
  }

  dispose(): void {
    for (const style of Object.values(this.styles)) style.dispose();
  }
}
