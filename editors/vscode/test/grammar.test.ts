import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (url: string) => fs.readFileSync(new URL(url, import.meta.url));
await oniguruma.loadWASM(read(import.meta.resolve("vscode-oniguruma/release/onig.wasm")));

const GRAMMARS: Record<string, string> = {
  "source.mlir": read("../syntaxes/mlir.json").toString(),
  "markdown.affine.codeblock": read("../syntaxes/markdown.json").toString(),
  "text.html.markdown": '{"scopeName": "text.html.markdown", "patterns": []}',
};

const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: (scope) =>
    Promise.resolve(textmate.parseRawGrammar(GRAMMARS[scope] ?? "", "a.json")),
  getInjections: (scope) => (scope === "text.html.markdown" ? ["markdown.affine.codeblock"] : []),
});

/** "text: scope" for each token that the MLIR grammar names. */
async function tokensOf(text: string, scope = "source.mlir"): Promise<string[]> {
  const grammar = await registry.loadGrammar(scope);
  assert(grammar);
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.flatMap(({ startIndex, endIndex, scopes }) => {
      const name = /^(?!source|meta)(.*)\.mlir$/.exec(scopes.at(-1) ?? "")?.[1];
      return name ? [`${line.slice(startIndex, endIndex)}: ${name}`] : [];
    });
  });
}

test("a loop's words have their scopes", async () => {
  assert.deepEqual(await tokensOf("affine.for %i0 = 0 to min #m(%r#1) step 2"), [
    "affine.for: keyword.control.operation",
    "%i0: variable.other",
    "=: keyword.operator",
    "0: constant.numeric",
    "to: keyword.control",
    "min: support.function",
    "#m: variable.other.constant",
    "%r#1: variable.other",
    "step: keyword.control",
    "2: constant.numeric",
  ]);
});

test("a shape is no hexadecimal number, and a word is not split", async () => {
  assert.deepEqual(await tokensOf("memref<0x?xvector<0xf32>> total d0 0xf32"), [
    "memref: support.type",
    "0: constant.numeric",
    "?: constant.numeric",
    "vector: support.type",
    "0: constant.numeric",
    "f32: support.type",
    "0xf32: constant.numeric",
  ]);
});

test("a generic operation, an attribute's name and a string differ", async () => {
  const tokens = await tokensOf('"a.b"() {llvm.x = "// no\n^bb0: // "yes');
  assert.deepEqual(tokens, [
    '"a.b": keyword.control.operation',
    "llvm.x: entity.other.attribute-name",
    "=: keyword.operator",
    '": string.quoted.double',
    "// no: string.quoted.double",
    "^bb0: entity.name.label",
    "//: comment.line.double-slash",
    ' "yes: comment.line.double-slash',
  ]);
});

test("Markdown is coloured within an mlir fence only", async () => {
  const page = '%a\n```mlir title="x"\n%b\n\n%c\n```\n%d\n```mlirx\n%e\n```';
  assert.deepEqual(await tokensOf(page, "text.html.markdown"), [
    "%b: variable.other",
    "%c: variable.other",
  ]);
});
