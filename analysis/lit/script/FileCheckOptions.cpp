#include "lit/script/FileCheckOptions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace alsp::lit {
namespace {

bool *switchNamed(FileCheckOptions &options, StringRef name) {
  return llvm::StringSwitch<bool *>(name)
      .Case("strict-whitespace", &options.strictWhitespace)
      .Case("match-full-lines", &options.matchFullLines)
      .Case("ignore-case", &options.ignoreCase)
      .Case("enable-var-scope", &options.enableVarScope)
      .Case("allow-empty", &options.allowEmpty)
      .Case("allow-unused-prefixes", &options.allowUnusedPrefixes)
      .Case("allow-deprecated-dag-overlap", &options.allowDagOverlap)
      .Default(nullptr);
}

/// Returns whether `name` is an option that takes a value.
bool setValue(FileCheckOptions &options, StringRef name, StringRef value) {
  auto addEach = [&](Words &list) {
    for (StringRef each : llvm::split(value, ','))
      list.emplace_back(each);
  };
  if (name == "check-prefix" || name == "check-prefixes")
    addEach(options.prefixes);
  else if (name == "comment-prefixes")
    addEach(options.commentPrefixes);
  else if (name == "implicit-check-not")
    options.implicitNots.emplace_back(value);
  else if (name == "input-file")
    options.inputFile = value;
  else if (name == "D")
    options.defines.emplace_back(value);
  else
    return llvm::is_contained({"dump-input", "dump-input-context", "dump-input-filter"}, name);
  return true;
}

} // namespace

FileCheckOptions parseFileCheckOptions(ArrayRef<std::string> arguments) {
  FileCheckOptions options;
  for (size_t i = 0; i < arguments.size(); ++i) {
    StringRef argument = arguments[i];
    StringRef flag = argument.ltrim('-');
    auto [name, value] = flag.split('=');
    bool isKnown = true;
    if (!argument.starts_with("-")) {
      isKnown = std::exchange(options.checkFile, argument).empty();
    } else if (flag.size() > 1 && flag.consume_front("D")) {
      options.defines.emplace_back(flag);
    } else if (bool *chosen = switchNamed(options, name)) {
      *chosen = !value.equals_insensitive("false") && value != "0";
    } else if (!llvm::is_contained({"v", "vv", "color", "dump-input-on-failure"}, name)) {
      bool takesNext = !flag.contains('=') && i + 1 < arguments.size();
      isKnown = setValue(options, name, takesNext ? StringRef(arguments[i + 1]) : value);
      i += isKnown && takesNext ? 1 : 0;
    }
    if (!isKnown && options.unknownArgument.empty())
      options.unknownArgument = argument;
  }
  options.namesPrefixes = !options.prefixes.empty();
  if (options.prefixes.empty())
    options.prefixes = {"CHECK"};
  if (options.commentPrefixes.empty())
    options.commentPrefixes = {"COM", "RUN"};
  return options;
}

} // namespace alsp::lit
