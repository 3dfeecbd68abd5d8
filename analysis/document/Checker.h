#pragma once

// Verifies a parsed document piece by piece, and reuses the pieces that an edit has not affected.

#include "document/Resolver.h"
#include "syntax/Parse.h"

#include "llvm/ADT/SetVector.h"

namespace alsp::document {

/// Checks a parsed file. Recheck.cpp decides which pieces need it, Names.cpp checks uses and
/// definitions, and Checker.cpp the statements.
class Checker final : public Resolver {
public:
  Checker(const text::Text &text, ir::Context &context, const ir::Registry &registry)
      : Resolver(text, context), registry(registry) {}

  /// Reuses what still holds of `previous`, whose pieces must be alive.
  std::shared_ptr<const CheckedRegion> check(const syntax::Tree &tree,
                                             const CheckedRegion *previous);
  size_t checkedStatements() const { return statementCount; }
  size_t checkedPieces() const { return pieceCount; }

  ir::LocalDiagnostic &report(ir::Code code, LocalRange range, std::string message) override;

private:
  /// The piece that is being checked.
  struct Job {
    const syntax::Piece &piece;
    const CheckedPiece *previous;
    CheckedPiece result;
    /// Findings from here on are yet to be tied to definitions.
    size_t boundFindings = 0;
    llvm::SmallDenseSet<StringRef, 4> uncheckedDialects;
  };

  // Recheck.cpp
  std::shared_ptr<const CheckedRegion> checkSplit(Frame frame, ArrayRef<syntax::Slot> slots,
                                                  const CheckedRegion *previous);
  void checkAfresh(MutableArrayRef<CheckedSlot> slots);
  void checkInParallel(MutableArrayRef<CheckedSlot> slots, ArrayRef<uint32_t> cuts);
  std::shared_ptr<const CheckedPiece> checkPiece(uint32_t slot, const CheckedPiece *previous);
  uint64_t signatureOf(const Frame &frame, const CheckedRegion &region) const;
  bool mentionsChange(const CheckedPiece &piece) const;

  // Checker.cpp
  void checkRun(ir::ValueFacts *facts, Follower last);
  void checkStatement(const ir::Operation &op, ir::ValueFacts *results, Follower follower);
  bool checkPlacement(const ir::Operation &op, Follower follower);
  bool checkParent(const ir::Operation &op);
  ir::LocalDiagnostic &reportRule(const ir::OpDefinition &source, ir::Code code, LocalRange range,
                                  std::string message);
  void checkRegion(const ir::Operation &op, const ir::Region &region);
  void checkRegionEnd(const ir::Operation &op, const ir::Region &region);
  void noteUnchecked(const ir::Operation &op);
  void bindFindings();

  // Names.cpp
  bool checkUses(const ir::Operation &op);
  void checkVisibility(const ir::Operand &operand, const Definition &definition);
  void checkSuccessors(const ir::Operation &op);
  void checkLocations(const ir::Operation &op);
  void checkDefinitions(const ir::Operation &op);
  void checkArguments(const ir::Operation &op, const ir::Region &region);
  void checkValueIsNew(const ir::Value &value, const Definition &earlier, bool isInHeader = false);
  void reportRedefinition(ir::Name name, LocalRange range, const Definition &earlier,
                          std::string mlirMessage);

  const ir::Registry &registry;
  Job *job = nullptr;
  /// The names whose meaning may differ from that in the previous version, in the order found.
  llvm::SetVector<ir::Name> changed;
  size_t statementCount = 0;
  size_t pieceCount = 0;
};

Follower followerOf(const ir::Operation &next);

} // namespace alsp::document
