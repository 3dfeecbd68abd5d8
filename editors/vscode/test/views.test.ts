// The lowering and the plot, through all that may happen to their tabs and their sources.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { eventually, expectNoText, expectText, Workbench } from "./workbench.ts";

/** A function of six lines, whose bound is at line 2, column 24. */
function filling(name: string, bound: number | string, stores = 1): string {
  return `func.func @${name}(%A: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to ${bound} {
${"    affine.store %x, %A[%i] : memref<64xf32>\n".repeat(stores)}  }
  return
}
`;
}

const PAIR = filling("first", 11) + filling("second", 12);

const code = new Workbench();

before(async () => {
  code.write("start.mlir", PAIR);
  code.configure({});
  await code.start();
  await code.open("start.mlir");
});

after(() => code.stop());

afterEach((context) => code.recordFailure(context));

/** Opens the file, and the lowering of `@second` through its code lens. */
async function lowerSecond(name: string): Promise<void> {
  await code.openAfresh(name, PAIR);
  await code.lenses("Show lowering").nth(1).click();
  await expectOnlySecond(12);
}

async function expectOnlySecond(bound: number): Promise<void> {
  await expectText(code.lowering, new RegExp(`%c${bound} =`));
  await expectNoText(code.lowering, /Stale|@first|@added/);
  await expectText(code.lowering, /@second/);
}

async function openPicker(expected: string): Promise<void> {
  await code.command("Affine: Choose Passes…");
  await eventually(async () => assert.equal(await code.picker.inputValue(), expected));
}

async function addArithExpand(): Promise<void> {
  await openPicker("lower-affine ");
  await code.page.keyboard.type("arith-expand\n");
  await expectText(code.lowering, /\/\/ lower-affine arith-expand$/m);
}

async function retypeBound(bound: number): Promise<void> {
  await code.goTo(8, 24);
  await code.page.keyboard.press("Delete");
  await code.page.keyboard.press("Delete");
  await code.page.keyboard.type(String(bound));
}

async function closeTab(name: RegExp): Promise<void> {
  const tab = code.page.getByRole("tab", { name });
  await tab.click({ button: "middle" });
  await tab.waitFor({ state: "detached" });
}

test("a pass that is typed runs once, and a second is added to it", async () => {
  await code.openAfresh("typed.mlir", PAIR);
  await openPicker("lower-affine ");
  await code.page.keyboard.press("Control+a");
  await code.page.keyboard.type("affine-loop-unroll");
  await expectText(code.page.locator(".quick-input-list .focused"), /unroll\s*Show the result/);
  await code.page.keyboard.press("Enter");
  await expectText(code.lowering, /\/\/ affine-loop-unroll$/m);
  await openPicker("affine-loop-unroll ");
  await code.page.keyboard.type("lower-affine\n");
  await expectText(code.lowering, /\/\/ affine-loop-unroll lower-affine$/m);
});

test("passes are completed from the server's list, and chosen with the mouse", async () => {
  await code.openAfresh("chosen.mlir", PAIR);
  await openPicker("lower-affine ");
  await code.page.keyboard.type("arith-e\n");
  await eventually(async () => {
    assert.equal(await code.picker.inputValue(), "lower-affine arith-expand ");
  });
  await code.page.keyboard.type("canonical");
  const rows = code.page.locator(".quick-input-list .monaco-list-row");
  await eventually(async () => assert.equal(await rows.count(), 1));
  await rows.click();
  await expectText(code.page.locator(".quick-input-list .focused"), /names\s*Show the result/);
  await code.page.keyboard.press("Enter");
  await expectText(code.lowering, /\/\/ lower-affine arith-expand canonical-names$/m);
});

test("a function's lowering keeps to it when the file changes on disk", async () => {
  await lowerSecond("disk.mlir");
  code.write("disk.mlir", filling("added", 10, 3) + filling("second", 13) + filling("first", 11));
  await expectOnlySecond(13);
});

