#include "ide/hover/LoopHover.h"

#include "affine/Print.h"
#include "dialects/affine/MapUse.h"
#include "dialects/affine/Side.h"
#include "ide/query/LoopFacts.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::ide {

using namespace ir;
using affine::Expr;
using dialects::Bounds;
using dialects::kLower;
using dialects::kUpper;
using dialects::Loop;
using dialects::Side;

namespace {

constexpr size_t kLongestFormula = 1000;
constexpr size_t kMostVariables = 32;

const Bounds &boundsOf(const Loop &loop, const Side &side) {
  return &side == &kLower ? loop.lower : loop.upper;
}

/// `%n`, or `min(%ii + 32, %n)`.
std::string spellGroup(const Loop &loop, const Side &side, size_t index) {
  const Bounds &bounds = boundsOf(loop, side);
  std::string list = abbreviate(bounds.spell(bounds.group(index)), kLongestFormula);
  return bounds.groupSizes[index] == 1 ? list : say(side.keyword, "(", list, ")");
}

void describeGroup(Hover &hover, const document::Snapshot &snapshot, const Site &site,
                   const Loop &loop, const Side &side, size_t index) {
  const Operation &op = *site.op;
  const Bounds &bounds = boundsOf(loop, side);
  bool isLower = &side == &kLower;
  bool isParallel = loopPartsOf(op)->isParallel;
  bool hasVariable = index < loop.variables.size();
  hover.heading(
      say(isLower ? "Lower" : "Upper", " bound of ",
          hasVariable ? loop.variables[index].name.str() : "no variable",
          isParallel ? say(" (group ", index + 1, " of ", bounds.groupCount(), ")") : ""));

  size_t first = bounds.groupStarts[index];
  int64_t size = bounds.groupSizes[index];
  hover.code(say(hasVariable ? say(loop.variables[index].name, isLower ? " >= " : " < ") : "",
                 spellGroup(loop, side, index), "\n",
                 size == 0   ? "no result"
                 : size == 1 ? say("result ", first)
                             : say("results ", first, "..", first + size - 1),
                 " of ", abbreviate(affine::toString(bounds.map), kLongestFormula),
                 isParallel ? say(", groups ", bracketed(bounds.groupSizes)) : ""));
  SmallVector<std::string> entries;
  for (Expr entry : bounds.group(index).take_front(kMostVariables))
    entries.push_back(bounds.spell(entry));
  describeDeciders(hover, snapshot, site.nameRange().begin, index, !isLower, entries);
}

/// Rewrites both sides over one set of symbols, with constant operands folded in.
class CommonTerms {
public:
  explicit CommonTerms(const Site &site) : site(site) {}

  SmallVector<Expr> group(const Bounds &bounds, size_t index) {
    SmallVector<Expr> inputs;
    SmallVector<Expr> results;
    for (Expr expr : bounds.group(index)) {
      for (const Operand &operand : bounds.operands.drop_front(inputs.size()))
        inputs.push_back(termOf(expr.context(), operand));
      results.push_back(
          substitute(expr, inputs, ArrayRef(inputs).drop_front(bounds.map.dimCount())));
    }
    return results;
  }

private:
  Expr termOf(affine::Context &algebra, const Operand &operand) {
    if (std::optional<int64_t> value =
            site.operands[&operand - site.op->operands.data()].facts.integer())
      return algebra.constant(*value);
    return algebra.symbol(
        positions.try_emplace({operand.name, operand.number}, positions.size()).first->second);
  }

