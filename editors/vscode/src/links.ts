// Which parts of one side of a lowering match a selection on the other.
import type { Position, Range } from "vscode-languageclient";
import type { Mapping } from "./protocol.ts";

const END_OF_LINE = 2 ** 31 - 1;

function compare(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

function contains(outer: Range, inner: Range): boolean {
  return compare(outer.start, inner.start) <= 0 && compare(inner.end, outer.end) <= 0;
}

/** An operation stands for its first line, as the operations in its regions have links of their own. */
function headOf({ start, end }: Range): Range {
  return {
    start,
    end: end.line === start.line ? end : { line: start.line, character: END_OF_LINE },
  };
}

/** A cursor selects the narrowest linked part that it is in, or else its line. */
function widen(cursor: Position, heads: Range[]): Range {
  let part: Range = {
    start: { line: cursor.line, character: 0 },
    end: { line: cursor.line, character: END_OF_LINE },
  };
  for (const head of heads)
    if (contains(head, { start: cursor, end: cursor }) && contains(part, head)) part = head;
  return part;
}

export function linkedRanges(mappings: Mapping[], side: keyof Mapping, selection: Range): Range[] {
  const { start, end } = selection;
  const near = mappings.filter(
    (each) => each[side].start.line >= start.line && each[side].start.line <= end.line,
  );
  const part =
    compare(start, end) === 0
      ? widen(
          start,
          near.map((each) => headOf(each[side])),
        )
      : undefined;
  const overlaps = (head: Range) => compare(head.start, end) < 0 && compare(start, head.end) < 0;
  return near
    .filter((each) => (part ? contains(part, headOf(each[side])) : overlaps(headOf(each[side]))))
    .map((each) => headOf(each[side === "source" ? "output" : "source"]));
}
