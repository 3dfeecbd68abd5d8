// Compiles the operations that make a memref, or ask for its shape.

#include "dialects/Rules.h"
#include "dialects/memref/Layout.h"
#include "execution/compile/Compiler.h"
#include "ir/Interfaces.h"

namespace alsp::execution {

using namespace ir;
using namespace dialects::outcome;

namespace {

Register productOf(Compiler &c, ArrayRef<Register> factors) {
  Register product = c.constant(1);
  for (Register factor : factors)
    product = c.index(Primitive::MulI, product, factor);
  return product;
}

Register lanesOf(Compiler &c, Type element) {
  return c.constant(static_cast<int64_t>(registerCountOf(element)));
}

MemRef contiguous(Compiler &c, Register buffer, Register offset, const Registers &sizes) {
  return {buffer, offset, sizes, rowMajorStrides(c, sizes)};
}

MemRef allocate(Compiler &c, const Op &op, const Provenance &from) {
  Type type = op.results[0].type;
  registerCountOf(type);
  MemRef made = contiguous(c, c.fresh(), c.constant(0), c.of(from.sizes));
  made.element = type.element();
  Registers extents = made.sizes;
  if (!dialects::hasIdentityLayout(type)) {
    std::optional<dialects::Strides> layout = dialects::stridesOf(type);
    if (!layout || layout->offset < 0 ||
        llvm::any_of(layout->strides, [](int64_t stride) { return stride < 0; }))
      throw Refusal{say("allocates with the layout of ", type)};
    made.offset = c.constant(layout->offset);
    made.strides = c.constants(layout->strides);
    Register end = c.constant(layout->offset + 1);
    for (auto [size, stride] : llvm::zip(made.sizes, made.strides))
      end = c.index(Primitive::AddI, end, c.index(Primitive::MulI, size, stride));
    extents = {end};
  }
  for (Register size : made.sizes)
    c.check(c.compare(kEqual | kGreater, size, c.constant(0)), "a size of the new buffer is {}",
            size);
  bool isOnStack = dialects::actionOf(op) == Action::StackAllocate;
  c.emit({.opcode = isOnStack ? Opcode::StackAllocate : Opcode::Allocate,
          .result = made.buffer,
          .a = c.addList(extents),
          .b = Register(extents.size()),
          .extra = Register(registerCountOf(made.element))});
  if (dialects::actionOf(op) == Action::Reallocate) {
    MemRef old = c.memref(op.operands[0]);
    c.loopOver(c.index(Primitive::MinS, old.sizes[0], made.sizes[0]),
               [&](ArrayRef<Register> at) { store(c, made, at, load(c, old, at)); });
    c.emit({.opcode = Opcode::Free, .a = old.buffer, .extra = c.addText(old.name)});
  }
  return made;
}

MemRef getGlobal(Compiler &c, Type type, Attribute symbol) {
  registerCountOf(type);
  if (!dialects::hasIdentityLayout(type))
    throw Refusal{say("has the layout of ", type)};
  std::string name = say("@", symbol.text());
  if (!c.linker.globalNumbers.contains(name)) {
    std::optional<Global> global = Global{name, type};
    if (document::LocatedOp statement = c.linker.version.lookUp(c.function.statement, symbol))
      global = readGlobal(statement, c.program.wide);
    if (!global)
      throw Refusal{say("needs the value of ", name, ", which is in a form that we cannot read")};
    c.linker.globalNumbers[name] = c.program.globals.size();
    c.program.globals.push_back(std::move(*global));
  }
  uint32_t number = c.linker.globalNumbers[name];
  // Modules within one file may each have a global of this name.
  if (c.program.globals[number].type != type ||
      c.program.globals[number].statement.op !=
          c.linker.version.lookUp(c.function.statement, symbol).op)
    throw Refusal{say("does not suit the ", name, " that we know")};
  Register buffer = c.fresh();
  c.emit({.opcode = Opcode::Global, .result = buffer, .extra = number});
  return contiguous(c, buffer, c.constant(0), c.constants(type.shape()));
}

/// What the result's type states must be true of the source.
MemRef castTo(Compiler &c, MemRef view, Type type) {
  if (!type.isRanked())
    return view;
  if (type.rank() != view.sizes.size())
    throw Refusal{say("casts a memref of rank ", view.sizes.size(), " to ", type)};
  auto require = [&](Register &actual, int64_t stated, const std::string &what) {
    if (stated != kDynamic)
      checkEqual(c, std::exchange(actual, c.constant(stated)), c.constant(stated),
                 say(what, " of ", view.name, " is {}, but the cast says that it is {}"));
  };
  for (auto [i, size] : llvm::enumerate(type.shape()))
    require(view.sizes[i], size, say("size ", i));
  std::optional<dialects::Strides> layout = dialects::stridesOf(type);
  if (!layout && !dialects::hasIdentityLayout(type))
    throw Refusal{say("has the layout of ", type)};
  if (!layout)
    return view;
  require(view.offset, layout->offset, "the offset");
  for (auto [i, stride] : llvm::enumerate(layout->strides))
    if (type.shape()[i] != 1)
      require(view.strides[i], stride, say("stride ", i));
  return view;
}

MemRef slice(Compiler &c, const MemRef &source, const Provenance &from, Type type) {
  MemRef view{source.buffer, source.offset};
  Registers offsets = c.of(from.offsets);
  Registers sizes = c.of(from.sizes);
  Registers steps = c.of(from.strides);
  std::optional<dialects::Strides> stated = dialects::stridesOf(type);
  for (size_t i = 0; i < sizes.size(); ++i) {
    Register span =
        c.index(Primitive::MulI, c.index(Primitive::SubI, sizes[i], c.constant(1)), steps[i]);
    Register last = c.index(Primitive::AddI, offsets[i], span);
    Register fits = c.both(c.compare(kLess | kUnsigned, offsets[i], source.sizes[i]),
                           c.compare(kLess | kUnsigned, last, source.sizes[i]));
    c.check(c.select(c.compare(kGreater, sizes[i], c.constant(0)), fits,
                     c.compare(kEqual, sizes[i], c.constant(0))),
            say("the view takes {} elements, from {} to {}, in dimension ", i, " of ", source.name,
                ", whose size is {}"),
            {sizes[i], offsets[i], last, source.sizes[i]});
    view.offset = c.index(Primitive::AddI, view.offset,
                          c.index(Primitive::MulI, offsets[i], source.strides[i]));
    // Of several dimensions of size 1 it matters little which are dropped, as their index is 0.
    size_t kept = view.sizes.size();
    bool mayDrop = sizes.size() - i > type.rank() - kept && from.sizes.numbers[i] == 1;
    if (mayDrop && (kept == type.rank() || type.shape()[kept] != 1))
      continue;
    bool isStated = stated && kept < type.rank() && from.sizes.numbers[i] == 1 &&
                    stated->strides[kept] != kDynamic;
    view.sizes.push_back(sizes[i]);
    view.strides.push_back(isStated ? c.constant(stated->strides[kept])
                                    : c.index(Primitive::MulI, steps[i], source.strides[i]));
  }
  return view;
}

MemRef expand(Compiler &c, const MemRef &source, const Provenance &from) {
  MemRef view = contiguous(c, source.buffer, source.offset, c.of(from.sizes));
  for (auto [i, group] : llvm::enumerate(from.groups.elements())) {
    Register stride = source.strides[i];
    Registers sizes;
    auto parts = dialects::integersOf(group);
    for (int64_t each : llvm::reverse(parts)) {
      view.strides[each] = stride;
      stride = c.index(Primitive::MulI, stride, view.sizes[each]);
      sizes.push_back(view.sizes[each]);
    }
    checkEqual(c, source.sizes[i], productOf(c, sizes),
               say("size ", i, " of ", source.name, " is {}, but its parts multiply to {}"));
  }
  return view;
}

MemRef collapse(Compiler &c, const MemRef &source, const Provenance &from) {
  MemRef view{source.buffer, source.offset};
  for (Attribute group : from.groups.elements()) {
    SmallVector<int64_t> dimensions = dialects::integersOf(group);
    Registers sizes;
    Register stride = source.strides[dimensions[0]];
    for (int64_t each : dimensions) {
      sizes.push_back(source.sizes[each]);
      // The stride of a dimension of size 1 may be anything.
      stride = c.select(c.compare(kEqual, source.sizes[each], c.constant(1)), stride,
                        source.strides[each]);
    }
    view.sizes.push_back(productOf(c, sizes));
    view.strides.push_back(stride);
  }
  return view;
}

MemRef reshape(Compiler &c, const Op &op, const MemRef &source) {
  Type type = op.results[0].type;
  registerCountOf(type);
  MemRef shape = c.memref(op.operands[1]);
  Registers sizes;
  for (auto [i, size] : llvm::enumerate(type.shape()))
    sizes.push_back(size != kDynamic
                        ? c.constant(size)
                        : c.resize(load(c, shape, c.constant(static_cast<int64_t>(i)))[0],
                                   scalarFormatOf(shape.element).width, 64));
  checkEqual(c, productOf(c, source.sizes), productOf(c, sizes),
             say(source.name, " has {} elements, but the new shape has {}"));
  return contiguous(c, source.buffer, source.offset, sizes);
}

MemRef viewBytes(Compiler &c, const MemRef &source, const Provenance &from, Type type) {
  using enum Primitive;
  registerCountOf(type);
  auto bytes = static_cast<int64_t>(storageBytesOf(scalarFormatOf(type).width) *
                                    registerCountOf(type.element()));
  Registers sizes = c.of(from.sizes);
  Register shift = c.scalar(from.offsets.operands[0]);
  Register end = c.index(AddI, shift, c.index(MulI, productOf(c, sizes), c.constant(bytes)));
  c.check(c.both(c.compare(kEqual | kGreater, shift, c.constant(0)),
                 c.compare(kLess | kEqual, end, source.sizes[0])),
          say("the view takes bytes {} up to {} of ", source.name, ", which has {}"),
          {shift, end, source.sizes[0]});
  // A view moves the base of the memref, so that its offset is 0 and no cast can undo the shift.
  Register buffer = c.fresh();
  c.emit({.opcode = Opcode::ViewBytes, .result = buffer, .a = source.buffer, .b = shift});
  return contiguous(c, buffer, c.constant(0), sizes);
}

MemRef makeView(Compiler &c, const Op &op, const Provenance &from, Type type) {
  using enum Provenance::Kind;
  if (from.kind == Allocation)
    return allocate(c, op, from);
  if (from.kind == Global)
    return getGlobal(c, type, from.symbol);
  if (!from.source)
    throw Refusal();
  MemRef source = c.memref(*from.source);
  switch (from.kind) {
  case Cast:
    return castTo(c, source, type);
  case Transpose: {
    MemRef view{source.buffer, source.offset};
    for (affine::Expr each : from.permutation.results()) {
      view.sizes.push_back(source.sizes[each.position()]);
      view.strides.push_back(source.strides[each.position()]);
    }
    return view;
  }
  case Slice:
    return slice(c, source, from, type);
  case Expand:
    return expand(c, source, from);
  case Collapse:
    return collapse(c, source, from);
  case Reshape:
    return reshape(c, op, source);
  case Reinterpret:
    return {source.buffer, c.of(from.offsets)[0], c.of(from.sizes), c.of(from.strides)};
  case Bytes:
    return viewBytes(c, source, from, type);
  default:
    throw Refusal();
  }
}

void compileDimension(Compiler &c, const Op &op) {
  MemRef source = c.memref(op.operands[0]);
  Register index = c.scalar(op.operands[1]);
  Register rank = c.constant(static_cast<int64_t>(source.sizes.size()));
  c.check(c.compare(kLess | kUnsigned, index, rank),
          say(source.name, " has no dimension {}, as its rank is {}"), {index, rank});
  Register size = c.constant(0);
  for (auto [i, each] : llvm::enumerate(source.sizes))
    size = c.select(c.compare(kEqual, index, c.constant(static_cast<int64_t>(i))), each, size);
  c.define(op.results[0], size);
}

/// Moves the boundary between the dimensions of a memref and those of its vectors.
void compileTypeCast(Compiler &c, const Op &op) {
  MemRef source = c.memref(op.operands[0]);
  Type type = op.results[0].type;
  Register start = c.index(Primitive::MulI, source.offset, lanesOf(c, source.element));
  Register lanes = lanesOf(c, type.element());
  checkEqual(c, c.index(Primitive::Mod, start, lanes), c.constant(0),
             say(source.name, " starts {} lanes into a vector, and not {}"));
  c.define(op.results[0], contiguous(c, source.buffer, c.index(Primitive::FloorDivS, start, lanes),
                                     c.constants(type.shape()))
                              .flattened());
}

} // namespace

Registers rowMajorStrides(Compiler &c, ArrayRef<Register> sizes) {
  Registers strides(sizes.size(), c.constant(1));
  for (size_t i = sizes.size(); i > 1; --i)
    strides[i - 2] = c.index(Primitive::MulI, strides[i - 1], sizes[i - 1]);
  return strides;
}

void checkEqual(Compiler &c, Register a, Register b, std::string message) {
  if (a != b)
    c.check(c.compare(kEqual, a, b), std::move(message), {a, b});
}

bool compileView(Compiler &c, const Op &op) {
  Action action = dialects::actionOf(op);
  std::optional<Provenance> first = op.results.empty() ? std::nullopt : provenanceOf(op);
  if (action == Action::TypeCast) {
    compileTypeCast(c, op);
  } else if (first && first->kind == Provenance::Kind::Base) {
    // The results are the base, and then just the registers that a memref has after its buffer.
    Registers registers = c.of(*first->source);
    registers.insert(registers.begin() + 1, c.constant(0));
    c.define(op.results, registers);
  } else if (first) {
    for (auto [i, result] : llvm::enumerate(op.results))
      c.define(
          result,
          makeView(c, op, provenanceOf(op, i).value_or(Provenance()), result.type).flattened());
  } else if (computationOf(op) == Computation::DimensionSize) {
    compileDimension(c, op);
  } else if (action == Action::Rank) {
    c.define(op.results[0],
             c.constant(static_cast<int64_t>(c.memref(op.operands[0]).sizes.size())));
  } else {
    return false;
  }
  return true;
}

} // namespace alsp::execution
