// usage: node screenshots.ts FOLDER
// Takes the manual's pictures.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expectText, Workbench } from "./workbench.ts";

const folder = process.argv[2] ?? ".";
const code = new Workbench();

async function take(name: string): Promise<void> {
  // Colours and hints arrive after the text.
  await sleep(1500);
  await code.page.locator(".part.editor").screenshot({ path: path.join(folder, name) });
}

for (const name of ["tiled-matmul.mlir", "stencil.mlir"])
  code.write(
    name,
    fs.readFileSync(new URL(`../../../docs/examples/${name}`, import.meta.url), "utf8"),
  );
code.configure({
  "workbench.colorTheme": "Default Dark Modern",
  "editor.fontFamily": "DejaVu Sans Mono",
  "editor.fontSize": 12,
  "editor.wordWrap": "on",
  "editor.lightbulb.enabled": "off",
  "editor.occurrencesHighlight": "off",
  "breadcrumbs.enabled": false,
});

try {
  await code.start(["--disable-workspace-trust"], { width: 1950, height: 640 });
  await code.open("tiled-matmul.mlir");
  await code.lenses("Show lowering").waitFor();
  await code.command("Affine: Show Lowering");
  await expectText(code.lowering, /scf\.parallel/);
  await code.goTo(8, 56);
  await code.command("Show or Focus Hover");
  await expectText(code.page.locator(".monaco-hover"), /Upper bound/);
  await take("lowering.png");

  await code.page.keyboard.press("Escape");
  await code.command("View: Close Editors in Other Groups");
  await code.open("stencil.mlir");
  await code.goTo(9, 10);
  await code.command("Affine: Show Iteration Space");
  await expectText(code.plot.locator("body"), /Iterations/);
  await code.page.keyboard.press("Alt+F8");
  await expectText(code.page.locator(".marker-widget"), /reaches/);
  await take("plot.png");
} finally {
  await code.stop();
}
