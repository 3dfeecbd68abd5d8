// Reaches the server that the settings name.
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import * as vscode from "vscode";
import type { StreamInfo } from "vscode-languageclient/node";

export interface Transport extends StreamInfo {
  close(): void;
}

export interface Endpoint {
  /** Completes "Could not use …". */
  description: string;
  /** What to do if it does not work. */
  remedy: string;
  open(log: vscode.LogOutputChannel): Promise<Transport>;
}

function resolve(setting: string): string {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? os.homedir();
  const expanded = setting
    .replace(/^~(?=\/)/, () => os.homedir())
    .replace("${workspaceFolder}", () => folder);
  return path.resolve(folder, expanded);
}

function daemon(socketPath: string): Endpoint {
  return {
    description: `the daemon at ${socketPath}`,
    remedy: `Run "affine-lsp serve --socket ${socketPath}" and restart, or clear affineLsp.server.socket.`,
    async open() {
      const socket = net.connect(socketPath);
      await once(socket, "connect");
      return { reader: socket, writer: socket, close: () => socket.destroy() };
    },
  };
}

function program(command: string, remedy: string): Endpoint {
  return {
    description: command,
    remedy,
    async open(log) {
      const child = spawn(command, ["--stdio"]);
      await once(child, "spawn");
      child.stderr.setEncoding("utf8").on("data", (text: string) => log.warn(text.trimEnd()));
      child.on("exit", (status, signal) =>
        log.info(`The server exited with ${signal ?? String(status)}`),
      );
      return { reader: child.stdout, writer: child.stdin, close: () => child.kill() };
    },
  };
}

/** VS Code hides an untrusted workspace's values: see `restrictedConfigurations` in the manifest. */
export function configuredEndpoint(bundled: string): Endpoint {
  const settings = vscode.workspace.getConfiguration("affineLsp.server");
  const socket = settings.get<string>("socket");
  if (socket) return daemon(resolve(socket));
  const command = settings.get<string>("path");
  if (command)
    return program(
      command.includes("/") ? resolve(command) : command,
      "Correct affineLsp.server.path, or clear it to use the server in this extension.",
    );
  return program(
    bundled,
    "Build affine-lsp on this machine, and name it in affineLsp.server.path.",
  );
}
