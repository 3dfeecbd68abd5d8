#include "dialects/affine/MapUse.h"

#include "affine/PrintInline.h"
#include "affine/Walk.h"
#include "dialects/Rules.h"
#include "ir/Wording.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"

namespace alsp::dialects {

using namespace ir;

namespace {

std::optional<Bounds> makeBounds(affine::Map map, ArrayRef<Operand> operands,
                                 SmallVector<int64_t> sizes) {
  Bounds bounds{{map, operands}, std::move(sizes), {0}};
  for (int64_t size : bounds.groupSizes) {
    if (size < 0)
      return std::nullopt;
    bounds.groupStarts.push_back(bounds.groupStarts.back() + size);
  }
  if (operands.size() != map.inputCount() || bounds.groupStarts.back() != map.results().size())
    return std::nullopt;
  return bounds;
}

std::optional<Bounds> forBounds(const Operation &op, StringRef attribute, size_t group) {
  affine::Map map = op.attribute(attribute).map();
  return makeBounds(map, op.group(group), {static_cast<int64_t>(map.results().size())});
}

} // namespace

std::string MapUse::spell(ArrayRef<affine::Expr> exprs) const {
  return affine::toString(
      exprs, [&](affine::Expr input) { return operands[map.inputPosition(input)].spelling(); });
}

std::string MapUse::spellInline(ArrayRef<affine::Expr> exprs) const {
  auto nameOf = [&](affine::Expr input) { return operands[map.inputPosition(input)].spelling(); };
  llvm::StringSet<> symbols;
  forEachInput(exprs, [&](affine::Expr input) {
    if (affine::isSymbolInput(input))
      symbols.insert(nameOf(input));
  });
  return affine::toInlineString(
      exprs, nameOf, [&](affine::Expr input) { return symbols.contains(nameOf(input)); });
}

bool MapUse::canSpellInline(ArrayRef<affine::Expr> exprs) const {
  // For each name, whether its first mention has a number.
  llvm::SmallDenseMap<Name, bool> isNumbered;
  auto mention = [&](affine::Expr leaf) {
    if (leaf.constant())
      return true;
    const Operand &operand = operands[map.inputPosition(leaf)];
    auto [first, isFirst] = isNumbered.try_emplace(operand.name, operand.number != 0);
    return isFirst || (!first->second && operand.number == 0);
  };
  return llvm::all_of(exprs, [&](affine::Expr expr) {
    return affine::fold<bool>(expr, mention,
                              [](affine::Expr, bool lhs, bool rhs) { return lhs && rhs; });
  });
}

SmallVector<int64_t> groupSizesOf(Attribute groups) {
  SmallVector<int64_t> sizes(groups.values());
  if (sizes.size() == 1)
    sizes.resize(groups.type().shape()[0], sizes[0]);
  return sizes;
}

std::optional<Loop> asLoop(const Operation &op) {
  std::optional<Bounds> lower;
  std::optional<Bounds> upper;
  Loop loop;
  if (op.is("affine.for")) {
    lower = forBounds(op, "lowerBoundMap", 0);
    upper = forBounds(op, "upperBoundMap", 1);
    loop = {op.regions[0].arguments.take_front(), {}, {}, {op.attribute("step").integer()}};
  } else if (op.is("affine.parallel")) {
    affine::Map lowerMap = op.attribute("lowerBoundsMap").map();
    size_t split = std::min<size_t>(lowerMap.inputCount(), op.operands.size());
    lower = makeBounds(lowerMap, op.operands.take_front(split),
                       groupSizesOf(op.attribute("lowerBoundsGroups")));
    upper = makeBounds(op.attribute("upperBoundsMap").map(), op.operands.drop_front(split),
                       groupSizesOf(op.attribute("upperBoundsGroups")));
    loop = {op.regions[0].arguments, {}, {}, integersOf(op.attribute("steps"))};
  }
  if (!lower || !upper)
    return std::nullopt;
  loop.lower = std::move(*lower);
  loop.upper = std::move(*upper);
  return loop;
}

SmallVector<Access, 3> accessesOf(const Operation &op) {
  SmallVector<Access, 3> accesses;
  ArrayRef<Operand> rest = op.operands;
  if (op.is("affine.store") || op.is("affine.vector_store"))
    rest = rest.drop_front();
  for (StringRef name : {"map", "src_map", "dst_map", "tag_map"}) {
    bool isDeclared = llvm::any_of(op.definition->attributes,
                                   [&](const AttributeSlot &slot) { return slot.name == name; });
    if (!isDeclared)
      continue;
    affine::Map map = op.attribute(name).map();
    accesses.push_back({rest.data(), {map, rest.slice(1, map.inputCount())}});
    rest = rest.drop_front(1 + map.inputCount());
  }
  return accesses;
}

SmallVector<MapUse, 3> mapUsesOf(const Operation &op) {
  if (!op.isModelled() || dialectOf(op.name.text()) != "affine")
    return {};
  if (std::optional<Loop> loop = asLoop(op))
    return {loop->lower, loop->upper};
  if (op.is("affine.if"))
    return {{op.attribute("condition").map(), op.operands}};
  if (op.is("affine.apply") || op.is("affine.min") || op.is("affine.max"))
    return {{op.attribute("map").map(), op.operands}};
  SmallVector<MapUse, 3> uses;
  for (const Access &access : accessesOf(op))
    uses.push_back(access.subscripts);
  return uses;
}

} // namespace alsp::dialects
