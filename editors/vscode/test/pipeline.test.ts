import assert from "node:assert/strict";
import { test } from "node:test";
import { isUnfinished, offeredPasses, withPass } from "../src/pipeline.ts";

const UNROLL = { name: "unroll", description: "", example: "unroll=factor=4" };
const KNOWN = [
  { name: "lower", description: "", example: "lower" },
  UNROLL,
  { name: "unroll-jam", description: "", example: "unroll-jam" },
];

test("a pass that is typed in full is not offered again, and the pipeline can run", () => {
  const cases: [string, string[], boolean][] = [
    ["", ["lower", "unroll", "unroll-jam"], false],
    ["low", ["lower"], true],
    ["lower", [], false],
    ["lower ", ["unroll", "unroll-jam"], false],
    ["unroll", ["unroll-jam"], false],
    ["unroll=factor=2", [], false],
    ["unroll=factor=2 ", ["lower", "unroll-jam"], false],
    ["lower low", ["lower"], true],
    ["nonsense", [], false],
  ];
  for (const [pipeline, names, unfinished] of cases) {
    const offered = offeredPasses(KNOWN, pipeline).map(({ name }) => name);
    assert.deepEqual([offered, isUnfinished(KNOWN, pipeline)], [names, unfinished], pipeline);
  }
});

test("a chosen pass replaces only the word that is being typed", () => {
  assert.equal(withPass("lower unr", UNROLL), "lower unroll=factor=4 ");
  assert.equal(withPass("lower ", UNROLL), "lower unroll=factor=4 ");
});
