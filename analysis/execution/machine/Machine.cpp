// The slow paths of control: calls, symbolic branches, checks, printing and the limits.

#include "execution/machine/Machine.h"

#include "document/Cancellation.h"
#include "execution/Numbers.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::execution {

using ir::say;

namespace {

/// The steps between two looks at the clock, which are well under a millisecond.
constexpr uint64_t kStepsPerPoll = 1 << 16;
/// Both branches of a symbolic condition run, so a recursion that depends on data would not end.
constexpr size_t kMostGuards = 32;
constexpr size_t kMostCallsShown = 8;

} // namespace

Machine::Machine(const Program &program, MachineOptions options)
    : program(program), options(std::move(options)), memory(this->options.limits.megabytes),
      wide(program.wide) {
  updateCare();
}

void Machine::call(ArrayRef<Cell> arguments) {
  enter(program.functions[0]);
  // A function that cannot be compiled has no registers.
  llvm::copy(arguments.take_front(function().frame.size()), registers());
  dispatch();
}

Moment Machine::now() const {
  Moment moment{program.functions[0].statement.nameRange()};
  for (const Frame &frame : llvm::reverse(ArrayRef(frames).take_back(kMostCallsShown + 1))) {
    const Function &own = *frame.function;
    const Origin &origin = own.origins[frame.at - own.code.data()];
    SmallVector<std::string> values;
    for (std::optional<uint32_t> i = origin.innermostVariable; i; i = own.variables[*i].outer)
      values.push_back(say(own.variables[*i].name, " = ",
                           int64_t{stack[frame.firstRegister + own.variables[*i].value].bits}));
    Moment here{origin.range, llvm::join(llvm::reverse(values), ", ")};
    if (&frame == &frames.back())
      moment = here;
    else
      moment.calls.push_back({here.range, say("it is called here", here.when())});
  }
  return moment;
}

void Machine::stop(Stop::Kind kind, std::string message) const {
  // A branch that may not be taken proves no fault.
  if (!guards.empty() && kind == Stop::Kind::Fault)
    kind = Stop::Kind::NeedsNumbers;
  throw Stop{kind, std::move(message), now()};
}

void Machine::stopAtUse(Cell value, StringRef use) const {
  if (value.tag == Tag::Symbolic || !guards.empty())
    stop(Stop::Kind::NeedsNumbers, say(use, " depends on the data"));
  throw Stop{Stop::Kind::Fault, say(use, " is undefined"), now(), uint64_t(value.bits)};
}

int64_t Machine::numberIn(Cell value, StringRef use) const {
  if (value.tag != Tag::Number)
    stopAtUse(value, use);
  return value.bits;
}

void Machine::updateCare() {
  isCareful = !guards.empty() || options.probe.address || (races.isInLoop() && !race);
}

void Machine::spend(uint64_t count) {
  steps = llvm::SaturatingAdd(steps, count);
  if (steps >= nextPoll)
    poll();
}

void Machine::poll() {
  document::pollCancellation();
  if (steps >= options.limits.steps || races.isWornOut())
    stop(Stop::Kind::StepLimit, say("it takes more than ", options.limits.steps, " steps"));
  if (Clock::now() > options.limits.deadline)
    stop(Stop::Kind::TimeLimit, "the time is up");
  nextPoll = steps + std::min(kStepsPerPoll, options.limits.steps - steps);
  if (!frames.empty() && wide.numbers.size() > mostWideNumbers)
    collectWideNumbers();
}

/// Drops the wide numbers that no cell names. The program's own keep their places.
void Machine::collectWideNumbers() {
  WideNumbers kept = program.wide;
  size_t cellCount = 0;
  auto keep = [&](std::vector<Cell> &cells) {
    cellCount += cells.size();
    for (Cell &cell : cells)
      if (cell.tag == Tag::Wide && static_cast<size_t>(cell.bits) >= program.wide.numbers.size())
        cell = kept.cellOf(wide.numbers[cell.bits]);
  };
  keep(stack);
  for (Buffer &buffer : memory.buffers)
    keep(buffer.cells);
  wide = std::move(kept);
  memory.refund(std::exchange(wideBytes, 0));
  for (const llvm::APInt &number : wide.numbers)
    wideBytes += sizeof(number) + (number.getBitWidth() / 8);
  memory.charge(wideBytes);
  mostWideNumbers = (2 * wide.numbers.size()) + (cellCount / 8) + 1024;
}

const Instruction *Machine::enter(const Function &callee) {
  if (frames.size() == kMostNestedCalls)
    stop(Stop::Kind::StepLimit, say("it nests more than ", kMostNestedCalls, " calls"));
  spend(callee.code.size() + (callee.frame.size() / 8));
  memory.charge(callee.frame.size() * sizeof(Cell));
  frames.push_back({&callee, callee.code.data(), stack.size(), stackBuffers.size()});
  llvm::append_range(stack, callee.frame);
  // An instruction may name register 0 without using it.
  stack.emplace_back();
  return callee.code.data();
}

