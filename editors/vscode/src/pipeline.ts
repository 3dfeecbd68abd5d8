// Completion of a pipeline that is being typed as one line of text.
import type { Pass, Word } from "./protocol.ts";

const AT: Word = {
  name: "--at",
  description:
    "start the passes after it at a line, at each loop of a %variable, or in a @function",
  example: "--at",
};

/** The words that a pipeline may have. */
export interface Vocabulary {
  passes: Pass[];
  /** What may follow `--at`. */
  places: Word[];
}

export function wordsOf(pipeline: string): string[] {
  return pipeline.split(/\s+/).filter((word) => word !== "");
}

function lastWordOf(pipeline: string): string {
  return /\S*$/.exec(pipeline)?.[0] ?? "";
}

function withoutLastWord(pipeline: string): string {
  return pipeline.slice(0, pipeline.length - lastWordOf(pipeline).length);
}

/** Lists what may follow these words: options of the last pass, and then what may come anywhere. */
function candidatesAfter({ passes, places }: Vocabulary, words: string[]): Word[] {
  if (words.at(-1) === AT.name) return places;
  const names = words.slice(words.lastIndexOf(AT.name) + 1).flatMap((word) => word.split("="));
  const start = names.findLastIndex((name) => passes.some((pass) => pass.name === name));
  const options = passes.find(({ name }) => name === names[start])?.options ?? [];
  return [...options.filter(({ name }) => !names.includes(name, start)), ...passes, AT];
}

/** Lists what completes the last word. After a blank, it leaves out the passes that already run there. */
export function offeredWords(known: Vocabulary, pipeline: string): Word[] {
  const word = lastWordOf(pipeline);
  const earlier = wordsOf(withoutLastWord(pipeline));
  const used = earlier.slice(earlier.lastIndexOf(AT.name) + 1).map((each) => each.split("=")[0]);
  return candidatesAfter(known, earlier).filter(({ name }) =>
    word === "" ? !used.includes(name) : name !== word && name.includes(word),
  );
}

/** Whether the last word is only a part of a name, or `--at` has no place yet. */
export function isUnfinished(known: Vocabulary, pipeline: string): boolean {
  const word = lastWordOf(pipeline);
  const earlier = wordsOf(withoutLastWord(pipeline));
  const isWhole =
    word === ""
      ? earlier.at(-1) !== AT.name
      : /^\d+$/.test(word) || candidatesAfter(known, earlier).some(({ name }) => name === word);
  return !isWhole && offeredWords(known, pipeline).length > 0;
}

/** Puts the example in place of the last word. An option that needs a value is left open for it. */
export function withWord(pipeline: string, { example }: Word): string {
  return `${withoutLastWord(pipeline)}${example}${example.endsWith("=") ? "" : " "}`;
}
