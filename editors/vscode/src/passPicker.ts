// Asks for the passes of a lowering.
import * as vscode from "vscode";
import { isUnfinished, offeredWords, type Vocabulary, withWord, wordsOf } from "./pipeline.ts";
import type { Word } from "./protocol.ts";

interface Item extends vscode.QuickPickItem {
  /** The pass, option or place that this row adds. The row that runs the pipeline has none. */
  word?: Word;
}

function itemsFor(known: Vocabulary, pipeline: string): Item[] {
  const additions = offeredWords(known, pipeline).map((word) => ({
    label: `$(add) ${word.example}`,
    description: word.description,
    word,
    alwaysShow: true,
  }));
  // VS Code puts the best match first, so this row's label is exactly what was typed.
  const run = {
    label: `$(play) ${pipeline.trim() || "No passes"}`,
    description: "Show the result",
    alwaysShow: true,
  };
  return isUnfinished(known, pipeline) ? additions : [run, ...additions];
}

/**
 * Order and options matter, so the pipeline is a line of text, and the list completes it.
 * Resolves to nothing if the user backs out.
 */
export function pickPasses(known: Vocabulary, current: string[]): Promise<string[] | undefined> {
  const picker = vscode.window.createQuickPick<Item>();
  picker.title = "Passes, in the order that they run";
  picker.placeholder = "Type passes with spaces between them, or add them from the list";
  const showItems = () => (picker.items = itemsFor(known, picker.value));

  return new Promise((resolve) => {
    picker.onDidChangeValue(showItems);
    picker.onDidAccept(() => {
      // A quick typist accepts a row that was listed for an earlier text.
      const offered = offeredWords(known, picker.value);
      const word =
        offered.find((each) => each === picker.selectedItems[0]?.word) ??
        (isUnfinished(known, picker.value) ? offered[0] : undefined);
      if (word) {
        picker.value = withWord(picker.value, word);
        showItems();
        return;
      }
      resolve(wordsOf(picker.value));
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    // Text that is there when the picker opens is selected, and the first key would erase it.
    picker.show();
    picker.value = current.map((pass) => `${pass} `).join("");
    showItems();
  });
}
