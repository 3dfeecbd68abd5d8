// The documents that the server is told of.
import path from "node:path";
import * as vscode from "vscode";

export const SOURCES = ["file", "untitled"].map((scheme) => ({ scheme, language: "mlir" }));

export function isSource(document: vscode.TextDocument): boolean {
  return vscode.languages.match(SOURCES, document) > 0;
}

export function stemOf(source: vscode.Uri): string {
  return path.posix.basename(source.path, ".mlir");
}

export function findDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((each) => each.uri.toString() === uri.toString());
}

/** Opens a source, since the server knows only open ones, or throws a reason fit for the user. */
export async function openSource(uri: vscode.Uri): Promise<void> {
  const name = path.posix.basename(uri.path);
  let document = findDocument(uri);
  if (uri.scheme === "file" && !document?.isDirty) {
    try {
      await vscode.workspace.fs.stat(uri);
      document = await vscode.workspace.openTextDocument(uri);
    } catch (cause) {
      const isGone = cause instanceof vscode.FileSystemError && cause.code === "FileNotFound";
      throw new Error(`${name} ${isGone ? "was moved or deleted" : "cannot be read"}`, { cause });
    }
  }
  if (!document) throw new Error(`${name} is closed`);
  if (!isSource(document)) throw new Error(`the language of ${name} is not MLIR`);
}
