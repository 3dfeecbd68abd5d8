// The transforms of the loop at the cursor: their questions, previews, refusals and remedies.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { eventually, expectNoText, expectText, Workbench } from "./workbench.ts";

const PRODUCT = `func.func @product(%A: memref<64x64xi32>, %x: i32) {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 64 {
      affine.store %x, %A[%i, %j] : memref<64x64xi32>
      affine.for %k = 0 to 64 {
        %a = affine.load %A[%i, %j] : memref<64x64xi32>
        %s = arith.muli %a, %a : i32
        affine.store %s, %A[%i, %j] : memref<64x64xi32>
      }
    }
  }
  return
}
`;

const code = new Workbench();

before(async () => {
  code.write("start.mlir", PRODUCT);
  code.configure({});
  await code.start(["--disable-workspace-trust"]);
  await code.open("start.mlir");
  await code.lenses("Show lowering").waitFor();
});

after(() => code.stop());

afterEach((context) => code.recordFailure(context));

function previewTab() {
  return code.page.getByRole("tab", { name: /^Preview: / });
}

async function answer(prompt: RegExp, value: string): Promise<void> {
  await expectText(code.page.locator(".quick-input-message"), prompt);
  await code.picker.fill(value);
  await code.page.keyboard.press("Enter");
}

async function chooseTransform(title: string): Promise<void> {
  await code.command("Affine: Transform Loop…");
  await expectText(code.page.locator(".quick-input-list"), /Tile…/);
  await code.picker.fill(title);
  await code.page
    .locator(".quick-input-list .highlight")
    .getByText(title, { exact: true })
    .first()
    .click();
}

async function expectUntouched(): Promise<void> {
  await previewTab().waitFor({ state: "detached" });
  await expectText(code.source, /affine\.for %k/);
  assert.equal(await code.page.locator(".tab.dirty").count(), 0);
}

test("a transform asks for its sizes, and is made once its preview is accepted", async () => {
  await code.openAfresh("tile.mlir", PRODUCT.replaceAll("\n", "\r\n"));
  await code.goTo(2, 5);
  await code.act(/^Tile…/);
  await answer(/Tile sizes of %i, %j/, "16, 8");
  await expectText(previewTab(), /Tile by 16, 8/);
  await expectText(code.readOnlyText, /%j_tile = 0 to 64 step 8/);
  assert.equal(await code.page.locator(".tab.dirty").count(), 0);
  await code.page.getByRole("button", { name: /^Apply the Transform/ }).click();
  await previewTab().waitFor({ state: "detached" });
  await expectText(code.source, /%j_tile = 0 to 64 step 8/);
  await expectNoText(code.notifications, /Tile by/);
});

test("a wrong value is asked for again, and a discarded preview changes nothing", async () => {
  await code.openAfresh("unroll.mlir", PRODUCT);
  await code.goTo(7, 9);
  await chooseTransform("Unroll…");
  await answer(/Unroll factor of %k/, "two");
  await expectText(code.dialog, /`two` is not an integer/);
  await code.dialog.getByRole("button", { name: "Try Other Values" }).click();
  await answer(/Unroll factor of %k/, "2");
  await expectText(code.readOnlyText, /%k = 0 to 64 step 2/);
  await code.notifications.getByText("Discard").click();
  await expectUntouched();
});

test("a refusal offers its remedy, and an edit of the file ends the preview", async () => {
  await code.openAfresh("remedy.mlir", PRODUCT);
  await code.goTo(3, 7);
  await code.expectActions(/Distribute %j, then interchange/);
  await code.page.keyboard.press("Escape");
  await chooseTransform("Interchange");
  await expectText(code.dialog, /no affine\.for is perfectly nested/);
  await code.dialog.getByRole("button", { name: "Distribute %j, then interchange" }).click();
  await eventually(async () =>
    assert.match((await code.linesOf(code.readOnlyText)).join("\n"), /for %k.*\n *affine\.for %j/),
  );
  await code.open("remedy.mlir");
  await code.goTo(1, 1);
  await code.page.keyboard.press("Enter");
  await expectText(code.notifications, /The file has changed, so the transform was dropped/);
  await previewTab().waitFor({ state: "detached" });
  await eventually(async () =>
    assert.deepEqual(await code.linesOf(code.source), `\n${PRODUCT}`.split("\n")),
  );
});

test("the picker of passes offers --at, its places, and the options of a pass", async () => {
  await code.openAfresh("passes.mlir", PRODUCT);
  const list = code.page.locator(".quick-input-list");
  await code.command("Affine: Choose Passes…");
  await eventually(async () => assert.equal(await code.picker.inputValue(), "lower-affine "));
  await code.picker.fill("--at ");
  await expectText(list, /%k[^]*@product/);
  await code.picker.fill("--at %k affine-loop-tile ");
  await expectText(list, /tile-sizes=/);
  await code.page.keyboard.type("tile-size=16\n");
  await expectText(code.lowering, /%k_tile = 0 to 64 step 16/);
  await expectNoText(code.lowering, /%i_tile/);
});

test("a long file has its lenses, hints and colours wherever it is scrolled to", async () => {
  const functions = Array.from(
    { length: 1200 },
    (_, n) =>
      `func.func @f${n}(%size: index) {\n  %unused = arith.constant 0 : index\n  return\n}\n`,
  );
  const colourOf = (word: string) =>
    code.source
      .getByText(word, { exact: true })
      .first()
      .evaluate((each) => getComputedStyle(each).color);
  // Only the server knows that an argument is a symbol, and colours it so.
  const PLAIN = "func.func @g(%size: index, %other: f32) {\n  return\n}\n";
  await code.openAfresh("long.mlir", functions.join("") + PLAIN);
  await code.lenses("Show lowering").first().waitFor();
  await code.goTo(4802, 1);
  await expectText(code.source, /@f1199/);
  await code.lenses("Show lowering").filter({ visible: true }).first().waitFor();
  await code.source.locator(".squiggly-inline-unnecessary").first().waitFor();
  await eventually(async () => assert.notEqual(await colourOf("%size"), await colourOf("%other")));
  assert.equal(await code.source.locator(".squiggly-info").count(), 0);
});
