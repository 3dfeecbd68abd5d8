#pragma once

// The entry to the model: it finds the loop nests of a document and reads each into a `Nest`.

#include "document/Snapshot.h"
#include "document/Walk.h"
#include "polyhedral/model/Values.h"

namespace alsp::polyhedral {

/// The bytes of the largest nest that a hover or a hint reads. Each nest within a larger loop is
/// read on its own.
constexpr Offset kLargestNest = 128 << 10;
constexpr Offset kAnySize = UINT32_MAX;

class NestReader;

/// Makes a `Nest` of each outermost loop, `affine.if`, min, max or access that a walk covers whole.
class NestFinder : public document::Visitor {
public:
  explicit NestFinder(const document::Snapshot &snapshot, Offset largest = kLargestNest);
  ~NestFinder() override;

  void enter(const document::Visit &visit) override;
  void enterRegion(const ir::Region &region, ArrayRef<ir::ValueFacts> arguments) override;
  void leaveRegion() override;
  void leave(const ir::Operation &op) override;

protected:
  virtual void found(Nest nest) = 0;
  /// Is called before the first statement of a nest is read.
  virtual void prepare(NestReader &) {}
  bool startsNest(const ir::Operation &op) const;
  bool isInNest() const { return reader != nullptr; }

  const document::Snapshot &snapshot;
  /// If it is set, it is told what nests read from outside.
  Reads *reads = nullptr;

private:
  Offset largest;
  std::unique_ptr<NestReader> reader;
  /// The nests of one function share what is found out about its calls.
  std::shared_ptr<Callers> callers;
};

/// Why the statement that `scope` is at may never run, as far as the regions around it tell.
std::string doubtAbout(const document::Scope &scope);

/// Each nest that touches `range`, whole.
void forEachNest(const document::Snapshot &snapshot, Range range,
                 llvm::function_ref<void(Nest)> visit, Offset largest = kLargestNest);

std::optional<Nest> nestAt(const document::Snapshot &snapshot, Offset offset,
                           Offset largest = kLargestNest);

} // namespace alsp::polyhedral
