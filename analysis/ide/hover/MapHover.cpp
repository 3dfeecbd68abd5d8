#include "ide/hover/MapHover.h"

#include "affine/Describe.h"
#include "affine/Fold.h"
#include "affine/Print.h"
#include "affine/Simplify.h"
#include "dialects/affine/MapUse.h"
#include "dialects/linalg/OperandVector.h"
#include "dialects/linalg/Structured.h"
#include "dialects/vector/Elements.h"
#include "ir/Spelling.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using namespace ir;

namespace {

constexpr size_t kLongestMapLine = 1000;

std::vector<std::string> describeSet(const affine::IntegerSet &set) {
  size_t equalities = llvm::count(set.isEquality, true);
  std::vector<std::string> lines{say("kind: set of ", counted(set.isEquality.size(), "constraint"),
                                     equalities == 0 ? "" : say(", ", equalities, " with `==`"))};
  affine::IntegerSet simpler = simplify(set);
  if (std::optional<int64_t> constant = simpler.constraints.results()[0].constant())
    lines.emplace_back(*constant == 0 ? "it always holds" : "it never holds");
  else if (simpler.constraints != set.constraints)
    lines.push_back("simplified: " + toString(simpler));
  for (std::string &line : describe(set.constraints))
    if (StringRef(line).starts_with("unused"))
      lines.push_back(std::move(line));
  return lines;
}

/// The map of `affine.apply`, `min` or `max`, or the set of `affine.if`, in the user's names.
void describeUse(Hover &hover, const MapSite &map, const Site &site) {
  const Operation &op = *site.op;
  bool isIf = controlOf(op) == Control::IntegerSet;
  dialects::MapUse use{map.value.map(), op.operands};
  if ((!isIf && !appliesMap(op)) || op.attribute(isIf ? "condition" : "map") != map.value ||
      use.operands.size() != use.map.inputCount())
    return;
  SmallVector<std::optional<int64_t>> constants;
  for (const document::Binding &operand : site.operands)
    constants.push_back(operand.facts.integer());
  auto spell = [&](affine::Map results) {
    SmallVector<std::string> parts;
    for (auto [i, expr] : llvm::enumerate(results.results()))
      parts.push_back(use.spell(expr) + (!isIf                        ? ""
                                         : map.value.values()[i] != 0 ? " == 0"
                                                                      : " >= 0"));
    std::string list = abbreviate(llvm::join(parts, isIf ? " and " : ", "), kLongestMapLine);
    return extremumKeywordOf(op).empty() ? list : say(extremumKeywordOf(op), "(", list, ")");
  };
  affine::Map folded = foldPartly(use.map, constants);
  hover.code(spell(use.map) + (folded == use.map ? "" : "\n= " + spell(folded)));
}

/// `vector<2x6xf32>, mask vector<2x6xi1>`
std::string vectorTypes(affine::Map map, Type element, const dialects::Structured &structured) {
  SmallVector<int64_t> ranges;
  for (const dialects::Structured::Loop &loop : structured.loops)
    ranges.push_back(loop.range == 0 ? kDynamic : loop.range);
  std::optional<dialects::OperandVector> vector = dialects::vectorOfOperand(map, ranges);
  if (!vector)
    return "no single vector, as its map is no projected permutation";
  if (!dialects::isVectorElement(element))
    return say("no vector can hold ", element);
  std::string shape;
  for (auto [length, loop] : llvm::zip(vector->shape, vector->loops)) {
    if (length == kDynamic)
      return say("unknown, as d", loop, " has no fixed range");
    shape += say(length, "x");
  }
  return say("vector<", shape, element, ">, mask vector<", shape, "i1>");
}

} // namespace

void describeMap(Hover &hover, const MapSite &map, const Site &site) {
  describeUse(hover, map, site);
  hover.code(toString(map.value));
  SmallVector<std::string> lines;
  for (const std::string &line : map.value.is(AttributeKind::AffineMap)
                                     ? describe(map.value.map())
                                     : describeSet(map.value.set()))
    lines.push_back(abbreviate(line, kLongestMapLine));
  hover.code(llvm::join(lines, "\n"));
}

void describeStructured(Hover &hover, Context &context, const Operation &op) {
  std::optional<dialects::Structured> structured = dialects::asStructured(context, op);
  if (!structured)
    return;
  SmallVector<std::string> ranges;
  SmallVector<std::string> lines{""};
  for (auto [i, loop] : llvm::enumerate(structured->loops)) {
    ranges.push_back(loop.range == kDynamic ? "?" : std::to_string(loop.range));
    lines.push_back(say("d", i, " < ", ranges.back(),
                        loop.isReduction ? ", reduction" : ", parallel", ", from dimension ",
                        loop.dimension, " of ", op.operands[loop.operand].spelling()));
  }
  lines[0] = ranges.empty() ? "no loops" : "loop ranges " + llvm::join(ranges, "x");
  hover.code(llvm::join(lines, "\n"));
  lines.clear();
  for (auto [operand, map] : llvm::zip(op.operands, structured->maps))
    if (dialects::isIndexed(operand.type))
      lines.push_back(
          say(operand.spelling(), ": ", vectorTypes(map, operand.type.element(), *structured)));
  if (lines.empty())
    return;
  hover.prose("Vectorizing it needs:");
  hover.code(llvm::join(lines, "\n"));
}

} // namespace alsp::ide
