import * as vscode from "vscode";
import type { Pass } from "./protocol.ts";

interface Item extends vscode.QuickPickItem {
  /** The pipeline with this pass added. The item that runs the pipeline has none. */
  completion?: string;
}

function wordsOf(pipeline: string): string[] {
  return pipeline.split(/\s+/).filter((word) => word !== "");
}

/**
 * Order and options matter, so the pipeline is a line of text, and the list completes it.
 * Resolves to nothing if the user backs out.
 */
export function pickPasses(known: Pass[], current: string[]): Promise<string[] | undefined> {
  const picker = vscode.window.createQuickPick<Item>();
  picker.title = "Passes, in the order that they run";
  picker.placeholder = "Type passes with spaces between them, or add them from the list";

  const setPipeline = (pipeline: string) => {
    const partial = /[^\s]*$/.exec(pipeline)?.[0] ?? "";
    const isWhole = partial.includes("=") || known.some((pass) => pass.name === partial);
    const before = wordsOf(
      isWhole ? pipeline : pipeline.slice(0, pipeline.length - partial.length),
    );
    const additions = known
      .filter((pass) => isWhole || pass.name.includes(partial))
      .map((pass) => ({
        label: `$(add) ${pass.example}`,
        description: pass.description,
        completion: `${[...before, pass.example].join(" ")} `,
        alwaysShow: true,
      }));
    const run = {
      label: "$(play) Show",
      description: wordsOf(pipeline).join(", then "),
      alwaysShow: true,
    };
    picker.items = isWhole || partial === "" ? [run, ...additions] : [...additions, run];
  };

  return new Promise((resolve) => {
    picker.onDidChangeValue(setPipeline);
    picker.onDidAccept(() => {
      const completion = picker.activeItems[0]?.completion;
      if (completion) {
        setPipeline((picker.value = completion));
        return;
      }
      resolve(wordsOf(picker.value));
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    setPipeline((picker.value = current.map((pass) => `${pass} `).join("")));
    picker.show();
  });
}