const Instruction *Machine::leave(const Instruction &instruction) {
  Frame done = frames.back();
  const Cell *inner = registers();
  ArrayRef<uint32_t> returned = ArrayRef(function().lists).slice(instruction.extra, instruction.b);
  releaseStack(done.stackMark);
  if (frames.size() == 1) {
    for (Register each : returned)
      results.push_back(inner[each]);
    return nullptr;
  }
  frames.pop_back();
  const Instruction &call = *frames.back().at;
  for (auto [target, source] :
       llvm::zip(ArrayRef(function().lists).slice(call.extra + call.b, call.c), returned))
    registers()[target] = inner[source];
  stack.resize(done.firstRegister);
  memory.refund(done.function->frame.size() * sizeof(Cell));
  return &call + 1;
}

const Instruction *Machine::branch(const Instruction &instruction) {
  const Instruction *code = function().code.data();
  if (instruction.opcode == Opcode::If) {
    Cell condition = registers()[instruction.a];
    if (condition.tag != Tag::Symbolic || guards.size() == kMostGuards)
      stopAtUse(condition, "the condition");
    // To branch on poison is a fault.
    if (options.laws.keepsPoison)
      assume(~condition.bits);
    guards.push_back({static_cast<uint64_t>(condition.bits), instruction.b, frames.size()});
  } else {
    uint32_t end = instruction.opcode == Opcode::Else ? instruction.b : &instruction - code;
    if (guards.back().end != end || guards.back().frameCount != frames.size())
      return code + end + 1;
    if (instruction.opcode == Opcode::Else)
      guards.back().condition = options.fingerprints->inverted(guards.back().condition);
    else
      guards.pop_back();
  }
  updateCare();
  return &instruction + 1;
}

void Machine::check(const Instruction &instruction) {
  Cell condition = registers()[instruction.a];
  if (condition.tag == Tag::Symbolic)
    return assume(condition.bits);
  numberIn(condition, "an operand");
  const CompiledCheck &failed = function().checks[instruction.extra];
  std::string message;
  StringRef rest = failed.message;
  for (Register value : failed.values) {
    auto [before, after] = rest.split("{}");
    message += say(before, numberIn(registers()[value], "an operand"));
    rest = after;
  }
  stop(Stop::Kind::Fault, say(message, rest));
}

void Machine::print(const Instruction &instruction) {
  if (!guards.empty())
    stop(Stop::Kind::NeedsNumbers, "what is printed depends on the data");
  std::string text;
  if (instruction.opcode == Opcode::PrintText) {
    text = function().texts[instruction.extra];
  } else if (Cell value = registers()[instruction.a]; value.isUndefined()) {
    stopAtUse(value, "the printed value");
  } else {
    ir::Type type = function().types[instruction.extra];
    text = options.fingerprints ? say(type, printOf(value), " ")
                                : spellAsPrinted(wide.bitsOf(value, type.width()), type);
  }
  if (options.print)
    return options.print(text);
  memory.charge(2 * text.size());
  printed += text;
}

const Instruction *Machine::executeSlowly(const Instruction &instruction) {
  frames.back().at = &instruction;
  Cell *r = registers();
  switch (instruction.opcode) {
  case Opcode::Load:
  case Opcode::Store:
    access(instruction);
    break;
  case Opcode::Poison:
    r[instruction.result] = makeUndefined([&] { return function().texts[instruction.extra]; });
    break;
  case Opcode::Next:
    for (Register each : {instruction.result, instruction.a, instruction.b})
      numberIn(r[each], "a bound of the loop");
    [[fallthrough]];
  case Opcode::Jump:
    poll();
    return &instruction;
  case Opcode::JumpUnless:
    stopAtUse(r[instruction.a], "a bound or a condition");
  case Opcode::If:
  case Opcode::Else:
  case Opcode::EndIf:
    return branch(instruction);
  case Opcode::Check:
    check(instruction);
    break;
  case Opcode::Refuse:
    stop(Stop::Kind::Unsupported, function().texts[instruction.extra]);
  case Opcode::Call: {
    ArrayRef<uint32_t> given = ArrayRef(function().lists).slice(instruction.extra, instruction.b);
    size_t outer = frames.back().firstRegister;
    const Instruction *start = enter(program.functions[numberIn(r[instruction.a], "the callee")]);
    for (auto [i, source] : llvm::enumerate(given.take_front(function().frame.size())))
      registers()[i] = stack[outer + source];
    return start;
  }
  case Opcode::Return:
    return leave(instruction);
  case Opcode::Allocate:
  case Opcode::StackAllocate:
    allocate(instruction);
    break;
  case Opcode::Free:
    deallocate(instruction);
    break;
  case Opcode::MarkStack:
    r[instruction.result] = {std::ssize(stackBuffers)};
    break;
  case Opcode::ReleaseStack:
    releaseStack(r[instruction.a].bits);
    break;
  case Opcode::Global:
    r[instruction.result] = {static_cast<int64_t>(globals[instruction.extra])};
    break;
  case Opcode::ViewBytes:
    viewBytes(instruction);
    break;
  case Opcode::BeginParallel:
  case Opcode::NextParallel:
  case Opcode::EndParallel:
    if (!options.findsRaces)
      break;
    if (instruction.opcode == Opcode::BeginParallel)
      races.beginLoop();
    else if (instruction.opcode == Opcode::NextParallel)
      races.nextIteration();
    else
      races.endLoop();
    updateCare();
    break;
  case Opcode::PrintText:
  case Opcode::PrintValue:
    print(instruction);
    break;
  default:
    r[instruction.result] = compute(instruction);
  }
  return &instruction + 1;
}

} // namespace alsp::execution
