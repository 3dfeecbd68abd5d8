#pragma once

// Compiles one function to instructions. This class holds the registers of values and emits code.
// The other files of this folder each compile a family of operations with it.

#include "dialects/affine/MapUse.h"
#include "dialects/evaluate/Action.h"
#include "execution/Program.h"
#include "module/Module.h"

#include <unordered_map>

namespace alsp::execution {

using dialects::Action;
using dialects::Format;
using dialects::Primitive;
using dialects::ScalarOp;
using module::Op;
using Registers = SmallVector<Register, 8>;

/// Is thrown for an operation that cannot be compiled. It then becomes `Opcode::Refuse`.
struct Refusal {
  /// Completes "it ...". It is empty for an operation that we do not know.
  std::string reason;
};

/// The registers of a memref. The offset and the strides count elements.
struct MemRef {
  Register buffer = 0;
  Register offset = 0;
  Registers sizes;
  Registers strides;
  ir::Type element;
  /// What messages call it.
  std::string name;

  Registers flattened() const;
};

/// What the functions of one program share while they are compiled.
struct Linker {
  Linker(const Version &version, Program &program) : version(version), program(program) {}

  const Version &version;
  Program &program;
  llvm::DenseMap<const ir::Operation *, uint32_t> functionNumbers;
  llvm::StringMap<uint32_t> globalNumbers;
  size_t size = 0;
  /// Atomic updates commute only with their own kind.
  std::optional<dialects::ReductionKind> atomicKind;

  /// A new function is compiled once those before it are.
  uint32_t numberOf(const document::LocatedOp &function);
};

class Compiler {
public:
  Compiler(Linker &linker, Function &function)
      : linker(linker), program(linker.program), function(function) {}

  void compileFunction();

  Linker &linker;
  Program &program;
  Function &function;
  ir::Context &context() const { return linker.version.source->snapshot.context(); }

  // Values.
  Registers of(const ir::Operand &operand) const;
  /// The registers of each operand, one after another.
  Registers of(ArrayRef<ir::Operand> operands) const;
  /// Each `kDynamic` stands for the next operand.
  Registers of(ir::MixedList list);
  Register scalar(const ir::Operand &operand) const { return of(operand)[0]; }
  MemRef memref(const ir::Operand &operand);
  void define(const ir::Value &value, ArrayRef<Register> registers);
  /// Divides the registers among the values.
  void define(ArrayRef<ir::Value> defined, ArrayRef<Register> registers);
  bool isUsed(const ir::Value &value) const { return usedValues.contains(&value); }

  Register fresh();
  Registers fresh(size_t count);
  Register constant(int64_t value);
  Register constant(Cell cell);
  Registers constants(ArrayRef<int64_t> numbers);
  std::optional<int64_t> constantIn(Register value) const;
  Register poison(std::string description);

  // Instructions. Each returns the register of its result.
  Register apply(const ScalarOp &op, ArrayRef<Register> operands);
  /// Combines two indices, at compile time if it can.
  Register index(Primitive primitive, Register a, Register b);
  Register compare(uint16_t outcomes, Register a, Register b);
  Register resize(Register value, unsigned from, unsigned to, bool isSigned = true);
  Register select(Register condition, Register a, Register b);
  /// Combines conditions, of which `kNoRegister` always holds.
  Register both(Register a, Register b);
  void check(Register condition, std::string message, ArrayRef<Register> shown = {});
  /// Assigns all registers at once, so the two lists may overlap.
  void move(ArrayRef<Register> targets, ArrayRef<Register> sources);
  Registers copyOf(ArrayRef<Register> sources);
  /// Returns the instruction's place.
  uint32_t emit(Instruction instruction);
  uint32_t here() const { return function.code.size(); }
  /// Has the jump at `place` go to the next instruction.
  void land(uint32_t place) { function.code[place].extra = here(); }
  uint32_t addList(ArrayRef<Register> registers);
  uint32_t addText(std::string text);
  void addLandmark(int64_t number);

