// Compiles the operations that load, store, copy or free elements of memrefs.

#include "dialects/evaluate/Linearization.h"
#include "execution/compile/Compiler.h"
#include "ir/Interfaces.h"

namespace alsp::execution {

using namespace ir;
using dialects::ReductionKind;

namespace {

void emitAccess(Compiler &c, Opcode opcode, const MemRef &memref, ArrayRef<Register> indices,
                ArrayRef<Register> lanes, bool isAtomic) {
  if (indices.size() != memref.sizes.size() || lanes.size() != registerCountOf(memref.element))
    throw Refusal{"has types that do not suit each other"};
  Registers list{memref.buffer, memref.offset};
  for (auto [index, size, stride] : llvm::zip(indices, memref.sizes, memref.strides))
    list.append({index, size, stride});
  bool isFixed = true;
  for (auto [index, size, stride] : llvm::zip(indices, memref.sizes, memref.strides)) {
    list.push_back(index);
    for (Register each : {size, stride}) {
      int64_t number = c.constantIn(each).value_or(-1);
      isFixed &= llvm::isUInt<32>(number);
      list.push_back(number);
    }
  }
  c.function.accesses.push_back({memref.name, scalarFormatOf(memref.element).width, isAtomic});
  Instruction access{.opcode = opcode,
                     .detail = static_cast<uint8_t>(isFixed),
                     .a = c.addList(list),
                     .b = Register(indices.size()),
                     .extra = Register(c.function.accesses.size() - 1),
                     .lanes = Register(lanes.size())};
  for (Register lane : lanes) {
    access.result = lane;
    c.emit(access);
    ++access.c;
  }
}

void compileAtomic(Compiler &c, const Op &op, const MemRef &memref, ArrayRef<Register> indices) {
  Registers old = load(c, memref, indices, /*isAtomic=*/true);
  Registers next;
  std::optional<ReductionKind> kind;
  if (op.bodies.empty()) {
    kind = dialects::reductionKindOf(op.attribute("kind"));
    next = c.of(op.operands[0]);
    if (std::optional<Primitive> primitive = dialects::primitiveOf(*kind))
      for (auto [lane, before] : llvm::zip(next, old))
        lane = c.apply(dialects::uniformOp(*primitive, scalarFormatOf(memref.element)),
                       {before, lane});
  } else {
    c.define(op.regions[0].arguments, old);
    next = c.compileRegion(*op.bodies[0], old.size());
  }
  store(c, memref, indices, next, /*isAtomic=*/true);
  c.define(op.results, old);

  std::optional<ReductionKind> earlier = std::exchange(c.linker.atomicKind, kind);
  if (!kind || kind == ReductionKind::Assign || (earlier && earlier != kind) ||
      c.isUsed(op.results[0]))
    ++c.program.atomics.inValue;
  else if (dialects::rounds(*kind))
    ++c.program.atomics.inRounding;
}

void compileCopy(Compiler &c, const Op &op) {
  MemRef source = c.memref(op.operands[0]);
  MemRef target = c.memref(op.operands[1]);
  for (auto [from, to] : llvm::zip(source.sizes, target.sizes))
    checkEqual(c, from, to,
               say("a size of ", source.name, " is {}, but that of ", target.name, " is {}"));
  c.loopOver(source.sizes,
             [&](ArrayRef<Register> at) { store(c, target, at, load(c, source, at)); });
}

/// One end of a transfer. Its elements are counted in row-major order, from `start`.
struct TransferEnd {
  MemRef memref;
  Register start = 0;
  /// A lower number is a slower memory, to which any stride applies.
  int64_t space = 0;
};

/// A transfer is completed when it starts, which is one of the ways in which it may run.
void compileTransferStart(Compiler &c, const Op &op) {
  auto combine = [&](Primitive primitive, Register a, Register b) {
    return c.index(primitive, a, b);
  };
  SmallVector<dialects::Access, 3> mapped =
      op.attribute("tag_map") ? dialects::accessesOf(op) : SmallVector<dialects::Access, 3>();
  ArrayRef<Operand> rest = op.operands;
  auto takeEnd = [&](size_t number) {
    const Operand &operand = rest.consume_front();
    size_t count = mapped.empty() ? operand.type.rank() : mapped[number].subscripts.operands.size();
    Registers indices = c.of(rest.take_front(count));
    rest = rest.drop_front(count);
    if (!mapped.empty())
      indices = compileMap(c, mapped[number].subscripts.map, indices);
    Attribute space = operand.type.memorySpace();
    TransferEnd end{c.memref(operand), c.constant(0),
                    space.is(AttributeKind::Integer) ? space.integer() : 0};
    if (!indices.empty())
      end.start =
          dialects::linearized<Register>(indices, ArrayRef(end.memref.sizes).drop_front(), combine);
    return end;
  };
  TransferEnd source = takeEnd(0);
  TransferEnd target = takeEnd(1);
  // The affine operation has its count after the tag, and the other has it before.
  Registers counts = mapped.empty() ? c.of(rest.consume_front()) : Registers();
  takeEnd(2);
  counts.append(c.of(rest));
  if (counts.size() == 3 && source.space == target.space)
    throw Refusal{"has a stride, but neither memory is the slower one"};

  c.program.hasAsynchronousCopy = true;
  c.loopOver(counts[0], [&](ArrayRef<Register> at) {
    auto indicesOf = [&](const TransferEnd &end) {
      Register distance = at[0];
      if (counts.size() == 3 && end.space == std::min(source.space, target.space))
        distance = dialects::linearized<Register>(
            dialects::delinearized<Register>(distance, counts[2], combine), counts[1], combine);
      ArrayRef<Register> sizes = end.memref.sizes;
      return sizes.empty()
                 ? SmallVector<Register>()
                 : dialects::delinearized<Register>(combine(Primitive::AddI, end.start, distance),
                                                    sizes.drop_front(), combine);
    };
    store(c, target.memref, indicesOf(target), load(c, source.memref, indicesOf(source)));
  });
}

} // namespace

Registers load(Compiler &c, const MemRef &memref, ArrayRef<Register> indices, bool isAtomic) {
  Registers lanes = c.fresh(registerCountOf(memref.element));
  emitAccess(c, Opcode::Load, memref, indices, lanes, isAtomic);
  return lanes;
}

void store(Compiler &c, const MemRef &memref, ArrayRef<Register> indices, ArrayRef<Register> value,
           bool isAtomic) {
  emitAccess(c, Opcode::Store, memref, indices, value, isAtomic);
}

bool compileAccess(Compiler &c, const Op &op) {
  Action action = dialects::actionOf(op);
  if (std::optional<ElementAccess> access = elementAccessOf(op)) {
    MemRef memref = c.memref(*access->memref);
    Registers indices = c.of(access->indices);
    if (access->map)
      indices = compileMap(c, access->map->value.map(), indices);
    if (access->kind == EffectKind::Read)
      c.define(op.results, load(c, memref, indices));
    else if (access->kind == EffectKind::Write)
      store(c, memref, indices, c.of(op.operands[0]));
    else
      compileAtomic(c, op, memref, indices);
  } else if (action == Action::Copy) {
    compileCopy(c, op);
  } else if (action == Action::Free) {
    MemRef memref = c.memref(op.operands[0]);
    c.emit({.opcode = Opcode::Free, .a = memref.buffer, .extra = c.addText(memref.name)});
  } else if (action == Action::TransferStart) {
    compileTransferStart(c, op);
  } else {
    return action == Action::TransferWait;
  }
  return true;
}

} // namespace alsp::execution
