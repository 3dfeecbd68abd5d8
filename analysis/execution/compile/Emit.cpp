// The short sequences of instructions from which the `Compiler`'s users build operations.

#include "dialects/evaluate/Integers.h"
#include "dialects/evaluate/Word.h"
#include "execution/compile/Compiler.h"

namespace alsp::execution {

using ir::say;

Registers Compiler::fresh(size_t count) {
  Registers all(count);
  for (Register &each : all)
    each = fresh();
  return all;
}

Register Compiler::constant(Cell cell) {
  if (cell.tag == Tag::Number)
    return constant(cell.bits);
  Register result = fresh();
  function.frame[result] = cell;
  return result;
}

Registers Compiler::constants(ArrayRef<int64_t> numbers) {
  Registers all;
  for (int64_t number : numbers)
    all.push_back(constant(number));
  return all;
}

Register Compiler::poison(std::string description) {
  Register result = fresh();
  emit({.opcode = Opcode::Poison, .result = result, .extra = addText(std::move(description))});
  return result;
}

Register Compiler::index(Primitive primitive, Register a, Register b) {
  std::optional<int64_t> lhs = constantIn(a);
  std::optional<int64_t> rhs = constantIn(b);
  if (lhs && rhs)
    if (std::optional<int64_t> value = dialects::evaluateIndex(primitive, *lhs, *rhs))
      return constant(*value);
  if (primitive == Primitive::AddI || primitive == Primitive::MulI) {
    int64_t identity = primitive == Primitive::MulI ? 1 : 0;
    if (lhs == identity || rhs == identity)
      return lhs == identity ? b : a;
  }
  return apply(dialects::uniformOp(primitive), {a, b});
}

Register Compiler::compare(uint16_t outcomes, Register a, Register b) {
  using dialects::Word;
  std::optional<int64_t> lhs = constantIn(a);
  std::optional<int64_t> rhs = constantIn(b);
  if (lhs && rhs)
    return constant(dialects::compareIntegers(outcomes, Word(64, *lhs), Word(64, *rhs)) ? -1 : 0);
  return apply({.primitive = Primitive::CompareI, .result = {1}, .detail = outcomes}, {a, b});
}

Register Compiler::resize(Register value, unsigned from, unsigned to, bool isSigned) {
  if (from == to)
    return value;
  return apply({isSigned ? Primitive::ResizeS : Primitive::ResizeU, {to}, {from}, {from}}, value);
}

Register Compiler::select(Register condition, Register a, Register b) {
  if (condition == kNoRegister || a == b)
    return a;
  if (std::optional<int64_t> known = constantIn(condition))
    return *known != 0 ? a : b;
  return apply({.primitive = Primitive::Select, .first = {1}}, {condition, a, b});
}

Register Compiler::both(Register a, Register b) {
  if (a == kNoRegister || b == kNoRegister)
    return a == kNoRegister ? b : a;
  return select(a, b, constant(0));
}

void Compiler::check(Register condition, std::string message, ArrayRef<Register> shown) {
  if (condition == kNoRegister || constantIn(condition).value_or(0) != 0)
    return;
  function.checks.push_back({std::move(message), SmallVector<Register, 2>(shown)});
  emit({.opcode = Opcode::Check,
        .a = condition,
        .extra = static_cast<uint32_t>(function.checks.size() - 1)});
}

void Compiler::move(ArrayRef<Register> targets, ArrayRef<Register> sources) {
  if (targets.size() != sources.size())
    throw Refusal{"has types that do not suit each other"};
  llvm::SmallDenseSet<Register> overwritten;
  Registers saved(sources);
  for (auto [target, source] : llvm::zip(targets, saved)) {
    if (overwritten.contains(source))
      source = copyOf(source)[0];
    if (target != source)
      overwritten.insert(target);
  }
  for (auto [target, source] : llvm::zip(targets, saved))
    if (target != source)
      emit({.opcode = Opcode::Move, .result = target, .a = source});
}

Registers Compiler::copyOf(ArrayRef<Register> sources) {
  Registers copies = fresh(sources.size());
  for (auto [copy, source] : llvm::zip(copies, sources))
    emit({.opcode = Opcode::Move, .result = copy, .a = source});
  return copies;
}

uint32_t Compiler::addList(ArrayRef<Register> registers) {
  llvm::append_range(function.lists, registers);
  return function.lists.size() - registers.size();
}

uint32_t Compiler::addText(std::string text) {
  function.texts.push_back(std::move(text));
  return function.texts.size() - 1;
}

void Compiler::addLandmark(int64_t number) {
  constexpr int64_t kLargestLandmark = 1 << 16;
  if (number >= -kLargestLandmark && number <= kLargestLandmark)
    program.landmarks.insert(std::abs(number));
}

Registers Compiler::branch(Register condition, llvm::function_ref<Registers()> then,
                           llvm::function_ref<Registers()> otherwise) {
  if (condition == kNoRegister)
    return then();
  if (std::optional<int64_t> known = constantIn(condition))
    return *known != 0 ? then() : otherwise();
  uint32_t opening = emit({.opcode = Opcode::If, .a = condition});
  Registers results = then();
  uint32_t middle = emit({Opcode::Else});
  land(opening);
  Registers others = otherwise();
  function.code[opening].b = function.code[middle].b = emit({Opcode::EndIf});
  land(middle);
  if (others.size() != results.size())
    throw Refusal{"has types that do not suit each other"};
  for (auto [result, other] : llvm::zip(results, others))
    result = select(condition, result, other);
  return results;
}

void Compiler::loopOver(ArrayRef<Register> sizes, llvm::function_ref<void(ArrayRef<Register>)> body,
                        ArrayRef<bool> isParallel) {
  constexpr size_t kMostLoops = 256;
  if (sizes.size() > kMostLoops)
    throw Refusal{say("has more than ", kMostLoops, " dimensions")};
  Registers point;
  std::function<void()> nest = [&] {
    if (point.size() == sizes.size())
      return body(point);
    auto markIfParallel = [&, depth = point.size()](Opcode opcode) {
      if (depth < isParallel.size() && isParallel[depth])
        emit({opcode});
    };
    markIfParallel(Opcode::BeginParallel);
    loop(say("d", point.size()), constant(0), sizes[point.size()], constant(1), [&](Register each) {
      markIfParallel(Opcode::NextParallel);
      point.push_back(each);
      nest();
    });
    markIfParallel(Opcode::EndParallel);
  };
  nest();
}

} // namespace alsp::execution
