#include "ide/query/Visible.h"

namespace alsp::ide {

using namespace ir;
using document::Frame;

namespace {

/// An opaque operation can claim any number of results.
constexpr uint32_t kMostUnknownResults = 16;

class Lister {
public:
  Lister(const document::Scope &scope, UseValue use) : scope(scope), use(use) {}

  void run() {
    for (depth = scope.depth(); depth > 0 && depth >= scope.top().isolatedDepth; --depth) {
      const Frame &frame = scope.at(depth);
      listRun(frame.run.statements.take_front(frame.statement), frame.run.facts,
              frame.run.firstBlock);
      if (frame.split)
        for (const document::CheckedSlot &slot :
             llvm::reverse(ArrayRef(frame.split->slots).take_front(frame.slot)))
          if (!slot.checked->facts.empty())
            listRun(slot.piece->statements, slot.checked->facts.data(), slot.firstBlock);
      list(frame.region->arguments, frame.head->argumentFacts.data(), /*areArguments=*/true);
    }
  }

  void list(ArrayRef<Value> values, const ValueFacts *facts, bool areArguments) {
    for (auto [i, value] : llvm::enumerate(values)) {
      if (!value.name)
        continue;
      VisibleValue visible{value.name, std::nullopt, facts[i], areArguments};
      applyScope(visible.facts);
      if (value.packSize == 1) {
        use(visible);
        continue;
      }
      bool standsForPack =
          value.number == 0 && (i + 1 == values.size() || values[i + 1].number == 0);
      uint32_t count = standsForPack ? std::min(value.packSize, kMostUnknownResults) : 1;
      for (visible.number = value.number; *visible.number < value.number + count; ++*visible.number)
        use(visible);
    }
  }

private:
  void applyScope(ValueFacts &facts) const {
    if (depth > scope.top().possibleScopeDepth || !facts.type.isIndex())
      return;
    facts.isSymbol =
        either(facts.isSymbol, depth <= scope.top().scopeDepth ? Proof::Yes : Proof::Unknown);
    facts.isDimension = either(facts.isDimension, facts.isSymbol);
  }

  void listRun(ArrayRef<Operation *> statements, const ValueFacts *facts, uint32_t block) {
    const Frame &frame = scope.at(depth);
    const document::Dominance *dominance = frame.head->dominance.get();
    for (const Operation *op : statements) {
      facts += op->results.size();
      block += op->form == Form::Label ? 1 : 0;
    }
    for (const Operation *op : llvm::reverse(statements)) {
      facts -= op->results.size();
      if (!dominance || block == frame.block || block == 0 ||
          dominance->dominates(block, frame.block))
        list(op->results, facts, op->form == Form::Label);
      block -= op->form == Form::Label ? 1 : 0;
    }
  }

  const document::Scope &scope;
  UseValue use;
  uint32_t depth = UINT32_MAX;
};

} // namespace

std::string VisibleValue::spelling() const { return number ? say(name, "#", *number) : name.str(); }

void forEachVisibleValue(const document::Scope &scope, UseValue use) { Lister(scope, use).run(); }

void forEachValueAtEnd(const document::Snapshot &snapshot, const document::LocatedOp &owner,
                       const document::LocatedRegion &body, UseValue use) {
  std::optional<document::LocatedOp> last = body.last();
  inspect(snapshot, last.value_or(owner), [&](const document::Visit &visit) {
    Lister lister(visit.scope, use);
    if (last)
      lister.list(last->op->results, visit.results.data(), /*areArguments=*/false);
    else
      for (const Value &argument : body.region->arguments)
        use({argument.name, std::nullopt, {.type = argument.type}, /*isArgument=*/true});
    if (last || owner.op->has(trait::kIsolatedFromAbove) != Proof::Yes)
      lister.run();
  });
}

ValueFacts factsOf(document::Scope &scope, Name name, uint32_t number) {
  document::Definition found = scope.findValue(name);
  if (!found || number >= found.values.size())
    return {};
  return found.facts ? found.facts[number] : ValueFacts{.type = found.values[number].type};
}

} // namespace alsp::ide
