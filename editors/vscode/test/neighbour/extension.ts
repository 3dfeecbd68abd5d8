// Claims what LLVM's MLIR extension claims, and answers in words that a test can recognise.
import * as vscode from "vscode";

export function activate(): void {
  vscode.languages.registerHoverProvider("mlir", {
    provideHover: () => new vscode.Hover("The neighbour's hover"),
  });
  for (const command of ["mlir.restart", "mlir.viewPDLLOutput"])
    vscode.commands.registerCommand(command, () => {
      void vscode.window.showInformationMessage(`The neighbour ran ${command}`);
    });
}
