#include "ide/hover/Hover.h"

#include "ide/hover/DescribedHover.h"
#include "ide/hover/LoopHover.h"
#include "ide/hover/MapHover.h"
#include "ide/hover/NameHover.h"
#include "ide/query/LoopFacts.h"
#include "ide/query/Synopsis.h"
#include "ir/Interfaces.h"
#include "ir/OpDefinition.h"
#include "ir/Spelling.h"

namespace alsp::ide {

using namespace ir;

namespace {

constexpr size_t kLongestQuote = 160;

/// Hovers over one statement. Its ranges are in the statement's coordinates.
class HoverMaker {
public:
  HoverMaker(const document::Snapshot &snapshot, ArrayRef<Site> sites, Offset offset)
      : snapshot(snapshot), text(snapshot.text()), sites(sites), site(sites.back()), op(*site.op),
        offset(site.toLocal(offset)) {}

  std::optional<Hover> make() {
    // A value or a map within a bound is described after the bound.
    bool isBound = describeLoopPart(result, snapshot, site, offset);
    Range bound = result.range;
    bool isAccess = isAtAccess();
    if (std::optional<MapSite> map = mapAt(snapshot, sites, site.inDocument(offset))) {
      describeMap(result, *map, site);
      result.range = map->range;
    } else if (!describeOperand() && !isBound && !describeDefinition()) {
      describeName();
    }
    if (isAccess)
      describeAccess(result, snapshot, site.nameRange().begin);
    if (result.paragraphs.empty())
      return std::nullopt;
    if (isBound)
      result.range = bound;
    return std::move(result);
  }

private:
  bool isAt(LocalRange range) {
    if (range.contains(offset))
      result.range = site.inDocument(range);
    return range.contains(offset);
  }

  /// Whether the cursor is at the name, the memref or the subscripts of an access.
  bool isAtAccess() {
    if (!elementAccessOf(op))
      return false;
    for (auto [operand, binding] : llvm::zip(op.operands, site.operands))
      if (binding.facts.type.isMemRef() && isAt(operand.range))
        return true;
    return isAt(op.nameRange) || isAt(op.rangeOf("map"));
  }

  bool describeOperand() {
    std::optional<size_t> index;
    for (auto [i, operand] : llvm::enumerate(op.operands))
      if (isAt(operand.range))
        index = i;
    for (const Part &part : op.parts)
      if (part.kind == PartKind::Mention && isAt(part.range))
        index = part.index;
    if (!index || !site.operands[*index].definition)
      return false;
    const auto &[definition, facts] = site.operands[*index];
    describeValue(op.operands[*index].number, definition, definition.values[0], facts);
    return true;
  }

  bool describeDefinition() {
    for (auto [value, facts] : llvm::zip(op.results, site.results))
      if (value.name && isAt(value.range))
        describeValue(value.number, site, value, facts);
    for (auto [region, arguments] : llvm::zip(op.regions, site.arguments))
      for (auto [value, facts] : llvm::zip(region.arguments, arguments))
        if (!value.isTentative && isAt(value.range))
          describeValue(0, site, value, facts);
    return !result.paragraphs.empty();
  }

