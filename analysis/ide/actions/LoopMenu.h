#pragma once

// The loop transforms as an editor presents them: each one's name and title, its usual sizes, and
// the question that asks for others. `LoopActions.cpp` decides whether each may be made.

#include "ide/actions/Actions.h"
#include "polyhedral/Iterations.h"
#include "transforms/loops/LoopPass.h"

#include <functional>
#include <optional>
#include <string>

namespace alsp::ide {

struct LoopAction {
  std::string title;
  /// It stands for the title after another step, or before a list of buffers to mark.
  std::string brief;
  /// It is set if other values would make another transform.
  std::optional<Question> question;
  /// Why it cannot be made. If there is a `transform` too, a remedy is sought all the same.
  std::string refusal;
  /// With `reassociates`, it may change the order of a float sum or product.
  std::function<transforms::Plan(const transforms::LoopView &, bool reassociates)> transform;
  /// How a title says so, as a first step. It is empty if `reassociates` makes no difference.
  StringRef reassociation;
};

/// What an action is made for.
struct LoopChoice {
  const transforms::LoopView &loop;
  polyhedral::Interval trips;
  /// The user's answer to its question. Without one it has its usual values.
  std::optional<std::string> input;
};

struct LoopMenuEntry {
  /// Editors and their users know it by this, so it never changes.
  llvm::StringLiteral name;
  LoopAction (*make)(const LoopChoice &);
  /// Whether it is listed for an `affine.parallel` too.
  bool isForParallel = true;
  /// Deciding on it costs too much for each move of the cursor, if the loop has many accesses.
  bool pairsAllAccesses = false;
};

/// The entries are in the order in which an editor lists them.
ArrayRef<LoopMenuEntry> loopMenu();

} // namespace alsp::ide