  const Site &site;
  llvm::DenseMap<std::pair<Name, uint32_t>, unsigned> positions;
};

/// Known if all the expressions of both bounds differ only by constants.
std::optional<int64_t> tripCount(const Site &site, const Loop &loop, size_t index) {
  CommonTerms terms(site);
  SmallVector<Expr> lower = terms.group(loop.lower, index);
  SmallVector<Expr> upper = terms.group(loop.upper, index);
  if (lower.empty() || upper.empty())
    return std::nullopt;
  SmallVector<int64_t> offsets;
  for (Expr expr : llvm::concat<Expr>(lower, upper)) {
    std::optional<int64_t> offset = constantDifference(expr, lower[0]);
    if (!offset)
      return std::nullopt;
    offsets.push_back(*offset);
  }
  std::optional<int64_t> span =
      llvm::checkedSub(*llvm::min_element(ArrayRef(offsets).drop_front(lower.size())),
                       *llvm::max_element(ArrayRef(offsets).take_front(lower.size())));
  return span ? evaluate(affine::ExprKind::CeilDiv, std::max<int64_t>(*span, 0), loop.steps[index])
              : std::nullopt;
}

} // namespace

void describeIterations(Hover &hover, const document::Snapshot &snapshot, const Site &site,
                        const Value *variable) {
  std::optional<Loop> loop = dialects::asLoop(*site.op);
  if (!loop)
    return;
  size_t count = std::min({loop->variables.size(), loop->lower.groupCount(),
                           loop->upper.groupCount(), loop->steps.size()});
  SmallVector<std::string> lines;
  SmallVector<size_t> uncounted;
  std::optional<int64_t> total =
      count == loop->variables.size() ? std::optional<int64_t>(1) : std::nullopt;
  for (size_t i = 0; i < count; ++i) {
    if (variable && variable != &loop->variables[i])
      continue;
    if (lines.size() == kMostVariables) {
      lines.emplace_back("...");
      total.reset();
      break;
    }
    std::optional<int64_t> trips = tripCount(site, *loop, i);
    if (!trips)
      uncounted.push_back(i);
    total = total && trips ? llvm::checkedMul(*total, *trips) : std::nullopt;
    lines.push_back(say(spellGroup(*loop, kLower, i), " <= ", loop->variables[i].name, " < ",
                        spellGroup(*loop, kUpper, i), ", step ", loop->steps[i],
                        trips ? say(", trip count ", *trips) : ""));
  }
  if (!lines.empty())
    hover.code(llvm::join(lines, "\n"));
  if (lines.size() > 1 && total)
    hover.prose(say("The body runs ", *total, *total == 1 ? " time." : " times."));
  describeTripCounts(hover, snapshot, site.nameRange().begin, uncounted);
  if (!variable)
    describeDependences(hover, snapshot, site.nameRange().begin);
}

bool describeLoopPart(Hover &hover, const document::Snapshot &snapshot, const Site &site,
                      Offset offset) {
  const Operation &op = *site.op;
  std::optional<Loop> loop = dialects::asLoop(op);
  if (!loop)
    return false;
  for (const Part &part : op.parts) {
    if (!part.range.contains(offset))
      continue;
    if (part.kind == PartKind::LowerGroup || part.kind == PartKind::UpperGroup)
      describeGroup(hover, snapshot, site, *loop,
                    part.kind == PartKind::LowerGroup ? kLower : kUpper, part.index);
    else if (part.kind == PartKind::Step && part.index < loop->variables.size())
      describeIterations(hover, snapshot, site, &loop->variables[part.index]);
    if (!hover.paragraphs.empty()) {
      hover.range = site.inDocument(part.range);
      return true;
    }
  }
  // In the generic form, and between the groups, a whole side is meant.
  for (const Side *side : {&kLower, &kUpper}) {
    for (StringRef name : {side->forMap, side->parallelMap, side->parallelGroups}) {
      const NamedAttribute *entry = op.findAttribute(name);
      if (!entry || !entry->range.contains(offset))
        continue;
      for (size_t i = 0; i < std::min(boundsOf(*loop, *side).groupCount(), kMostVariables); ++i)
        describeGroup(hover, snapshot, site, *loop, *side, i);
      hover.range = site.inDocument(entry->range);
      return !hover.paragraphs.empty();
    }
  }
  return false;
}

} // namespace alsp::ide
