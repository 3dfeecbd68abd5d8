#include "ide/actions/NestVariables.h"

#include "dialects/affine/OwnVariable.h"
#include "document/Snapshot.h"
#include "document/Walk.h"
#include "ir/Spelling.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using namespace ir;
using document::LocatedOp;

namespace {

/// Writes the headers of loops over some of the variables of an `affine.parallel`.
class PartialHeaders {
public:
  PartialHeaders(const text::Text &text, const LocatedOp &loop)
      : text(text), loop(loop), op(*loop.op),
        lists(op.part(PartKind::Variables)
                  .through(op.part(PartKind::Steps).orElse(op.part(PartKind::UpperBounds)))) {}

  /// From the variables through the steps, in the document.
  Range range() const { return loop.inDocument(lists); }

  /// Whether each variable has its bounds and its step, and none has a location.
  bool isRegular() const {
    size_t count = op.regions[0].arguments.size();
    auto hasOneEach = [&](PartKind kind) {
      return !op.part(kind, count - 1).empty() && op.part(kind, count).empty();
    };
    return hasOneEach(PartKind::LowerGroup) && hasOneEach(PartKind::UpperGroup) &&
           (op.part(PartKind::Steps).empty() || hasOneEach(PartKind::Step)) &&
           !StringRef(slice(op.part(PartKind::Variables))).contains("loc(");
  }

  std::string over(ArrayRef<size_t> positions) const {
    auto list = [&](PartKind kind) {
      auto spell = [&](size_t i) {
        return slice(kind == PartKind::Variables ? op.regions[0].arguments[i].range
                                                 : op.part(kind, i));
      };
      return say("(", llvm::join(llvm::map_range(positions, spell), ", "), ")");
    };
    return say(list(PartKind::Variables), " = ", list(PartKind::LowerGroup), " to ",
               list(PartKind::UpperGroup),
               op.part(PartKind::Steps).empty() ? "" : say(" step ", list(PartKind::Step)));
  }

  /// The comments that lie in no bound or step, which `over` leaves out.
  SmallVector<std::string> looseComments() const {
    SmallVector<std::string> comments;
    std::string header = slice(lists);
    for (size_t at = header.find("//"); at < header.size(); at = header.find("//", at)) {
      size_t end = header.find_first_of("\r\n", at);
      if (llvm::none_of(op.parts, [&](const Part &part) {
            return llvm::is_contained({PartKind::LowerGroup, PartKind::UpperGroup, PartKind::Step},
                                      part.kind) &&
                   part.range.contains(static_cast<Offset>(lists.begin + at));
          }))
        comments.push_back(header.substr(at, end - at));
      at = end;
    }
    return comments;
  }

  std::string slice(LocalRange range) const { return text.slice(loop.inDocument(range)); }

private:
  const text::Text &text;
  LocatedOp loop;
  const Operation &op;
  LocalRange lists;
};

/// The `affine.yield` by which the outer loop hands on the inner one's results.
std::string yieldOfResults(const Operation &op) {
  SmallVector<std::string> names;
  for (const Value &result : op.results)
    names.push_back(result.packSize > 1 ? say(result.name, "#", result.number) : result.name.str());
  std::string yield = say("affine.yield ", llvm::join(names, ", "), " : ");
  Speller(yield).write(op.resultTypes());
  return yield;
}

} // namespace

std::vector<Fix> nestDependentVariables(const document::Snapshot &snapshot, Offset offset) {
  const text::Text &text = snapshot.text();
  std::vector<LocatedOp> path = pathTo(snapshot, offset);
  if (path.empty())
    return {};
  const LocatedOp &loop = path.back();
  const Operation &op = *loop.op;
  SmallVector<dialects::OwnVariableUse> uses = dialects::ownVariableUses(op);
  auto isDependent = [&](size_t variable) {
    return llvm::any_of(uses, [&](const auto &use) { return use.bounded == variable; });
  };
  if (llvm::none_of(uses,
                    [&](const auto &use) { return loop.inDocument(use.range).begin == offset; }) ||
      llvm::any_of(uses, [&](const auto &use) { return isDependent(use.used); }) ||
      (!op.results.empty() && !op.results[0].name))
    return {};
  PartialHeaders headers(text, loop);
  if (!headers.isRegular())
    return {};

  SmallVector<size_t> outer;
  SmallVector<size_t> inner;
  SmallVector<std::string> moved;
  for (auto [i, variable] : llvm::enumerate(op.regions[0].arguments)) {
    (isDependent(i) ? inner : outer).push_back(i);
    if (isDependent(i))
      moved.push_back(variable.name.str());
  }
  std::string newLine = text.lineEnding() + text.indentationAt(loop.range().begin);
  std::string opening = headers.over(outer);
  if (!op.results.empty())
    opening += say(" reduce ", headers.slice(op.part(PartKind::Reductions)), " -> ",
                   headers.slice(op.part(PartKind::ResultTypes)));
  opening += " {";
  for (const std::string &comment : headers.looseComments())
    opening += say(newLine, "  ", comment);
  // The outer loop's results are not visible in its body, so the inner one can take their names.
  opening += say(newLine, "  ", headers.slice({op.range.begin, op.nameRange.end}), " ",
                 headers.over(inner));

  Fix fix{say("Move ", listed(moved), " into a nested affine.parallel"),
          {{headers.range(), opening}}};
  Offset end = loop.regionRange(0).end;
  for (uint32_t line = text.lineOf(headers.range().end) + 1; line <= text.lineOf(end); ++line)
    if (Range range = text.lineRange(line); !range.empty())
      fix.edits.push_back({Range::at(range.begin), "  "});
  fix.edits.push_back(
      {Range::at(end),
       say(op.results.empty() ? "" : say(newLine, "  ", yieldOfResults(op)), newLine, "}")});
  return {fix};
}

} // namespace alsp::ide
