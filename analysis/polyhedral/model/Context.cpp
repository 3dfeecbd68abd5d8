#include "polyhedral/model/Context.h"

#include "dialects/Effects.h"
#include "dialects/core/Func.h"
#include "polyhedral/model/Callers.h"
#include "polyhedral/model/Extract.h"
#include "polyhedral/model/NestReader.h"

#include "llvm/Support/SaveAndRestore.h"

namespace alsp::polyhedral {

using namespace ir;

namespace {

/// Decides whether calls return, from the bodies of their callees.
class Callees final : document::Visitor {
public:
  explicit Callees(const document::Snapshot &snapshot) : snapshot(snapshot) {}

  bool surelyReturns(const document::Visit &visit) {
    constexpr unsigned kDeepestCall = 16;
    std::optional<Call> call = callOf(*visit.op);
    if (!call || depth >= kDeepestCall)
      return false;
    document::Definition callee =
        visit.scope.findSymbol(snapshot.context().name(say("@", call->callee->value.text())));
    // Branches may loop for ever.
    if (!callee || callee.op->has(trait::kFunction) != Proof::Yes || callee.op->isBroken ||
        callee.op->regions[0].blockCount != 1)
      return false;
    // A recursive call finds the false that stands here meanwhile.
    if (auto [known, isNew] = verdicts.try_emplace(callee.op, false); !isNew)
      return known->second;
    llvm::SaveAndRestore deeper(depth, depth + 1);
    llvm::SaveAndRestore inBody(body, callee.regionRange(0));
    llvm::SaveAndRestore atFirst(returns, true);
    snapshot.walk(body, *this);
    return verdicts[callee.op] = returns;
  }

private:
  bool wants(Range) override { return returns; }
  void enter(const document::Visit &visit) override {
    if (body.contains(visit.range()) && mayStop(*visit.op) && !surelyReturns(visit))
      returns = false;
  }

  const document::Snapshot &snapshot;
  llvm::DenseMap<const Operation *, bool> verdicts;
  Range body;
  bool returns = true;
  unsigned depth = 0;
};

class ContextReader final : public NestFinder {
public:
  ContextReader(const document::Snapshot &snapshot, Range function, ArrayRef<Offset> starts,
                llvm::function_ref<void(Nest)> visit, Offset largest)
      : NestFinder(snapshot, largest), function(function), starts(starts), visit(visit),
        callees(snapshot) {}

  bool wants(Range) override { return !starts.empty(); }

  void enter(const document::Visit &at) override {
    Range range = at.range();
    if (isInNest() || range.begin == starts.front())
      NestFinder::enter(at);
    if (range.begin <= function.begin || !mayStop(*at.op))
      return;
    Earlier earlier{at, depth};
    if (dialects::effectsOf(*at.op).asserted && assertions.size() < kMostAssertions)
      assertions.push_back(earlier);
    else if (!stop && !callees.surelyReturns(at))
      stop = earlier;
  }

  void enterRegion(const Region &region, ArrayRef<ValueFacts> arguments) override {
    NestFinder::enterRegion(region, arguments);
    ++depth;
  }

  void leaveRegion() override {
    NestFinder::leaveRegion();
    // An assertion in a region that has ended runs only sometimes, or on other values.
    for (; !assertions.empty() && assertions.back().depth >= depth; assertions.pop_back())
      stop = assertions.back();
    --depth;
  }

private:
  static constexpr size_t kMostAssertions = 16;

  struct Earlier : document::LocatedOp {
    unsigned depth = 0;
  };

  void prepare(NestReader &reader) override {
    for (const Earlier &each : assertions)
      reader.addEarlierStop(each, /*alwaysRuns=*/true);
    if (stop)
      reader.addEarlierStop(*stop, /*alwaysRuns=*/false);
    reader.surelyReturns = [this](const document::Visit &at) { return callees.surelyReturns(at); };
  }

  void found(Nest nest) override {
    starts = starts.drop_front();
    if (nest.callers)
      nest.callers->restrictArguments(nest);
    visit(std::move(nest));
  }

  Range function;
  ArrayRef<Offset> starts;
  llvm::function_ref<void(Nest)> visit;
  Callees callees;
  unsigned depth = 0;
  /// The assertions that run on every way to the present statement.
  SmallVector<Earlier> assertions;
  /// One stop that is not followed is enough to make every later witness rest on a premise.
  std::optional<Earlier> stop;
};

} // namespace

bool mayStop(const Operation &op) { return dialects::effectsOf(op).mayNotReturn; }

void forEachNestInContext(const document::Snapshot &snapshot, Range function,
                          ArrayRef<Offset> starts, llvm::function_ref<void(Nest)> visit,
                          Offset largest) {
  ContextReader reader(snapshot, function, starts, visit, largest);
  snapshot.walk(function, reader);
}

Enclosure enclosureOf(const document::Snapshot &snapshot, Range nest) {
  struct Finder final : document::Visitor {
    void enter(const document::Visit &visit) override {
      if (visit.scope.depth() == 0 || visit.range() != nest)
        return;
      std::optional<Function> function = functionAround(visit.scope);
      found = {isolatedRangeAround(visit.scope),
               function && dialects::isPrivateFunction(*function->op)};
    }
    Range nest;
    Enclosure found;
  } finder;
  finder.nest = nest;
  snapshot.walk(Range::at(nest.begin), finder);
  return finder.found;
}

} // namespace alsp::polyhedral
