import * as vscode from "vscode";

const PAUSE_MILLISECONDS = 120;

/** Runs a job once the calls for it pause, and cancels the run that it supersedes. */
export class Latest implements vscode.Disposable {
  private readonly job: (token: vscode.CancellationToken) => Promise<void>;
  private timer?: NodeJS.Timeout;
  private cancellation?: vscode.CancellationTokenSource;

  constructor(job: (token: vscode.CancellationToken) => Promise<void>) {
    this.job = job;
  }

  now(): Promise<void> {
    this.dispose();
    this.cancellation = new vscode.CancellationTokenSource();
    return this.job(this.cancellation.token);
  }

  soon(): void {
    this.dispose();
    this.timer = setTimeout(() => void this.now(), PAUSE_MILLISECONDS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.cancellation?.cancel();
  }
}