  // Control.
  /// Compiles all of a block but its terminator. Returns false if its end cannot be reached.
  bool compileBlock(module::Block &block);
  /// Compiles a region, and returns the `count` registers that it yields.
  Registers compileRegion(const module::Body &body, size_t count);
  /// Calls `compile` for an operation. Returns false if it refuses, and then the program does too.
  bool attempt(const Op &op, llvm::function_ref<void()> compile);
  /// Runs one of two branches, each of which gives as many registers. If the condition is
  /// `kNoRegister`, it runs the first.
  Registers branch(Register condition, llvm::function_ref<Registers()> then,
                   llvm::function_ref<Registers()> otherwise);
  /// The step must be positive. A loop without a name is left out of messages.
  void loop(StringRef name, Register lower, Register upper, Register step,
            llvm::function_ref<void(Register)> body, bool isUnsigned = false);
  /// Runs `body` for each point of a box. Its variables are `d0`, `d1` and so on.
  void loopOver(ArrayRef<Register> sizes, llvm::function_ref<void(ArrayRef<Register>)> body,
                ArrayRef<bool> isParallel = {});

  /// The variables of the structured operation whose body is being compiled.
  Registers structuredIndices;
  /// The mask that `vector.mask` gives the operation that is being compiled.
  const ir::Operand *mask = nullptr;

private:
  void compileOperation(const Op &op);

  llvm::DenseMap<const ir::Value *, Registers> values;
  llvm::DenseSet<const ir::Value *> usedValues;
  std::unordered_map<int64_t, Register> numbers;
  llvm::DenseSet<Register> constantRegisters;
  Origin origin;
};

// These refuse a type that we cannot execute.
size_t registerCountOf(ir::Type type);
size_t registerCountOf(ArrayRef<ir::Value> values);
Format scalarFormatOf(ir::Type type);

// Each `compile...` that returns a bool returns false for an operation that is not of its family.

// Arithmetic.cpp
bool compileArithmetic(Compiler &c, const Op &op);
Registers compileMap(Compiler &c, affine::Map map, ArrayRef<Register> inputs);
Register compileExtremum(Compiler &c, Primitive primitive, ArrayRef<Register> values);

// Constants.cpp
/// One cell for all elements, or a cell for each. Nothing for a form that we cannot read.
std::optional<std::vector<Cell>> cellsOf(ir::Attribute value, WideNumbers &wide);

// Branches.cpp
bool compileControl(Compiler &c, const Op &op);
/// Compiles blocks that branch to each other. `leave` is given what any other terminator hands on.
void compileBlocks(Compiler &c, const module::Body &body,
                   llvm::function_ref<void(ArrayRef<Register>)> leave);

// Loops.cpp
bool compileLoop(Compiler &c, const Op &op);

// Views.cpp
bool compileView(Compiler &c, const Op &op);
/// The strides of a memref whose elements follow each other.
Registers rowMajorStrides(Compiler &c, ArrayRef<Register> sizes);
/// Stops the program unless the two are equal. The message has a `{}` for each.
void checkEqual(Compiler &c, Register a, Register b, std::string message);

// Accesses.cpp
bool compileAccess(Compiler &c, const Op &op);
/// These move one element, which may be a vector.
Registers load(Compiler &c, const MemRef &memref, ArrayRef<Register> indices,
               bool isAtomic = false);
void store(Compiler &c, const MemRef &memref, ArrayRef<Register> indices, ArrayRef<Register> value,
           bool isAtomic = false);

// Structured.cpp
bool compileStructured(Compiler &c, const Op &op);

// VectorAccesses.cpp, VectorReductions.cpp and VectorShuffles.cpp
bool compileVectorAccess(Compiler &c, const Op &op);
bool compileVectorReduction(Compiler &c, const Op &op);
bool compileVectorShuffle(Compiler &c, const Op &op);

} // namespace alsp::execution
