// The server's life: starting, restarting, and telling the user how it is.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { commandLink, Notices, withoutLinks } from "./notices.ts";
import type { Commands, Pass } from "./protocol.ts";
import { refusalMiddleware } from "./refusals.ts";
import { SOURCES } from "./sources.ts";
import { configuredEndpoint, type Endpoint, type Transport } from "./transport.ts";
import { coloursInSight, Viewport } from "./viewport.ts";

const START_MILLISECONDS = 15_000;
const CRASH_WINDOW_MILLISECONDS = 180_000;
const CRASHES_FORGIVEN = 3;

/** The library's own words for a failed start mean nothing to users, and go only to the log. */
const START_FAILURES: Partial<Record<string, string>> = {
  ENOENT: "it does not exist",
  ENOTDIR: "it does not exist",
  EACCES: "permission is denied",
  ECONNREFUSED: "nothing listens there",
  ETIMEDOUT: "it did not answer",
};

/** The server sends these codes with a message for the user. Any other comes from the library. */
const SERVER_ERRORS: number[] = [
  lsp.LSPErrorCodes.RequestFailed,
  lsp.ErrorCodes.InvalidParams,
  lsp.ErrorCodes.InternalError,
];

function settings(): object {
  return { affineLsp: vscode.workspace.getConfiguration().get("affineLsp") };
}

class Client extends lsp.LanguageClient {
  /** Only logs. The library's own pop-ups do not say what to do, and would come on top of ours. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  protected override fillInitializeParams(params: lsp.InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = {
      showLowering: true,
      runTests: true,
      debugging: true,
      transforms: true,
    };
  }
}

export class Server {
  readonly log = vscode.window.createOutputChannel("MLIR Affine", { log: true });
  private readonly status = vscode.window.createStatusBarItem(
    "affine.status",
    vscode.StatusBarAlignment.Right,
  );
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the server has started or failed, so that any earlier answer may be out of date. */
  readonly onDidChange = this.changed.event;
  private readonly notices = new Notices();
  private readonly viewport = new Viewport();
  private readonly bundled: string;
  private running?: { client: Client; transport: Transport };
  private crashTimes: number[] = [];
  /** Starts and stops take turns, and requests wait for them. */
  private turn = Promise.resolve();

