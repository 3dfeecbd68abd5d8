// Compiles conditions, branches between blocks, and calls.

#include "execution/compile/Compiler.h"
#include "ir/Interfaces.h"

namespace alsp::execution {

using namespace ir;
using namespace dialects::outcome;

namespace {

void compileIf(Compiler &c, const Op &op, Register condition) {
  size_t count = registerCountOf(op.results);
  c.define(op.results, c.branch(
                           condition, [&] { return c.compileRegion(*op.bodies[0], count); },
                           [&] { return c.compileRegion(*op.bodies[1], count); }));
}

Register isInSet(Compiler &c, const Op &op) {
  affine::IntegerSet set = op.attribute("condition").set();
  Registers values = compileMap(c, set.constraints, c.of(op.operands));
  Register all = kNoRegister;
  for (auto [value, isEquality] : llvm::zip(values, set.isEquality))
    all = c.both(all, c.compare(isEquality ? kEqual : kEqual | kGreater, value, c.constant(0)));
  return all;
}

void compileIndexSwitch(Compiler &c, const Op &op) {
  // The generic form has the default region first, and the custom form has it last.
  ArrayRef<module::Body *> cases = op.bodies;
  const module::Body *fallback =
      op.form == Form::Generic ? cases.consume_front() : cases.consume_back();
  size_t count = registerCountOf(op.results);
  Registers results = c.fresh(count);
  Register isUnmatched = kNoRegister;
  auto runIf = [&](Register condition, const module::Body &body) {
    results =
        c.branch(condition, [&] { return c.compileRegion(body, count); }, [&] { return results; });
  };
  Register index = c.scalar(op.operands[0]);
  for (auto [number, body] : llvm::zip(op.attribute("cases").values(), cases)) {
    c.addLandmark(number);
    runIf(c.compare(kEqual, index, c.constant(number)), *body);
    isUnmatched = c.both(isUnmatched, c.compare(kLess | kGreater, index, c.constant(number)));
  }
  runIf(isUnmatched, *fallback);
  c.define(op.results, results);
}

Register functionNamed(Compiler &c, Attribute symbol) {
  document::LocatedOp callee = c.linker.version.lookUp(c.function.statement, symbol);
  if (!callee || callee.bodies().empty() || !isFunction(*callee.op))
    throw Refusal{say("needs the body of ", symbol, ", which is not in the file")};
  return c.constant(c.linker.numberOf(callee));
}

void compileCall(Compiler &c, const Op &op, Register callee, ArrayRef<Operand> arguments) {
  for (const Operand &argument : arguments)
    registerCountOf(argument.type);
  Registers list = c.of(arguments);
  Registers results = c.fresh(registerCountOf(op.results));
  Instruction call{.opcode = Opcode::Call,
                   .a = callee,
                   .b = Register(list.size()),
                   .c = Register(results.size())};
  list.append(results);
  call.extra = c.addList(list);
  c.emit(call);
  c.define(op.results, results);
}

/// In a dump, the callee may come from a section in which it had another type.
void checkCalleeType(Compiler &c, const Op &op, const Call &call) {
  Attribute type = c.linker.version.lookUp(c.function.statement, call.callee->value)
                       .op->attribute("function_type");
  if (!type || type.type().inputs() != typesOf(call.arguments) ||
      type.type().results() != op.resultTypes())
    throw Refusal{say("does not suit the type of ", call.callee->value)};
}

/// Compiles each block once a branch to it is seen. So a block comes after those that dominate it.
class BlockCompiler {
public:
  BlockCompiler(Compiler &c, const module::Body &body) : c(c), order{body.blocks[0]} {
    for (module::Block *block : body.blocks)
      if (block->label)
        labelled[block->label->name] = block;
  }

  void compile(llvm::function_ref<void(ArrayRef<Register>)> leave) {
    // NOLINTNEXTLINE(modernize-loop-convert): a block adds its successors.
    for (size_t i = 0; i < order.size(); ++i) {
      module::Block &block = *order[i];
      starts[&block] = c.here();
      if (!c.compileBlock(block))
        continue;
      size_t earlierJumps = jumps.size();
      if (const Op *end = block.terminator(); !end)
        leave({});
      else if (!c.attempt(*end, [&] { compileTerminator(*end, leave); }))
        jumps.resize(earlierJumps);
    }
    for (auto [place, target] : jumps)
      c.function.code[place].extra = starts[target];
  }

private:
  void compileTerminator(const Op &op, llvm::function_ref<void(ArrayRef<Register>)> leave) {
    switch (dialects::actionOf(op)) {
    case Action::Branch:
      return goTo(op.successors[0], op.operands);
    case Action::ConditionalBranch:
      goToIf(c.scalar(op.operands[0]), op.successors[0], op.group(1));
      return goTo(op.successors[1], op.group(2));
    case Action::Switch:
      return compileSwitch(op);
    case Action::Unreachable:
      compileControl(c, op);
      return;
    default:
      if (!op.successors.empty() || !op.regions.empty())
        throw Refusal();
      leave(c.of(op.operands));
    }
  }

