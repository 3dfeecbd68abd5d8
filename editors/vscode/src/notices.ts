// Messages about failures, which go away again when the failure is over.
import * as vscode from "vscode";

/** Makes a link that runs a command. */
export function commandLink(title: string, command: string, ...args: string[]): string {
  return `[${title}](command:${command}?${encodeURIComponent(JSON.stringify(args))})`;
}

/** A message may quote the user's files, whose text must not become a link. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}

export class Notices implements vscode.Disposable {
  /** Holds the function that closes each message. */
  private readonly shown = new Map<string, () => void>();

  /** An extension can close only a progress notification, so a message is shown as one. */
  show(message: string, links: string[] = []): void {
    this.withdraw(message);
    const title = [withoutLinks(message), links.join(" · ")].join(" ");
    const closed = new Promise<void>((close) => this.shown.set(message, close));
    void vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title, cancellable: true },
      (progress, token) => {
        progress.report({ increment: 100 });
        token.onCancellationRequested(() => this.withdraw(message));
        return closed;
      },
    );
  }

  withdraw(message: string): void {
    this.shown.get(message)?.();
    this.shown.delete(message);
  }

  withdrawAll(): void {
    for (const message of [...this.shown.keys()]) this.withdraw(message);
  }

  dispose(): void {
    this.withdrawAll();
  }
}
