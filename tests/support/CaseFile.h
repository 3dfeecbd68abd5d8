#pragma once

// Reads the file tests in `tests/cases`. Each holds an input, comments that say what to run and
// what must hold, and the whole expected output. `docs/contributing.md` describes the format.

#include "support/Support.h"

#include <map>

namespace alsp::test {

/// A comment of the form `// Key: value`.
struct Directive {
  std::string key;
  std::string value;
};

struct CaseFile {
  /// Throws if the file has an unknown directive, or names a mark that it lacks.
  explicit CaseFile(std::string given);

  bool claims(StringRef key) const { return claimed.contains(key.str()); }
  /// Returns the value of a claim, or an empty string.
  std::string claim(StringRef key) const;
  /// Returns the input with its comment lines emptied, so that `expected-error` hides nothing.
  std::string withoutComments() const;
  /// Returns the contents that the file has when `output` is what it expects.
  std::string withOutput(StringRef output) const;

  std::string path;
  std::string contents;
  /// The text above the expected output, without its marks.
  std::string input;
  /// The offset in `input` of each mark, such as `$0`.
  std::map<std::string, Offset> marks;
  std::vector<Directive> steps;
  std::map<std::string, std::string> claimed;
};

/// What the test binary's command line asks of the file tests.
struct CaseOptions {
  /// Files and folders. If there are none, all of `tests/cases` is run.
  std::vector<std::string> paths;
  bool updates = false;
};

CaseOptions &caseOptions();

/// Calls `test` for each chosen file. An exception fails that file, and the others still run.
void forEachCase(llvm::function_ref<void(const CaseFile &)> test);

} // namespace alsp::test
