// Measures what a key costs in a long file, as MLIR and as plain text.
// usage: ALSP_DIST=FOLDER node test/typing.bench.ts [--rounds N] [--settings JSON] [--profiles FOLDER]
//
// The cost is the processor time of the window's main thread, which is what delays the next key.
// It runs from the first key of a burst until the editor is idle again, so work that is put off
// counts too. The files take turns, so that a busy machine slows them alike.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Workbench } from "./workbench.ts";

const LINES = 50_000;
const BURST = "%sum = arith.addf %a, %b : f32";
const KEY_MILLISECONDS = 150;
const IDLE = { milliseconds: 2000, mostBusy: 100 };

/** The tests turn these off, but users have them. */
const USUAL_SETTINGS = {
  "editor.minimap.enabled": true,
  "editor.stickyScroll.enabled": true,
  "editor.quickSuggestions": undefined,
  "editor.suggestOnTriggerCharacters": true,
};

function kernel(number: number, hasHint: boolean): string {
  return `func.func @kernel${number}(%A: memref<64x64xf32>, %B: memref<64x64xf32>, %C: memref<64x64xf32>) {
  %zero = arith.constant 0.0 : f32
  ${hasHint ? "%one = arith.constant 1.0 : f32" : "// A matrix product."}
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 64 {
      %dot = affine.for %k = 0 to 64 iter_args(%part = %zero) -> (f32) {
        %a = affine.load %A[%i, %k] : memref<64x64xf32>
        %b = affine.load %B[%k, %j] : memref<64x64xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %part, %p : f32
        affine.yield %s : f32
      }
      affine.store %dot, %C[%i, %j] : memref<64x64xf32>
    } }
  return
}
`;
}

const KERNEL_LINES = kernel(0, false).split("\n").length - 1;
const KERNELS = Math.round(LINES / KERNEL_LINES);
/** The line of a load in the middle of the file. */
const TYPED_AFTER = Math.floor(KERNELS / 2) * KERNEL_LINES + 8;

function program(hasHints: boolean): string {
  return Array.from({ length: KERNELS }, (_, number) => kernel(number, hasHints)).join("");
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

const { values: options } = parseArgs({
  options: {
    rounds: { type: "string", default: "5" },
    settings: { type: "string", default: "{}" },
    profiles: { type: "string" },
  },
});
const files = {
  "plain.txt": program(false),
  "clean.mlir": program(false),
  "hints.mlir": program(true),
};

const code = new Workbench();
for (const [name, text] of Object.entries(files)) code.write(name, text);
code.configure({ ...USUAL_SETTINGS, ...(JSON.parse(options.settings) as object) });
try {
  await code.start(["--disable-workspace-trust"]);
  const browser = await code.page.context().newCDPSession(code.page);
  await browser.send("Performance.enable", { timeDomain: "threadTicks" });
  await browser.send("Profiler.enable");

  const busyMilliseconds = async () => {
    const { metrics } = await browser.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  };
  const untilIdle = async () => {
    for (
      let before = -Infinity, now;
      (now = await busyMilliseconds()) - before > IDLE.mostBusy;
      before = now
    )
      await sleep(IDLE.milliseconds);
  };

  const costs = new Map(
    Object.keys(files).map((name) => [name, { typing: [] as number[], all: [] as number[] }]),
  );
  for (let round = 0; round < Number(options.rounds); ++round)
    for (const [name, cost] of costs) {
      await code.open(name);
      if (name.endsWith(".mlir"))
        await code.lenses("Show lowering").filter({ visible: true }).first().waitFor();
      await code.goTo(TYPED_AFTER, 56);
      await code.page.keyboard.press("Enter");
      await untilIdle();
      if (options.profiles) await browser.send("Profiler.start");
      const start = await busyMilliseconds();
      await code.page.keyboard.type(BURST, { delay: KEY_MILLISECONDS });
      cost.typing.push(((await busyMilliseconds()) - start) / BURST.length);
      await untilIdle();
      cost.all.push(((await busyMilliseconds()) - start) / BURST.length);
      if (options.profiles) {
        const { profile } = await browser.send("Profiler.stop");
        fs.writeFileSync(
          path.join(options.profiles, `${name}.cpuprofile`),
          JSON.stringify(profile),
        );
      }
      await code.command("View: Revert and Close Editor");
    }

  console.table(
    Object.fromEntries(
      [...costs].map(([name, { typing, all }]) => [
        name,
        {
          "ms a key, while typing": Math.round(median(typing)),
          "until idle": Math.round(median(all)),
        },
      ]),
    ),
  );
} finally {
  await code.stop();
}
