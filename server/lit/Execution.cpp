#include "server/lit/Execution.h"

#include "server/lit/Helper.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <filesystem>

namespace alsp::server {

using ir::say;

namespace {

/// Brace expansion is off, since lit's own shell leaves `pass{a,b}` alone. `not` fails on a crash,
/// which a status from 129 to 192 stands for, and on a program that is missing. `env` must
/// be able to start FileCheck and `not`.
constexpr const char *kBuiltIns = R"bash(
set -o pipefail +B
FileCheck() {
  $lit_filecheck "$lit_scratch" "$lit_source" "$lit_step" "$lit_negated" "$@" ||
    [[ $lit_goes_on && ! $lit_negated ]]
}
FileCheck-22() { FileCheck "$@"; }
not() {
  local lit_negated=yes lit_crash= lit_status
  if [[ $1 == --crash ]]; then lit_crash=yes; shift; fi
  "$@"
  lit_status=$?
  if ((lit_status > 128 && lit_status <= 192)); then [[ $lit_crash ]]; return; fi
  [[ ! $lit_crash ]] && ((lit_status != 0 && lit_status != 126 && lit_status != 127))
}
env() {
  local lit_word lit_count=0
  for lit_word; do [[ $lit_word == [A-Za-z_]*=* ]] || break; ((++lit_count)); done
  [[ $lit_word =~ ^(FileCheck|FileCheck-22|not)$ ]] || { command env "$@"; return; }
  ( ((lit_count == 0)) || export "${@:1:lit_count}"; "${@:lit_count+1}")
}
count() {
  local lit_lines=$(wc -l)
  [ "$lit_lines" -eq "$1" ] || { echo "error: expected $1 lines, got $lit_lines" >&2; return 1; }
}
command_not_found_handle() {
  printf '%s\0' "$1" >>"$lit_scratch/missing"
  return 127
}
lit_begin() {
  lit_step=$1
  : >"$lit_scratch/missing"
  exec >"$lit_scratch/$1.output" 2>"$lit_scratch/$1.errors"
}
lit_end() {
  echo "$@" >"$lit_scratch/$lit_step.status"
  (($1 == 0)) || exit
}
)bash";

std::string bashFor(const Test &test, const lit::Script &script, const ScratchFolder &scratch,
                    const std::string &source, OnMismatch onMismatch) {
  std::string temporary =
      scratch.pathOf(say("Output/", llvm::sys::path::filename(test.path), ".tmp"));
  std::filesystem::create_directory(scratch.pathOf("Output"));
  std::string bash = enterFolderOf(test);
  auto set = [&](StringRef name, StringRef value) {
    bash += say("lit_", name, "=", quoteForBash(value), "\n");
  };
  set("source", source);
  set("path", test.path);
  set("folder", llvm::sys::path::parent_path(test.path));
  set("temp", temporary);
  set("scratch", scratch.path());
  set("filecheck", helperCommand("filecheck"));
  set("goes_on", onMismatch == OnMismatch::GoOn ? "yes" : "");
  bash += kBuiltIns;
  for (auto [step, line] : llvm::enumerate(script.runLines))
    bash += say("lit_begin ", step, "\n", lit::toBash(line.command).text,
                "\nlit_end $? \"${PIPESTATUS[@]}\"\n");
  return bash;
}

} // namespace

bool isSaved(const Test &test) {
  auto withoutMark = [](StringRef contents) {
    contents.consume_front(text::kByteOrderMark);
    return contents;
  };
  std::optional<std::string> saved =
      readScratchFile(test.path, test.text.size() + text::kByteOrderMark.size() + 1);
  return saved && withoutMark(*saved) == withoutMark(test.text.str());
}

std::string enterFolderOf(const Test &test) {
  std::string bash = "PATH=";
  for (const std::string &folder : test.tools)
    bash += quoteForBash(folder) + ":";
  // A RUN line may call affine-lsp itself, which an editor need not have on its `PATH`.
  std::string program = llvm::sys::fs::getMainExecutable("affine-lsp", nullptr);
  return say(bash, "$PATH:", quoteForBash(llvm::sys::path::parent_path(program)), "\ncd -- ",
             quoteForBash(llvm::sys::path::parent_path(test.path)), " || exit\n");
}

Execution execute(const Test &test, const lit::Script &script, const ScratchFolder &scratch,
                  OnMismatch onMismatch) {
  constexpr size_t kMostErrors = size_t{64} << 10;
  Execution execution{.sourcePath = test.path};
  if (!isSaved(test)) {
    execution.sourcePath = scratch.pathOf(say("unsaved/", llvm::sys::path::filename(test.path)));
    writeScratchFile(execution.sourcePath, test.text.str());
  }
  execution.ending = runBash(
      scratch, bashFor(test, script, scratch, execution.sourcePath, onMismatch), test.timeLimit);

  for (size_t number = 0; number < script.runLines.size(); ++number) {
    std::optional<std::string> errors =
        readScratchFile(scratch.pathOf(say(number, ".errors")), kMostErrors);
    if (!errors)
      break;
    Execution::Step &step = execution.steps.emplace_back(Execution::Step{.errors = *errors});
    std::string statuses = readScratchFile(scratch.pathOf(say(number, ".status"))).value_or("");
    for (StringRef word : llvm::split(statuses, ' '))
      if (int status = 0; !word.trim().getAsInteger(10, status))
        step.statuses.push_back(status);
  }
  execution.calls = readRecords(scratch.path());
  std::string missing = readScratchFile(scratch.pathOf("missing"), kMostErrors).value_or("");
  execution.missingTool = StringRef(missing).split('\0').first;
  return execution;
}

} // namespace alsp::server
