#!/usr/bin/env python3
"""Runs clang-tidy on C++ files, and skips each run whose inputs have passed before.

Most of a run's time goes to the headers, so most checks run once on all the files of a folder
together. Each file is then compiled alone, with only the checks that need that. Common headers are
precompiled, but a file is never given one that it does not include.
"""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "affine-lsp/clang-tidy")
CACHE_LIFETIME_IN_SECONDS = 30 * 24 * 3600
TIDY = ["clang-tidy-22", "--quiet", f"--config-file={ROOT}/.clang-tidy"]
# These look only at the main file, or would object to several files in one translation unit.
FILE_CHECKS = {
    "bugprone-suspicious-include",
    "misc-unused-alias-decls",
    "misc-unused-using-decls",
    "readability-redundant-preprocessor",
}
# Precompiling headers takes about this many times as long as parsing them.
PRECOMPILING_COST = 1.3
# A header of ours instantiates templates, and so costs about as much as this many of the system's.
OWN_HEADER_COST = 20


@dataclass
class Run:
    """One call of clang-tidy, on its sources as one translation unit."""

    sources: list[str]
    flags: tuple[str, ...]
    checks: str
    inputs: frozenset[str]
    precompiled: Path | None = None


def output_of(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def is_ours(path: str) -> bool:
    return path.startswith(f"{ROOT}/")


@cache
def real_path(path: str) -> str:
    return os.path.realpath(path)


@cache
def digest_of(path: str) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def read_commands(build: Path, files: list[Path]) -> dict[str, dict[str, str]]:
    entries = json.loads((build / "compile_commands.json").read_text())
    known = {os.path.realpath(entry["file"]): entry for entry in entries}
    paths = [os.path.realpath(file) for file in files]
    if unknown := [path for path in paths if path not in known]:
        sys.exit(f"no target compiles {', '.join(unknown)}")
    return {path: known[path] for path in paths}


def find_inputs(commands: list[dict[str, str]], scratch: Path) -> dict[str, frozenset[str]]:
    """Returns, for each source, every file that compiling it reads."""
    database = scratch / "compile_commands.json"
    database.write_text(json.dumps(commands))
    scan = ["clang-scan-deps-22", "-format=experimental-full", f"-compilation-database={database}"]
    return {
        real_path(command["input-file"]): frozenset(map(real_path, command["file-deps"]))
        for unit in json.loads(output_of(scan))["translation-units"]
        for command in unit["commands"]
    }


def plan_runs(commands: dict[str, dict[str, str]], scratch: Path) -> list[Run]:
    inputs = find_inputs(list(commands.values()), scratch)
    enabled = set(output_of([*TIDY, "--list-checks"]).split())
    file_checks = ",".join(["-*", *sorted(FILE_CHECKS & enabled)])
    folder_checks = ",".join(f"-{check}" for check in sorted(FILE_CHECKS))
    folders: dict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for path, entry in sorted(commands.items()):
        words = shlex.split(entry["command"])
        group = path if path.endswith("/Main.cpp") else os.path.dirname(path)
        folders[group, tuple(words[1 : words.index("-o")])].append(path)
    runs = []
    for (_, flags), paths in folders.items():
        if len(paths) > 1:
            together = frozenset().union(*(inputs[path] for path in paths))
            runs.append(Run(paths, flags, folder_checks, together))
        checks = file_checks if len(paths) > 1 else ""
        runs += [Run([path], flags, checks, inputs[path]) for path in paths]
    return runs


@cache
def tool_digest() -> str:
    return (
        output_of([TIDY[0], "--version"]) + digest_of(__file__) + digest_of(f"{ROOT}/.clang-tidy")
    )


def stamp_of(run: Run) -> Path:
    """Returns the file whose existence says that this run has passed, in any checkout."""
    contents = sorted(f"{path} {digest_of(path)}".replace(str(ROOT), "") for path in run.inputs)
    key = repr([tool_digest(), run.sources, run.flags, run.checks, contents])
    return CACHE / hashlib.sha256(key.replace(str(ROOT), "").encode()).hexdigest()


def precompilable(run: Run) -> frozenset[str]:
    """Returns the headers that need not be parsed. Our own must be, where they are checked."""
    if run.checks.startswith("-*"):
        return run.inputs.difference(run.sources)
    return frozenset(path for path in run.inputs if not is_ours(path))


def language_flags(run: Run) -> tuple[str, ...]:
    """Returns the flags that can change the meaning of a header."""
    return tuple(flag for flag in run.flags if not flag.startswith(("-I", "-W")))


def includes_for(headers: frozenset[str], run: Run) -> str:
    """Returns `#include` lines that bring in some of a run's headers, and no others."""
    named = {
        name
        for path in filter(is_ours, run.inputs)
        for name in re.findall(r'(?m)^#include [<"](.*)[>"]', Path(path).read_text())
    }
    theirs = [path for path in run.inputs if not is_ours(path)]
    found = [(path, name) for name in named for path in theirs if path.endswith(f"/{name}")]
    system = {name for _, name in found} - {name for path, name in found if path not in headers}
    ours = [path for path in headers if is_ours(path) and path.endswith(".h")]
    return "".join(f"#include <{name}>\n" for name in [*sorted(system), *sorted(ours)])


def precompile(runs: list[Run], scratch: Path, pool: ThreadPoolExecutor) -> None:
    """Precompiles headers that runs have in common, chosen greedily for the parsing saved."""
    headers = [precompilable(run) for run in runs]
    flags = [language_flags(run) for run in runs]
    folders = [os.path.dirname(run.sources[0]) for run in runs]
    candidates = {
        (headers[i] & headers[j], flags[i]): runs[i]
        for i, j in combinations(range(len(runs)), 2)
        if folders[i] == folders[j]
    }
    users = {
        (shared, key): [i for i in range(len(runs)) if flags[i] == key and shared <= headers[i]]
        for shared, key in candidates
    }
    cost = {key: sum(OWN_HEADER_COST if is_ours(path) else 1 for path in key[0]) for key in users}
    saved = [0] * len(runs)

    def gain(key: tuple[frozenset[str], tuple[str, ...]]) -> float:
        return sum(max(0, cost[key] - saved[i]) for i in users[key]) - PRECOMPILING_COST * cost[key]

    commands: list[list[str]] = []
    while users and gain(best := max(users, key=gain)) > 0:
        header = scratch / f"common{len(commands)}.h"
        header.write_text(includes_for(best[0], candidates[best]))
        result = header.with_suffix(".pch")
        options = ["-w", "-fpch-instantiate-templates", "-x", "c++-header", str(header)]
        commands.append(["clang++-22", *candidates[best].flags, *options, "-o", str(result)])
        for i in users[best]:
            if cost[best] > saved[i]:
                saved[i], runs[i].precompiled = cost[best], result
    # A header with an error is not precompiled, and the runs that parse it report the error.
    list(pool.map(partial(subprocess.run, check=False, capture_output=True), commands))


def passes(run: Run, scratch: Path) -> bool:
    stamp = stamp_of(run)
    source = run.sources[0]
    if len(run.sources) > 1:
        source = str(scratch / f"{stamp.name}.cpp")
        Path(source).write_text("".join(f'#include "{path}"\n' for path in run.sources))
    command = [*TIDY, f"--checks={run.checks}", source, "--", *run.flags]
    if run.precompiled and run.precompiled.exists():
        command += ["-include-pch", str(run.precompiled)]
    done = subprocess.run(command, check=False, capture_output=True, text=True)
    if done.returncode == 0:
        stamp.touch()
    else:
        print(done.stdout + done.stderr, end="", flush=True)
    return done.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with a command for each file")
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    CACHE.mkdir(parents=True, exist_ok=True)
    for stamp in CACHE.iterdir():
        if stamp.stat().st_mtime < time.time() - CACHE_LIFETIME_IN_SECONDS:
            stamp.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        scratch = Path(folder)
        runs = plan_runs(read_commands(arguments.build, arguments.files), scratch)
        due = [run for run in runs if not stamp_of(run).exists()]
        due.sort(key=lambda run: len(run.sources), reverse=True)
        precompile(due, scratch, pool)
        failures = list(pool.map(lambda run: passes(run, scratch), due)).count(False)
    print(f"clang-tidy: {len(due)} runs, {failures} failed; {len(runs) - len(due)} passed before")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
