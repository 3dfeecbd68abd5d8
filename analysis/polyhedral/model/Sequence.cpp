#include "polyhedral/model/Sequence.h"

#include "polyhedral/model/Extract.h"
#include "polyhedral/model/NestReader.h"
#include "polyhedral/model/Roots.h"

namespace alsp::polyhedral {

using namespace ir;

namespace {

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

void forEachSequence(const document::Snapshot &snapshot, Range range,
                     llvm::function_ref<void(Nest)> visit) {
  Range covered = widened(snapshot, range, kAnySize);
  SequenceFinder finder(snapshot, covered, visit);
  snapshot.walk(covered, finder);
}

} // namespace alsp::polyhedral
