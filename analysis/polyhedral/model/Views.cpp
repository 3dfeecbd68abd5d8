#include "polyhedral/model/Views.h"

#include "dialects/memref/Layout.h"

namespace alsp::polyhedral {

using namespace ir;
using From = Provenance::Kind;

namespace {

/// Unknown if that depends on a size or a stride that is `kDynamic`.
Proof areOneToOne(ArrayRef<int64_t> shape, ArrayRef<int64_t> strides) {
  Proof verdict = Proof::Yes;
  SmallVector<std::pair<uint64_t, int64_t>> dimensions;
  for (auto [size, stride] : llvm::zip(shape, strides)) {
    if (size != 1 && stride == kDynamic)
      verdict = Proof::Unknown;
    else if (size != 1)
      dimensions.emplace_back(std::abs(stride), size);
  }
  llvm::sort(dimensions);
  uint64_t reach = 0;
  bool mayReachFurther = false;
  for (auto [stride, size] : dimensions) {
    if (stride <= reach)
      return Proof::No;
    verdict = mayReachFurther ? Proof::Unknown : verdict;
    mayReachFurther |= size == kDynamic;
    uint64_t steps = size == kDynamic ? 1 : std::max<int64_t>(size - 1, 0);
    reach = llvm::SaturatingMultiplyAdd(stride, steps, reach);
  }
  return verdict;
}

} // namespace

std::optional<int64_t> bytesOf(Type element) {
  bool isPlain = (element.isInteger() || element.isFloat()) && element.width() >= 8 &&
                 llvm::isPowerOf2_32(element.width());
  return isPlain ? std::optional<int64_t>(element.width() / 8) : std::nullopt;
}

ViewChain::ViewChain(Values &values, const Operand &memref) : values(values) {
  for (const Operand *next = &memref; next; next = all.back().from.source) {
    Values::Origin origin = values.originOf(*next);
    std::optional<Provenance> from =
        all.size() < kLongestChain ? origin.provenance() : std::nullopt;
    all.push_back({next, origin, from.value_or(Provenance())});
  }
}

bool ViewChain::translate(size_t link, Coordinates &coordinates, bool needsAffine) {
  const Provenance &view = all[link].from;
  if (!view.source || !view.source->type.isRanked())
    return false;
  size_t rank = view.source->type.rank();
  if (view.kind == From::Cast)
    return rank == coordinates.size();
  Coordinates outer(rank);
  if (view.kind == From::Transpose) {
    affine::Map order = view.permutation;
    if (!order.isPermutation() || order.dimCount() != rank || rank != coordinates.size())
      return false;
    for (auto [from, coordinate] : llvm::zip(order.results(), coordinates))
      outer[from.position()] = coordinate;
  } else if (view.kind == From::Slice) {
    auto offsets = values.formsOf(view.offsets);
    auto strides = values.formsOf(view.strides);
    std::optional<SmallVector<size_t>> kept = keptDimensionsOf(view, all[link].type());
    if (!offsets || !strides || !kept || offsets->size() != rank || strides->size() != rank ||
        view.sizes.numbers.size() != rank ||
        (needsAffine && llvm::any_of(*kept, [&](size_t i) { return !(*strides)[i].asConstant(); })))
      return false;
    outer.assign(offsets->begin(), offsets->end());
    for (auto [i, coordinate] : llvm::zip(*kept, coordinates))
      outer[i] = values.variables.usable(
          outer[i] + values.variables.combine(affine::ExprKind::Mul, coordinate, (*strides)[i]));
  } else {
    return false;
  }
  coordinates = std::move(outer);
  return true;
}

std::optional<SmallVector<int64_t>> ViewChain::stridesOf(size_t link) {
  Type type = all[link].type();
  std::optional<dialects::Strides> layout =
      type.isRanked() ? dialects::stridesOf(type) : std::nullopt;
  if (!layout)
    return std::nullopt;
  if (auto given =
          all[link].is(From::Reinterpret) ? values.formsOf(all[link].from.strides) : std::nullopt)
    for (auto [stride, form] : llvm::zip(layout->strides, *given))
      stride = stride == kDynamic ? form.asConstant().value_or(kDynamic) : stride;
  return layout->strides;
}

std::optional<LinearForm> ViewChain::offsetOf(size_t link, ArrayRef<LinearForm> coordinates) {
  std::optional<SmallVector<int64_t>> strides = stridesOf(link);
  if (!strides || llvm::is_contained(*strides, kDynamic))
    return std::nullopt;
  LinearForm offset = dialects::stridesOf(all[link].type())->offset;
  if (offset.constant == kDynamic) {
    auto given =
        all[link].is(From::Reinterpret) ? values.formsOf(all[link].from.offsets) : std::nullopt;
    if (!given || given->size() != 1)
      return std::nullopt;
    offset = given->front();
  }
  for (auto [coordinate, stride] : llvm::zip(coordinates, *strides))
    offset = offset + (coordinate * stride);
  return offset;
}

Coordinates ViewChain::sizesOf(size_t link) {
  Coordinates sizes;
  for (size_t i = 0; i < all[link].type().rank(); ++i)
    sizes.push_back(values.sizeOf(*all[link].memref, i));
  return sizes;
}

bool ViewChain::isRowMajor(size_t link) {
  auto strides = values.formsOf(all[link].from.strides);
  Coordinates sizes = sizesOf(link);
  if (!strides || strides->size() != sizes.size())
    return false;
  for (size_t i = 0; i < sizes.size(); ++i) {
    auto isProduct = [&](const LinearForm &lhs, const LinearForm &rhs) {
      return (*strides)[i] == values.variables.combine(affine::ExprKind::Mul, lhs, rhs);
    };
    if (i + 1 == sizes.size() ? (*strides)[i].asConstant() != 1
                              : !isProduct(sizes[i + 1], (*strides)[i + 1]) &&
                                    !isProduct((*strides)[i + 1], sizes[i + 1]))
      return false;
  }
  return true;
}

Layout ViewChain::layoutOf(size_t link) {
  for (;; ++link) {
    const Link &view = all[link];
    if (view.type().isRanked() && !view.type().layout())
      return Layout::OneToOne;
    if (std::optional<SmallVector<int64_t>> strides = stridesOf(link)) {
      SmallVector<int64_t> shape;
      for (const LinearForm &size : sizesOf(link))
        shape.push_back(size.asConstant().value_or(kDynamic));
      if (Proof proof = areOneToOne(shape, *strides); proof != Proof::Unknown)
        return proof == Proof::Yes ? Layout::OneToOne : Layout::Overlapping;
    }
    if (!view.from.source)
      return view.origin.argument && view.origin.owner->has(trait::kFunction) == Proof::Yes
                 ? Layout::AsPassed
                 : Layout::Unknown;
    if (view.is(From::Reinterpret))
      return isRowMajor(link) ? Layout::OneToOne : Layout::Unknown;
    if (view.is(From::Slice)) {
      auto strides = values.formsOf(view.from.strides);
      if (!strides)
        return Layout::Unknown;
      for (auto [stride, size] : llvm::zip(*strides, view.from.sizes.numbers))
        if (size != 1 && stride.asConstant().value_or(0) == 0)
          return stride.asConstant() ? Layout::Overlapping : Layout::Unknown;
    }
  }
}

DistinctObject ViewChain::distinctObject() const {
  for (const Link &link : all) {
    if (link.from.isDistinct)
      return {link.origin.definer, link.origin.result, link.origin.depth};
    // Such a view may leave the elements that the promise is about.
    if (link.is(From::Reinterpret) || link.is(From::Base))
      break;
  }
  return {};
}

} // namespace alsp::polyhedral
