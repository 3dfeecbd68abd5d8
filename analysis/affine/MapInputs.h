#pragma once

// Changes what a map reads, by replacing, renumbering or dropping its dimensions and symbols.

#include "affine/MapKinds.h"

namespace alsp::affine {

/// A subexpression, and what to put in its place.
using Replacement = std::pair<Expr, Expr>;

/// Makes all replacements at once. Where one match holds another, the outer one is replaced.
Expr replace(Expr expr, llvm::ArrayRef<Replacement> replacements);

/// Makes the replacements in each result. The new map has `dimCount` dimensions and `symbolCount`
/// symbols.
Map replace(Map map, llvm::ArrayRef<Replacement> replacements, unsigned dimCount,
            unsigned symbolCount);

/// Replaces each dimension and symbol by the expression at its position. The new map has
/// `dimCount` dimensions and `symbolCount` symbols.
Map substitute(Map map, llvm::ArrayRef<Expr> dims, llvm::ArrayRef<Expr> symbols, unsigned dimCount,
               unsigned symbolCount);

/// Inserts `count` unused symbols before those that the map has.
Map shiftSymbols(Map map, unsigned count);

/// Puts 0 in place of these dimensions, removes them, and renumbers the rest.
Map dropDims(Map map, llvm::ArrayRef<unsigned> dims);

/// Removes the dimensions, or the symbols, that none of the maps uses. Maps that had the same
/// inputs therefore still do.
llvm::SmallVector<Map> dropUnusedDims(llvm::ArrayRef<Map> maps);
llvm::SmallVector<Map> dropUnusedSymbols(llvm::ArrayRef<Map> maps);

/// A map that has lost some inputs, with what is needed to drop their operands too.
struct Narrowed {
  Map map;
  /// Each input of `map` had this position among the old inputs, where dimensions come first.
  Positions kept;
};

/// Removes the dimensions and symbols that no result uses.
Narrowed dropUnusedInputs(Map map);

/// Puts each input that has a value in `operands` into the results as a constant, and removes it.
/// There is one operand for each input. A symbol stays if folding it would write a divisor below 1,
/// which no map may have.
Narrowed foldOperands(Map map, llvm::ArrayRef<std::optional<int64_t>> operands);

} // namespace alsp::affine
