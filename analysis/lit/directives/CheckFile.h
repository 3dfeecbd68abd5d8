#pragma once

// A lit test as FileCheck sees it: which calls read it, with which prefixes, and its directives.

#include "lit/directives/Directive.h"
#include "lit/script/FileCheckOptions.h"
#include "lit/script/Script.h"

namespace alsp::lit {

/// A call of FileCheck that takes its directives from the test itself.
struct FileCheckCall {
  FileCheckOptions options;
  RunLine runLine;
  /// It must succeed for the test to pass, and we know all of its arguments.
  bool isCertain = true;
};

/// What the RUN lines say about the directives.
struct CheckSetup {
  bool hasRunLines = false;
  std::vector<FileCheckCall> calls;
  /// No other prefix can be asked for, as by a script or a substitution that we cannot see into.
  bool knowsAllPrefixes = true;
  /// Those of all calls, or the defaults if there is no call.
  Prefixes prefixes;
};

CheckSetup readCheckSetup(const text::Text &text);

/// The directive on one line. It points into `text`.
std::optional<Directive> directiveOnLine(const text::Text &text, uint32_t line,
                                         const Prefixes &prefixes);

/// Lists the directives in order. They point into `text`.
std::vector<Directive> findDirectives(const text::Text &text, const Prefixes &prefixes);

} // namespace alsp::lit
