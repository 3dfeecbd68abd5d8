// Leads from the choice of a transform, through its sizes or its refusal, to its preview.
import * as vscode from "vscode";
import { toPosition } from "../convert.ts";
import { messageOf, type Transform, type TransformResult } from "../protocol.ts";
import type { Server } from "../server.ts";
import { findDocument } from "../sources.ts";
import { applyProposal, isStale, type Preview, reportStale } from "./preview.ts";

const ASK_AGAIN = "Try Other Values";

export class Transforms {
  private readonly server: Server;
  private readonly preview: Preview;

  constructor(server: Server, preview: Preview) {
    this.server = server;
    this.preview = preview;
  }

  /** Lists the transforms of the innermost loop around the cursor, with the refused ones last. */
  async choose({ document, selection }: vscode.TextEditor): Promise<void> {
    const place = { uri: document.uri.toString(), position: toPosition(selection.active) };
    try {
      const { transforms } = await this.server.execute("affine.listTransforms", place);
      const items = transforms.map((transform) => ({
        label: transform.refusal ? `$(circle-slash) ${transform.title}` : transform.title,
        detail: transform.refusal,
        transform,
      }));
      const chosen = await vscode.window.showQuickPick(items, { title: "Transform" });
      if (chosen) await this.run(chosen.transform);
    } catch (error) {
      this.server.tell(`Cannot transform: ${messageOf(error)}.`);
    }
  }

  /** Runs a transform that the server has offered. */
  async run(transform: Transform): Promise<void> {
    const document = findDocument(vscode.Uri.parse(transform.uri));
    if (!document) {
      reportStale();
      return;
    }
    const source = { document, version: transform.version };
    const { question } = transform;
    let input = question?.usual;
    let result: TransformResult | typeof ASK_AGAIN | undefined;
    do {
      if (question) {
        const { title } = transform;
        input = await vscode.window.showInputBox({ title, prompt: question.prompt, value: input });
        if (input === undefined) return;
      }
      if (isStale(source)) {
        reportStale();
        return;
      }
      result = await this.resultOf(transform, input);
    } while (result === ASK_AGAIN);
    if (!result?.edits) return;
    const proposal = { ...source, ...result, edits: result.edits };
    const previews = vscode.workspace
      .getConfiguration("affineLsp", document)
      .get("transforms.preview");
    if (previews) return this.preview.show(proposal);
    await applyProposal(proposal);
    if (proposal.remark) this.server.tell(`${proposal.title}: ${proposal.remark}.`);
  }

  /** If the transform is refused, or done only in part, the user decides how to go on. */
  private async resultOf(
    transform: Transform,
    input: string | undefined,
  ): Promise<TransformResult | typeof ASK_AGAIN | undefined> {
    let result: TransformResult;
    try {
      result = await this.server.execute("affine.transform", { ...transform, input });
    } catch (error) {
      this.server.tell(`Cannot transform: ${messageOf(error)}.`);
      return undefined;
    }
    const { remedy, refusal } = result;
    if (remedy && transform.isRemedy) return remedy;
    if (!refusal && !remedy) return result;
    const choices = [...(remedy ? [remedy] : []), ...(refusal ? [] : [result])];
    const answer = await vscode.window.showInformationMessage(
      `${result.title} ${refusal ? "is refused" : "can be done only in part"}`,
      { modal: true, detail: refusal ?? result.remark },
      ...choices.map(({ title }) => title),
      ...(transform.question ? [ASK_AGAIN] : []),
    );
    return answer === ASK_AGAIN ? answer : choices.find(({ title }) => title === answer);
  }
}
