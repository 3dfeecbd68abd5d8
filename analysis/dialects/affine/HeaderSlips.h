#pragma once

// Explains a slip in the header of `affine.parallel` or `affine.for`, and offers the loops that may
// have been meant. These files know the clauses of each header; syntax/repair does the guessing.

#include "dialects/Define.h"
#include "syntax/repair/Slip.h"

namespace alsp::dialects {

/// Each of these is called if a header, which began at `start`, had an error.
void explainParallelSlip(OpParser &p, const syntax::HeaderStart &start);
void explainForSlip(OpParser &p, const syntax::HeaderStart &start);

/// The regroupings that give each variable of a well-formed `affine.parallel` one bound on each
/// side. With `onlyPlausible`, there are none if the best has a group such as `max(0, 0)`.
std::vector<LocalFix> regroupings(Verifier &v, const Operation &op, bool onlyPlausible);

/// The lexemes of a header up to its region or its types. They are empty if it has an unknown word,
/// which has an error of its own.
syntax::Lexemes understoodHeader(syntax::Lexemes lexemes);

inline constexpr StringRef kHeaderEnds[] = {"{", "->"};

/// MLIR says this of anything that it does not expect after a loop's upper bounds.
inline constexpr llvm::StringLiteral kNoRegionInMlir = "expected '{' to begin a region";

/// Takes the `to` between a loop's bounds. If it is left out, a fix adds it.
void expectTo(OpParser &p, StringRef inMlir);

} // namespace alsp::dialects
