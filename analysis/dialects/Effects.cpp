#include "dialects/Effects.h"

#include "ir/OpDefinition.h"

#include "llvm/ADT/StringSwitch.h"

namespace alsp::dialects {

using namespace ir;

namespace {

/// The operations on values alone that the vector dialect had before MLIR 22.
constexpr llvm::StringLiteral kFormerVectorArithmetic[] = {
    "extractelement", "flat_transpose", "insertelement", "matrix_multiply", "splat"};

/// No operation of these dialects stops the program.
constexpr llvm::StringLiteral kReturningDialects[] = {"bufferization", "complex", "linalg",
                                                      "tensor",        "tosa",    "vector"};

} // namespace

Effects effectsOf(const Operation &op, llvm::function_ref<bool(size_t)> isTensor) {
  Effects declared = declaredEffectsOf(op);
  if ((op.definition && !op.definition->description) || op.isBroken || declared.isEmpty())
    return declared;
  if (!op.definition && op.has(trait::kMayTrap) == Proof::Yes)
    return {};
  auto [dialect, name] = op.name.text().split('.');
  auto takesTensorAt = [&](size_t i) { return isTensor && i < op.operands.size() && isTensor(i); };
  if (dialect == "tensor" || dialect == "complex" ||
      (dialect == "vector" && (llvm::is_contained(kFormerVectorArithmetic, name) ||
                               (name == "transfer_read" && takesTensorAt(0)) ||
                               (name == "transfer_write" && takesTensorAt(1)))))
    return {};
  declared.mayNotReturn &= !llvm::is_contained(kReturningDialects, dialect);
  return declared;
}

Effects noEffects(const Operation &) { return {}; }

Effects asynchronousEffects(const Operation &) { return {.touchesAnything = true}; }

ElementAccess indexedAccess(const Operation &op, EffectKind kind) {
  const Operand *memref = op.group("memref").data();
  return {kind, memref, {memref + 1, op.operands.end()}};
}

Comparison comparisonNamed(StringRef predicate) {
  using enum Comparison::Kind;
  return {llvm::StringSwitch<Comparison::Kind>(predicate.take_back(2))
              .Case("ne", NotEqual)
              .Case("lt", Less)
              .Case("le", AtMost)
              .Case("gt", Greater)
              .Case("ge", AtLeast)
              .Default(Equal),
          predicate.starts_with("u")};
}

} // namespace alsp::dialects
