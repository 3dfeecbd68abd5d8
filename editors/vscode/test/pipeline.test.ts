import assert from "node:assert/strict";
import { test } from "node:test";
import { isUnfinished, offeredWords, withWord } from "../src/pipeline.ts";

function word(name: string, example = name) {
  return { name, description: "", example };
}

const FACTOR = word("factor", "factor=");
const UNROLL = { ...word("unroll", "unroll=factor=4"), options: [FACTOR, word("full")] };
const KNOWN = {
  passes: [word("lower"), UNROLL, word("unroll-jam")],
  places: [word("%i"), word("%i2"), word("@f1")],
};

function check(cases: [string, string[], boolean][]): void {
  for (const [pipeline, names, unfinished] of cases) {
    const offered = offeredWords(KNOWN, pipeline).map(({ name }) => name);
    assert.deepEqual([offered, isUnfinished(KNOWN, pipeline)], [names, unfinished], pipeline);
  }
}

test("a pass that is typed in full is not offered again, and the pipeline can run", () => {
  check([
    ["", ["lower", "unroll", "unroll-jam", "--at"], false],
    ["low", ["lower"], true],
    ["lower", [], false],
    ["lower ", ["unroll", "unroll-jam", "--at"], false],
    ["unroll", ["unroll-jam"], false],
    ["unroll=factor=2", [], false],
    ["lower low", ["lower"], true],
    ["nonsense", [], false],
  ]);
});

test("the options that the last pass lacks come first", () => {
  check([
    ["unroll ", ["factor", "full", "lower", "unroll-jam", "--at"], false],
    ["unroll=factor=2 ", ["full", "lower", "unroll-jam", "--at"], false],
    ["unroll full factor=2 ", ["lower", "unroll-jam", "--at"], false],
    ["unroll fu", ["full"], true],
    ["unroll lower fu", [], false],
  ]);
});

test("--at is followed by a place, and then by any pass again", () => {
  check([
    ["--a", ["--at"], true],
    ["lower --at ", ["%i", "%i2", "@f1"], true],
    ["--at %i", ["%i2"], false],
    ["--at 1", ["@f1"], false],
    ["unroll --at %i ", ["lower", "unroll", "unroll-jam", "--at"], false],
  ]);
});

test("a chosen word replaces only the one that is being typed", () => {
  assert.equal(withWord("lower unr", UNROLL), "lower unroll=factor=4 ");
  assert.equal(withWord("lower ", UNROLL), "lower unroll=factor=4 ");
  assert.equal(withWord("unroll fa", FACTOR), "unroll factor=");
});
