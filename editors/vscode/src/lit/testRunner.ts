// Runs and updates lit tests, from the Testing view or from the lens above a RUN line.
import os from "node:os";
import * as vscode from "vscode";
import { textOf, toRange } from "../convert.ts";
import { messageOf, type TestResult } from "../protocol.ts";
import type { ReadOnlyTexts } from "../readOnlyTexts.ts";
import type { Server } from "../server.ts";
import { findDocument } from "../sources.ts";
import { OutputView } from "./outputView.ts";
import { itemsOf, testsIn, TestTree } from "./testTree.ts";

export type Mode = "Run" | "Update";

/** A RUN line is a shell command, and whoever wrote the workspace chose it. */
function requireTrust(): boolean {
  if (vscode.workspace.isTrusted) return true;
  void vscode.window
    .showWarningMessage(
      "RUN lines are shell commands, so tests run only in a trusted workspace.",
      "Manage Workspace Trust",
    )
    .then((choice) => choice && vscode.commands.executeCommand("workbench.trust.manage"));
  return false;
}

function report(run: vscode.TestRun, test: vscode.TestItem, result: TestResult): void {
  const lines = `${test.label}: ${result.message}\n${result.log}`;
  run.appendOutput(lines.replaceAll("\n", "\r\n"), undefined, test);
  const messages = result.failures.map((failure) => {
    const notes = (failure.relatedInformation ?? []).map((note) => note.message);
    const message = new vscode.TestMessage([textOf(failure), ...notes].join("\n"));
    message.location = test.uri && new vscode.Location(test.uri, toRange(failure.range));
    return message;
  });
  if (result.status === "skipped") run.skipped(test);
  else if (result.status !== "failed") run.passed(test);
  else run.failed(test, messages.length > 0 ? messages : new vscode.TestMessage(result.message));
}

export class TestRunner {
  private readonly server: Server;
  private readonly tree: TestTree;
  private readonly output: OutputView;

  constructor(context: vscode.ExtensionContext, server: Server, texts: ReadOnlyTexts) {
    this.server = server;
    this.tree = new TestTree(context, server);
    this.output = new OutputView(context, texts);
    for (const mode of ["Run", "Update"] as const)
      this.tree.controller.createRunProfile(
        mode,
        vscode.TestRunProfileKind.Run,
        (request) => this.runAll(request, mode),
        mode === "Run",
      );
  }

  /** Runs one file, and shows its output beside it. */
  async runFile(uri: vscode.Uri, mode: Mode): Promise<void> {
    const request = new vscode.TestRunRequest([this.tree.itemOf(uri)]);
    await this.runAll(request, mode, async (result) => {
      if (result.status === "skipped" || mode === "Update")
        this.server.tell(`${result.status === "skipped" ? "Skipped: " : ""}${result.message}`);
      if (result.status !== "skipped") await this.output.show(uri, result);
    });
  }

  private async runAll(
    request: vscode.TestRunRequest,
    mode: Mode,
    onResult?: (result: TestResult) => Promise<void>,
  ): Promise<void> {
    if (!requireTrust()) return;
    const run = this.tree.controller.createTestRun(request);
    const queue = testsIn(request.include ?? itemsOf(this.tree.controller.items), request.exclude);
    for (const test of queue) run.enqueued(test);
    const work = async () => {
      for (let test; !run.token.isCancellationRequested && (test = queue.shift());) {
        run.started(test);
        try {
          const result = await this.execute(vscode.Uri.parse(test.id), mode, run.token);
          report(run, test, result);
          await onResult?.(result);
        } catch (error) {
          if (run.token.isCancellationRequested as boolean) run.skipped(test);
          else run.errored(test, new vscode.TestMessage(messageOf(error)));
        }
      }
    };
    await Promise.all(Array.from({ length: os.availableParallelism() }, work));
    run.end();
  }

  private async execute(
    uri: vscode.Uri,
    mode: Mode,
    token: vscode.CancellationToken,
  ): Promise<TestResult> {
    const argument = { uri: uri.toString() };
    if (mode === "Run") return this.server.execute("affine.test", argument, token);
    // The edit goes into the open document, where the user can review and undo it.
    const { version } = await vscode.workspace.openTextDocument(uri);
    const updated = await this.server.execute("affine.updateTest", argument, token);
    if (!updated.edit) return updated;
    if (findDocument(uri)?.version !== version || !(await this.server.apply(updated.edit)))
      throw new Error("the test was edited while it ran, so it is not updated");
    const result = await this.server.execute("affine.test", argument, token);
    return result.status === "passed" ? { ...result, message: updated.message } : result;
  }
}
