// usage: node package.mjs PREFIX FOLDER
// Makes FOLDER/affine-lsp-VERSION-PLATFORM.vsix, around the server that is installed in PREFIX.
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import manifest from "./package.json" with { type: "json" };

const [prefix, folder] = process.argv.slice(2);
if (!prefix || !folder) throw new Error("usage: node package.mjs PREFIX FOLDER");

/**
 * The licence of each npm package that has code in the bundle.
 * @param {string[]} inputs
 */
function noticesOf(inputs) {
  const roots = inputs.flatMap((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  return [...new Set(roots)].sort().map((root) => {
    const licence = fs.readdirSync(root).find((name) => /^licen[cs]e/i.test(name));
    if (!licence) throw new Error(`${root} has no licence file`);
    const name = root.replace(/.*node_modules\//, "");
    return `\n${"=".repeat(80)}\n${name}\n\n${fs.readFileSync(path.join(root, licence), "utf8")}`;
  });
}

const stage = fs.mkdtempSync(path.join(os.tmpdir(), "affine-lsp-vsix-"));
try {
  const { metafile } = await build({
    entryPoints: ["src/extension.ts"],
    outfile: path.join(stage, manifest.main),
    bundle: true,
    minify: true,
    metafile: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  const manual = path.join(prefix, "share/doc/affine-lsp");
  const contents = {
    "README.md": "README.md",
    "language-configuration.json": "language-configuration.json",
    syntaxes: "syntaxes",
    "bin/affine-lsp": path.join(prefix, "bin/affine-lsp"),
    "LICENSE.txt": path.join(manual, "LICENSE"),
    "NOTICES.txt": path.join(manual, "NOTICES.txt"),
  };
  for (const [name, source] of Object.entries(contents))
    fs.cpSync(source, path.join(stage, name), { recursive: true });
  fs.appendFileSync(
    path.join(stage, "NOTICES.txt"),
    noticesOf(Object.keys(metafile.inputs)).join(""),
  );
  // The bundle is CommonJS, and needs nothing from npm.
  const forDevelopment = ["type", "scripts", "prettier", "dependencies", "devDependencies"];
  const shipped = Object.entries(manifest).filter(([key]) => !forDevelopment.includes(key));
  const files = [manifest.main.slice(2), ...Object.keys(contents)];
  fs.writeFileSync(
    path.join(stage, "package.json"),
    JSON.stringify({ ...Object.fromEntries(shipped), files }, null, 2),
  );

  const target = `${process.platform}-${process.arch}`;
  await createVSIX({
    cwd: stage,
    target,
    packagePath: path.resolve(folder, `${manifest.name}-${manifest.version}-${target}.vsix`),
    dependencies: false,
    allowMissingRepository: true,
  });
} finally {
  fs.rmSync(stage, { recursive: true });
}
