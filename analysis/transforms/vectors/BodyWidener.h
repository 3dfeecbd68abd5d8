#pragma once

// Rewrites the body of a loop so that one pass through it does the work of several iterations, as a
// `LaneAnalysis` has planned. Operations are changed where they stand, and keep their names.
//
// BodyWidener.cpp has the values and the arithmetic, WidenAccess.cpp the loads and stores, and
// WidenBranch.cpp the branches.

#include "transforms/loops/LoopBuilder.h"
#include "transforms/vectors/LaneAnalysis.h"
#include "transforms/vectors/VectorBuilder.h"

namespace alsp::transforms {

class BodyWidener {
public:
  BodyWidener(LoopBuilder &b, const LaneAnalysis &analysis, Op &loop, const ir::Value &variable,
              int64_t lanes);

  /// Widens all of a block but its terminator.
  void widen(module::Block &block);
  /// The value in all lanes. What is needed for it is put where the value is defined.
  ir::Operand vectorOf(ir::Operand value);
  /// A constant in all lanes, which is put before the nest.
  ir::Operand splat(ir::Attribute scalar, StringRef stem);

private:
  /// Where a value of the loop is defined. Without `after`, that is the start of the block.
  struct Home {
    module::Block *block = nullptr;
    const Op *definer = nullptr;
    Op *after = nullptr;
  };

  void widen(Op &op);
  void widenArithmetic(Op &op);
  void widenLoop(Op &op, const ir::LoopParts &parts);
  void widenYield(module::Block &block, ArrayRef<ir::Value> results);
  void repeatForEachLane(Op &op);
  Op &copyForLane(const Op &op, int64_t lane);
  ir::Operand laneOf(ir::Operand value, int64_t lane);
  /// Calls `build` just after the value's definition, or outside all the loops that it can leave.
  ir::Operand buildAtHome(const ir::Value *value, llvm::function_ref<ir::Operand()> build);
  ir::Operand constant(ir::Attribute value, StringRef stem);
  ir::Operand padding(ir::Type element);
  ir::Operand paddingVector(ir::Type element);

  void widenAccess(Op &op, const ir::ElementAccess &access);
  void moveBlock(Op &op, const ir::ElementAccess &access, bool isReversed);
  void moveEachLane(Op &op, const ir::ElementAccess &access);
  Operands indicesOf(const ir::ElementAccess &access);

  void widenBranch(Op &op);
  void versionBranch(Op &op);
  void maskBranch(Op &op);
  ir::Operand conditionOf(const Op &branch);
  Op &runLanesInTurn(const Op &branch);

  LoopBuilder &b;
  VectorBuilder vectors;
  const LaneAnalysis &analysis;
  Op &loop;
  const ir::Value &variable;
  int64_t lanes;
  /// The lanes that take the branch whose operations are being widened, if not all do.
  const ir::Operand *mask = nullptr;

  llvm::DenseMap<const ir::Value *, Home> homes;
  /// How many values in the loop have each name.
  llvm::DenseMap<ir::Name, unsigned> nameCounts;
  /// What has been made so far. A value is known with its number in a pack, or with a lane.
  llvm::DenseMap<std::pair<const ir::Value *, int64_t>, ir::Operand> madeVectors;
  llvm::DenseMap<std::pair<const ir::Value *, int64_t>, ir::Operand> madeLanes;
  llvm::DenseMap<const ir::Node *, ir::Operand> madeConstants;
  llvm::DenseMap<const ir::Node *, ir::Operand> madeSplats;
};

} // namespace alsp::transforms
