// Shows an edit as a diff, and makes it only when the user accepts it.
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient";
import { toRange } from "../convert.ts";
import { commandLink, Notices } from "../notices.ts";
import type { ReadOnlyTexts } from "../readOnlyTexts.ts";
import { stemOf } from "../sources.ts";

/** The `when` clauses of package.json know a preview by this. */
const SUFFIX = " (preview).mlir";

/** An edit, and the one version of a document that it is for. */
export interface Proposal {
  document: vscode.TextDocument;
  version: number;
  title: string;
  remark?: string;
  edits: lsp.TextEdit[];
}

export function isStale({ document, version }: Pick<Proposal, "document" | "version">): boolean {
  return document.isClosed || document.version !== version;
}

export function reportStale(): void {
  void vscode.window.showWarningMessage("The file has changed, so the transform was dropped.");
}

export async function applyProposal(proposal: Proposal): Promise<void> {
  const { uri } = proposal.document;
  const change = new vscode.WorkspaceEdit();
  for (const { range, newText } of proposal.edits) change.replace(uri, toRange(range), newText);
  // VS Code itself refuses the edit if the user has typed something that we have not yet heard of.
  if (isStale(proposal) || !(await vscode.workspace.applyEdit(change))) reportStale();
}

/** The server sends edits in the order of the text. */
function textAfter({ document, edits }: Proposal): string {
  const before = document.getText();
  let after = "";
  let copied = 0;
  for (const { range, newText } of edits) {
    const { start, end } = toRange(range);
    after += before.slice(copied, document.offsetAt(start)) + newText;
    copied = document.offsetAt(end);
  }
  return after + before.slice(copied);
}

function isPreview({ input }: vscode.Tab): boolean {
  return (
    input instanceof vscode.TabInputTextDiff &&
    input.modified.scheme === "affine-text" &&
    input.modified.path.endsWith(SUFFIX)
  );
}

function previewTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs).filter(isPreview);
}

/** There is at most one preview at a time. */
export class Preview {
  private readonly texts: ReadOnlyTexts;
  private readonly notices = new Notices();
  private shown?: Proposal;
  private count = 0;

  constructor(context: vscode.ExtensionContext, texts: ReadOnlyTexts) {
    this.texts = texts;
    context.subscriptions.push(
      this.notices,
      vscode.workspace.onDidChangeTextDocument(() => {
        if (!this.shown || !isStale(this.shown)) return;
        reportStale();
        void this.discard();
      }),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        if (closed.some(isPreview) && previewTabs().length === 0) this.forget();
      }),
    );
    // A tab that comes back after a reload has lost its edit.
    void this.discard();
  }

  async show(proposal: Proposal): Promise<void> {
    await this.discard();
    if (isStale(proposal)) {
      reportStale();
      return;
    }
    const { document, title, remark } = proposal;
    // A name that was used before might still show its old text.
    const name = `${++this.count}/${stemOf(document.uri)}${SUFFIX}`;
    const after = this.texts.put(document.uri, name, textAfter(proposal));
    // The user can accept the diff, or edit the file, well before VS Code says that it has opened.
    this.shown = proposal;
    await vscode.commands.executeCommand("vscode.diff", document.uri, after, `Preview: ${title}`, {
      preview: false,
    });
    if (this.shown !== proposal) {
      await this.closeUnwanted();
      return;
    }
    this.notices.show(remark ? `${title}: ${remark}.` : `${title}?`, [
      commandLink("Apply", "affine.applyPreview"),
      commandLink("Discard", "affine.discardPreview"),
    ]);
  }

  async apply(): Promise<void> {
    const proposal = this.shown;
    this.forget();
    if (proposal) await applyProposal(proposal);
    await this.discard();
  }

  async discard(): Promise<void> {
    this.forget();
    await vscode.window.tabGroups.close(previewTabs());
  }

  /** A diff may open after its proposal has ended. */
  private async closeUnwanted(): Promise<void> {
    if (!this.shown) await this.discard();
  }

  private forget(): void {
    this.shown = undefined;
    this.notices.withdrawAll();
  }
}
