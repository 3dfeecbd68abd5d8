#pragma once

// Finds how each value in a loop differs between the lanes, which are consecutive iterations of one
// of its variables. That decides the vector form of each operation, or shows that there is none.
// It changes nothing, and does not look at dependences.

#include "dialects/ReductionKind.h"
#include "transforms/loops/LoopView.h"

#include "llvm/ADT/DenseMap.h"

namespace alsp::transforms {

struct Variation {
  enum class Kind : uint8_t {
    /// An index that grows by `stride` from each lane to the next, or any value that all lanes
    /// share, whose stride is 0. The scalar stays, and has the value of the first lane.
    Linear,
    /// It is computed from linear values, but is not linear. The scalar stays, as the first lane.
    Computed,
    /// The value becomes a vector.
    Vector,
  };

  Kind kind = Kind::Linear;
  int64_t stride = 0;
  /// The longest chain of scalar operations that leads to it from the loop's variable.
  unsigned height = 0;

  bool isUniform() const { return kind == Kind::Linear && stride == 0; }
  bool isVector() const { return kind == Kind::Vector; }
};

/// The elements that the lanes of a load or store touch.
struct AccessPattern {
  enum class Kind : uint8_t {
    /// They all touch one element.
    Invariant,
    /// Their elements follow each other in memory, upwards or downwards.
    Contiguous,
    Reversed,
    /// The subscript of `dimension` counts up, and the elements lie apart.
    Strided,
    /// Only the last subscript of a load differs, and it is a vector.
    Indexed,
    /// Each lane needs a scalar access of its own.
    Scattered,
  };

  Kind kind = Kind::Scattered;
  unsigned dimension = 0;
};

/// What becomes of a branch on which the lanes may disagree.
enum class Divergence : uint8_t {
  /// They always agree, so it stays a branch.
  None,
  /// The first region runs on vectors where all lanes take it. Elsewhere the lanes run in turn.
  Versioned,
  /// Both regions run, each under a mask.
  Masked,
  /// The lanes run in turn.
  LaneByLane,
};

/// A load, an operation that combines its value with another, and a store back to that element.
struct Update {
  Index load = 0;
  Index combiner = 0;
  Index store = 0;
  /// The operand of the combiner that was loaded.
  size_t total = 0;
};

class LaneAnalysis {
public:
  /// Those of `updates` in which all lanes have one element become reductions.
  LaneAnalysis(const LoopView &loop, size_t variable, ArrayRef<Update> updates);

  /// Why the body has no vector form, if it has none.
  std::string refusal;
  /// A measure of the work that vectors save, by which two loops of a nest can be compared.
  double gain = 0;
  /// How many operations need a copy for each lane.
  size_t scalarized = 0;

  Variation of(const ir::Operand &operand) const { return variations.lookup(operand.value); }
  Variation of(const ir::Value &value) const { return variations.lookup(&value); }
  /// How much the expression grows from each lane to the next, if that is constant.
  std::optional<int64_t> strideOf(const dialects::MapUse &use, affine::Expr expr) const;
  AccessPattern patternOf(const ir::ElementAccess &access) const;
  Divergence divergenceOf(const Op &branch) const { return divergences.lookup(&branch); }
  /// The update whose combiner it is, if that reduces all lanes into one element.
  const Update *reductionAt(const Op &op) const;
  /// All such updates.
  SmallVector<Update> reductions;

private:
  void visit(module::Block &block, double weight);
  void visit(const Op &op, double weight);
  void visitAccess(const Op &op, const ir::ElementAccess &access, double weight);
  void visitComputation(const Op &op, double weight);
  void visitLoop(const Op &op, const ir::LoopParts &parts, double weight);
  void visitBranch(const Op &op, double weight);
  std::optional<int64_t> strideOf(const Op &op) const;
  bool isUniform(ArrayRef<ir::Operand> operands) const;
  bool canMask(module::Block &block) const;
  void makeVector(const ir::Value &value);
  void refuse(std::string reason);

  ir::Context &context;
  ir::Name name;
  llvm::DenseMap<const ir::Value *, Variation> variations;
  llvm::DenseMap<const Op *, Divergence> divergences;
  /// These two know an operation by the offset at which it starts.
  llvm::DenseMap<Offset, const polyhedral::Statement *> statements;
  llvm::DenseMap<Offset, Update> updates;
  /// Something is done on whole vectors.
  bool hasVectorWork = false;
  /// A value that an inner loop carries has just turned out to be a vector.
  bool isStale = false;
};

/// Whether it runs one of two regions, as `affine.if` and `scf.if` do.
bool isTwoWayBranch(const ir::Operation &op);

} // namespace alsp::transforms
