#include "polyhedral/model/Roots.h"

#include "document/Walk.h"
#include "ir/Interfaces.h"

namespace alsp::polyhedral {

using namespace ir;

namespace {

bool isStructuredOnMemory(const Operation &op) {
  return isStructured(op) &&
         llvm::any_of(op.operands, [](const Operand &each) { return each.type.isMemRef(); });
}

/// Widens a range to the nests that it touches.
class Widener final : public document::Visitor {
public:
  Widener(Range range, Offset largest) : range(range), largest(largest) {}

  void enter(const document::Visit &visit) override {
    Range own = visit.range();
    if (isRoot(*visit.op, largest))
      range = {std::min(range.begin, own.begin), std::max(range.end, own.end)};
  }

  Range range;

private:
  Offset largest;
};

} // namespace

bool isModelledLoop(const Operation &op) { return !op.regions.empty() && loopPartsOf(op); }

bool isRoot(const Operation &op, Offset largest) {
  return op.isModelled() && op.range.size() <= largest &&
         (isModelledLoop(op) || controlOf(op) == Control::IntegerSet ||
          computationOf(op) == Computation::MapMin || computationOf(op) == Computation::MapMax ||
          controlOf(op) == Control::Masked || elementAccessOf(op) || isStructuredOnMemory(op));
}

Range widened(const document::Snapshot &snapshot, Range range, Offset largest) {
  Widener widener(range, largest);
  snapshot.walk(Range::at(range.begin), widener);
  snapshot.walk(Range::at(range.end), widener);
  return widener.range;
}

void updateCallers(std::shared_ptr<Callers> &callers, const document::Snapshot &snapshot,
                   const document::Scope &scope) {
  std::optional<Function> function = functionAround(scope);
  if (!function || !callers || callers->function().op != function->op)
    callers = function ? std::make_shared<Callers>(snapshot, *function) : nullptr;
}

} // namespace alsp::polyhedral
