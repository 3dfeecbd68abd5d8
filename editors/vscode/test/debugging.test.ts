// Lit tests, running and comparing functions, and the passes of a dump.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { eventually, expectText, required, Workbench } from "./workbench.ts";

function loweringTest(wanted: string): string {
  return `// RUN: ${required("ALSP_BINARY")} lower %s | FileCheck %s
// CHECK-LABEL: func.func @fill
// CHECK: scf.for %[[I:.*]] =
// CHECK-NEXT: ${wanted} %{{.*}}[%[[I]]]
func.func @fill(%A: memref<8xf32>, %x: f32) {
  affine.for %row = 0 to 8 {
    affine.store %x, %A[%row] : memref<8xf32>
  }
  return
}
`;
}

const DIVIDE = `func.func @divide(%a: i32, %b: i32) -> i32 {
  %q = arith.divsi %a, %b : i32
  return %q : i32
}
`;

const DUMP = fs.readFileSync(new URL("../../dump.mlir", import.meta.url), "utf8");

const code = new Workbench();

before(async () => {
  code.write("start.mlir", "// RUN: touch %S/ran\n");
  code.configure({ "testing.automaticallyOpenTestResults": "neverOpen" });
  await code.start();
  await code.open("start.mlir");
});

after(() => code.stop());

afterEach((context) => code.recordFailure(context));

test("a RUN line runs only in a trusted workspace", async () => {
  const hasRun = () => fs.existsSync(path.join(code.workspace, "ran"));
  await code.clickLens("Run", code.notifications.getByText(/only in a trusted workspace/));
  assert(!hasRun());
  await code.trust();
  await code.openAfresh("start.mlir", "// RUN: touch %S/ran\n");
  assert(!hasRun());
  await code.clickLens("Run", code.page.getByRole("tab", { name: /start\.output/ }));
  assert(hasRun());
});

test("a test's directives are lit against what they matched, and hover has a capture", async () => {
  await code.openAfresh("passing.mlir", loweringTest("memref.store"));
  await code.clickLens("Run", code.readOnlyText);
  await expectText(code.readOnlyText, /scf\.for %row/);
  await code.goTo(4, 32);
  await eventually(async () =>
    assert.deepEqual(await code.litLines(code.readOnlyText), [
      "memref.store %x, %A[%row] : memref<8xf32>",
    ]),
  );
  await code.goTo(3, 22);
  await code.command("Show or Focus Hover");
  await expectText(code.page.locator(".monaco-hover:not(.hidden)"), /row/);
});

test("a failure is on its directive, and the update mends it", async () => {
  await code.openAfresh("failing.mlir", loweringTest("affine.store"));
  await code.clickLens("Run", code.source.locator(".squiggly-error"));
  await code.command("Affine: Update Lit Test");
  await expectText(code.source.first(), /CHECK-NEXT: memref\.store/);
  await code.source.locator(".squiggly-error").first().waitFor({ state: "detached" });
});

test("a function runs with the arguments that are typed", async () => {
  await code.openAfresh("divide.mlir", DIVIDE);
  await code.clickLens("Run", code.picker);
  await code.picker.fill("84, 2");
  await code.page.keyboard.press("Enter");
  await expectText(code.readOnlyText, /42/);
});

test("an edit is compared with the saved function", async () => {
  await code.openAfresh("edited.mlir", DIVIDE);
  await code.goTo(2, 17);
  await code.page.keyboard.press("Delete");
  await code.page.keyboard.type("u");
  await code.command("Affine: Compare with Saved");
  await expectText(code.readOnlyText, /differs/);
});

test("a dump says what each pass changed, and marks the one that broke it", async () => {
  await code.openAfresh("dump.mlir", DUMP);
  await expectText(code.source.locator(".codelens-decoration"), /No change/);
  await code.clickLens("Find the pass that broke it", code.readOnlyText);
  await expectText(code.readOnlyText, /shorten/);
  await code.source.locator(".squiggly-error").first().waitFor();
  await code.clickLens(/^Show changes/, code.page.locator(".monaco-diff-editor"));
  await expectText(code.page.locator(".monaco-diff-editor"), /0 to 8[^]*0 to 7/);
});

test("the Testing view lists the tests, and runs them all", async () => {
  code.write("nested/broken.mlir", loweringTest("affine.store"));
  await code.command("Testing: Focus on Test Explorer View");
  await code.command("Test: Refresh Tests");
  const rows = code.page.locator(".test-explorer .monaco-list-row");
  await expectText(rows, /kernels/);
  await eventually(async () => {
    await code.command("Test: Run All Tests");
    await code.page
      .locator(".test-explorer .result-summary", { hasText: "2/4" })
      .waitFor({ timeout: 5000 });
  });
});
