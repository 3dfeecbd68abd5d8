#include "polyhedral/memory/FunctionNest.h"

#include "polyhedral/model/Callers.h"
#include "polyhedral/model/NestReader.h"

namespace alsp::polyhedral {

using namespace ir;

namespace {

class FunctionFinder final : public document::Visitor {
public:
  FunctionFinder(const document::Snapshot &snapshot, Range range,
                 llvm::function_ref<void(const Nest &)> found)
      : snapshot(snapshot), range(range), found(found) {}

  void enter(const document::Visit &visit) override {
    const Operation &op = *visit.op;
    if (reader) {
      // The callers of one function say nothing of the arguments of another.
      hasInnerFunction |= op.has(trait::kFunction) == Proof::Yes;
      if (!function)
        function = functionAround(visit.scope);
    } else if (range.contains(visit.range()) && !op.regions.empty() &&
               (isFunction(op) || loopPartsOf(op) || controlOf(op) == Control::IntegerSet)) {
      reader.emplace(snapshot, visit.scope, /*reads=*/nullptr, /*doubt=*/"");
      function.reset();
      hasInnerFunction = false;
    }
    if (reader)
      reader->enter(visit);
  }

  void enterRegion(const Region &region, ArrayRef<ValueFacts>) override {
    if (reader)
      reader->enterRegion(region);
  }

  void leaveRegion() override {
    if (reader)
      reader->leaveRegion();
  }

  void leave(const Operation &op) override {
    std::optional<Nest> nest = reader ? reader->leave() : std::nullopt;
    if (!nest)
      return;
    reader.reset();
    if (isFunction(op))
      nest->function = nest->statements[0].range();
    if (function && !hasInnerFunction)
      nest->callers = std::make_shared<Callers>(snapshot, *function);
    found(*nest);
  }

private:
  const document::Snapshot &snapshot;
  Range range;
  llvm::function_ref<void(const Nest &)> found;
  std::optional<NestReader> reader;
  std::optional<Function> function;
  bool hasInnerFunction = false;
};

} // namespace

void forEachFunctionNest(const document::Snapshot &snapshot, Range range,
                         llvm::function_ref<void(const Nest &)> visit) {
  FunctionFinder finder(snapshot, range, visit);
  snapshot.walk(range, finder);
}

} // namespace alsp::polyhedral
