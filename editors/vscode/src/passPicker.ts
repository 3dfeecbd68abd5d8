// Asks for the passes of a lowering.
import * as vscode from "vscode";
import { isUnfinished, offeredPasses, withPass, wordsOf } from "./pipeline.ts";
import type { Pass } from "./protocol.ts";

interface Item extends vscode.QuickPickItem {
  /** The pass that this row adds. The row that runs the pipeline has none. */
  pass?: Pass;
}

function itemsFor(known: Pass[], pipeline: string): Item[] {
  const additions = offeredPasses(known, pipeline).map((pass) => ({
    label: `$(add) ${pass.example}`,
    description: pass.description,
    pass,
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
export function pickPasses(known: Pass[], current: string[]): Promise<string[] | undefined> {
  const picker = vscode.window.createQuickPick<Item>();
  picker.title = "Passes, in the order that they run";
  picker.placeholder = "Type passes with spaces between them, or add them from the list";
  const showItems = () => (picker.items = itemsFor(known, picker.value));

  return new Promise((resolve) => {
    picker.onDidChangeValue(showItems);
    picker.onDidAccept(() => {
      // A quick typist accepts a row that was listed for an earlier text.
      const offered = offeredPasses(known, picker.value);
      const pass =
        offered.find((each) => each === picker.selectedItems[0]?.pass) ??
        (isUnfinished(known, picker.value) ? offered[0] : undefined);
      if (pass) {
        picker.value = withPass(picker.value, pass);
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
