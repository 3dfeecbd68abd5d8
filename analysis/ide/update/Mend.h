#pragma once

// Plans one step towards making a failing directive hold: it is rewritten, moved to where its line
// now is, given directives for new lines before it, or removed because its line is gone.

#include "ide/update/MatchedCall.h"

namespace alsp::ide {

struct Mend {
  /// The edits that add, remove or move directives.
  std::vector<text::Edit> edits;
  /// The place of a pattern, and what may replace it, the strictest first.
  Range pattern;
  std::vector<std::string> alternatives;
  /// It changes another block too, so no other mend may be made along with it.
  bool reachesOut = false;
};

/// A use whose definition is lost gets this after its name. It then fails, and is mended in turn,
/// where otherwise it might hold by chance with the value of an older definition.
constexpr llvm::StringLiteral kLostMark = "__lost";

/// Returns nothing if the directive cannot be mended, or not until an earlier one has been.
/// `sourceFunctions` are those of the present draft.
std::optional<Mend> planMend(const MatchedCall &matched, size_t index,
                             ArrayRef<NamedFunction> sourceFunctions);

} // namespace alsp::ide