  constructor(context: vscode.ExtensionContext) {
    this.bundled = context.asAbsolutePath("bin/affine-lsp");
    this.status.name = "MLIR Affine";
    this.status.command = "affine.showLog";
    context.subscriptions.push(
      this.log,
      this.status,
      this.changed,
      this.notices,
      this.viewport,
      vscode.window.onDidChangeActiveTextEditor(() => this.placeStatus()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration("affineLsp.server")) void this.restart();
        else if (event.affectsConfiguration("affineLsp"))
          void this.running?.client.sendNotification("workspace/didChangeConfiguration", {
            settings: settings(),
          });
      }),
    );
  }

  restart(): Promise<void> {
    return (this.turn = this.stop().then(() => this.start()));
  }

  stop(): Promise<void> {
    return (this.turn = this.turn.then(() => this.disconnect()));
  }

  async execute<Name extends keyof Commands>(
    command: Name,
    argument: Commands[Name]["argument"],
    token = new vscode.CancellationTokenSource().token,
    progress?: vscode.Progress<{ message?: string }>,
  ): Promise<Commands[Name]["result"]> {
    await this.turn;
    if (!this.running) throw new Error("the server is not running");
    const { client } = this.running;
    const workDoneToken = progress && randomUUID();
    const listener =
      workDoneToken &&
      client.onProgress(lsp.WorkDoneProgress.type, workDoneToken, ({ message }) =>
        progress.report({ message: message && withoutLinks(message) }),
      );
    try {
      const params = { command, arguments: [argument], workDoneToken };
      return await client.sendRequest("workspace/executeCommand", params, token);
    } catch (cause) {
      if (cause instanceof lsp.ResponseError && SERVER_ERRORS.includes(cause.code)) throw cause;
      throw new Error("the server has stopped", { cause });
    } finally {
      listener?.dispose();
    }
  }

  async apply(edit: lsp.WorkspaceEdit): Promise<boolean> {
    const converted = await this.running?.client.protocol2CodeConverter.asWorkspaceEdit(edit);
    return converted !== undefined && vscode.workspace.applyEdit(converted);
  }

  /** Shows words that come from the server. */
  tell(message: string): void {
    void vscode.window.showInformationMessage(withoutLinks(message));
  }

  async passes(): Promise<Pass[]> {
    await this.turn;
    const experimental: unknown = this.running?.client.initializeResult?.capabilities.experimental;
    return (experimental as { affinePasses?: Pass[] } | undefined)?.affinePasses ?? [];
  }

  private async start(): Promise<void> {
    const endpoint = configuredEndpoint(this.bundled);
    this.notices.withdrawAll();
    this.setStatus("loading~spin", `Starting ${endpoint.description}`);
    let transport: Transport | undefined;
    try {
      transport = await endpoint.open(this.log);
      const client = this.clientOf(endpoint, transport);
      await Promise.race([
        client.start(),
        sleep(START_MILLISECONDS, undefined, { ref: false }).then(() => {
          throw Object.assign(new Error("No reply to initialize"), { code: "ETIMEDOUT" });
        }),
      ]);
      this.running = { client, transport };
      this.viewport.attach(client);
      const version = client.initializeResult?.serverInfo?.version ?? "";
      this.setStatus("check", `affine-lsp ${version} is running: ${endpoint.description}`);
    } catch (error) {
      transport?.close();
      this.log.error(String(error));
      const code = (error as NodeJS.ErrnoException | undefined)?.code ?? "";
      const reason = START_FAILURES[code] ?? "it stopped before it was ready";
      this.fail(`Could not use ${endpoint.description}: ${reason}. ${endpoint.remedy}`);
    }
    this.changed.fire();
  }

  private clientOf(endpoint: Endpoint, transport: Transport): Client {
    const client: Client = new Client(
      "affineLsp",
      "MLIR Affine",
      () => Promise.resolve(transport),
      {
        documentSelector: SOURCES,
        outputChannel: this.log,
        initializationOptions: settings(),
        middleware: { ...refusalMiddleware, ...this.viewport.middleware },
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: lsp.ErrorAction.Continue, handled: true }),
          closed: () => {
            if (this.running?.client === client) this.recover(endpoint);
            return { action: lsp.CloseAction.DoNotRestart, message: "The connection is closed." };
          },
        },
      },
    );
    client.registerFeature(coloursInSight);
    client.onNotification(lsp.ShowMessageNotification.type, ({ message }) =>
      this.notices.show(message),
    );
    client.onNotification("$/affine/withdrawMessage", ({ message }: { message: string }) =>
      this.notices.withdraw(message),
    );
    return client;
  }

  private recover(endpoint: Endpoint): void {
    this.running?.transport.close();
    this.running = undefined;
    this.viewport.attach(undefined);
    const now = Date.now();
    this.crashTimes = [...this.crashTimes, now].filter(
      (time) => now - time < CRASH_WINDOW_MILLISECONDS,
    );
    if (this.crashTimes.length <= CRASHES_FORGIVEN) {
      void this.restart();
      return;
    }
    this.crashTimes = [];
    this.fail(
      `${endpoint.description} keeps stopping. See the log, close the file that stops it, and restart.`,
    );
    this.changed.fire();
  }

  private async disconnect(): Promise<void> {
    const running = this.running;
    this.running = undefined;
    this.viewport.attach(undefined);
    // The client logs a failure to stop, and closing ends the server all the same.
    await running?.client.dispose().catch(() => undefined);
    running?.transport.close();
  }

  private fail(message: string): void {
    this.setStatus("error", message);
    this.notices.show(message, [
      commandLink("Open Settings", "workbench.action.openSettings", "affineLsp.server"),
      commandLink("Show Log", "affine.showLog"),
      commandLink("Restart", "affine.restart"),
    ]);
  }

  private setStatus(icon: "loading~spin" | "check" | "error", message: string): void {
    const hasFailed = icon === "error";
    this.log[hasFailed ? "error" : "info"](message);
    this.status.text = `$(${icon}) Affine`;
    this.status.tooltip = message;
    this.status.backgroundColor = hasFailed
      ? new vscode.ThemeColor("statusBarItem.errorBackground")
      : undefined;
    this.placeStatus();
  }

  private placeStatus(): void {
    if (vscode.window.activeTextEditor?.document.languageId === "mlir") this.status.show();
    else this.status.hide();
  }
}
