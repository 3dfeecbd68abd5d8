#include "polyhedral/model/Buffers.h"

#include "dialects/memref/Layout.h"

namespace alsp::polyhedral {

using namespace ir;

namespace {

/// The memref whose elements the result shares, if there is one.
const Operand *sourceOf(const Values::Origin &origin) {
  constexpr llvm::StringLiteral kViews[] = {
      "memref.subview",          "memref.view",
      "memref.transpose",        "memref.reshape",
      "memref.expand_shape",     "memref.collapse_shape",
      "memref.reinterpret_cast", "memref.extract_strided_metadata"};
  const Operation *op = origin.definer;
  if (op && op->is("memref.distinct_objects") && origin.result < op->operands.size())
    return &op->operands[origin.result];
  return op && (isMemRefCast(*op) || llvm::is_contained(kViews, op->name.text()))
             ? op->operands.data()
             : nullptr;
}

std::optional<int64_t> bytesOf(Type element) {
  bool isPlain = (element.isInteger() || element.isFloat()) && element.width() >= 8 &&
                 llvm::isPowerOf2_32(element.width());
  return isPlain ? std::optional<int64_t>(element.width() / 8) : std::nullopt;
}

/// Whether the known strides let two subscripts mean one element.
bool overlapsItself(ArrayRef<int64_t> shape, ArrayRef<int64_t> strides) {
  SmallVector<std::pair<uint64_t, int64_t>> dimensions;
  for (auto [size, stride] : llvm::zip(shape, strides))
    if (stride != kDynamic && size != 1)
      dimensions.emplace_back(std::abs(stride), size == kDynamic ? 2 : size);
  llvm::sort(dimensions);
  uint64_t reach = 0;
  for (auto [stride, size] : dimensions) {
    if (stride <= reach)
      return true;
    reach = llvm::SaturatingMultiplyAdd<uint64_t>(stride, std::max<int64_t>(size - 1, 0), reach);
  }
  return false;
}

} // namespace

bool Buffers::translate(const Operation &view, SmallVector<LinearForm, 2> &coordinates) {
  size_t rank = view.operands[0].type.rank();
  if (isMemRefCast(view) || view.is("memref.distinct_objects"))
    return view.is("memref.distinct_objects") ||
           (view.operands[0].type.isRanked() && rank == coordinates.size());
  SmallVector<LinearForm, 2> outer(rank);
  if (view.is("memref.transpose")) {
    affine::Map order = view.attribute("permutation").map();
    if (!order.isPermutation() || order.dimCount() != rank || rank != coordinates.size())
      return false;
    for (auto [from, coordinate] : llvm::zip(order.results(), coordinates))
      outer[from.position()] = coordinate;
  } else if (view.is("memref.subview")) {
    auto offsets =
        values.mixedList(view.attribute("static_offsets").values(), view.group("offsets"));
    auto strides =
        values.mixedList(view.attribute("static_strides").values(), view.group("strides"));
    std::optional<SmallVector<size_t>> kept = keptDimensionsOf(view);
    if (!offsets || !strides || !kept || offsets->size() != rank || strides->size() != rank ||
        view.attribute("static_sizes").values().size() != rank ||
        llvm::any_of(*kept, [&](size_t i) { return !(*strides)[i].asConstant(); }))
      return false;
    outer.assign(offsets->begin(), offsets->end());
    for (auto [i, coordinate] : llvm::zip(*kept, coordinates))
      outer[i] = values.variables.usable(outer[i] + (coordinate * (*strides)[i].constant));
  } else {
    return false;
  }
  coordinates = std::move(outer);
  return true;
}

/// In elements.
std::optional<LinearForm> Buffers::offsetOf(const Access &access, Type type,
                                            const Operation *definer) {
  std::optional<dialects::Strides> layout = dialects::stridesOf(type);
  if (!layout || llvm::is_contained(layout->strides, kDynamic))
    return std::nullopt;
  LinearForm offset = layout->offset;
  if (layout->offset == kDynamic) {
    if (!definer || !definer->is("memref.reinterpret_cast"))
      return std::nullopt;
    auto given =
        values.mixedList(definer->attribute("static_offsets").values(), definer->group("offsets"));
    if (!given || given->size() != 1)
      return std::nullopt;
    offset = given->front();
  }
  for (auto [coordinate, stride] : llvm::zip(access.coordinates, layout->strides))
    offset = offset + (coordinate * stride);
  return offset;
}

/// Makes different coordinates mean different elements. Strides that are not known are trusted to.
void Buffers::applyLayout(Access &access, Type type) {
  if (!type.layout())
    return;
  if (std::optional<dialects::Strides> layout = dialects::stridesOf(type)) {
    if (!overlapsItself(type.shape(), layout->strides))
      return;
    LinearForm known;
    SmallVector<LinearForm, 2> rest;
    for (auto [coordinate, stride] : llvm::zip(access.coordinates, layout->strides))
      stride == kDynamic ? rest.push_back(coordinate) : void(known = known + (coordinate * stride));
    rest.push_back(values.variables.usable(known));
    access.coordinates = std::move(rest);
  } else if (type.layout().is(AttributeKind::AffineMap)) {
    affine::Map map = type.layout().map();
    if (map.symbolCount() == 0 && map.dimCount() == access.coordinates.size())
      access.coordinates = SmallVector<LinearForm, 2>(
          ArrayRef<LinearForm>(values.variables.apply(map, access.coordinates)));
  }
}

void Buffers::locate(Access &access, const Operand &memref) {
  const Operand *current = &memref;
  Values::Origin origin = values.originOf(memref);
  unsigned length = 0;
  auto goUp = [&] { origin = values.originOf(*(current = sourceOf(origin))); };
  auto isView = [&] { return sourceOf(origin) && ++length < kLongestChain; };

  access.coordinates = access.subscripts;
  std::optional<LinearForm> offset = offsetOf(access, memref.type, origin.definer);
  while (isView() && translate(*origin.definer, access.coordinates)) {
    goUp();
    offset = offset ? offset : offsetOf(access, current->type, origin.definer);
  }
  applyLayout(access, current->type);
  bool isGlobal = origin.definer && origin.definer->is("memref.get_global");
  Key frame = isGlobal ? Key{origin.definer->attribute("name").get(), 0} : origin.key;
  access.frame = frames.try_emplace(frame, frames.size()).first->second;
  access.frameDepth = isGlobal ? 0 : origin.depth;

  std::optional<int64_t> bytes = bytesOf(memref.type.element());
  access.width = bytes.value_or(1);
  if (offset)
    access.address = *offset * access.width;
  for (; isView(); goUp()) {
    if (access.address && origin.definer->is("memref.view"))
      access.address =
          bytes ? std::optional(*access.address + values.indexOf(origin.definer->operands[1]))
                : std::nullopt;
  }
  if (access.address && access.address->isLost)
    access.address.reset();
  access.buffer = bufferOf(*current, origin);
}

Index Buffers::bufferOf(const Operand &root, const Values::Origin &origin) {
  Buffer buffer{Buffer::Kind::Unknown, root.spelling(), origin.depth};
  Key key = origin.key;
  const Operation *op = origin.definer;
  if (origin.owner && origin.owner->is("func.func")) {
    buffer.kind = Buffer::Kind::Argument;
  } else if (op && (op->is("memref.alloc") || op->is("memref.alloca"))) {
    buffer.kind = Buffer::Kind::Allocation;
  } else if (op && op->is("memref.get_global")) {
    const Operation *global = values.symbolNamed(op->attribute("name").text(), context);
    bool isConstant = global && global->isModelled() && global->attribute("constant");
    buffer = {isConstant ? Buffer::Kind::ConstantGlobal : Buffer::Kind::Global, root.spelling(), 0};
    key = {op->attribute("name").get(), 0};
  }
  auto [found, isNew] = buffers.try_emplace(key, nest.buffers.size());
  if (isNew)
    nest.buffers.push_back(std::move(buffer));
  return found->second;
}

Proof isSameBuffer(const Nest &nest, Index a, Index b) {
  using Kind = Buffer::Kind;
  if (a == b)
    return Proof::Yes;
  auto [plainer, other] =
      std::minmax(nest.buffers[a], nest.buffers[b],
                  [](const Buffer &x, const Buffer &y) { return x.kind < y.kind; });
  // Only pairs with a write are asked about, and nothing may write to a constant.
  if (plainer.kind == Kind::ConstantGlobal || other.kind == Kind::ConstantGlobal)
    return Proof::No;
  if (other.kind == Kind::Unknown)
    return plainer.kind == Kind::Allocation && plainer.depth > other.depth ? Proof::No
                                                                           : Proof::Unknown;
  return plainer.kind == Kind::Argument && other.kind == Kind::Global ? Proof::Unknown : Proof::No;
}

} // namespace alsp::polyhedral
