#include "ide/decorations/InlayHints.h"

#include "dialects/affine/MapUse.h"
#include "dialects/affine/Side.h"
#include "ide/query/LoopFacts.h"
#include "ide/query/Mentions.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using namespace ir;
using dialects::MapUse;

namespace {

constexpr size_t kLongestLabel = 80;
/// The start of a shorter region is likely to be in sight of its end.
constexpr uint32_t kLongRegion = 25;

/// Whether spelling the map is quick, and the start of it worth reading.
bool isSmall(affine::Map map) {
  constexpr size_t kMostResults = 16;
  constexpr uint32_t kTallest = 64;
  return !map.results().empty() && map.results().size() <= kMostResults &&
         llvm::all_of(map.results(),
                      [](affine::Expr each) { return each.get()->height <= kTallest; });
}

/// `%arg0` and `%3` say nothing.
bool isTelling(StringRef name) {
  name = name.drop_front();
  name.consume_front("arg");
  return !llvm::all_of(name, llvm::isDigit);
}

class Hinter {
public:
  Hinter(const document::Snapshot &snapshot, Range range, const HintKinds &kinds)
      : text(snapshot.text()), range(range), kinds(kinds), reader(snapshot) {}

  void visit(const document::Visit &visit) {
    const Operation &op = *visit.op;
    current = visit;
    if (kinds.maps && op.form == Form::Custom && !op.part(PartKind::MapOperands).empty())
      addMaps(op);
    if (kinds.parameterNames && callOf(op))
      addParameterNames(visit);
    if (kinds.closingBraces && op.isOperation() && !op.isBroken)
      addClosingBraces(visit);
  }

  std::vector<InlayHint> hints;

private:
  /// `local` is an offset that the current statement stores.
  void add(Offset local, StringRef label, bool isParameter = false) {
    Offset offset = current.inDocument(local);
    if (range.touches(Range::at(offset)))
      hints.push_back({offset, abbreviate(label, kLongestLabel), isParameter});
  }

  void addApplied(Offset offset, const MapUse &use, StringRef keyword) {
    if (!isSmall(use.map) || use.operands.size() != use.map.inputCount())
      return;
    std::string list = use.spell(use.map.results());
    add(offset, use.map.results().size() == 1 ? list : say(keyword, "(", list, ")"));
  }

  void addCondition(Offset offset, const Operation &op) {
    affine::IntegerSet set = op.attribute("condition").set();
    if (!isSmall(set.constraints) || op.operands.size() != set.constraints.inputCount())
      return;
    MapUse use{set.constraints, op.operands};
    SmallVector<std::string> constraints;
    for (auto [expr, isEquality] : llvm::zip(set.constraints.results(), set.isEquality))
      constraints.push_back(say(use.spell(expr), isEquality ? " == 0" : " >= 0"));
    add(offset, llvm::join(constraints, " and "));
  }

  void addMaps(const Operation &op) {
    Offset end = op.part(PartKind::MapOperands).end;
    if (controlOf(op) == Control::IntegerSet) {
      addCondition(end, op);
    } else if (appliesMap(op)) {
      addApplied(end, {op.attribute("map").map(), op.operands}, extremumKeywordOf(op));
    } else if (std::optional<dialects::Loop> loop = dialects::asLoop(op)) {
      for (const Part &part : op.parts) {
        bool isLower = op.part(PartKind::LowerGroup).contains(part.range);
        if (part.kind == PartKind::MapOperands)
          addApplied(part.range.end, isLower ? loop->lower : loop->upper,
                     (isLower ? dialects::kLower : dialects::kUpper).keyword);
      }
    }
  }

  void addParameterNames(const document::Visit &visit) {
    for (const Mention &callee : reader.read(visit)) {
      if (callee.kind != NameKind::Symbol || !callee.target ||
          callee.range.begin != visit.rangeOf("callee").begin ||
          !isFunction(*callee.target->statement.op))
        continue;
      for (auto [parameter, operand] :
           llvm::zip(callee.target->statement.op->regions[0].arguments, visit.op->operands))
        if (parameter.name != operand.name && isTelling(parameter.name.text()))
          add(operand.range.begin, say(parameter.name.text().drop_front(), ":"),
              /*isParameter=*/true);
    }
  }

  void addClosingBraces(const document::LocatedOp &statement) {
    const Operation &op = *statement.op;
    if (op.regions.empty() ||
        text.lineOf(statement.range().end) < text.lineOf(statement.range().begin) + kLongRegion)
      return;
    std::string label = op.name.str();
    if (op.symbol && op.form != Form::Opaque)
      label += " " + spellSymbol(op.symbol);
    for (auto [i, variable] : llvm::enumerate(inductionVariablesOf(op)))
      label += say(i == 0 ? " " : ", ", variable.name);
    add(op.range.end, label);
  }

  const text::Text &text;
  Range range;
  const HintKinds &kinds;
  MentionReader reader;
  document::LocatedOp current;
};

} // namespace

std::vector<InlayHint> inlayHints(const document::Snapshot &snapshot, Range range,
                                  const HintKinds &kinds) {
  Hinter hinter(snapshot, range, kinds);
  inspectAll(snapshot, range, [&](const document::Visit &visit) { hinter.visit(visit); });
  llvm::append_range(hinter.hints, loopHints(snapshot, range, kinds));
  std::ranges::stable_sort(hinter.hints, {}, &InlayHint::offset);
  return std::move(hinter.hints);
}

} // namespace alsp::ide
