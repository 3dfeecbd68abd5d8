#include "polyhedral/model/Buffers.h"

#include "polyhedral/model/Windows.h"

namespace alsp::polyhedral {

using namespace ir;
using From = Provenance::Kind;

Buffers::Key Buffers::keyOf(const ViewChain::Link &link) {
  return link.is(From::Global) ? Key{link.from.symbol.get(), 0} : link.origin.key;
}

/// Where the layout is known to repeat elements, the coordinates become those that it maps them to.
void Buffers::applyLayout(Access &access, ViewChain &chain, size_t frame) {
  access.layout = chain.layoutOf(frame);
  if (access.layout == Layout::OneToOne)
    return;
  Attribute layout = chain.links()[frame].type().layout();
  if (std::optional<SmallVector<int64_t>> strides = chain.stridesOf(frame)) {
    if (access.layout == Layout::AsPassed)
      return;
    LinearForm known;
    Coordinates rest;
    for (auto [coordinate, stride] : llvm::zip(access.coordinates, *strides))
      stride == kDynamic ? rest.push_back(coordinate) : void(known = known + (coordinate * stride));
    access.layout = rest.empty() ? Layout::OneToOne : Layout::Unknown;
    rest.push_back(values.variables.usable(known));
    access.coordinates = std::move(rest);
  } else if (layout.is(AttributeKind::AffineMap) && layout.map().symbolCount() == 0 &&
             layout.map().dimCount() == access.coordinates.size()) {
    access.coordinates =
        Coordinates(ArrayRef<LinearForm>(values.variables.apply(layout.map(), access.coordinates)));
    access.layout = Layout::OneToOne;
  }
}

void Buffers::locate(Access &access, const Operand &memref) {
  ViewChain chain(values, memref);
  ArrayRef<ViewChain::Link> links = chain.links();
  access.coordinates = access.subscripts;
  std::optional<LinearForm> offset = chain.offsetOf(0, access.coordinates);
  size_t frame = 0;
  while (chain.translate(frame, access.coordinates)) {
    ++frame;
    offset = offset ? offset : chain.offsetOf(frame, access.coordinates);
  }
  applyLayout(access, chain, frame);
  access.frame = frames.try_emplace(keyOf(links[frame]), frames.size()).first->second;
  access.frameDepth = links[frame].is(From::Global) ? 0 : links[frame].origin.depth;

  std::optional<int64_t> bytes = bytesOf(memref.type.element());
  access.width = bytes.value_or(1);
  if (offset)
    access.address = *offset * access.width;
  for (const ViewChain::Link &link : links.drop_front(frame))
    if (access.address && link.is(From::Bytes))
      access.address =
          bytes ? std::optional(*access.address + values.formsOf(link.from.offsets)->front())
                : std::nullopt;
  if (access.address && access.address->isLost)
    access.address.reset();
  access.buffer = bufferOf(chain);
  access.object = chain.distinctObject();
  if (!access.spellings.empty() && links.size() > 1)
    access.windows = windowsOf(chain, access.subscripts);
}

void Buffers::widenToBuffer(Access &access, const Operand &memref) {
  ViewChain chain(values, memref);
  if (chain.links().size() == 1 && chain.root().is(From::Allocation))
    return;
  // A frame of its own can be compared with no other, so it may meet every element.
  access.frame = frames.try_emplace(Key{&memref, 0}, frames.size()).first->second;
  access.frameDepth = chain.root().origin.depth;
  access.address.reset();
}

Index Buffers::bufferOf(const ViewChain &chain) {
  const ViewChain::Link &root = chain.root();
  auto [found, isNew] = buffers.try_emplace(keyOf(root), nest.buffers.size());
  if (!isNew)
    return found->second;
  Buffer &buffer = nest.buffers.emplace_back(
      Buffer{Buffer::Kind::Unknown, root.memref->spelling(), root.origin.depth});
  if (root.origin.argument && root.origin.owner->has(trait::kFunction) == Proof::Yes) {
    buffer.kind = Buffer::Kind::Argument;
    buffer.argument = *root.origin.argument;
  } else if (root.is(From::Allocation)) {
    buffer.kind = Buffer::Kind::Allocation;
  } else if (root.is(From::Global)) {
    const Operation *global = values.symbolNamed(root.from.symbol.text(), context);
    bool isConstant = global && global->isModelled() && global->attribute("constant");
    buffer.kind = isConstant ? Buffer::Kind::ConstantGlobal : Buffer::Kind::Global;
    buffer.depth = 0;
    buffer.symbol = root.from.symbol;
  }
  return found->second;
}

Separation separationOf(const Buffer &a, const Buffer &b) {
  using Kind = Buffer::Kind;
  auto [plainer, other] =
      std::minmax(a, b, [](const Buffer &x, const Buffer &y) { return x.kind < y.kind; });
  // Nothing may write to a constant.
  if (plainer.kind == Kind::ConstantGlobal || other.kind == Kind::ConstantGlobal)
    return Separation::Apart;
  if (other.kind == Kind::Unknown)
    return plainer.kind == Kind::Allocation && plainer.depth > other.depth ? Separation::Apart
                                                                           : Separation::Unknown;
  return plainer.kind == Kind::Argument && other.kind != Kind::Allocation ? Separation::AsPassed
                                                                          : Separation::Apart;
}

} // namespace alsp::polyhedral
