#include "support/CaseRun.h"

#include "client/Editor.h"
#include "ide/dumps/Comparisons.h"
#include "protocol/Lsp.h"

#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

namespace alsp::test {
namespace {

constexpr const char *kCaseName = "case.mlir";
/// The flags that `Passes:` runs with, unless the case says `Callers: unknown`.
constexpr const char *kDistinctFlag = "--distinct-arguments";
constexpr const char *kCaseCapabilities = R"("capabilities": {
  "general": {"positionEncodings": ["utf-8"]},
  "textDocument": {
    "hover": {"contentFormat": ["markdown"]},
    "codeAction": {"disabledSupport": true, "resolveSupport": {"properties": ["edit"]}},
    "publishDiagnostics": {"tagSupport": {"valueSet": [1]}}}})";

void writeCase(const Sandbox &box, const CaseFile &file, const std::string &text) {
  box.write(kCaseName, text);
  if (file.claims("Config"))
    box.write(".affine-lsp.json", file.claim("Config"));
}

std::string endingLine(const std::string &text) {
  return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

std::string transcriptOf(const Finished &run) {
  return say(endingLine(run.output), run.errors.empty() ? "" : "[stderr]\n", endingLine(run.errors),
             "[status ", run.status, "]\n");
}

Finished runCommand(const CaseFile &file, const std::string &command, const std::string &text) {
  constexpr int kLeastShellFailure = 126;
  Sandbox box;
  writeCase(box, file, text);
  Finished run = box.run(command, text);
  if (run.status < 0 || run.status >= kLeastShellFailure ||
      (!has(command, "explain") && mentionsInternalError(run.output + run.errors)))
    throw std::runtime_error(say(command, " went wrong:\n", transcriptOf(run)));
  return run;
}

std::string commandOf(const std::string &arguments) {
  return say("affine-lsp ", arguments, " ", kCaseName);
}

std::string claimedPasses(const CaseFile &file) {
  return say("opt ", file.claims("Callers") ? "" : kDistinctFlag, " ", file.claim("Passes"));
}

/// Whether all that the command prints is the case after some passes.
bool isPlainTransform(StringRef command) {
  return (command.starts_with("affine-lsp opt ") || command.starts_with("affine-lsp lower ")) &&
         command.find_first_of("|;&>") == StringRef::npos && !command.contains("split");
}

/// Runs the command. If it is a transform, its output must mean what its input does.
Finished runAndCompare(const CaseFile &file, const std::string &command, const std::string &text) {
  Finished run = runCommand(file, command, text);
  if (run.status == 0 && isPlainTransform(command))
    requireSameMeaning(text, run.output);
  return run;
}

/// A server that has the case open, and has linted it.
class CaseEditor {
public:
  explicit CaseEditor(const CaseFile &file) : file(file), text(file.input) {
    writeCase(box, file, file.input);
    editor.uri = protocol::uriOfPath(say(box.path(), "/", kCaseName));
    editor.initialize(kCaseCapabilities);
    editor.write(editor.opening(file.input));
    ask("textDocument/diagnostic", {{"textDocument", {{"uri", editor.uri}}}});
  }

  void run(const Directive &step, CaseRun &result) {
    auto [mark, rest] = StringRef(step.value).split(' ');
    text::Position position = text.positionOf(file.marks.at(mark.str()), text::Encoding::Utf8);
    Json at{{"line", position.line}, {"character", position.column}};
    Json params{{"textDocument", {{"uri", editor.uri}}},
                {"position", at},
                {"range", {{"start", at}, {"end", at}}},
                {"context", {{"diagnostics", Json::array()}, {"includeDeclaration", true}}}};
    if (step.key == "Hover") {
      Json hover = ask("textDocument/hover", params).at("result");
      result.output += hover.is_null() ? "no hover\n" : endingLine(hover["contents"]["value"]);
    } else if (step.key == "Request") {
      result.output += request(rest, params);
    } else if (Json actions = ask("textDocument/codeAction", params).at("result");
               step.key == "Actions") {
      result.output += list(actions);
    } else {
      apply(resolve(choose(actions, rest)), result);
    }
  }

private:
  Json ask(const std::string &method, const Json &params) {
    Json reply = editor.reply(editor.request(method, params));
    if (mentionsInternalError(reply.dump()))
      throw std::runtime_error(say(method, " went wrong: ", reply.dump()));
    return reply;
  }

  std::string request(StringRef methodAndParams, Json params) {
    auto [method, more] = methodAndParams.split(' ');
    if (!more.empty())
      params.update(Json::parse(more));
    Json reply = ask(method.str(), params);
    std::string shown = reply[reply.contains("error") ? "error" : "result"].dump(1) + "\n";
    return llvm::join(llvm::split(shown, editor.uri), kCaseName);
  }

  /// Returns the action with its edit, or with the reason why it is disabled.
  Json resolve(Json action) {
    if (action.contains("edit") || action.contains("disabled"))
      return action;
    Json reply = ask("codeAction/resolve", action);
    if (!reply.contains("error"))
      return reply["result"];
    action["disabled"]["reason"] = reply["error"]["message"];
    return action;
  }

  std::string list(const Json &actions) {
    std::string lines;
    for (const Json &offered : actions) {
      Json action = resolve(offered);
      lines += say(offered.value("kind", ""), ": ", offered.value("title", ""),
                   offered.value("isPreferred", false) ? " (preferred)\n" : "\n");
      if (action.contains("disabled"))
        lines += say("  refused: ", action["disabled"].value("reason", ""), "\n");
    }
    return lines.empty() ? "no actions\n" : lines;
  }

  /// Returns the action with that title, or else the first whose title starts with it.
  Json choose(const Json &actions, StringRef title) {
    for (bool isExact : {true, false})
      for (const Json &action : actions)
        if (std::string each = action["title"]; isExact ? each == title : each.starts_with(title))
          return action;
    throw std::runtime_error(say("`", title, "` is not offered. These are:\n", list(actions)));
  }

  void apply(const Json &action, CaseRun &result) const {
    if (action.contains("disabled")) {
      result.output += say("refused: ", action["disabled"].value("reason", ""), "\n");
      return;
    }
    auto offsetOf = [&](const Json &at) {
      return text.offsetOf({at.at("line"), at.at("character")}, text::Encoding::Utf8);
    };
    std::vector<text::Edit> edits;
    for (const Json &edit : action.at("edit").at("changes").at(editor.uri))
      edits.push_back({{offsetOf(edit["range"]["start"]), offsetOf(edit["range"]["end"])},
                       edit["newText"].get<std::string>()});
    StringRef after = result.applied.emplace_back(text.apply(edits).str());
    // A quick fix is meant to change what the program says.
    if (action.value("kind", "").starts_with("refactor"))
      requireSameMeaning(file.input, after.str());
    // The opening comments are the test's own, so they are left out while they are unchanged.
    for (StringRef line : llvm::split(file.input, '\n'))
      if (!line.starts_with("//") || !after.consume_front(say(line, "\n")))
        break;
    result.output += endingLine(after.str());
  }

  const CaseFile &file;
  text::Text text;
  Sandbox box;
  Process server{{ALSP_BINARY}};
  Editor editor{server};
};

/// Shows what the claims are about, for a case that names no step of its own.
std::string defaultOutput(const CaseFile &file) {
  const char *verb = file.claims("Lowering") || file.claims("Returns") ? "lower"
                     : file.claims("Accepted")                         ? "opt"
                                                                       : "check";
  // The record is to hold all that `check` finds.
  std::string arguments = say(verb, StringRef(verb) == "check" ? " --hints" : "");
  return say("> ", verb, "\n",
             transcriptOf(runAndCompare(file, commandOf(arguments), file.withoutComments())));
}

} // namespace

