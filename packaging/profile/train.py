#!/usr/bin/env python3
"""Records the profile that guides Clang, as `./dev profile` asks.

usage: train.py INSTRUMENTED-BINARY LLVM-PROFDATA OUTPUT

The work is checking, lowering and editing large documents that are made of our own examples and
fixtures. The generated documents of the benchmarks are left out, so that they stay a fair test.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, Any

ROOT = Path(__file__).resolve().parents[2]
VALID = [
    "docs/examples/stencil.mlir",
    "docs/examples/tiled-matmul.mlir",
    "tests/bench/kernels/*.mlir",
    "tests/fixtures/every-*.mlir",
]
DOCUMENT_SIZE = 400_000
EDITS = 40
# Less than this in any one place makes no difference to speed, and would double the file.
LEAST_COUNT = 2_000
URI = "file:///training.mlir"


def enlarged(example: str) -> list[str]:
    """Returns the lines of a document with the example's aliases, and many modules of the rest."""
    code = example.partition("{-#")[0]
    lines = [line for line in code.splitlines() if not line.lstrip().startswith("//")]
    aliases = [line for line in lines if line.startswith(("#", "!"))]
    module = ["module {", *(f"  {line}" for line in lines if line not in aliases), "}"]
    return aliases + module * (DOCUMENT_SIZE // len("\n".join(module)))


def send(server: IO[bytes], method: str, params: dict[str, Any], **more: int) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    server.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    server.flush()


def await_diagnostics(server: IO[bytes], version: int) -> None:
    while True:
        size = int(server.readline().split()[1])
        server.readline()
        message = json.loads(server.read(size))
        if message.get("params", {}).get("version") == version:
            return


def edit(binary: str, lines: list[str]) -> None:
    """Opens the document, types at random places, and takes each mark back."""
    choices = random.Random(1)
    with subprocess.Popen([binary], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        send(server.stdin, "initialize", {"capabilities": {}}, id=1)
        opened = {"uri": URI, "languageId": "mlir", "version": 0, "text": "\n".join(lines)}
        send(server.stdin, "textDocument/didOpen", {"textDocument": opened})
        await_diagnostics(server.stdout, 0)
        for version in range(1, 2 * EDITS, 2):
            line = choices.randrange(len(lines))
            start = {"line": line, "character": choices.randint(0, len(lines[line]))}
            for length, typed in enumerate([choices.choice("x1, {"), ""]):
                end = start | {"character": start["character"] + length}
                change = {"range": {"start": start, "end": end}, "text": typed}
                document = {"uri": URI, "version": version + length}
                params = {"textDocument": document, "contentChanges": [change]}
                send(server.stdin, "textDocument/didChange", params)
                await_diagnostics(server.stdout, version + length)
        send(server.stdin, "shutdown", {}, id=2)
        send(server.stdin, "exit", {})
        server.stdout.read()


def hot_records(profile: str) -> str:
    """Drops the comments of a profile in LLVM's text format, and the functions that hardly ran."""
    records = [record.split() for record in re.sub(r"(?m)^#.*\n", "", profile).split("\n\n")]
    hot = [each for each in records if any(int(count) >= LEAST_COUNT for count in each[3:])]
    return "".join("\n".join(record) + "\n\n" for record in hot)


def main(binary: str, profdata: str, output: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # In this mode, counts are written as they change, however the process then ends.
        os.environ["LLVM_PROFILE_FILE"] = f"{folder}/%m%c.profraw"
        for path in sorted(path for pattern in VALID for path in ROOT.glob(pattern)):
            lines = enlarged(path.read_text())
            document = Path(folder, path.name)
            document.write_text("\n".join(lines))
            for command in ["check", "--no-lints"], ["check"], ["lower"]:
                subprocess.run([binary, *command, document], check=True, capture_output=True)
            edit(binary, lines)
        merge: list[str | Path] = [profdata, "merge", "--text", *Path(folder).glob("*.profraw")]
        Path(output).write_text(hot_records(subprocess.check_output(merge, text=True)))


if __name__ == "__main__":
    main(*sys.argv[1:])
