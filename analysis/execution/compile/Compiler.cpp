#include "execution/compile/Compiler.h"

#include "dialects/memref/Layout.h"
#include "document/Cancellation.h"
#include "execution/Hashing.h"
#include "ir/Interfaces.h"
#include "module/Import.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/SaveAndRestore.h"

namespace alsp::execution {

using namespace ir;

namespace {

/// Ends the compilation of a whole function.
struct TooLarge {};

Opcode opcodeOf(const ScalarOp &op) {
  bool isSingle = op.first.semantics == &llvm::APFloat::IEEEsingle();
  bool isDouble = op.first.semantics == &llvm::APFloat::IEEEdouble();
  if (op.primitive == Primitive::Select)
    return Opcode::Select;
  if (op.primitive == Primitive::CompareF && op.promises != 0)
    return Opcode::Scalar;
  if (op.first.width > 64 || op.result.width > 64 ||
      (op.primitive >= Primitive::AddF && !isSingle && !isDouble))
    return Opcode::Scalar;
  switch (op.primitive) {
#define ALSP_INTEGER(name)                                                                         \
  case Primitive::name:                                                                            \
    return Opcode::name;
#define ALSP_FLOAT(name)                                                                           \
  case Primitive::name:                                                                            \
    return isSingle ? Opcode::name##32 : Opcode::name##64;
    ALSP_INTEGER_OPCODES(ALSP_INTEGER)
    ALSP_INTEGER(CompareI)
    ALSP_FLOAT_OPCODES(ALSP_FLOAT)
    ALSP_FLOAT(CompareF)
#undef ALSP_INTEGER
#undef ALSP_FLOAT
  case Primitive::ResizeS:
    return op.promises == 0 ? Opcode::ResizeS : Opcode::Scalar;
  case Primitive::ResizeU:
    return op.promises == 0 ? Opcode::ResizeU : Opcode::Scalar;
  default:
    return Opcode::Scalar;
  }
}

uint64_t identityOf(const ScalarOp &op) {
  // A comparison's outcomes are hashed once its operands are in order.
  bool compares = op.primitive == Primitive::CompareI || op.primitive == Primitive::CompareF;
  uint64_t hash = hashOf(static_cast<uint64_t>(op.primitive), compares ? 0 : op.detail);
  for (const Format &format : {op.result, op.first, op.last})
    hash = hashOf(hashOf(hash, format.width),
                  format.semantics ? llvm::APFloat::SemanticsToEnum(*format.semantics) + 1 : 0);
  return hash;
}

[[noreturn]] void refuseType(Type type) {
  throw Refusal{type ? say("has a value of type ", type) : "has a value of unknown type"};
}

} // namespace

std::optional<int64_t> laneCountOf(Type type) {
  if (!type.is(TypeKind::Vector))
    return dialects::formatOf(type) ? std::optional(1) : std::nullopt;
  if (!dialects::formatOf(type.element()) || llvm::is_contained(type.scalableFlags(), 1))
    return std::nullopt;
  uint64_t count = 1;
  for (uint64_t size : type.shape())
    count = llvm::SaturatingMultiply(count, size);
  return count > 0 && count <= kMostLanes ? std::optional(count) : std::nullopt;
}

size_t registerCountOf(Type type) {
  if (type.is(TypeKind::Function))
    return 1;
  if (type.isMemRef() && type.isRanked() && laneCountOf(type.element()))
    return 2 + (2 * type.rank());
  std::optional<int64_t> lanes = laneCountOf(type);
  if (!lanes)
    refuseType(type);
  return *lanes;
}

size_t registerCountOf(ArrayRef<Value> values) {
  size_t count = 0;
  for (const Value &value : values)
    count += registerCountOf(value.type);
  return count;
}

Format scalarFormatOf(Type type) {
  std::optional<Format> format = dialects::formatOf(scalarTypeOf(type));
  if (!format)
    refuseType(type);
  return *format;
}

Registers MemRef::flattened() const {
  Registers all{buffer, offset};
  all.append(sizes);
  all.append(strides);
  return all;
}

uint32_t Linker::numberOf(const document::LocatedOp &function) {
  auto [entry, isNew] = functionNumbers.try_emplace(function.op, program.functions.size());
  if (isNew)
    program.functions.push_back({function});
  return entry->second;
}

Program compile(const Version &version) {
  Program program;
  Linker linker(version, program);
  linker.numberOf(version.function);
  // NOLINTNEXTLINE(modernize-loop-convert): compiling a function adds its callees.
  for (size_t i = 0; i < program.functions.size(); ++i)
    Compiler(linker, program.functions[i]).compileFunction();
  return program;
}

void Compiler::compileFunction() {
  const Source &source = *linker.version.source;
  const document::LocatedOp &statement = function.statement;
  auto refuse = [&](Range range, const std::string &reason) {
    function = {statement, {{.opcode = Opcode::Refuse}}, {{range}}};
    addText(say(statement.op->symbol, " ", reason));
  };
  if (const Diagnostic *error = source.errorIn(statement.range()))
    return refuse(error->range, say("has an error: ", error->message));

  module::Module module(source.snapshot);
  module::import(module, statement.range(), module::Surroundings::Skip);
  const Op *op = module.owners.lookup(statement.range().begin);
  if (!op || !op->isModelled() || op->bodies[0]->blocks.empty())
    return refuse(statement.nameRange(), "has no body that we can execute");
  module.walk([&](Op &each) {
    for (const Operand &operand : each.operands)
      usedValues.insert(operand.value);
  });
  try {
    origin.range = statement.nameRange();
    ArrayRef<Value> arguments = op->regions[0].arguments;
    define(arguments, fresh(registerCountOf(arguments)));
    compileBlocks(*this, *op->bodies[0], [&](ArrayRef<Register> results) {
      emit({.opcode = Opcode::Return, .b = Register(results.size()), .extra = addList(results)});
    });
  } catch (const Refusal &refusal) {
    refuse(statement.nameRange(), say("cannot be executed, as it ", refusal.reason));
  } catch (const TooLarge &) {
    refuse(statement.nameRange(),
           say("takes the program past the limit of ", kMostInstructions, " instructions"));
  }
}

bool Compiler::attempt(const Op &op, llvm::function_ref<void()> compile) {
  document::pollCancellation();
  llvm::SaveAndRestore at(origin.range, unmoved(op.nameRange));
  uint32_t start = here();
  try {
    if (!op.isModelled())
      throw Refusal();
    compile();
    return true;
  } catch (const Refusal &refusal) {
    function.code.resize(start);
    function.origins.resize(start);
    emit({.opcode = Opcode::Refuse,
          .extra = addText(say(op.name, " cannot be executed",
                               refusal.reason.empty() ? "" : ", as it ", refusal.reason))});
    return false;
  }
}

void Compiler::compileOperation(const Op &op) {
  program.hasFastMath |= dialects::allowsFastMath(op);
  for (auto *family :
       {compileArithmetic, compileVectorAccess, compileAccess, compileView, compileLoop,
        compileControl, compileStructured, compileVectorReduction, compileVectorShuffle})
    if (family(*this, op))
      return;
  throw Refusal();
}

bool Compiler::compileBlock(module::Block &block) {
  for (const Op &op : block.ops) {
    bool isLast = op.isModelled() && op.has(trait::kTerminator) == Proof::Yes;
    if (!isLast && !attempt(op, [&] { compileOperation(op); }))
      return false;
  }
  return true;
}

Registers Compiler::compileRegion(const module::Body &body, size_t count) {
  if (body.blocks.size() == 1) {
    if (!compileBlock(*body.blocks[0]))
      return fresh(count);
    const Op *end = body.blocks[0]->terminator();
    if (!end)
      return fresh(count);
    if (end->successors.empty() && dialects::actionOf(*end) != Action::Unreachable)
      return of(end->operands);
    if (end->successors.empty()) {
      attempt(*end, [&] { compileOperation(*end); });
      return fresh(count);
    }
  }
  Registers results = fresh(count);
  SmallVector<uint32_t> exits;
  compileBlocks(*this, body, [&](ArrayRef<Register> yielded) {
    move(results, yielded);
    exits.push_back(emit({Opcode::Jump}));
  });
  for (uint32_t exit : exits)
    land(exit);
  return results;
}

Registers Compiler::of(const Operand &operand) const {
  auto found = values.find(operand.value);
  if (found == values.end())
    throw Refusal{say("uses ", operand.spelling(), ", which has no value here")};
  return found->second;
}

Registers Compiler::of(ArrayRef<Operand> operands) const {
  Registers all;
  for (const Operand &operand : operands)
    all.append(of(operand));
  return all;
}

Registers Compiler::of(MixedList list) {
  Registers all;
  for (int64_t number : list.numbers) {
    if (number == kDynamic && list.operands.empty())
      throw Refusal{"lacks an operand"};
    all.push_back(number == kDynamic ? scalar(list.operands.consume_front()) : constant(number));
  }
  return all;
}

MemRef Compiler::memref(const Operand &operand) {
  if (!operand.type.isMemRef())
    refuseType(operand.type);
  // An unranked memref keeps the registers of the ranked one that it was cast from.
  Registers all = of(operand);
  ArrayRef<Register> rest = ArrayRef(all).drop_front(2);
  MemRef memref{all[0],
                all[1],
                Registers(rest.take_front(rest.size() / 2)),
                Registers(rest.take_back(rest.size() / 2)),
                operand.type.element(),
                operand.spelling()};
  // What the type states is known before the program runs.
  auto takeStated = [&](Registers &registers, ArrayRef<int64_t> stated) {
    for (auto [each, number] : llvm::zip(registers, stated))
      each = number == kDynamic ? each : constant(number);
  };
  takeStated(memref.sizes, operand.type.shape());
  if (std::optional<dialects::Strides> layout = dialects::stridesOf(operand.type))
    takeStated(memref.strides, layout->strides);
  return memref;
}

void Compiler::define(const Value &value, ArrayRef<Register> registers) {
  bool isUnranked = value.type.isMemRef() && !value.type.isRanked();
  if (!isUnranked && registers.size() != registerCountOf(value.type))
    throw Refusal{"has types that do not suit each other"};
  if (value.type.is(TypeKind::Vector))
    for (int64_t size : value.type.shape())
      addLandmark(size);
  linker.size += registers.size() / 8;
  if (linker.size > kMostInstructions)
    throw TooLarge();
  values[&value] = Registers(registers);
}

void Compiler::define(ArrayRef<Value> defined, ArrayRef<Register> registers) {
  if (registers.size() != registerCountOf(defined))
    throw Refusal{"has types that do not suit each other"};
  for (const Value &value : defined) {
    size_t count = registerCountOf(value.type);
    define(value, registers.take_front(count));
    registers = registers.drop_front(count);
  }
}

uint32_t Compiler::emit(Instruction instruction) {
  if (++linker.size > kMostInstructions)
    throw TooLarge();
  function.code.push_back(instruction);
  function.origins.push_back(origin);
  return here() - 1;
}

Register Compiler::fresh() {
  if (function.frame.size() > kMostInstructions)
    throw TooLarge();
  function.frame.push_back({-1, Tag::Undefined});
  return function.frame.size() - 1;
}

Register Compiler::constant(int64_t value) {
  auto [entry, isNew] = numbers.try_emplace(value);
  if (isNew) {
    entry->second = fresh();
    function.frame.back() = {value};
    constantRegisters.insert(entry->second);
  }
  return entry->second;
}

std::optional<int64_t> Compiler::constantIn(Register value) const {
  if (!constantRegisters.contains(value))
    return std::nullopt;
  // A reference cannot be bound to a member of a packed cell.
  int64_t bits = function.frame[value].bits;
  return bits;
}

Register Compiler::apply(const ScalarOp &op, ArrayRef<Register> operands) {
  Opcode opcode = opcodeOf(op);
  program.hasOpenZeros |= op.primitive == Primitive::MaxNumF || op.primitive == Primitive::MinNumF;
  // Numbers are kept sign-extended, so such a cast leaves their cells as they are.
  if (op.primitive == Primitive::ResizeS && op.first.width == op.result.width)
    return operands[0];
  Register result = fresh();
  function.scalars.push_back({op, static_cast<uint8_t>(operands.size()), identityOf(op)});
  unsigned detail = opcode == Opcode::ResizeU ? op.first.width : op.promises | op.detail;
  emit({opcode, static_cast<uint8_t>(opcode == Opcode::CompareI ? 64 : op.result.width),
        static_cast<uint8_t>(detail), result, operands.front(), operands[operands.size() / 2],
        operands.back(), static_cast<uint32_t>(function.scalars.size() - 1)});
  return result;
}

void Compiler::loop(StringRef name, Register lower, Register upper, Register step,
                    llvm::function_ref<void(Register)> body, bool isUnsigned) {
  using namespace dialects::outcome;
  Register runs = compare(kLess | (isUnsigned ? kUnsigned : 0), lower, upper);
  uint32_t skip = emit({.opcode = Opcode::JumpUnless, .a = runs});
  Register variable = copyOf(lower)[0];
  llvm::SaveAndRestore outer(origin.innermostVariable);
  if (!name.empty()) {
    function.variables.push_back({name.str(), variable, origin.innermostVariable});
    origin.innermostVariable = function.variables.size() - 1;
  }
  uint32_t start = here();
  body(variable);
  emit({.opcode = Opcode::Next, .result = variable, .a = upper, .b = step, .extra = start});
  land(skip);
}

} // namespace alsp::execution