test("a function's lowering is stale while it is deleted, and comes back with undo", async () => {
  await lowerSecond("undo.mlir");
  await code.goTo(1, 1);
  await code.page.keyboard.press("Control+a");
  await code.page.keyboard.press("Delete");
  await expectText(code.lowering, /Stale: the file has no function `@second`/);
  await code.page.keyboard.press("Control+z");
  await expectOnlySecond(12);
});

test("an error in one function does not make another's lowering stale", async () => {
  await lowerSecond("error.mlir");
  await code.goTo(2, 24);
  await code.page.keyboard.type("?");
  await code.source.locator(".squiggly-error").first().waitFor();
  await retypeBound(14);
  await expectOnlySecond(14);
});

test("a lowering follows its file when that is renamed", async () => {
  await lowerSecond("old.mlir");
  await addArithExpand();
  await code.page.getByRole("treeitem", { name: "old.mlir", exact: true }).click();
  await code.page.keyboard.press("F2");
  await code.page.locator(".explorer-item input").fill("new.mlir");
  await code.page.keyboard.press("Enter");
  await code.page.getByRole("tab", { name: /new\.lowered/ }).waitFor();
  await code.page.getByRole("tab", { name: /old\.lowered/ }).waitFor({ state: "detached" });
  await code.source.click();
  await retypeBound(15);
  await expectOnlySecond(15);
  await expectText(code.lowering, /lower-affine arith-expand/);
});

test("a lowering is stale while another program has moved its file away", async () => {
  await lowerSecond("moved.mlir");
  const file = path.join(code.workspace, "moved.mlir");
  fs.renameSync(file, `${file}.away`);
  await expectText(code.lowering, /Stale: moved\.mlir was moved or deleted/);
  fs.renameSync(`${file}.away`, file);
  await expectOnlySecond(12);
});

test("Stale is in sight when the lowering is scrolled", async () => {
  await code.openAfresh("long.mlir", filling("long", 8, 200));
  await code.command("Affine: Show Lowering");
  await expectText(code.lowering, /memref\.store/);
  await code.goTo(150, 1);
  await expectNoText(code.lowering, /lower-affine/);
  const labels = () =>
    code.lowering.evaluate(
      (root) =>
        [...root.querySelectorAll(".view-line span")].filter(
          (span) => getComputedStyle(span, "::before").content === '"Stale"',
        ).length,
    );
  const statusBar = code.page.locator(".statusbar");
  await code.page.keyboard.type("?");
  await expectText(statusBar, /Stale lowering/);
  await eventually(async () => assert.equal(await labels(), 1));
  await code.page.keyboard.press("Backspace");
  await expectNoText(statusBar, /Stale/);
  await eventually(async () => assert.equal(await labels(), 0));
});

test("Reopen Closed Editor brings back a lowering, with its function and passes", async () => {
  await lowerSecond("reopen.mlir");
  await addArithExpand();
  await closeTab(/lowered/);
  await retypeBound(16);
  await code.command("View: Reopen Closed Editor");
  await expectOnlySecond(16);
  await expectText(code.lowering, /lower-affine arith-expand/);
});

test("Reopen Closed Editor brings back the plot", async () => {
  await code.openAfresh("replot.mlir", PAIR);
  await code.goTo(3, 5);
  await code.command("Affine: Show Iteration Space");
  await expectText(code.plot.locator("body"), /%i/);
  await closeTab(/Iteration Space/);
  await code.command("View: Reopen Closed Editor");
  await expectText(code.plot.locator("body"), /%i/);
});

test("Reload Window brings back the plot, and a lowering with its function and passes", async () => {
  await lowerSecond("reload.mlir");
  await addArithExpand();
  await code.goTo(9, 5);
  await code.command("Affine: Show Iteration Space");
  await expectText(code.plot.locator("body"), /%i/);
  await code.reload();
  await expectText(code.plot.locator("body"), /%i/);
  await code.page.getByRole("tab", { name: /lowered/ }).click();
  await expectOnlySecond(12);
  await expectText(code.lowering, /lower-affine arith-expand/);
  await code.source.click();
  await retypeBound(17);
  await expectOnlySecond(17);
});
