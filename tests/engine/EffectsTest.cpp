// Every modelled operation must say what it does to memory, or be listed here as unknown.

#include "dialects/Effects.h"
#include "dialects/Dialects.h"
#include "document/Walk.h"
#include "support/Support.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace alsp::test {
namespace {

TEST_CASE("only the calls leave their effects undeclared") {
  std::set<std::string> silent;
  for (StringRef name : dialects::registry().names()) {
    const ir::OpDefinition &definition = *dialects::registry().find(name);
    if (!definition.means.effects && !definition.means.access &&
        (definition.traits & (ir::trait::kPure | ir::trait::kTerminator)) == 0)
      silent.insert(name.str());
  }
  CHECK(llvm::join(silent, " ") == "func.call func.call_indirect");
}

TEST_CASE("these operations, and no others, touch memory") {
  struct Collector final : document::Visitor {
    void enter(const document::Visit &visit) override {
      ir::Effects effects = dialects::effectsOf(*visit.op);
      if (visit.op->isModelled() && (effects.touchesAnything || !effects.memory.empty()))
        names.insert(visit.op->name.str());
    }
    std::set<std::string> names;
  } collector;
  document::Snapshot snapshot = snapshotOf(readProjectFile("tests/fixtures/every-operation.mlir"));
  snapshot.walk({0, snapshot.text().size()}, collector);
  CHECK(llvm::join(collector.names, " ") ==
        "affine.dma_start affine.dma_wait affine.load affine.store affine.vector_load "
        "affine.vector_store func.call func.call_indirect linalg.generic memref.atomic_rmw "
        "memref.copy memref.dealloc memref.dma_start memref.dma_wait memref.generic_atomic_rmw "
        "memref.load memref.realloc memref.reshape memref.store");
}

} // namespace
} // namespace alsp::test
