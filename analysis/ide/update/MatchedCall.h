#pragma once

// One call of FileCheck during an update: its output, which stays the same, and how the directives
// of the present draft of the test match it.

#include "ide/update/PatternWriter.h"
#include "ide/update/Terms.h"
#include "lit/directives/Match.h"
#include "lit/directives/Pattern.h"

namespace alsp::ide {

/// What does not change from draft to draft.
struct CallOutput {
  CallOutput(const Listing &source, lit::FileCheckOptions options, StringRef output,
             ArrayRef<std::string> folders);

  /// The test as it was. Only its comments change, so its functions keep their order.
  const Listing &source;
  lit::FileCheckOptions options;
  Listing listing;
  CaptureNames names;
  ArrayRef<std::string> folders;
};

class MatchedCall {
public:
  /// Runs FileCheck.
  MatchedCall(text::Text draft, CallOutput &call);

  /// The first place that a directive matched, through its last.
  std::optional<Range> matchOf(size_t index) const;
  size_t indexOfLine(uint32_t line) const;
  /// The directives after the label before `index`, up to the label at or after it.
  std::pair<size_t, size_t> blockOf(size_t index) const;
  /// Whether a directive matches on this line of the output.
  bool isClaimed(uint32_t line) const { return claimed.contains(line); }
  bool hasMatchIn(Range range) const;
  /// The first directive that matches after `offset`, or else the number of directives.
  size_t firstMatchedAfter(Offset offset) const;

  struct Scope {
    VariableValues values;
    /// The variables whose definitions FileCheck did not get to.
    llvm::StringSet<> unreached;
    PatternWriter writer;
  };
  /// The variables as the directive at `index` sees them.
  Scope scopeAt(size_t index) const { return scopeIn(blockOf(index), index); }
  /// The variables as a new label before the directive at `index` leaves them.
  Scope scopeOfNewBlock(size_t index) const { return scopeIn({index, index}, index); }

  text::Text test;
  CallOutput *call;
  std::vector<lit::Directive> directives;
  lit::MatchResult result;

private:
  void findOutlivingVariables();
  Scope scopeIn(std::pair<size_t, size_t> block, size_t index) const;

  /// For each directive, the variables that it names.
  std::vector<SmallVector<lit::Variable>> variables;
  /// For each variable that lives beyond a label, the directives that define it.
  llvm::StringMap<std::vector<size_t>> outliving;
  llvm::DenseSet<uint32_t> claimed;
  /// For each match, the greatest start of it and those before it.
  std::vector<Offset> furthestStarts;
  PatternStyle style;
};

} // namespace alsp::ide