void requireSameMeaning(const std::string &before, const std::string &after) {
  constexpr uint64_t kSteps = 500'000;
  constexpr uint64_t kMegabytes = 16;
  ide::ComparisonPlan plan{.steps = kSteps,
                           .megabytes = kMegabytes,
                           .totalTime = std::chrono::hours(1),
                           .timesEach = true};
  for (const ide::FunctionComparison &each :
       ide::compareFiles(snapshotOf(before), snapshotOf(after), plan).comparisons)
    if (each.verdict == execution::Verdict::Differs)
      throw std::runtime_error(say(each.function, " has changed: ", each.message, "\n", after));
}

Finished runOn(const CaseFile &file, const std::string &arguments, const std::string &text) {
  return runCommand(file, commandOf(arguments), text);
}

Finished runClaimedPasses(const CaseFile &file) {
  return runOn(file, claimedPasses(file), file.withoutComments());
}

CaseRun runSteps(const CaseFile &file) {
  CaseRun result;
  if (file.claims("Passes"))
    result.output = say(
        "> Passes: ", file.claim("Passes"), "\n",
        transcriptOf(runAndCompare(file, commandOf(claimedPasses(file)), file.withoutComments())));
  else if (file.steps.empty())
    result.output = defaultOutput(file);
  std::optional<CaseEditor> editor;
  for (const Directive &step : file.steps) {
    result.output += say(result.output.empty() ? "" : "\n", "> ", step.key, ": ", step.value, "\n");
    if (step.key == "Run") {
      std::string command = llvm::join(llvm::split(step.value, "%s"), kCaseName);
      result.output += transcriptOf(runAndCompare(file, command, file.input));
      continue;
    }
    if (!editor)
      editor.emplace(file);
    editor->run(step, result);
  }
  return result;
}

std::vector<std::string> claimedPrograms(const CaseFile &file) {
  std::vector<std::string> programs;
  bool applies =
      llvm::any_of(file.steps, [](const Directive &each) { return each.key == "Apply"; });
  if (applies)
    programs = runSteps(file).applied;
  if (applies && programs.empty() && !file.claims("Refused") && !file.claims("Passes"))
    throw std::runtime_error("each action was refused, so the claims are about nothing");
  if (file.claims("Passes") || !applies) {
    Finished run = runClaimedPasses(file);
    if (run.status != 0)
      throw std::runtime_error("opt failed:\n" + transcriptOf(run));
    programs.push_back(run.output);
  }
  return programs;
}

} // namespace alsp::test
