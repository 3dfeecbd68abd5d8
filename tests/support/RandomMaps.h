#pragma once

// Valid programs on which many map actions and quick fixes are offered, and what those make of
// them.

#include "document/Snapshot.h"

#include <random>

namespace alsp::test {

/// Makes a function whose applies, bounds, conditions and subscripts mix dimensions, symbols,
/// constants and the results of one operation. Numbered comments stand between its tokens.
std::string randomMapProgram(std::mt19937 &random);

struct ActionResult {
  std::string title;
  std::string text;
};

/// Applies, each on its own, every quick fix of the document and every refactoring that is offered
/// on the name of an affine operation or on a map, apart from those that rewrite a whole loop. No
/// two results have the same text.
std::vector<ActionResult> resultsOfAllActions(const document::Snapshot &snapshot);

} // namespace alsp::test
