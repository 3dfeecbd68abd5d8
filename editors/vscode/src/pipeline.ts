// Completion of a pipeline that is being typed as one line of text.
import type { Pass } from "./protocol.ts";

export function wordsOf(pipeline: string): string[] {
  return pipeline.split(/\s+/).filter((word) => word !== "");
}

function lastWordOf(pipeline: string): string {
  return /\S*$/.exec(pipeline)?.[0] ?? "";
}

/** Lists the passes that complete the last word, or after a blank, those that are not used yet. */
export function offeredPasses(known: Pass[], pipeline: string): Pass[] {
  const word = lastWordOf(pipeline);
  const used = wordsOf(pipeline).map((each) => each.split("=")[0]);
  return known.filter(({ name }) =>
    word === "" ? !used.includes(name) : name !== word && name.includes(word),
  );
}

/** Whether the last word is only a part of a pass's name, so that the pipeline cannot run yet. */
export function isUnfinished(known: Pass[], pipeline: string): boolean {
  const word = lastWordOf(pipeline);
  return (
    word !== "" &&
    !known.some(({ name }) => name === word) &&
    offeredPasses(known, pipeline).length > 0
  );
}

/** Puts the pass in place of the last word. */
export function withPass(pipeline: string, pass: Pass): string {
  return `${pipeline.slice(0, pipeline.length - lastWordOf(pipeline).length)}${pass.example} `;
}
