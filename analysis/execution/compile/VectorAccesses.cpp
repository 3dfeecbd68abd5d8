// Compiles the accesses of vectors, as a scalar access for each lane that is not masked off.

#include "dialects/vector/Transfer.h"
#include "execution/compile/Compiler.h"
#include "execution/compile/Lanes.h"
#include "ir/Interfaces.h"

#include "llvm/Support/SaveAndRestore.h"

namespace alsp::execution {

using namespace ir;
using namespace dialects::outcome;

namespace {

/// Loads or stores the elements of one vector, from the first to the last.
class LaneMover {
public:
  /// A store gives its lanes. A load gives those that it has where it touches no memory, if any.
  LaneMover(Compiler &c, const Op &op, const Operand &base, Type vector, Registers given)
      : memref(c.memref(base)), c(c), op(op), given(std::move(given)),
        lanesOfElement(registerCountOf(memref.element)) {
    this->given.resize(registerCountOf(vector), this->given.empty() ? 0 : this->given[0]);
    size_t innerRank = shapeOf(memref.element).size();
    if (vector.shape().take_back(innerRank) != shapeOf(memref.element))
      throw Refusal{"has types that do not suit each other"};
    shape = vector.shape().drop_back(innerRank);
  }

  void move(Register condition, ArrayRef<Register> indices) {
    Registers own(ArrayRef<Register>(given).slice(lanes.size(), lanesOfElement));
    lanes.append(c.branch(
        condition,
        [&] {
          if (!op.results.empty())
            return load(c, memref, indices);
          store(c, memref, indices, own);
          return own;
        },
        [&] { return own; }));
  }

  void finish() { c.define(op.results, op.results.empty() ? Registers() : lanes); }