  void compileSwitch(const Op &op) {
    ArrayRef<int64_t> sizes = op.attribute("case_operand_segments").values();
    std::optional<std::vector<Cell>> cases = cellsOf(op.attribute("case_values"), c.program.wide);
    if (!sizes.empty() && (!cases || cases->empty()))
      throw Refusal{"has its cases in a form that we cannot read"};
    Format flag = scalarFormatOf(op.operands[0].type);
    ArrayRef<Operand> rest = op.group(2);
    for (auto [i, size] : llvm::enumerate(sizes)) {
      Register value = c.constant((*cases)[i % cases->size()]);
      goToIf(c.apply({Primitive::CompareI, {1}, flag, flag, kEqual},
                     {c.scalar(op.operands[0]), value}),
             op.successors[i + 1], rest.take_front(size));
      rest = rest.drop_front(size);
    }
    goTo(op.successors[0], op.group(1));
  }

  void goToIf(Register condition, const Successor &successor, ArrayRef<Operand> operands) {
    uint32_t skip = c.emit({.opcode = Opcode::JumpUnless, .a = condition});
    goTo(successor, operands);
    c.land(skip);
  }

  void goTo(const Successor &successor, ArrayRef<Operand> operands) {
    module::Block *target = labelled.lookup(successor.label);
    if (!target)
      throw Refusal{say("goes to ", successor.label, ", which is missing")};
    if (!arguments.contains(target)) {
      Registers registers = c.fresh(registerCountOf(target->label->results));
      c.define(target->label->results, registers);
      arguments[target] = registers;
      order.push_back(target);
    }
    c.move(arguments[target], c.of(operands));
    jumps.emplace_back(c.emit({Opcode::Jump}), target);
  }

  Compiler &c;
  std::vector<module::Block *> order;
  llvm::DenseMap<Name, module::Block *> labelled;
  llvm::DenseMap<const module::Block *, Registers> arguments;
  llvm::DenseMap<const module::Block *, uint32_t> starts;
  std::vector<std::pair<uint32_t, const module::Block *>> jumps;
};

} // namespace

void compileBlocks(Compiler &c, const module::Body &body,
                   llvm::function_ref<void(ArrayRef<Register>)> leave) {
  if (!body.blocks.empty())
    BlockCompiler(c, body).compile(leave);
}

bool compileControl(Compiler &c, const Op &op) {
  Action action = dialects::actionOf(op);
  if (action == Action::If) {
    compileIf(c, op, c.scalar(op.operands[0]));
  } else if (controlOf(op) == Control::IntegerSet) {
    compileIf(c, op, isInSet(c, op));
  } else if (action == Action::IndexSwitch) {
    compileIndexSwitch(c, op);
  } else if (controlOf(op) == Control::Once) {
    Register mark = c.fresh();
    if (action == Action::AllocationScope)
      c.emit({.opcode = Opcode::MarkStack, .result = mark});
    c.define(op.results, c.compileRegion(*op.bodies[0], registerCountOf(op.results)));
    if (action == Action::AllocationScope)
      c.emit({.opcode = Opcode::ReleaseStack, .a = mark});
  } else if (std::optional<Call> call = callOf(op)) {
    Register callee = functionNamed(c, call->callee->value);
    checkCalleeType(c, op, *call);
    compileCall(c, op, callee, call->arguments);
  } else if (action == Action::IndirectCall) {
    compileCall(c, op, c.scalar(op.operands[0]), op.operands.drop_front());
  } else if (op.has(trait::kConstant) == Proof::Yes && op.results.size() == 1 &&
             op.attribute("value").is(AttributeKind::Symbol)) {
    c.define(op.results[0], functionNamed(c, op.attribute("value")));
  } else if (const Operand *asserted = declaredEffectsOf(op).asserted) {
    c.check(c.scalar(*asserted), say("the assertion fails: ", op.attribute("msg")));
  } else if (action == Action::Unreachable) {
    c.check(c.constant(0), say(op.name, " is reached"));
  } else {
    return action == Action::Nothing;
  }
  return true;
}

} // namespace alsp::execution
