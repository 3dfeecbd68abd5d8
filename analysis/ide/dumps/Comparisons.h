#pragma once

// Compares each function of one file with its version in another, or each function of a dump with
// its version before each pass.

#include "execution/Compare.h"
#include "ide/dumps/Dump.h"

namespace alsp::ide {

struct FunctionComparison : execution::Comparison {
  /// As in `@kernels::@blur`. Where sections repeat a name, the second is `@blur#2`.
  std::string function;
  /// The heading of the pass, or else the second version's name.
  Range range;
  /// The pass's flag. It is empty outside a dump, and where the dump does not name the pass.
  std::string pass;
  bool isOfDump = false;

  /// The function's name without any `@`, for JSON.
  std::string plainName() const;
};

struct ComparisonPlan {
  std::vector<execution::SizeChoice> sizes;
  uint64_t steps = UINT64_MAX;
  uint64_t megabytes = execution::kDefaultMegabytes;
  /// The time for all comparisons. It is shared out, so that no slow one keeps the rest waiting.
  execution::Clock::duration totalTime = execution::kDefaultComparisonTime;
  /// Each comparison has the total time for itself.
  bool timesEach = false;
  /// If it is set, only the function of this name is compared.
  std::string function;
  bool stopsAtDifference = false;
  /// Is told of each comparison before it is made, with how many are done and how many there are.
  std::function<void(const FunctionComparison &, size_t, size_t)> onProgress;
};

struct FunctionPairs {
  std::vector<FunctionComparison> comparisons;
  /// The functions with a body that only one file has.
  std::vector<std::string> onlyBefore;
  std::vector<std::string> onlyAfter;
};

FunctionPairs compareFiles(const document::Snapshot &before, const document::Snapshot &after,
                           const ComparisonPlan &plan);

/// They are in the order of the headings.
std::vector<FunctionComparison> comparePasses(const Dump &dump, const ComparisonPlan &plan);

/// Names the first pass that differs, or else counts the verdicts.
std::string summarize(ArrayRef<FunctionComparison> comparisons, const text::Text &text);

struct FunctionStatement {
  std::string name;
  document::LocatedOp statement;
};

/// The functions that have a body, of any dialect, named as `functionsOf` names them.
std::vector<FunctionStatement> functionStatementsOf(const document::Snapshot &snapshot);

/// Has the function see the callees and globals of its dump, as they are in its section.
execution::Version versionIn(const Dump &dump, const execution::Source &source,
                             const document::LocatedOp &function);

} // namespace alsp::ide
