import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { eventually, expectNoText, expectText, required, Workbench } from "./workbench.ts";

const TILE = `func.func @tile(%N: index, %A: memref<64xf32>, %x: f32) {
  affine.parallel (%i) = (0) to (min(64, %N)) {
    affine.store %x, %A[%i] : memref<64xf32>
  }
  return
}
func.func @triangle(%A: memref<8x8xf32>, %x: f32) {
  affine.for %row = 0 to 8 {
    affine.for %col = 0 to affine_map<(d0) -> (d0 + 1)>(%row) {
      affine.store %x, %A[%row, %col] : memref<8x8xf32>
    }
  }
  return
}
`;

const code = new Workbench();
const binary = required("ALSP_BINARY");
const startsFile = path.join(code.folder, "starts");
/** A server that notes the id of each of its processes. */
const notingServer = code.write(
  "tools/server",
  `#!/bin/sh\necho $$ >>'${startsFile}'\nexec '${binary}' "$@"\n`,
  0o755,
);

function starts(): number[] {
  return fs.existsSync(startsFile)
    ? fs.readFileSync(startsFile, "utf8").trim().split("\n").map(Number)
    : [];
}

function setInWorkspace(settings: object): void {
  code.write(".vscode/settings.json", JSON.stringify(settings));
}

async function expectStatus(part: string): Promise<void> {
  await eventually(async () => {
    const label = (await code.status.getAttribute("aria-label")) ?? "";
    assert(label.includes(part), label);
  });
}

async function expectWorkingServer(): Promise<void> {
  await code.open("broken.mlir");
  await code.source.locator(".squiggly-error").waitFor();
}

before(async () => {
  code.write("tile.mlir", TILE);
  code.write("broken.mlir", TILE.replace("min(64, %N)", "64, %N"));
  code.write("notes.md", `# Notes\n\n~~~mlir\n${TILE}~~~\n`);
  code.configure({});
  setInWorkspace({ "affineLsp.server.path": "tools/server" });
  await code.start();
  await code.open("tile.mlir");
  await expectStatus("is running");
});

after(() => code.stop());

afterEach((context) => code.recordFailure(context));

beforeEach(async () => {
  await code.page.keyboard.press("Escape");
  await code.open("tile.mlir");
  const groups = code.page.locator(".editor-group-container");
  if ((await groups.count()) > 1) await code.command("View: Close Editors in Other Groups");
  await eventually(async () => assert.equal(await groups.count(), 1));
});

test("an untrusted workspace gets the bundled server, not the one that it names", async () => {
  await expectText(code.page.locator(".statusbar"), /Restricted Mode/);
  await expectStatus("/extensions/affine-lsp.");
  await expectWorkingServer();
  assert.deepEqual(starts(), []);
});

test("a diagnostic appears, and its quick fix clears it", async () => {
  await expectWorkingServer();
  await code.goTo(2, 35);
  await code.act(/Change to min/);
  await expectText(code.source, /to \(min\(64, %N\)\)/);
  await code.source.locator(".squiggly-error").waitFor({ state: "detached" });
  await code.page.keyboard.press("Control+z");
  await code.source.locator(".squiggly-error").waitFor();
});

test("a proved fault gets its warning once the lints have run", async () => {
  await code.goTo(8, 27);
  await code.page.keyboard.press("Backspace");
  await code.page.keyboard.type("9");
  await code.source.locator(".squiggly-warning").waitFor();
  await code.command("File: Revert File");
  await code.source.locator(".squiggly-warning").waitFor({ state: "detached" });
});

test("a bound group has its hover", async () => {
  await code.goTo(2, 35);
  await code.command("Show or Focus Hover");
  await expectText(code.page.locator(".monaco-hover"), /Upper bound of %i[^]*%i < min\(64, %N\)/);
});

test("the lowering follows edits, and is stale while there is an error", async () => {
  await code.command("Affine: Show Lowering");
  await expectText(code.lowering, /%i_ub = arith\.minsi %c64, %N/);
  await code.goTo(2, 40);
  await code.page.keyboard.press("Backspace");
  await expectText(code.lowering, /arith\.minsi %c6, %N/);
  await code.page.keyboard.type("?");
  await expectText(code.lowering, /Stale: .*line 2/);
  await expectText(code.lowering, /arith\.minsi %c6, %N/);
  await code.command("File: Revert File");
  await expectText(code.lowering, /arith\.minsi %c64, %N/);
  assert.doesNotMatch(await code.lowering.innerText(), /Stale/);
});

test("each side lights the matching lines of the other, and the lowering is read-only", async () => {
  await code.command("Affine: Show Lowering");
  await expectText(code.lowering, /arith\.minsi/);
  await code.goTo(2, 35);
  await eventually(async () => {
    assert.deepEqual(await code.litLines(code.lowering), [
      "%c64 = arith.constant 64 : index",
      "%i_ub = arith.minsi %c64, %N : index",
    ]);
  });
  await code.lowering.getByText("memref.store").first().click();
  await eventually(async () => {
    assert.deepEqual(await code.litLines(code.source), [
      "affine.store %x, %A[%i] : memref<64xf32>",
    ]);
    assert.deepEqual(await code.litLines(code.lowering), []);
  });
  await code.page.keyboard.type("x");
  await expectText(code.page.locator(".monaco-editor-overlaymessage"), /read-only/);
});

