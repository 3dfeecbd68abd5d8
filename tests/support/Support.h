#pragma once

// The helpers that most tests use.

#include "diagnostics/Review.h"

#include <doctest/doctest.h>

#include <ostream>
#include <string>
#include <vector>

namespace alsp::test {

using ir::say;

std::string readFile(const std::string &path);
/// `path` is relative to the project's root.
std::string readProjectFile(const std::string &path);
/// The `.mlir` files below a folder of the project, by relative path.
std::vector<std::string> projectFiles(const std::string &folder);
/// Cuts at each `// -----` line.
std::vector<std::string> sectionsOf(const std::string &text);

document::Snapshot snapshotOf(const std::string &text);

/// Removes the `$0` that marks the cursor, and returns where it was.
Offset takeCursor(std::string &text);

/// "line: severity code" for each problem that is no hint, joined by "; ".
std::string summary(const std::string &text, const diagnostics::Policy &policy = {});

/// The text after the passes, or "error: " and the first error's code.
std::string afterPasses(const std::string &text, const std::vector<std::string> &passes);

/// The paragraphs of the hover at `$0`, each ending a line.
std::string hoverOver(std::string source);

/// The text after the refactoring at `$0` whose title starts so; or "refused: " and the reason; or
/// "not offered".
std::string afterAction(std::string source, StringRef title);

inline bool has(StringRef text, StringRef part) { return text.contains(part); }

/// An internal error is a transform's invalid output, and must fail the test that meets it.
bool mentionsInternalError(StringRef text);

#define CHECK_HAS(text, part)                                                                      \
  do {                                                                                             \
    std::string whole = (text);                                                                    \
    CHECK_MESSAGE(has(whole, part), whole);                                                        \
  } while (false)

struct Finished {
  int status = 0;
  std::string output;
  std::string errors;
};

/// A folder that is removed at the end of a test.
class Sandbox {
public:
  Sandbox();
  ~Sandbox();

  const std::string &path() const { return root; }
  void write(const std::string &name, const std::string &contents) const;
  std::string read(const std::string &name) const;
  /// Runs a shell command in the folder. `affine-lsp` is the binary under test.
  Finished run(const std::string &command, const std::string &input = {}) const;

private:
  std::string root;
};

} // namespace alsp::test
