// Keeps typing quick in a long file, by giving VS Code only what is near the lines in sight.
//
// VS Code lays out every code lens again at each key. Colours for a whole file make it match all the
// brackets again, and it replaces every diagnostic's decoration when one of them changes.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { Latest } from "./latest.ts";
import { isSource } from "./sources.ts";

/** A file of up to this many lines gets all its lenses and hints at once. */
const MOST_LINES = 2000;
/** What is asked for reaches this far past the lines in sight. Half of it may be scrolled through. */
const MARGIN_LINES = 200;

function isLong(document: vscode.TextDocument): boolean {
  return isSource(document) && document.lineCount > MOST_LINES;
}

function editorsOf(document: vscode.TextDocument): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => editor.document === document);
}

/** The lines around each stretch that is in sight. Folding makes several of those. */
function linesAround(document: vscode.TextDocument, margin: number): lsp.Range[] {
  return editorsOf(document)
    .flatMap((editor) => editor.visibleRanges)
    .map(({ start, end }) =>
      lsp.Range.create(Math.max(start.line - margin, 0), 0, end.line + margin, 0),
    );
}

function covers(ranges: lsp.Range[], { start, end }: lsp.Range): boolean {
  return ranges.some((range) => range.start.line <= start.line && end.line <= range.end.line);
}

/**
 * VS Code asks for the colours of the lines in sight only if no provider has those of a whole file.
 * A provider cannot decline one file, so this goes for short files too.
 */
export const coloursInSight: lsp.StaticFeature = {
  preInitialize({ semanticTokensProvider }) {
    if (semanticTokensProvider?.range) semanticTokensProvider.full = false;
  },
  fillClientCapabilities: () => undefined,
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

export class Viewport implements vscode.Disposable {
  private client?: lsp.LanguageClient;
  /** The lines that each long file has lenses and hints for. */
  private readonly served = new WeakMap<vscode.TextDocument, lsp.Range[]>();
  private readonly following = new Latest(() => {
    this.follow();
    return Promise.resolve();
  });
  private readonly listeners = vscode.Disposable.from(
    this.following,
    vscode.window.onDidChangeTextEditorVisibleRanges(() => this.following.soon()),
    vscode.window.onDidChangeVisibleTextEditors(() => this.following.soon()),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (isLong(document)) this.following.soon();
    }),
  );

  /** Narrows the requests whose answers grow with the file. */
  readonly middleware: lsp.Middleware = {
    sendRequest: async <P, R>(
      type: string | lsp.MessageSignature,
      params: P | undefined,
      token: lsp.CancellationToken | undefined,
      next: (
        type: string | lsp.MessageSignature,
        params?: P,
        token?: lsp.CancellationToken,
      ) => Promise<R>,
    ): Promise<R> => {
      const method = typeof type === "string" ? type : type.method;
      const wantsLenses = method === lsp.CodeLensRequest.method;
      const near =
        (wantsLenses || method === lsp.DocumentDiagnosticRequest.method) &&
        this.linesToServe((params as lsp.CodeLensParams).textDocument.uri);
      if (!near) return next(type, params, token);
      if (!wantsLenses) return next(type, { ...params, hintRanges: near } as P, token);
      const lenses = (await next(type, params, token)) as lsp.CodeLens[] | null;
      return lenses?.filter(({ range }) => covers(near, range)) as R;
    },
  };

  /** Is told of each client once it has started, and of its end. */
  attach(client: lsp.LanguageClient | undefined): void {
    this.client = client;
  }

  dispose(): void {
    this.listeners.dispose();
  }

  /** Returns nothing for a file that gets everything. */
  private linesToServe(uri: string): lsp.Range[] | undefined {
    const document = vscode.workspace.textDocuments.find((each) => each.uri.toString() === uri);
    if (!document) return undefined;
    if (!isLong(document)) this.served.delete(document);
    else if (!this.served.has(document))
      this.served.set(document, linesAround(document, MARGIN_LINES));
    return this.served.get(document);
  }

  private follow(): void {
    for (const { document } of vscode.window.visibleTextEditors) {
      const served = this.served.get(document);
      if (!served || linesAround(document, MARGIN_LINES / 2).every((each) => covers(served, each)))
        continue;
      this.served.delete(document);
      const lenses = this.client?.getFeature(lsp.CodeLensRequest.method).getProvider(document);
      lenses?.onDidChangeCodeLensEmitter.fire();
      const hints = this.client
        ?.getFeature(lsp.DocumentDiagnosticRequest.method)
        .getProvider(document);
      hints?.onDidChangeDiagnosticsEmitter.fire();
    }
  }
}
