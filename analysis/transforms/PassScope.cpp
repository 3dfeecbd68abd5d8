#include "transforms/PassScope.h"

#include "document/Snapshot.h"
#include "document/Walk.h"
#include "ir/Interfaces.h"
#include "ir/Wording.h"

namespace alsp::transforms {

using namespace ir;

namespace {

const Range *rootAround(ArrayRef<Range> roots, Range op) {
  const Range *after = std::ranges::upper_bound(roots, op.begin, {}, &Range::begin);
  return after != roots.begin() && std::prev(after)->contains(op) ? std::prev(after) : nullptr;
}

bool isNamedBy(const Where &where, const document::Visit &visit,
               llvm::function_ref<uint32_t(Offset)> lineOf) {
  const Operation &op = *visit.op;
  std::optional<LoopParts> loop = op.regions.empty() ? std::nullopt : loopPartsOf(op);
  bool isFunction = op.symbol && !op.regions.empty() && op.regions[0].blockCount > 0;
  if (where.kind == Where::Kind::Function)
    return isFunction && op.symbol.text() == where.spelling;
  if (where.kind == Where::Kind::Variable)
    return loop && llvm::any_of(loop->variables, [&](const Value &each) {
             return each.name.text() == where.spelling;
           });
  return (loop || isFunction || isStructured(op)) && lineOf(visit.range().begin) <= where.line &&
         where.line <= lineOf(visit.nameRange().begin);
}

} // namespace

llvm::Expected<Where> Where::parse(StringRef text) {
  text = text.trim();
  Where where{.spelling = text.str()};
  if (text.size() > 1 && (text[0] == '%' || text[0] == '@'))
    where.kind = text[0] == '%' ? Kind::Variable : Kind::Function;
  else if (!text.getAsInteger(10, where.line) && where.line > 0)
    where.kind = Kind::Line;
  else if (text != "all")
    return llvm::createStringError(
        say("--at takes a line such as 12, a loop's variable such as %i, "
            "a function such as @main, or `all`",
            text.empty() ? "" : say(", not `", text, "`")));
  return where;
}

std::string Where::whyUnmatched() const {
  return say("--at ", spelling, ": ",
             kind == Kind::Line       ? "no loop, function or linalg operation starts on that line"
             : kind == Kind::Variable ? "no loop has that variable"
                                      : "no function with a body has that name");
}

bool PassScope::covers(Range op) const { return rootAround(roots, op) != nullptr; }

bool PassScope::isNamed(Range op) const {
  const Range *root = rootAround(roots, op);
  return areOperations && root && *root == op;
}

PassScope findScope(const document::Snapshot &snapshot, Range range, const Where &where,
                    llvm::function_ref<uint32_t(Offset)> lineOf) {
  if (where.kind == Where::Kind::Everywhere)
    return {.range = range, .roots = {range}};
  PassScope scope{.range = range};
  document::inspectAll(snapshot, range, [&](const document::Visit &visit) {
    Range own = visit.range();
    // A function may lie around the selected range.
    bool isAround = visit.op->symbol && own.contains(range);
    if (!visit.op->isOperation() || !(isAround || range.contains(own)) || scope.covers(own) ||
        !isNamedBy(where, visit, lineOf))
      return;
    scope.roots.push_back(isAround ? range : own);
    scope.areOperations = !visit.op->symbol;
  });
  return scope;
}

} // namespace alsp::transforms
