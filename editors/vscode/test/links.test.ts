import assert from "node:assert/strict";
import { test } from "node:test";
import { linkedRanges } from "../src/links.ts";

function range(line: number, character: number, endLine = line, endCharacter = character) {
  return { start: { line, character }, end: { line: endLine, character: endCharacter } };
}

test("a cursor links its narrowest part, and a selection all that it touches", () => {
  // A loop, a group in its bound, an expression in the group, and an operation in its body.
  const sources = [range(0, 2, 2, 3), range(0, 10, 0, 30), range(0, 14, 0, 20), range(1, 4, 1, 9)];
  const mappings = sources.map((source, line) => ({ source, output: range(line, 0, line, 5) }));
  const lines = (...at: Parameters<typeof range>) =>
    linkedRanges(mappings, "source", range(...at)).map(({ start }) => start.line);
  assert.deepEqual(lines(0, 15), [2]);
  assert.deepEqual(lines(0, 11), [1, 2]);
  assert.deepEqual(lines(0, 0), [0, 1, 2]);
  assert.deepEqual(lines(1, 0, 2, 0), [3]);
  assert.deepEqual(lines(0, 25, 1, 0), [0, 1]);
  assert.deepEqual(lines(2, 2), []);
});