test("a lowering that is closed and shown again has the edits made meanwhile", async () => {
  await code.command("Affine: Show Lowering");
  await code.lowering.getByText("memref.store").first().click();
  // An earlier test may have left one behind the source.
  for (const tab of (await code.page.getByRole("tab", { name: /lowered/ }).all()).reverse())
    await tab.click({ button: "middle" });
  await code.lowering.waitFor({ state: "detached" });
  await eventually(async () => assert.deepEqual(await code.litLines(code.source), []));
  await code.goTo(2, 40);
  await code.page.keyboard.press("Backspace");
  await code.command("Affine: Show Lowering");
  await expectText(code.lowering, /arith\.minsi %c6, %N/);
  await code.command("File: Revert File");
});

test("an mlir block in Markdown has the colours of a source", async () => {
  const colour = () =>
    code.source
      .getByText("affine.parallel", { exact: true })
      .evaluate((word) => getComputedStyle(word).color);
  let inSource = "";
  // A line that is being drawn again has no colour.
  await eventually(async () => assert.match((inSource = await colour()), /^rgb/));
  await code.open("notes.md");
  await eventually(async () => assert.equal(await colour(), inSource));
});

test("a setting reaches the running server", async () => {
  const lenses = code.lenses("Show lowering");
  await lenses.first().waitFor();
  setInWorkspace({ "affineLsp.server.path": "tools/server", "affineLsp.codeLens.lowering": false });
  await eventually(async () => assert.equal(await lenses.count(), 0));
});

test("the plot follows the cursor, and its page may run nothing", async () => {
  await code.goTo(10, 7);
  await code.command("Affine: Show Iteration Space");
  await expectText(code.plot.locator("body"), /%col/);
  assert(await code.plot.locator("svg").isVisible());
  const policy = await code.plot
    .locator('meta[http-equiv="Content-Security-Policy"]')
    .getAttribute("content");
  assert.match(policy ?? "", /^default-src 'none'; style-src 'sha256-[^']+'$/);
  await code.goTo(5, 3);
  await expectText(code.plot.locator("p"), /loop/);
});

test("once trusted, the workspace chooses the server, which restarts on command and after a crash", async () => {
  await code.trust();
  await eventually(() => assert.equal(starts().length, 1));
  await code.open("tile.mlir");
  await expectStatus(`is running: ${notingServer}`);

  await code.command("Affine: Restart Server");
  await eventually(() => assert.equal(starts().length, 2));
  await expectWorkingServer();
  const [first, second] = starts();
  assert(first && second);
  await eventually(() => assert.throws(() => process.kill(first, 0)));
  process.kill(second, "SIGKILL");
  await eventually(() => assert.equal(starts().length, 3));
  await expectWorkingServer();
  await code.command("Affine: Show Log");
  await expectText(code.page.locator(".part.panel"), /exited with SIGKILL/);
});

test("a mistake in the configuration has a message until it is mended", async () => {
  code.write(".affine-lsp.json", '{"[a](command:b)": 1}');
  await expectText(code.notifications, /\.affine-lsp\.json: /);
  assert.equal(await code.notifications.locator("a").count(), 0);
  code.write(".affine-lsp.json", '{"version": 1}');
  await expectNoText(code.notifications, /\.affine-lsp\.json/);
});

test("a missing or failing server has a message that says what to do, until it runs", async () => {
  setInWorkspace({ "affineLsp.server.path": "tools/missing" });
  await expectText(
    code.notifications,
    /missing: it does not exist\. Correct affineLsp\.server\.path/,
  );
  await expectStatus("it does not exist");
  code.write("tools/failing", "#!/bin/sh\nexit 3\n", 0o755);
  setInWorkspace({ "affineLsp.server.path": "tools/failing" });
  await expectText(code.notifications, /failing: it stopped before it was ready\. Correct/);
  await expectNoText(code.notifications, /missing/);
  code.write("tools/plain", "");
  setInWorkspace({ "affineLsp.server.path": "tools/plain" });
  await expectText(code.notifications, /plain: permission is denied\. Correct/);
  await expectText(code.notifications.locator("a"), /Open Settings\nShow Log\nRestart/);
  setInWorkspace({});
  await expectStatus("is running");
  await expectNoText(code.notifications, /Could not use/);
});

test("a daemon serves through its socket", async (context) => {
  const socket = path.join(code.folder, "daemon.sock");
  setInWorkspace({ "affineLsp.server.socket": socket });
  await expectText(code.notifications, /Run "affine-lsp serve --socket/);
  const daemon = spawn(binary, ["serve", "--socket", socket], { stdio: "ignore" });
  context.after(() => daemon.kill());
  await eventually(() => assert(fs.existsSync(socket)));
  await code.command("Affine: Restart Server");
  await expectStatus("is running: the daemon");
  await expectNoText(code.notifications, /Could not use/);
  await expectWorkingServer();
});
