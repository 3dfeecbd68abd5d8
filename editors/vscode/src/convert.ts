// Turns the LSP values in the results of our own commands into VS Code's.
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient";

export function toRange({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function toPosition({ line, character }: vscode.Position): lsp.Position {
  return { line, character };
}

export function textOf({ message }: lsp.Diagnostic): string {
  return typeof message === "string" ? message : message.value;
}

export function toError(diagnostic: lsp.Diagnostic): vscode.Diagnostic {
  const error = new vscode.Diagnostic(toRange(diagnostic.range), textOf(diagnostic));
  error.source = diagnostic.source;
  error.code = diagnostic.code;
  error.relatedInformation = diagnostic.relatedInformation?.map(
    ({ location, message }) =>
      new vscode.DiagnosticRelatedInformation(
        new vscode.Location(vscode.Uri.parse(location.uri), toRange(location.range)),
        message,
      ),
  );
  return error;
}