  MemRef memref;
  /// The dimensions of the vector that are not those of one element.
  ArrayRef<int64_t> shape;

private:
  Compiler &c;
  const Op &op;
  Registers given;
  size_t lanesOfElement;
  Registers lanes;
};

/// For each dimension of the vector, that of the memref along which it runs, or nothing.
SmallVector<std::optional<size_t>> directionsOf(affine::Map permutation, size_t count,
                                                size_t rank) {
  if (permutation ? permutation.results().size() < count : rank < count)
    throw Refusal{"has more dimensions than its memref"};
  SmallVector<std::optional<size_t>> directions(count);
  for (auto [i, direction] : llvm::enumerate(directions)) {
    if (!permutation)
      direction = rank - count + i;
    else if (permutation.results()[i].kind() == affine::ExprKind::Dim)
      direction = permutation.results()[i].position();
  }
  return directions;
}

/// The mask has a dimension for each direction, in the order of the memref.
size_t maskLaneOf(ArrayRef<std::optional<size_t>> directions, ArrayRef<int64_t> shape,
                  const Point &point) {
  size_t lane = 0;
  for (auto [direction, index] : llvm::zip(directions, point)) {
    size_t stride = direction ? 1 : 0;
    for (auto [other, size] : llvm::zip(directions, shape))
      stride *= other > direction ? size : 1;
    lane += stride * index;
  }
  return lane;
}

void compileBlockAccess(Compiler &c, const Op &op, const ElementAccess &access, Registers given) {
  LaneMover mover(c, op, *access.memref, access.vector, std::move(given));
  Registers start = c.of(access.indices);
  if (access.map)
    start = compileMap(c, access.map->value.map(), start);
  if (start.size() != mover.memref.sizes.size())
    throw Refusal{"has types that do not suit each other"};
  auto directions = directionsOf(access.permutation, mover.shape.size(), start.size());
  const Operand *maskOperand = access.mask ? access.mask : c.mask;
  Registers mask = maskOperand ? c.of(*maskOperand) : Registers();
  forEachPoint(mover.shape, [&](const Point &point) {
    Registers indices = start;
    Register condition =
        mask.empty() ? kNoRegister : mask[maskLaneOf(directions, mover.shape, point) % mask.size()];
    for (auto [i, direction] : llvm::enumerate(directions)) {
      if (!direction)
        continue;
      Register &index = indices[*direction];
      index = c.index(Primitive::AddI, index, c.constant(point[i]));
      if (i < access.stopsAtEnd.size() && access.stopsAtEnd[i])
        condition = c.both(condition, c.compare(kLess, index, mover.memref.sizes[*direction]));
    }
    mover.move(condition, indices);
  });
  mover.finish();
}

void compileTransfer(Compiler &c, const Op &op) {
  std::optional<dialects::Transfer> transfer = dialects::asTransfer(op);
  if (!transfer)
    throw Refusal{"has a map that does not suit its types"};
  ElementAccess access{.memref = transfer->base,
                       .indices = transfer->indices,
                       .vector = transfer->vector,
                       .permutation = transfer->permutation,
                       .mask = transfer->mask};
  for (bool isInBounds : transfer->isInBounds)
    access.stopsAtEnd.push_back(!isInBounds);
  Registers given = c.of(transfer->stored ? *transfer->stored : *transfer->padding);
  // The padding is one element, which may itself be a vector.
  for (size_t i = 0; given.size() < registerCountOf(access.vector); ++i)
    given.push_back(Register(given[i]));
  compileBlockAccess(c, op, access, given);
}

/// A gather or a scatter has an offset for each lane. The lanes of `expandload` and `compressstore`
/// that are set lie next to each other.
void compileScattered(Compiler &c, const Op &op, bool isPacked) {
  const Operand &value = op.operands.back();
  Registers mask = c.of(op.operands[op.operands.size() - 2]);
  LaneMover mover(c, op, op.operands[0], value.type, c.of(value));
  Registers start = c.of(op.operands.slice(1, op.operands[0].type.rank()));
  Registers offsets = isPacked ? Registers() : c.of(op.group("indices"));
  if (start.empty() || mask.size() != registerCountOf(value.type) ||
      mover.shape != value.type.shape() || (!isPacked && offsets.size() != mask.size()))
    throw Refusal{"has types that do not suit each other"};
  Register offset = c.constant(0);
  for (auto [i, isSet] : llvm::enumerate(mask)) {
    if (!isPacked)
      offset = c.resize(offsets[i], scalarFormatOf(op.group("indices")[0].type).width, 64);
    Registers indices = start;
    indices.back() = c.index(Primitive::AddI, start.back(), offset);
    // An offset may lead past the end of a row, and into the next.
    for (size_t d = indices.size() - 1; d > 0 && !isPacked; --d) {
      Register size = c.index(Primitive::MaxS, mover.memref.sizes[d], c.constant(1));
      indices[d - 1] =
          c.index(Primitive::AddI, indices[d - 1], c.index(Primitive::FloorDivS, indices[d], size));
      indices[d] = c.index(Primitive::Mod, indices[d], size);
    }
    mover.move(c.mask ? c.both(isSet, c.of(*c.mask)[i]) : isSet, indices);
    if (isPacked)
      offset = c.index(Primitive::AddI, offset, c.resize(isSet, 1, 64, /*isSigned=*/false));
  }
  mover.finish();
}

void compileMasked(Compiler &c, const Op &op) {
  Registers mask = c.of(op.operands[0]);
  llvm::SaveAndRestore<const Operand *> masked(c.mask, op.operands.data());
  module::Block &block = op.entry();
  size_t count = registerCountOf(op.results);
  Registers lanes = c.compileBlock(block) ? Registers() : c.fresh(count);
  // A yield that is left out hands on the results of the masked operation.
  if (const Op *end = block.terminator(); lanes.size() < count && !block.ops.empty())
    lanes = end ? c.of(end->operands) : c.of(module::usesOf(block.ops.back().results));
  if (op.operands.size() > 1)
    for (auto [lane, isSet, other] : llvm::zip(lanes, mask, c.of(op.operands[1])))
      lane = c.select(isSet, lane, other);
  c.define(op.results, lanes);
}

} // namespace

bool compileVectorAccess(Compiler &c, const Op &op) {
  Action action = dialects::actionOf(op);
  std::optional<ElementAccess> access = elementAccessOf(op);
  if (action == Action::VectorTransfer)
    compileTransfer(c, op);
  else if (action == Action::IndexedAccess || action == Action::PackedAccess)
    compileScattered(c, op, action == Action::PackedAccess);
  else if (controlOf(op) == Control::Masked)
    compileMasked(c, op);
  else if (!access || !access->vector)
    return false;
  else if (action == Action::MaskedAccess)
    compileBlockAccess(c, op, *access, c.of(op.operands.back()));
  else
    compileBlockAccess(c, op, *access, op.results.empty() ? c.of(op.operands[0]) : Registers());
  return true;
}

} // namespace alsp::execution
