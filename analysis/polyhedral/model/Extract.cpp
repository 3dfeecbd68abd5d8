#include "polyhedral/model/Extract.h"

#include "polyhedral/model/Callers.h"
#include "polyhedral/model/NestReader.h"

namespace alsp::polyhedral {

using namespace ir;

namespace {

bool isModelledLoop(const Operation &op) { return !op.regions.empty() && loopPartsOf(op); }

bool isStructuredOnMemory(const Operation &op) {
  return isStructured(op) &&
         llvm::any_of(op.operands, [](const Operand &each) { return each.type.isMemRef(); });
}

bool isRoot(const Operation &op, Offset largest) {
  return op.isModelled() && op.range.size() <= largest &&
         (isModelledLoop(op) || controlOf(op) == Control::IntegerSet ||
          computationOf(op) == Computation::MapMin || computationOf(op) == Computation::MapMax ||
          controlOf(op) == Control::Masked || elementAccessOf(op) || isStructuredOnMemory(op));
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

Range widened(const document::Snapshot &snapshot, Range range, Offset largest) {
  Widener widener(range, largest);
  snapshot.walk(Range::at(range.begin), widener);
  snapshot.walk(Range::at(range.end), widener);
  return widener.range;
}

/// Keeps what is known of a function's calls for as long as the scope stays in that function.
void updateCallers(std::shared_ptr<Callers> &callers, const document::Snapshot &snapshot,
                   const document::Scope &scope) {
  std::optional<Function> function = functionAround(scope);
  if (!function || !callers || callers->function().op != function->op)
    callers = function ? std::make_shared<Callers>(snapshot, *function) : nullptr;
}

class SequenceFinder final : public document::Visitor {
public:
  SequenceFinder(const document::Snapshot &snapshot, Range covered,
                 llvm::function_ref<void(Nest)> found)
      : snapshot(snapshot), covered(covered), found(found) {}

  void enter(const document::Visit &visit) override {
    const Operation &op = *visit.op;
    if (depth == 0) {
      if (!covered.contains(visit.range()) || op.form == Form::Label ||
          op.has(trait::kIsolatedFromAbove) == Proof::Yes) {
        finish();
      } else if (!reader && !op.regions.empty() && isRoot(op, kAnySize)) {
        reader.emplace(snapshot, visit.scope, nullptr, doubtAbout(visit.scope));
        reader->enterOwner(visit.scope.top().locatedOwner());
        updateCallers(callers, snapshot, visit.scope);
      }
    }
    if (reader) {
      ++depth;
      reader->enter(visit);
    }
  }

  void enterRegion(const Region &region, ArrayRef<ValueFacts>) override {
    if (depth > 0)
      reader->enterRegion(region);
  }

  void leaveRegion() override { depth > 0 ? reader->leaveRegion() : finish(); }

  void leave(const Operation &) override {
    if (depth > 0) {
      --depth;
      reader->leave();
    }
  }

private:
  void finish() {
    if (std::optional<Nest> nest = reader ? reader->leave() : std::nullopt) {
      reader.reset();
      nest->callers = callers;
      found(std::move(*nest));
    }
  }

  const document::Snapshot &snapshot;
  Range covered;
  llvm::function_ref<void(Nest)> found;
  std::optional<NestReader> reader;
  std::shared_ptr<Callers> callers;
  /// How many of the sequence's statements are open.
  size_t depth = 0;
};

} // namespace

std::string doubtAbout(const document::Scope &scope) {
  for (uint32_t depth = scope.depth(); depth > 1; --depth) {
    const document::Frame &frame = scope.at(depth);
    const Operation &owner = *frame.owner;
    if (frame.block > 0)
      return "it is not known when its block is reached";
    if (owner.symbol || owner.has(trait::kIsolatedFromAbove) == Proof::Yes)
      break;
    // The variables of a loop are parameters to the nests within it.
    if (!isModelledLoop(owner) && controlOf(owner) != Control::Once)
      return doubtWithin(owner);
  }
  return {};
}

NestFinder::NestFinder(const document::Snapshot &snapshot, Offset largest)
    : snapshot(snapshot), largest(largest) {}

NestFinder::~NestFinder() = default;

bool NestFinder::startsNest(const Operation &op) const { return isRoot(op, largest); }

void NestFinder::enter(const document::Visit &visit) {
  if (!reader && startsNest(*visit.op)) {
    reader = std::make_unique<NestReader>(snapshot, visit.scope, reads, doubtAbout(visit.scope));
    updateCallers(callers, snapshot, visit.scope);
    prepare(*reader);
  }
  if (reader)
    reader->enter(visit);
}

void NestFinder::enterRegion(const Region &region, ArrayRef<ValueFacts>) {
  if (reader)
    reader->enterRegion(region);
}

void NestFinder::leaveRegion() {
  if (reader)
    reader->leaveRegion();
}

void NestFinder::leave(const Operation &) {
  if (std::optional<Nest> nest = reader ? reader->leave() : std::nullopt) {
    reader.reset();
    nest->callers = callers;
    found(std::move(*nest));
  }
}

void forEachNest(const document::Snapshot &snapshot, Range range,
                 llvm::function_ref<void(Nest)> visit, Offset largest) {
  struct Finder final : NestFinder {
    using NestFinder::NestFinder;
    void found(Nest nest) override {
      if (covered.contains(nest.statements[0].range()))
        visit(std::move(nest));
    }
    llvm::function_ref<void(Nest)> visit;
    Range covered;
  };
  Finder finder(snapshot, largest);
  finder.visit = visit;
  finder.covered = widened(snapshot, range, largest);
  snapshot.walk(finder.covered, finder);
}

void forEachSequence(const document::Snapshot &snapshot, Range range,
                     llvm::function_ref<void(Nest)> visit) {
  Range covered = widened(snapshot, range, kAnySize);
  SequenceFinder finder(snapshot, covered, visit);
  snapshot.walk(covered, finder);
}

std::optional<Nest> nestAt(const document::Snapshot &snapshot, Offset offset, Offset largest) {
  std::optional<Nest> result;
  forEachNest(
      snapshot, Range::at(offset),
      [&](Nest nest) {
        if (nest.statements[0].range().touches(Range::at(offset)))
          result = std::move(nest);
      },
      largest);
  return result;
}

} // namespace alsp::polyhedral
