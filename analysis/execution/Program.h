#pragma once

// A function and all that it calls, compiled for the `Machine`. The machine knows only scalars: the
// compiler gives a vector a register for each lane, and a memref registers for its buffer, offset,
// sizes and strides. So most views and shuffles cost no instruction at all.

#include "dialects/evaluate/Primitive.h"
#include "execution/Cell.h"
#include "execution/Source.h"

#include <deque>
#include <set>

namespace alsp::execution {

/// A place in a function's frame.
using Register = uint32_t;
constexpr Register kNoRegister = UINT32_MAX;

/// A vector may have this many lanes, and a program this many instructions or registers.
constexpr int64_t kMostLanes = 1 << 16;
constexpr size_t kMostInstructions = 1 << 22;

/// The primitives that have an opcode of their own, for integers of up to 64 bits and for f32 and
/// f64.
#define ALSP_WRAPPING_OPCODES(X) X(AddI) X(SubI) X(MulI) X(And) X(Or) X(Xor)
#define ALSP_ORDER_OPCODES(X) X(MinS) X(MinU) X(MaxS) X(MaxU)
#define ALSP_SHIFT_OPCODES(X) X(ShiftLeft) X(ShiftRightS) X(ShiftRightU)
#define ALSP_DIVISION_OPCODES(X)                                                                   \
  X(DivS) X(DivU) X(CeilDivS) X(CeilDivU) X(FloorDivS) X(RemS) X(RemU) X(Mod)
#define ALSP_INTEGER_OPCODES(X)                                                                    \
  ALSP_WRAPPING_OPCODES(X) ALSP_ORDER_OPCODES(X) ALSP_SHIFT_OPCODES(X) ALSP_DIVISION_OPCODES(X)
#define ALSP_FLOAT_OPCODES(X)                                                                      \
  X(AddF) X(SubF) X(MulF) X(DivF) X(MaximumF) X(MinimumF) X(MaxNumF) X(MinNumF)

enum class Opcode : uint8_t {
// These compute `scalars[extra]` of `a`, `b` and `c`. All but the last have a fast path.
#define ALSP_INTEGER(name) name,
#define ALSP_FLOAT(name) name##32, name##64,
  ALSP_INTEGER_OPCODES(ALSP_INTEGER) ALSP_FLOAT_OPCODES(ALSP_FLOAT)
#undef ALSP_INTEGER
#undef ALSP_FLOAT
      CompareI,
  CompareF32,
  CompareF64,
  ResizeS,
  ResizeU,
  Select,
  Scalar,

  Move,
  /// Makes an undefined value, which `texts[extra]` describes.
  Poison,
  /// These two move between `result` and `accesses[extra]`. Its registers are at `lists[a]`: the
  /// buffer and the offset, and then an index, a size and a stride for each of `b` dimensions. The
  /// cell is number `c` of the element's `lanes`. If `detail` is set, the dimensions follow again,
  /// with the sizes and strides themselves in place of their registers.
  Load,
  Store,

  /// Goes on at `extra`.
  Jump,
  JumpUnless,
  /// Like `JumpUnless` and `Jump`, except that if `a` is symbolic both branches run, and their
  /// stores are conditional. The `EndIf` is at `b`.
  If,
  Else,
  EndIf,
  /// Adds `b` to `result` and goes on at `extra`, unless that would reach `a`.
  Next,
  /// Stops with `checks[extra]` unless `a` is true.
  Check,
  /// Stops, since this is something that we cannot execute. `texts[extra]` says what.
  Refuse,
  /// Calls the function whose number is in `a`. `lists[extra]` has `b` arguments and `c` results.
  Call,
  /// Returns the `b` registers at `lists[extra]`.
  Return,

  /// Makes a buffer with `extra` cells for each element of the `b` sizes at `lists[a]`.
  Allocate,
  StackAllocate,
  Free,
  /// The first notes how many stack buffers there are, and the second frees the newer ones.
  MarkStack,
  ReleaseStack,
  /// Gives the buffer of `globals[extra]`.
  Global,
  /// Gives a handle for the bytes of the buffer `a` from byte `b` on.
  ViewBytes,