  void describeValue(uint32_t number, const document::LocatedOp &statement, const Value &value,
                     const ValueFacts &facts) {
    const Operation &definer = *statement.op;
    result.code(say(value.name, value.packSize > 1 ? say("#", number) : "",
                    facts.type ? say(" : ", facts.type) : ""));
    bool isResult = !definer.results.empty() && definer.results.begin() <= &value &&
                    &value < definer.results.end();
    bool isVariable = !isResult && facts.isDimension == Proof::Yes && isAffineLoop(definer) &&
                      &value < inductionVariablesOf(definer).end();
    uint32_t line = text.lineOf(statement.inDocument(value.range).begin);
    std::string role = value.isTentative                   ? "Named in the header"
                       : isVariable                        ? "Induction variable"
                       : isResult && definer.isOperation() ? "Result"
                                                           : "Argument";
    std::string owner = definer.symbol && !isResult ? definer.symbol.str()
                        : definer.name              ? definer.name.str()
                                                    : "an unfinished operation";
    result.prose(say(role, " of ", abbreviate(owner, kLongestQuote), ", on line ", line + 1, ".",
                     facts.type ? "" : " Its type is unknown."));
    if (isVariable)
      describeVariable(definer, value);
    else if (isResult && &definer != &op && !facts.constant)
      quote(statement.range());
    if (facts.constant)
      result.prose(say("It is the constant ",
                       facts.integer() && !facts.constant.isBoolean() ? say(*facts.integer())
                                                                      : toString(facts.constant),
                       "."));
    if (facts.type.isIndex())
      describeValidity(facts, line, isVariable);
  }

  void describeVariable(const Operation &loop, const Value &variable) {
    for (const Site &around : sites)
      if (around.op == &loop)
        describeIterations(result, snapshot, around, &variable);
  }

  void quote(Range statement) {
    Offset lineEnd = text.lineRange(text.lineOf(statement.begin)).end;
    Offset end = std::min<Offset>(
        {statement.end, lineEnd, static_cast<Offset>(statement.begin + (2 * kLongestQuote))});
    result.code(abbreviate(text.slice({statement.begin, end}), kLongestQuote));
  }

  void describeValidity(const ValueFacts &facts, uint32_t line, bool isVariable) {
    std::string why = isVariable ? "" : ": " + explainCause(facts, std::to_string(line + 1));
    if (facts.isSymbol == Proof::Yes)
      result.prose("A valid symbol, and so a valid dimension too.");
    else if (facts.isDimension == Proof::No)
      result.prose(say("Neither a valid dimension nor a valid symbol", why, "."));
    else if (facts.isDimension == Proof::Yes && facts.isSymbol == Proof::No)
      result.prose(say("A valid dimension, but not a valid symbol", why, "."));
    else if (facts.isDimension == Proof::Yes)
      result.prose("A valid dimension. Whether it is a valid symbol is unknown.");
    else
      result.prose("Whether it is a valid dimension or symbol is unknown.");
  }

  void describeName() {
    if (!op.name || op.form == Form::Label || !isAt(op.nameRange))
      return;
    if (op.form == Form::Section) {
      result.heading(document::nameOfSection(text.slice(site.nameRange())));
      result.prose("This section is checked on its own.");
    } else if (op.form != Form::Alias) {
      result.heading(abbreviate(op.name.text(), kLongestQuote));
      if (describeFromTableGen(result, snapshot, site)) {
        describeIterations(result, snapshot, site);
        return;
      }
      result.prose(op.definition
                       ? op.definition->summary.str()
                       : "This operation is not checked, but the code in its regions is.");
      if (op.has(trait::kElementwise) == Proof::Yes)
        result.prose("On vectors and tensors it works element by element.");
      describeIterations(result, snapshot, site);
      describeStructured(result, snapshot.context(), op);
      if (op.definition)
        result.code(synopsesOf(*op.definition));
    }
  }

  const document::Snapshot &snapshot;
  const text::Text &text;
  ArrayRef<Site> sites;
  const Site &site;
  const Operation &op;
  Offset offset;
  Hover result;
};

} // namespace

std::optional<Hover> hover(const document::Snapshot &snapshot, Offset offset) {
  std::vector<Site> sites = sitesAt(snapshot, offset);
  if (sites.empty())
    return std::nullopt;
  std::optional<Hover> found = HoverMaker(snapshot, sites, offset).make();
  if (!found)
    found = hoverOnName(snapshot, offset);
  if (!found)
    found = hoverOnDefinition(snapshot, offset);
  return found ? found : hoverOnType(snapshot, offset);
}

} // namespace alsp::ide
