// Writing a kernel key by key, in Restricted Mode, beside a stand-in for LLVM's MLIR extension.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import tiled from "../../slips.json" with { type: "json" };
import { eventually, expectNoText, expectText, Workbench } from "./workbench.ts";

const SHIFT = `func.func @shift(%A: memref<64xf32>) {
  affine.for %i = 1 to 64 {
    %v = affine.load %A[%i - 1] : memref<64xf32>
    affine.store %v, %A[%i] : memref<64xf32>
  }
  return
}
`;

const code = new Workbench();

before(async () => {
  code.write("start.mlir", SHIFT);
  code.configure({ "editor.suggestOnTriggerCharacters": true });
  code.addExtension("neighbour");
  await code.start();
  await code.open("start.mlir");
  await code.lenses("Show lowering").waitFor();
});

after(() => code.stop());

afterEach((context) => code.recordFailure(context));

function suggestion() {
  return code.page.locator(".suggest-widget.visible .monaco-list-row.focused");
}

test("both extensions answer for one file, in Restricted Mode", async () => {
  await code.openAfresh("both.mlir", SHIFT);
  await expectText(code.page.locator(".statusbar"), /Restricted Mode/);
  await code.command("mlir: Restart language server");
  await expectText(code.notifications, /The neighbour ran mlir\.restart/);
  await code.goTo(2, 15);
  await code.command("Show or Focus Hover");
  await expectText(code.page.locator(".monaco-hover"), /The neighbour's hover/);
  await expectText(code.page.locator(".monaco-hover"), /63/);
  await code.page.keyboard.press("Escape");
  await code.command("Affine: Show Lowering");
  await expectText(code.lowering, /scf\.for/);
});

test("a refused transform shows its reason and witness, after the actions that work", async () => {
  await code.openAfresh("refused.mlir", SHIFT);
  await code.goTo(2, 5);
  await code.expectActions(/Normalize this loop[^]*Why /);
  await code.act(/^Why /);
  await expectText(code.dialog, /Make this loop parallel: .*%i = 1.*the distance is 1/);
  await code.page.keyboard.press("Escape");
  await code.dialog.waitFor({ state: "detached" });
});

test("a transform that refuses only once it is chosen shows its reason too", async () => {
  await code.openAfresh("late.mlir", SHIFT.replace("return", "return %missing : f32"));
  await code.goTo(2, 5);
  await code.act(/^Lower this affine\.for/);
  await expectText(code.dialog, /Lower this affine\.for: line 6: /);
  await code.page.keyboard.press("Escape");
  await code.dialog.waitFor({ state: "detached" });
});

test("a function's snippet keeps its @, and a type is offered straight after a colon", async () => {
  await code.openAfresh("snippet.mlir", "");
  await code.page.keyboard.type("func.fun");
  await code.page.keyboard.press("Control+Space");
  await expectText(suggestion(), /func\.func/);
  await code.page.keyboard.press("Enter");
  await expectText(code.source, /@name/);
  await code.page.keyboard.type("twice");
  await code.page.keyboard.press("Tab");
  await code.page.keyboard.type("%k: ");
  await expectText(suggestion(), /index/);
  await code.page.keyboard.type("i32");
  await expectText(suggestion(), /i32/);
  await code.page.keyboard.press("Tab");
  await suggestion().waitFor({ state: "hidden" });
  await code.page.keyboard.press("Tab");
  await code.page.keyboard.type("%sum = arith.addi %k, %k : ");
  await expectText(suggestion(), /^i32/);
  await code.page.keyboard.press("Enter");
  await expectText(code.source, /func\.func @twice\(%k: i32\)/);
  await expectText(code.source, /%sum = arith\.addi %k, %k : i32/);
});

test("an untitled file has diagnostics, fixes and a plot, and its lowering survives saving", async () => {
  await code.openAfresh("start.mlir", SHIFT);
  await code.command("File: New Untitled Text File");
  await code.page.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
  await code.command("Change Language Mode");
  await code.page.getByPlaceholder("Select Language Mode").fill("mlir");
  await expectText(code.page.locator(".quick-input-list .focused"), /MLIR/);
  await code.acceptPicker();
  await code.page.keyboard.insertText("affine.parallel (%i) = (0) to (8, 12) {}");
  await code.source.locator(".squiggly-error").waitFor();
  await code.goTo(1, 33);
  await code.act(/min/);
  await expectText(code.source, /min\(8, 12\)/);
  await code.command("Affine: Show Iteration Space");
  await expectText(code.plot.locator("body"), /%i/);
  await code.command("Affine: Show Lowering");
  await expectText(code.lowering, /scf\.parallel/);

  await code.page.keyboard.press("Control+s");
  await eventually(async () => assert.match(await code.picker.inputValue(), /\.mlir$/));
  await code.picker.fill(`${code.workspace}/saved.mlir`);
  await code.page.keyboard.press("Enter");
  await code.page.getByRole("tab", { name: /saved\.lowered/ }).waitFor();
  await expectNoText(code.page.locator(".tabs-container"), /Untitled/);
  await expectText(code.lowering, /scf\.parallel/);
  await expectNoText(code.lowering, /Stale/);
});

test("a tiled kernel is typed key by key, and the first action mends each slip", async () => {
  const { keyboard } = code.page;
  const expectLines = (lines: string[]) =>
    eventually(async () => assert.deepEqual(await code.linesOf(code.source), lines));
  // On a busy machine, VS Code sometimes neither closes a brace nor indents after it.
  await eventually(async () => {
    await code.openAfresh("tiled.mlir", "");
    for (const [index, line] of tiled.kernel.entries()) {
      // The editor has indented the line, or written its closing brace.
      if (line.trim() === "}") {
        await keyboard.press("ArrowDown");
        await keyboard.press("End");
      } else {
        await keyboard.type(`${index > 0 ? "\n" : ""}${line.trim()}`);
        await keyboard.press("Escape");
      }
    }
    await expectText(code.source, /return/);
    assert.deepEqual(await code.linesOf(code.source), tiled.kernel);
  });

  for (const { line, right, wrong } of tiled.slips) {
    const slipped = tiled.kernel.map((each, i) =>
      i + 1 === line ? each.replace(right, wrong) : each,
    );
    await code.goTo(line, 1);
    await keyboard.press("End");
    await keyboard.press("Shift+Home");
    await keyboard.type(slipped[line - 1]?.trim() ?? "");
    // This removes the brackets that the editor has added after the cursor.
    await keyboard.press("Shift+End");
    await keyboard.type(" ");
    await keyboard.press("Backspace");
    await expectLines(slipped);
    await code.act(/./);
    await expectLines(tiled.kernel);
  }
  await code.source.locator(".squiggly-error").first().waitFor({ state: "detached" });
});