  BeginParallel,
  NextParallel,
  EndParallel,
  /// Prints `texts[extra]`.
  PrintText,
  /// Prints `a`, which has the type `types[extra]`.
  PrintValue,
};

struct Instruction {
  Opcode opcode = Opcode::Move;
  /// A fast path finds what it needs of its `ScalarOp` here.
  uint8_t width = 0;
  uint8_t detail = 0;
  Register result = 0;
  Register a = 0;
  Register b = 0;
  Register c = 0;
  uint32_t extra = 0;
  uint32_t lanes = 1;
};

struct CompiledScalar : dialects::ScalarOp {
  uint8_t arity = 0;
  /// A hash of all but the promises, from which the fingerprints of its results are made.
  uint64_t identity = 0;
};

struct CompiledAccess {
  std::string memref;
  unsigned width = 0;
  bool isAtomic = false;
};

/// A condition of the program. Each `{}` in the message stands for the next of the values.
struct CompiledCheck {
  std::string message;
  SmallVector<Register, 2> values;
};

struct LoopVariable {
  std::string name;
  Register value = 0;
  /// The variable of the loop around this one.
  std::optional<uint32_t> outer;
};

/// Where an instruction came from.
struct Origin {
  Range range;
  std::optional<uint32_t> innermostVariable;
};

struct Function {
  document::LocatedOp statement;
  std::vector<Instruction> code;
  /// There is one for each instruction.
  std::vector<Origin> origins;
  /// What a new frame holds. The arguments come first, and constants have their values.
  std::vector<Cell> frame;

  std::vector<uint32_t> lists;
  std::vector<CompiledScalar> scalars;
  std::vector<CompiledAccess> accesses;
  std::vector<CompiledCheck> checks;
  std::vector<LoopVariable> variables;
  std::vector<std::string> texts;
  std::vector<ir::Type> types;
};

struct Global {
  std::string name;
  ir::Type type;
  /// It is null if the text does not declare the global, as a dump may not.
  document::LocatedOp statement;
  bool isConstant = false;
  /// It is `uninitialized`, as opposed to being defined in another module.
  bool startsUnwritten = false;
  /// It has one cell for all elements or a cell for each, or none if there is no first value.
  std::vector<Cell> contents;
};

/// Counts the operations whose results depend on the order in which parallel iterations run.
struct OrderDependence {
  size_t inRounding = 0;
  size_t inValue = 0;
};

struct Program {
  /// The entry is the first.
  std::deque<Function> functions;
  std::vector<Global> globals;
  WideNumbers wide;

  /// The steps, divisors, bounds and vector widths. A fault tends to show at a size near one.
  std::set<int64_t> landmarks;
  /// The constants that data may be compared with.
  std::vector<ir::Attribute> constants;
  OrderDependence reductions;
  OrderDependence atomics;
  bool hasParallelLoop = false;
  bool hasFastMath = false;
  /// All the promises that any of its operations makes.
  uint8_t promises = 0;
  /// It has a minimum or a maximum that may give either of two zeros.
  bool hasOpenZeros = false;
  /// Some operation on other integers than indices promises not to wrap, or to be exact.
  bool hasPromises = false;
  /// It starts transfers, which we complete at once.
  bool hasAsynchronousCopy = false;
};

/// What cannot be executed becomes an instruction that says so, and only matters if it is reached.
Program compile(const Version &version);

/// Reads a `memref.global`. Returns nothing if its first value is in a form that we cannot read.
std::optional<Global> readGlobal(const document::LocatedOp &statement, WideNumbers &wide);

/// The number of lanes of a vector, or 1 for a scalar. Nothing for any other type, for a scalable
/// vector, and beyond `kMostLanes`.
std::optional<int64_t> laneCountOf(ir::Type type);

/// The integer, index or float in a memref or a vector; or the type itself.
inline ir::Type scalarTypeOf(ir::Type type) { return type.elementOrSelf().elementOrSelf(); }

/// A buffer is named by a handle. In that of a `memref.view`, each scalar spans several cells of a
/// byte each, and the bits from this one on number the byte at which the view starts.
constexpr unsigned kByteViewBit = 47;

/// The bytes that a scalar takes in memory.
inline uint64_t storageBytesOf(unsigned width) { return llvm::PowerOf2Ceil((width + 7) / 8); }

} // namespace alsp::execution
