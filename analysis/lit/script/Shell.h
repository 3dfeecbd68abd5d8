#pragma once

// Reads the command of a RUN line: its programs with their arguments, and its `%` substitutions.

#include "ir/Basics.h"

#include <string>
#include <vector>

namespace alsp::lit {

/// A program and its arguments, without their quotes and without redirections.
using Words = std::vector<std::string>;

/// Splits at `|`, `&&`, `||`, `;` and `&`.
std::vector<Words> splitCommand(StringRef command);

struct BashCommand {
  std::string text;
  /// The first substitution that only a project's lit configuration can define, if there is one.
  std::string unknownSubstitution;
  bool hasOpenQuote = false;
};

/// Writes the command for bash. A path never becomes part of the text, where its characters could
/// mean something. It is read from a variable: `lit_source` for `%s`, `lit_folder` for `%S` and
/// `%p`, and `lit_temp` for `%t`. `lit_source` may be a copy, so the name of a neighbouring file,
/// such as `%s.expected`, starts from `lit_path`.
BashCommand toBash(StringRef command);

} // namespace alsp::lit
