#pragma once

// Reads and writes the integers and floats of arguments, results and witnesses.

#include "ir/Type.h"

#include "llvm/ADT/APInt.h"

#include <string>

namespace alsp::execution {

/// Takes what MLIR takes for a constant of the type. A float may also be a whole number, `inf` or
/// `nan`. Returns nothing if the text is no such number, or does not fit.
std::optional<llvm::APInt> parseNumber(StringRef text, ir::Type type);

/// An integer has a sign unless its type is unsigned or i1. A float has the fewest digits that
/// identify it.
std::string spellNumber(const llvm::APInt &bits, ir::Type type);

/// Spells it as `vector.print` does, which gives a float six digits.
std::string spellAsPrinted(const llvm::APInt &bits, ir::Type type);

/// The nearest `double`.
double approximate(const llvm::APInt &bits, ir::Type type);

} // namespace alsp::execution
