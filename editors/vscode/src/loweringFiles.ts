// Keeps the lowerings, and serves them as read-only files. VS Code restores the tab of a file after
// a reload, which it does not do for a virtual document.
import * as vscode from "vscode";
import {
  type Choices,
  configuredPasses,
  Lowering,
  LOWERING_SCHEME,
  loweringUriOf,
  sourceUriOf,
} from "./lowering.ts";
import type { Server } from "./server.ts";

const SAVED_KEY = "lowerings";
/** VS Code remembers 20 closed editors, and this leaves room for the open ones. */
const MOST_SAVED = 100;

/** The URI of a lowering, and its choices. The latest comes last. */
type Saved = [string, Choices][];

export function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(
      ({ input }) =>
        input instanceof vscode.TabInputText && input.uri.toString() === uri.toString(),
    );
}

function refuseToWrite(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}

export class LoweringFiles implements vscode.FileSystemProvider {
  private readonly fileChanged = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.fileChanged.event;
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  /** Fires with the URI of a lowering that has a new result, or is gone. */
  readonly onDidChange = this.changed.event;
  /** The key is the URI of the lowering. */
  private readonly lowerings = new Map<string, Lowering>();
  private readonly server: Server;
  private readonly state: vscode.Memento;

  constructor(context: vscode.ExtensionContext, server: Server) {
    this.server = server;
    this.state = context.workspaceState;
    context.subscriptions.push(
      this.fileChanged,
      this.changed,
      vscode.workspace.registerFileSystemProvider(LOWERING_SCHEME, this, {
        isCaseSensitive: true,
        isReadonly: new vscode.MarkdownString("A lowering is read-only. Edit its source instead."),
      }),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length === 0 || document.uri.scheme === LOWERING_SCHEME) return;
        // VS Code may have asked for a lowering again after its tab was closed.
        this.dropIfClosed(loweringUriOf(document.uri));
        this.onSourceChange(document);
      }),
      vscode.workspace.onDidOpenTextDocument((document) => this.onSourceChange(document)),
      vscode.workspace.onDidCloseTextDocument((document) => this.onSourceChange(document)),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        for (const { input } of closed)
          if (input instanceof vscode.TabInputText && input.uri.scheme === LOWERING_SCHEME)
            this.dropIfClosed(input.uri);
      }),
      server.onDidChange(() => this.lowerings.forEach((each) => each.update.soon())),
    );
    // The tabs stay open when only the extension host restarts.
    for (const { uri } of vscode.workspace.textDocuments)
      if (uri.scheme === LOWERING_SCHEME) void this.restore(uri);
  }

  /** `uri` is that of either side. */
  find(uri: vscode.Uri): Lowering | undefined {
    return this.lowerings.get(loweringUriOf(uri).toString());
  }

  /** Returns the choices of an open tab, or else those that a new lowering starts with. */
  choicesOf(uri: vscode.Uri): Choices {
    const lowering = loweringUriOf(uri);
    return tabsOf(lowering).length > 0
      ? this.savedChoices(lowering)
      : { passes: configuredPasses(sourceUriOf(uri)) };
  }

  /** Resolves once the lowering of `source` has a result for these choices. */
  async lower(source: vscode.Uri, choices: Choices): Promise<void> {
    const lowering = this.find(source) ?? this.create(source, choices);
    lowering.choose(choices);
    const key = lowering.uri.toString();
    const others = this.state.get<Saved>(SAVED_KEY, []).filter(([uri]) => uri !== key);
    await this.state.update(SAVED_KEY, [...others, [key, choices]].slice(-MOST_SAVED));
    await lowering.update.now();
  }

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    const { text, changeTime } = await this.restore(uri);
    const size = Buffer.byteLength(text);
    return { type: vscode.FileType.File, ctime: 0, mtime: changeTime, size };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    return Buffer.from((await this.restore(uri)).text);
  }

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  readDirectory(): [] {
    return [];
  }

  readonly createDirectory = refuseToWrite;
  readonly writeFile = refuseToWrite;
  readonly delete = refuseToWrite;
  readonly rename = refuseToWrite;

  private savedChoices(uri: vscode.Uri): Choices {
    const saved = new Map(this.state.get<Saved>(SAVED_KEY, [])).get(uri.toString());
    return saved ?? { passes: configuredPasses(sourceUriOf(uri)) };
  }

  /** Makes the lowering again if VS Code has brought its tab back. */
  private async restore(uri: vscode.Uri): Promise<Lowering> {
    // VS Code also asks about the folder above a file, and about the files beside it.
    if (!uri.query || loweringUriOf(sourceUriOf(uri)).path !== uri.path)
      throw vscode.FileSystemError.FileNotFound(uri);
    const found = this.find(uri);
    if (found) return found;
    const lowering = this.create(sourceUriOf(uri), this.savedChoices(uri));
    await lowering.update.now();
    return lowering;
  }

  private create(source: vscode.Uri, choices: Choices): Lowering {
    const uri = loweringUriOf(source);
    const lowering = new Lowering(this.server, source, choices, () => {
      this.fileChanged.fire([{ type: vscode.FileChangeType.Changed, uri }]);
      this.changed.fire(uri);
    });
    this.lowerings.set(uri.toString(), lowering);
    return lowering;
  }

  private dropIfClosed(uri: vscode.Uri): void {
    const lowering = this.find(uri);
    if (!lowering || tabsOf(uri).length > 0) return;
    lowering.dispose();
    this.lowerings.delete(uri.toString());
    this.changed.fire(uri);
  }

  private onSourceChange({ uri }: vscode.TextDocument): void {
    const lowering = uri.scheme === LOWERING_SCHEME ? undefined : this.find(uri);
    lowering?.onSourceChange();
  }
}
