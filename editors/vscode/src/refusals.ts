// Shows why transforms are refused. A witness takes several lines, and a notification shows one.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import type { Refusal } from "./protocol.ts";

function show(detail: string): void {
  void vscode.window.showInformationMessage("Refused here", { modal: true, detail });
}

export const refusalMiddleware: lsp.Middleware = {
  executeCommand(command, args, next): unknown {
    if (command !== "affine.showRefusals") return next(command, args);
    const [{ refusals }] = args as [{ refusals: Refusal[] }];
    const paragraphs = refusals.map(({ title, reason }) => `${title}: ${reason}`);
    show(paragraphs.join("\n\n"));
    return undefined;
  },

  /** A transform may yet refuse when it is built, and VS Code would then do nothing, silently. */
  async resolveCodeAction(action, token, next) {
    try {
      return await next(action, token);
    } catch (error) {
      if (!(error instanceof lsp.ResponseError) || error.code !== lsp.LSPErrorCodes.RequestFailed)
        throw error;
      show(error.message);
      return action;
    }
  },
};
