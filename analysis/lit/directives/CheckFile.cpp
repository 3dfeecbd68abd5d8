#include "lit/directives/CheckFile.h"

#include "document/Cancellation.h"
#include "lit/script/Conditions.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::lit {
namespace {

/// This also takes `FileCheck-22`, `%FileCheck` and the `filecheck` that is written in Python.
bool namesFileCheck(StringRef word) {
  StringRef name = word.substr(word.rfind('/') + 1).ltrim('%').rtrim("-0123456789");
  return name.equals_insensitive("FileCheck");
}

/// Whether the program may call FileCheck out of our sight.
bool mayHideCall(const Words &words) {
  return llvm::any_of(words,
                      [&](StringRef word) {
                        return word.ends_with(".sh") || word.ends_with(".py") ||
                               word.contains_insensitive("FileCheck") ||
                               word.contains("check-prefix");
                      }) ||
         StringRef(words[0]).contains('%') || StringRef(words[0]).contains('$');
}

bool isOpaqueArgument(StringRef argument) {
  return argument.starts_with("$") || argument.contains("=$") || argument.contains('`') ||
         !toBash(argument).unknownSubstitution.empty();
}

void addCalls(const RunLine &runLine, bool mayFail, CheckSetup &setup) {
  for (const Words &words : splitCommand(runLine.command)) {
    auto program = llvm::find_if(words, namesFileCheck);
    if (program == words.end()) {
      setup.knowsAllPrefixes &= !mayHideCall(words);
      continue;
    }
    ArrayRef<std::string> arguments = ArrayRef(words).drop_front(program - words.begin() + 1);
    FileCheckOptions options = parseFileCheckOptions(arguments);
    bool isKnown = (*program)[0] != '%' && options.unknownArgument.empty() &&
                   llvm::none_of(arguments, isOpaqueArgument) &&
                   llvm::all_of(llvm::join(options.prefixes, ""), isPrefixCharacter);
    // Another check file may be made from this one, as `split-file` does.
    bool readsTest = options.checkFile == "%s" || options.checkFile == "%/s";
    setup.knowsAllPrefixes &= isKnown && readsTest;
    bool isCertain = isKnown && readsTest && !mayFail && !llvm::is_contained(words, "not");
    setup.calls.push_back({std::move(options), runLine, isCertain});
  }
}

} // namespace

CheckSetup readCheckSetup(const text::Text &text) {
  Script script = readScript(text);
  CheckSetup setup{.hasRunLines = !script.runLines.empty(), .knowsAllPrefixes = !script.mistake};
  bool mayFail = llvm::any_of(script.expectedFailures, [](const Condition &each) {
    return evaluateCondition(each.expression) == Proof::Yes;
  });
  for (const RunLine &runLine : script.runLines)
    addCalls(runLine, mayFail, setup);

  auto addPrefixes = [&](const FileCheckOptions &options) {
    llvm::append_range(setup.prefixes.checks, options.prefixes);
    llvm::append_range(setup.prefixes.comments, options.commentPrefixes);
  };
  for (const FileCheckCall &call : setup.calls)
    addPrefixes(call.options);
  if (setup.calls.empty())
    addPrefixes(parseFileCheckOptions({}));
  for (Words *list : {&setup.prefixes.checks, &setup.prefixes.comments}) {
    llvm::sort(*list);
    list->erase(llvm::unique(*list), list->end());
  }
  return setup;
}

std::optional<Directive> directiveOnLine(const text::Text &text, uint32_t line,
                                         const Prefixes &prefixes) {
  Range range = text.lineRange(line);
  std::optional<Directive> directive = findDirective(*text.view(range), range.begin, prefixes);
  if (directive)
    directive->line = line;
  return directive;
}

std::vector<Directive> findDirectives(const text::Text &text, const Prefixes &prefixes) {
  std::vector<Directive> directives;
  for (uint32_t line = 0, count = text.lineCount(); line < count; ++line) {
    document::pollCancellation();
    if (std::optional<Directive> directive = directiveOnLine(text, line, prefixes))
      directives.push_back(*directive);
  }
  return directives;
}

} // namespace alsp::lit
