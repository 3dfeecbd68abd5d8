#pragma once

// The text of a function without what a printer chooses freely: aliases are expanded, locations and
// comments are dropped, and the names of values and blocks can be replaced. It is read from tokens,
// so it serves for every dialect, and for text that has errors.

#include "document/Located.h"
#include "text/Text.h"

#include "llvm/ADT/StringMap.h"

namespace alsp::ide {

/// The aliases of one section, each expanded when it is first asked for.
class AliasTexts {
public:
  AliasTexts(const text::Text &text, const document::LocatedOp &section);

  /// Returns `name` itself if it is no alias.
  StringRef expand(StringRef name);

private:
  const text::Text &text;
  llvm::StringMap<Range> definitions;
  llvm::StringMap<std::string> expansions;
  size_t depth = 0;
};

struct NormalText {
  struct Line {
    uint32_t indent = 0;
    /// Its text has `kNameMark` for each of its names.
    std::string shape;
    SmallVector<uint32_t> names;
  };
  static constexpr char kNameMark = '\n';

  std::vector<Line> lines;
  /// Each value or block has one entry. Regions that lie side by side may repeat a spelling.
  std::vector<std::string> names;

  /// The line without its indentation.
  std::string spell(const Line &line) const;
};

NormalText normalTextOf(const text::Text &text, ArrayRef<Range> ranges, AliasTexts &aliases);

/// Gives each value and block of `after` the name that its counterpart has in `before`.
void adoptNames(NormalText &after, const NormalText &before);

} // namespace alsp::ide
