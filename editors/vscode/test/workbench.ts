// Real VS Code with the packaged extension: code-server on loopback, shown in Chromium.
import assert from "node:assert/strict";
import { type ChildProcess, execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { buildSync } from "esbuild";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

const PATIENCE_MILLISECONDS = 60_000;
const RETRY_MILLISECONDS = 5_000;

const QUIET_SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "workbench.enableExperiments": false,
  "workbench.startupEditor": "none",

  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: false },
  "editor.suggestOnTriggerCharacters": false,
  "editor.stickyScroll.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
};

export function required(variable: string): string {
  return process.env[variable] ?? assert.fail(`${variable} is not set; run ./dev test --all`);
}

function onPath(name: string): string {
  return execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();
}

/** Retries until `check` no longer throws. */
export async function eventually(check: () => Promise<void> | void): Promise<void> {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

async function textOf(where: Locator): Promise<string> {
  return (await where.allInnerTexts()).join("\n").replaceAll("\u00a0", " ");
}

export async function expectText(where: Locator, pattern: RegExp): Promise<void> {
  await eventually(async () => assert.match(await textOf(where), pattern));
}

export async function expectNoText(where: Locator, pattern: RegExp): Promise<void> {
  await eventually(async () => assert.doesNotMatch(await textOf(where), pattern));
}

export class Workbench {
  readonly folder = fs.mkdtempSync(path.join(os.tmpdir(), "affine-lsp-vscode-"));
  readonly workspace = path.join(this.folder, "kernels");
  page!: Page;
  private browser?: Browser;
  private server?: ChildProcess;

  write(name: string, text: string, mode = 0o644): string {
    const file = path.resolve(this.workspace, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode });
    return file;
  }

  /** Replaces the user's settings. */
  configure(settings: object): void {
    this.write("../data/User/settings.json", JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  }

  /** Installs an extension that is a folder of this one. It must come before `start`. */
  addExtension(name: string): void {
    const installed = path.join(this.folder, "extensions", name);
    fs.cpSync(new URL(name, import.meta.url), installed, { recursive: true });
    buildSync({
      entryPoints: [path.join(installed, "extension.ts")],
      outdir: installed,
      format: "cjs",
    });
  }

  /** The workspace starts untrusted, unless `flags` say otherwise. */
  async start(flags: string[] = [], viewport = { width: 1500, height: 900 }): Promise<void> {
    // code-server's extension host needs the Node that it came with.
    const prefix = path.resolve(onPath("code-server"), "../..");
    const node = path.join(prefix, "bin/node");
    const common = [
      path.join(prefix, "share/code-server/out/node/entry.js"),
      `--config=${this.write("../config.yaml", "auth: none\n")}`,
      `--user-data-dir=${this.folder}/data`,
      `--extensions-dir=${this.folder}/extensions`,
    ];
    const env = { PATH: process.env.PATH, HOME: this.folder, EXTENSIONS_GALLERY: "{}" };
    const [vsix] = fs.globSync(path.join(required("ALSP_DIST"), "*.vsix"));
    assert(vsix, "there is no .vsix; run ./dev package");
    await promisify(execFile)(node, [...common, "--install-extension", vsix], { env });

    const offline = [
      "--bind-addr=127.0.0.1:0",
      "--disable-telemetry",
      "--disable-update-check",
      "--disable-proxy",
    ];
    const server = spawn(node, [...common, ...offline, ...flags], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.server = server;
    let address: string | undefined;
    for await (const line of readline.createInterface(server.stdout))
      if ((address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0])) break;
    assert(address, "code-server did not start");
    server.stdout.resume();

    this.browser = await chromium.launch({
      executablePath: onPath("chromium"),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    });
    this.page = await this.browser.newPage({ viewport });
    this.page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    await this.page.goto(`${address}/?folder=${encodeURIComponent(this.workspace)}`);
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    if (this.server?.pid !== undefined && this.server.exitCode === null) {
      // The whole group, which has the extension host and its server.
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    fs.rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }

  async command(title: string): Promise<void> {
    const row = this.page.locator(".quick-input-list .highlight").getByText(title, { exact: true });
    // The palette closes when a view that is still loading takes the focus.
    await eventually(async () => {
      await this.page.keyboard.press("F1");
      await this.picker.fill(`>${title}`, { timeout: RETRY_MILLISECONDS });
      // Until the list is filtered, its rows may yet move.
      await row.first().click({ timeout: RETRY_MILLISECONDS });
    });
    // Or a tooltip would open for whatever is under the mouse now.
    await this.page.mouse.move(0, 0);
  }

  async trust(): Promise<void> {
    await this.page.locator(".statusbar").getByText("Restricted Mode").click();
    await this.page.getByRole("button", { name: "Trust", exact: true }).click();
    await this.page.getByRole("button", { name: "Close Modal Editor" }).click();
  }

  lenses(title: string | RegExp): Locator {
    return this.source.locator(".codelens-decoration").getByText(title, { exact: true });
  }

  /** Clicks until `effect` is in sight, as a click is lost if the lenses are drawn again under it. */
  async clickLens(title: string | RegExp, effect: Locator): Promise<void> {
    await eventually(async () => {
      if (await effect.first().isVisible()) return;
      await this.page.mouse.move(0, 0);
      await this.lenses(title).first().click({ timeout: RETRY_MILLISECONDS });
      await effect.first().waitFor({ timeout: RETRY_MILLISECONDS });
    });
  }

  async reload(): Promise<void> {
    const loaded = this.page.waitForEvent("load");
    await this.command("Developer: Reload Window");
    await loaded;
  }

  /** Closes every editor and drops its edits, and then opens the file with this text. */
  async openAfresh(name: string, text: string): Promise<void> {
    const tabs = this.page.locator(".tabs-container .tab");
    await this.page.keyboard.press("Escape");
    for (let count; (count = await tabs.count()) > 0;) {
      await tabs.first().click();
      await this.command("View: Revert and Close Editor");
      await eventually(async () => assert((await tabs.count()) < count));
    }
    this.write(name, text);
    // The watcher misses a file that is written while it is still starting.
    await this.page.locator(".explorer-folders-view").hover();
    await this.page.getByRole("button", { name: "Refresh Explorer" }).click();
    await this.open(name);
  }

  /** Opens the menu of code actions, and again if a change of diagnostics closes it. */
  async expectActions(pattern: RegExp): Promise<void> {
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      const menu = this.page.locator(".action-widget").first();
      assert.match(await menu.innerText({ timeout: RETRY_MILLISECONDS }), pattern);
    });
  }

  /** Chooses from the menu of code actions, which is opened again until it has that action. */
  async act(title: RegExp): Promise<void> {
    const row = this.page.locator(".action-widget .monaco-list-row.action", { hasText: title });
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      // The menu ignores the mouse until it has moved, and closes if the diagnostics change.
      await row.first().hover({ force: true, timeout: RETRY_MILLISECONDS });
      await row.first().click({ timeout: RETRY_MILLISECONDS });
    });
    await this.page.mouse.move(0, 0);
  }

  /** Keeps a picture of the window if the test has failed. */
  async recordFailure(context: { name: string }): Promise<void> {
    if (!("passed" in context) || context.passed) return;
    const name = context.name.replace(/\W+/g, "-");
    await this.page.screenshot({
      path: path.join(required("ALSP_DIST"), `../failures/${name}.png`),
    });
  }

  async open(name: string): Promise<void> {
    await this.page.getByRole("treeitem", { name, exact: true }).dblclick();
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  /** Both start at 1. */
  async goTo(line: number, column: number): Promise<void> {
    await this.page.keyboard.press("Control+g");
    await this.picker.fill(`:${line}:${column}`);
    await expectText(
      this.page.locator(".quick-input-list"),
      new RegExp(`line ${line}\\b.* ${column}\\b`),
    );
    await this.acceptPicker();
  }

  /** Presses Enter in the picker, and waits until the editor takes keys again. */
  async acceptPicker(): Promise<void> {
    await this.page.keyboard.press("Enter");
    await this.picker.waitFor({ state: "hidden" });
    // VS Code gives keys to the picker until a timer tells it that the focus has left.
    await this.page.evaluate(() => new Promise((done) => setTimeout(done)));
  }

  /** The lines in sight, without their inlay hints. */
  async linesOf(editor: Locator): Promise<string[]> {
    const texts = await editor.evaluate((root) =>
      [...root.querySelectorAll(".view-line")]
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((line) =>
          [...line.querySelectorAll(':scope > span > span:not([class*="dyn-rule"])')]
            .map((span) => span.textContent)
            .join(""),
        ),
    );
    return texts.map((text) => text.replaceAll("\u00a0", " "));
  }

  /** The text of the lines that have a decoration in the colour of linked lines. */
  async litLines(editor: Locator): Promise<string[]> {
    const texts = await editor.evaluate((root) => {
      const lit = [...root.querySelectorAll(".view-overlays > div")]
        .filter((row) =>
          [...row.children].some((mark) =>
            getComputedStyle(mark).backgroundColor.startsWith("rgba(55, 148, 255"),
          ),
        )
        .map((row) => row.getBoundingClientRect().top)
        .sort((a, b) => a - b);
      const lines = [...root.querySelectorAll(".view-line")];
      return lit.map(
        (top) => lines.find((line) => line.getBoundingClientRect().top === top)?.textContent ?? "",
      );
    });
    return texts.map((text) => text.replaceAll("\u00a0", " ").trim());
  }

  get picker(): Locator {
    return this.page.locator(".quick-input-box input");
  }

  get source(): Locator {
    return this.page.locator(
      '.editor-instance .monaco-editor:is([data-uri^="vscode-remote"], [data-uri^="untitled"])',
    );
  }

  get lowering(): Locator {
    return this.page.locator('.editor-instance .monaco-editor[data-uri^="affine-lowering"]');
  }

  get readOnlyText(): Locator {
    return this.page.locator('.editor-instance .monaco-editor[data-uri^="affine-text"]');
  }

  get plot(): Locator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame").locator("html");
  }

  get status(): Locator {
    return this.page.locator('.statusbar-item[id$="affine.status"]');
  }

  get dialog(): Locator {
    return this.page.locator(".monaco-dialog-box");
  }

  get notifications(): Locator {
    return this.page.locator(".notifications-toasts .notification-list-item-message");
  }
}
