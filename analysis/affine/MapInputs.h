#pragma once

// Rewrites of what a map reads: replacing, renumbering and dropping dimensions and symbols.

#include "affine/MapKinds.h"

namespace alsp::affine {

/// A subexpression, and what to put in its place.
using Replacement = std::pair<Expr, Expr>;

/// Makes all replacements at once. Where one match holds another, the outer one is replaced.
Expr replace(Expr expr, llvm::ArrayRef<Replacement> replacements);

/// The counts are those of the new map.
Map replace(Map map, llvm::ArrayRef<Replacement> replacements, unsigned dimCount,
            unsigned symbolCount);
Map substitute(Map map, llvm::ArrayRef<Expr> dims, llvm::ArrayRef<Expr> symbols, unsigned dimCount,
               unsigned symbolCount);

/// Inserts `count` unused inputs before position `first`, which is at most their present number.
Map shiftDims(Map map, unsigned count, unsigned first = 0);
Map shiftSymbols(Map map, unsigned count, unsigned first = 0);

/// Adds unused dimensions in front, until there are at least `rank`.
Map expandToRank(Map map, unsigned rank);

/// Puts 0 in place of these inputs, which stay declared.
Map projectDims(Map map, llvm::ArrayRef<unsigned> dims);
Map projectSymbols(Map map, llvm::ArrayRef<unsigned> symbols);

/// Puts 0 in place of these inputs, removes them, and renumbers the rest.
Map dropDims(Map map, llvm::ArrayRef<unsigned> dims);
Map dropSymbols(Map map, llvm::ArrayRef<unsigned> symbols);

/// Removes those that none of the maps uses, so maps that had the same inputs still do.
llvm::SmallVector<Map> dropUnusedDims(llvm::ArrayRef<Map> maps);
llvm::SmallVector<Map> dropUnusedSymbols(llvm::ArrayRef<Map> maps);

/// A map with fewer inputs.
struct Narrowed {
  Map map;
  /// For each input of `map`, its position among the old inputs, where dimensions come first.
  Positions kept;
};

Narrowed dropUnusedInputs(Map map);

/// Puts each input that has a value in `operands` into the results as a constant, and removes it.
/// There is one operand for each input. A symbol stays if folding it would write a divisor below 1,
/// which no map may have.
Narrowed foldOperands(Map map, llvm::ArrayRef<std::optional<int64_t>> operands);

} // namespace alsp::affine
