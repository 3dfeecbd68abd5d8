#pragma once

// Turns a module into text. `print` lays it out afresh and has no comments, so that FileCheck
// cannot match a test's own directives. `printInPlace` changes no more of the document than it
// must.

#include "module/Module.h"
#include "module/SourceMap.h"

#include <functional>

namespace alsp::module {

/// A label may have this attribute, which is a comment to print after it.
constexpr llvm::StringLiteral kLabelComment = "comment";

/// Where in the output an operation stands, and the source that it came from.
struct Mapping {
  Range source;
  Range output;
};

struct Printed {
  std::string text;
  std::vector<Mapping> mappings;
};

/// Spells the `loc(...)` of something that has none, from its offset in the document.
using DefaultLocation = std::function<std::string(Offset)>;

/// Each section starts with the aliases that it uses. Locations are printed if there is a
/// `defaultLocation`.
Printed print(Module &module, const DefaultLocation &defaultLocation = {});

/// A run of statements that was printed from a module of its own.
struct Excerpt {
  /// Where the run starts in the document.
  Offset start = 0;
  /// The definitions of the aliases that it uses.
  std::string definitions;
  Printed printed;
};

/// Prints a module that is one run of statements, for a place in `section` that is `depth` regions
/// deep.
Excerpt printExcerpt(Module &module, const Section &section, unsigned depth,
                     const DefaultLocation &defaultLocation);

/// A printed module with a gap of one blank for each excerpt.
struct PrintedOutline : Printed {
  std::vector<Offset> gaps;
};

/// The `excerpts`, in order, stand for what `importAllBut` left out. Only their aliases are
/// printed.
PrintedOutline printOutline(Module &module, const DefaultLocation &defaultLocation,
                            ArrayRef<Excerpt> excerpts);

struct Changes {
  /// In the order of the text.
  std::vector<text::Edit> edits;
  /// It covers the whole of the edited document.
  SourceMap sourceMap;
  /// Where the module's statements are in the edited document.
  Range statements;
};

/// Returns the edits that make the document say what the module does. What was not touched keeps
/// its text, a new operation has the location of the one that it replaces, and no comment is lost.
Changes printInPlace(Module &module);

} // namespace alsp::module
