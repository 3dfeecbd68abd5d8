#pragma once

// What an operation means, in terms that any analysis can use. An analysis asks these questions,
// and never looks at an operation's name. An operation whose definition gives no answer is unknown,
// and so is one that is broken.

#include "ir/Operation.h"

namespace alsp::ir {

/// `Update` reads and writes in one indivisible step.
enum class EffectKind : uint8_t { Read, Write, Update, Free };

/// Something that an operation does to the elements of one of its operands.
struct Effect {
  EffectKind kind = EffectKind::Read;
  const Operand *memref = nullptr;
  /// It surely touches every element. Otherwise it may touch any of them.
  bool coversAll = false;
};

/// All that an operation does apart from giving its results. The statements in its regions have
/// effects of their own.
struct Effects {
  SmallVector<Effect, 2> memory;
  /// It may touch any memory, or wait for another thread.
  bool touchesAnything = false;
  bool mayNotReturn = false;
  /// The program stops unless this value is true.
  const Operand *asserted = nullptr;

  bool isEmpty() const { return memory.empty() && !touchesAnything && !mayNotReturn; }
};

/// The worst case, which is all that can be said of an unknown operation.
inline const Effects kUnknownEffects{.touchesAnything = true, .mayNotReturn = true};

/// A load, store or atomic update of one element or one vector.
struct ElementAccess {
  EffectKind kind = EffectKind::Read;
  /// A definition leaves this null where the operation has no such access, as on a tensor.
  const Operand *memref = nullptr;
  ArrayRef<Operand> indices;
  /// Gives the subscripts from the indices. Without it, the indices are the subscripts.
  const NamedAttribute *map = nullptr;
  /// Set if the access covers a vector that starts at the subscripts.
  Type vector;
  /// For each dimension of the vector, the dimension of the memref along which it runs, or 0 if it
  /// repeats one element. Without it, the vector runs along the last dimensions.
  affine::Map permutation;
  /// For each dimension of the vector, whether the lanes past the memref's end are left out. It is
  /// empty if none are.
  SmallVector<bool, 4> stopsAtEnd;
  /// Only the lanes that it sets are touched. It has a dimension for each one of the memref along
  /// which the vector runs, in the memref's order.
  const Operand *mask = nullptr;
};

/// The loops that a structured operation, such as one of linalg, runs without naming them. In each
/// iteration it takes one element of each input, and updates one element of each output.
struct Indexing {
  /// For each operand, the map from the loops to its subscripts.
  SmallVector<affine::Map> maps;
  /// There is one entry for each loop.
  SmallVector<bool, 8> isReduction;
  /// The inputs are the first operands, and the outputs are the rest.
  size_t inputCount = 0;
  /// An input that only gives loops their ranges, such as the window of a pooling.
  const Operand *shapeOnly = nullptr;
};

/// Numbers of which each `kDynamic` stands for the next of the operands. If there are no numbers,
/// the operands are the whole list.
struct MixedList {
  ArrayRef<int64_t> numbers;
  ArrayRef<Operand> operands;
};

/// Where a memref that an operation gives comes from: a buffer of its own, or a view of an operand.
struct Provenance {
  enum class Kind : uint8_t {
    Unknown,
    /// A new buffer with `sizes`.
    Allocation,
    /// The buffer of `symbol`.
    Global,
    /// Each element has the subscripts that it has in the source.
    Cast,
    /// Dimension k is dimension `permutation[k]` of the source.
    Transpose,
    /// A part of the source, by `offsets`, `sizes` and `strides`.
    Slice,
    /// Both keep the elements in row-major order. `groups` divides the dimensions of the higher
    /// rank.
    Expand,
    Collapse,
    /// It keeps the elements in row-major order, and may have any shape.
    Reshape,
    /// Elements at `offsets` and `strides` from the start of the source's buffer.
    Reinterpret,
    /// Elements that start `offsets` bytes into the source.
    Bytes,
    /// The start of the source's buffer.
    Base,
  };

