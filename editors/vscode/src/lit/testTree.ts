// The lit tests of the workspace, as the Testing view lists them.
import path from "node:path";
import * as vscode from "vscode";
import { toRange } from "../convert.ts";
import type { Server } from "../server.ts";

const FOLDER_PREFIX = "folder:";

/** Returns the tests at and below these items, without those that are left out. */
export function testsIn(
  items: Iterable<vscode.TestItem>,
  excluded: readonly vscode.TestItem[] = [],
): vscode.TestItem[] {
  return [...items]
    .filter((item) => !excluded.includes(item))
    .flatMap((item) =>
      item.id.startsWith(FOLDER_PREFIX) ? testsIn(itemsOf(item.children), excluded) : [item],
    );
}

export function itemsOf(collection: vscode.TestItemCollection): vscode.TestItem[] {
  return [...collection].map(([, item]) => item);
}

function isWithin(folder: vscode.Uri, file: string): boolean {
  return `${file}/`.startsWith(`${folder.toString()}/`);
}

export class TestTree {
  readonly controller = vscode.tests.createTestController("affine.lit", "Lit tests");
  private readonly server: Server;
  /** The key is the test's URI. */
  private readonly tests = new Map<string, vscode.TestItem>();

  constructor(context: vscode.ExtensionContext, server: Server) {
    this.server = server;
    const watcher = vscode.workspace.createFileSystemWatcher("**/*.mlir");
    const scanAll = async () => {
      for (const { uri } of vscode.workspace.workspaceFolders ?? []) await this.scan(uri);
    };
    // Folders are read only once the user opens the Testing view.
    this.controller.resolveHandler = this.controller.refreshHandler = scanAll;
    context.subscriptions.push(
      this.controller,
      watcher,
      watcher.onDidCreate((uri) => this.scan(uri)),
      watcher.onDidChange((uri) => this.scan(uri)),
      watcher.onDidDelete((uri) => this.keepOnly(uri, new Set())),
    );
  }

  /** Returns the item of a file, which is added if it has none. */
  itemOf(uri: vscode.Uri): vscode.TestItem {
    let item = this.tests.get(uri.toString());
    if (!item) {
      item = this.controller.createTestItem(uri.toString(), path.posix.basename(uri.path), uri);
      this.collectionFor(uri).add(item);
      this.tests.set(item.id, item);
    }
    return item;
  }

  private async scan(root: vscode.Uri): Promise<void> {
    const found = await this.server
      .execute("affine.findTests", { uri: root.toString() })
      .catch((error: unknown) => this.server.log.error(String(error)));
    if (!found) return;
    const ids = new Set<string>();
    for (const { uri, range } of found.tests) {
      const item = this.itemOf(vscode.Uri.parse(uri));
      item.range = toRange(range);
      ids.add(item.id);
    }
    this.keepOnly(root, ids);
  }

  private keepOnly(root: vscode.Uri, ids: Set<string>): void {
    for (const [id, test] of this.tests) {
      if (!isWithin(root, id) || ids.has(id)) continue;
      this.tests.delete(id);
      let item = test;
      while (item.parent?.children.size === 1) item = item.parent;
      (item.parent?.children ?? this.controller.items).delete(item.id);
    }
  }

  /** Returns the children of the folder that a file or folder is in. */
  private collectionFor(uri: vscode.Uri): vscode.TestItemCollection {
    const root = vscode.workspace.getWorkspaceFolder(uri)?.uri;
    if (!root || root.path === uri.path) return this.controller.items;
    const folder = vscode.Uri.joinPath(uri, "..");
    const siblings = this.collectionFor(folder);
    const id = FOLDER_PREFIX + folder.toString();
    const item =
      siblings.get(id) ?? this.controller.createTestItem(id, path.posix.basename(folder.path));
    if (!siblings.get(id)) siblings.add(item);
    return item.children;
  }
}
