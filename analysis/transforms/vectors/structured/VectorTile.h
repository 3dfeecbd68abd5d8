#pragma once

// The part of a structured operation's iterations that one vector covers: where it starts, which of
// its lanes are in range, and how its elements move between the operands and vectors.
//
// A vector "in loop order" has a dimension for each loop with lanes that the operand uses, from the
// first loop to the last. A "full" one has a dimension for every loop with lanes.

#include "transforms/vectors/VectorBuilder.h"
#include "transforms/vectors/structured/StructuredPlan.h"

#include <map>

namespace alsp::transforms {

class VectorTile {
public:
  VectorTile(module::Builder &b, Definitions &definitions, const module::Op &op,
             const StructuredPlan &plan);

  /// The loops that have lanes, and the shape of a full vector.
  SmallVector<unsigned> laneLoops;
  SmallVector<int64_t> shape;

  /// Creates the loop that repeats the tile along `loop`, and goes to the start of its body.
  module::Op &openLoop(unsigned loop, ArrayRef<ir::Operand> inits, ArrayRef<std::string> stems);
  /// Ends a loop's body, and goes to just after the loop.
  void closeLoop(module::Op &loop, ArrayRef<ir::Operand> yielded);

  /// Where the tile starts in a loop.
  ir::Operand startOf(unsigned loop);
  /// The mask of the lanes in range, with a dimension for each of these loops. There is none if all
  /// lanes are. It must first be asked for where it dominates all of its uses.
  std::optional<ir::Operand> maskOf(ArrayRef<unsigned> loops);

  /// Reads an operand, of which `base` is the present version. The result is in loop order if
  /// `isFull` is not set. It is a scalar if no subscript differs between lanes.
  ir::Operand read(size_t operand, ir::Operand base, bool isFull);
  /// Writes a vector in loop order. The last operation then has the new tensor, if it is one.
  void write(size_t operand, ir::Operand base, ir::Operand value);
  /// Makes a full vector of one that has a dimension for each of these loops.
  ir::Operand spread(ir::Operand vector, ArrayRef<unsigned> loops, StringRef stem);

  /// These use a constant that is there, or else put one before the outermost loop.
  ir::Operand index(int64_t value);
  ir::Operand padding(ir::Type element);
  ir::Operand sizeOf(const ir::Operand &shaped, size_t dimension, StringRef stem);

private:
  ir::Operand beforeLoops(llvm::function_ref<ir::Operand()> build);
  ir::Operand constant(ir::Attribute value, StringRef stem);
  ir::Operand rangeOf(unsigned loop);
  TransferPlace placeOf(size_t operand, ir::Operand base);
  bool canBeAffine(unsigned loop) const;

  module::Builder &b;
  VectorBuilder vectors;
  Definitions &definitions;
  const module::Op &op;
  const StructuredPlan &plan;
  module::Op *outermost = nullptr;
  /// For each loop, its variable, its range, and how much of that is left from the tile's start.
  SmallVector<ir::Operand> variables;
  SmallVector<ir::Operand> ranges;
  SmallVector<ir::Operand> remainders;
  std::map<SmallVector<unsigned>, ir::Operand> masks;
};

} // namespace alsp::transforms