  Kind kind = Kind::Unknown;
  const Operand *source = nullptr;
  MixedList offsets;
  MixedList sizes;
  MixedList strides;
  affine::Map permutation;
  Attribute groups;
  Attribute symbol;
  /// The operation promises that no two of its results overlap.
  bool isDistinct = false;
};

/// An operation that runs its body once for each value of its variables.
struct LoopParts {
  ArrayRef<Value> variables;
  /// The iterations may run in any order, or all at once.
  bool isParallel = false;
  /// Its bounds are affine maps, which `dialects::asLoop` gives. Otherwise they are these lists,
  /// which are empty if they are not plain signed indices.
  bool isAffine = false;
  ArrayRef<Operand> lower;
  ArrayRef<Operand> upper;
  ArrayRef<Operand> steps;
  /// The arguments that pass from each iteration to the next, and their first values.
  ArrayRef<Value> carried;
  ArrayRef<Operand> inits;
  /// Set where constants are mixed into `lower`, `upper` and `steps`, as in a `MixedList`.
  ArrayRef<int64_t> lowerConstants;
  ArrayRef<int64_t> upperConstants;
  ArrayRef<int64_t> stepConstants;
};

/// When an operation that has no `LoopParts` runs its regions.
enum class Control : uint8_t {
  Unknown,
  /// It runs its region once.
  Once,
  /// It runs its first region if its operands lie in the set "condition", and else its second.
  IntegerSet,
  /// It runs its regions again and again, without counting.
  Repeat,
  /// It runs its region once, and its first operand is the mask of the operation in there.
  Masked,
};

/// How an operation computes an integer or index from its operands.
enum class Computation : uint8_t {
  Unknown,
  Add,
  Subtract,
  Multiply,
  FloorDivide,
  CeilDivide,
  Min,
  Max,
  /// These three mean floordiv, mod and ceildiv, and the next two min and max, as long as no
  /// operand is negative.
  NaturalDivide,
  NaturalRemainder,
  NaturalCeilDivide,
  NaturalMin,
  NaturalMax,
  /// The only result of the attribute "map", its smallest, and its largest.
  MapValue,
  MapMin,
  MapMax,
  Linearize,
  Delinearize,
  /// The size of the first operand in the dimension that the second gives.
  DimensionSize,
  /// The operand in another width, with its sign.
  SignedCast,
  And,
  Or,
};

/// A comparison of two integers. An unsigned one reads a negative number as a very large one.
struct Comparison {
  enum class Kind : uint8_t { Equal, NotEqual, Less, AtMost, Greater, AtLeast };

  Kind kind = Kind::Equal;
  bool isUnsigned = false;
};

/// A call of a function by its name.
struct Call {
  const NamedAttribute *callee = nullptr;
  ArrayRef<Operand> arguments;
};

/// The answers that a definition gives. The functions below are the way to ask for them.
struct Interfaces {
  /// May be left out by an operation that is pure, or that has `access`.
  Effects (*effects)(const Operation &) = nullptr;
  ElementAccess (*access)(const Operation &) = nullptr;
  Provenance (*provenance)(const Operation &, size_t result) = nullptr;
  LoopParts (*loop)(const Operation &) = nullptr;
  Call (*call)(const Operation &) = nullptr;
  Comparison (*comparison)(const Operation &) = nullptr;
  /// It gives nothing if the operation's attributes or operands are too wrong to say.
  std::optional<Indexing> (*indexing)(Context &, const Operation &) = nullptr;
  /// For an operation that makes a mask, how many of the first lanes it sets in each dimension.
  MixedList (*maskSizes)(const Operation &) = nullptr;
  Control control = Control::Unknown;
  Computation computation = Computation::Unknown;
};

/// `kUnknownEffects` unless the definition, or a trait that the project declares, says more.
/// `dialects::effectsOf` also knows some operations that have no definition.
Effects declaredEffectsOf(const Operation &op);
std::optional<ElementAccess> elementAccessOf(const Operation &op);
std::optional<Provenance> provenanceOf(const Operation &op, size_t result = 0);
std::optional<LoopParts> loopPartsOf(const Operation &op);
std::optional<Call> callOf(const Operation &op);
std::optional<Comparison> comparisonOf(const Operation &op);
/// The maps are as they are written. `dialects::asStructured` also holds them against the operands.
std::optional<Indexing> indexingOf(Context &context, const Operation &op);
std::optional<MixedList> maskSizesOf(const Operation &op);
Control controlOf(const Operation &op);
Computation computationOf(const Operation &op);

/// The arguments of its body that count the iterations of a loop. Any other operation has none.
ArrayRef<Value> inductionVariablesOf(const Operation &op);
/// Whether it runs loops that have no variables in its body, as `indexingOf` describes them.
bool isStructured(const Operation &op);
/// Whether it is an `affine.for` or an `affine.parallel`, and whether it is the first of those.
bool isAffineLoop(const Operation &op);
bool isSequentialAffineLoop(const Operation &op);
/// Whether its result is the only result of its map, the smallest, or the largest.
bool appliesMap(const Operation &op);
/// "min" or "max" for an operation that takes that of its map's results. Otherwise it is empty.
StringRef extremumKeywordOf(const Operation &op);
bool isFunction(const Operation &op);

/// Whether it has no region and no effect and cannot trap, so that it may be moved or run more
/// often.
bool isSpeculatable(const Operation &op);

} // namespace alsp::ir
