#include "dialects/Effects.h"

#include "llvm/ADT/StringSwitch.h"

namespace alsp::dialects {

using namespace ir;

namespace {

/// The operations of the vector dialect that work on values alone.
constexpr llvm::StringLiteral kVectorArithmetic[] = {"bitcast",
                                                     "broadcast",
                                                     "constant_mask",
                                                     "contract",
                                                     "create_mask",
                                                     "deinterleave",
                                                     "extract",
                                                     "extract_strided_slice",
                                                     "extractelement",
                                                     "flat_transpose",
                                                     "fma",
                                                     "from_elements",
                                                     "insert",
                                                     "insert_strided_slice",
                                                     "insertelement",
                                                     "interleave",
                                                     "mask",
                                                     "matrix_multiply",
                                                     "multi_reduction",
                                                     "outerproduct",
                                                     "reduction",
                                                     "scalable.extract",
                                                     "scalable.insert",
                                                     "scan",
                                                     "shape_cast",
                                                     "shuffle",
                                                     "splat",
                                                     "step",
                                                     "to_elements",
                                                     "transpose",
                                                     "type_cast",
                                                     "vscale",
                                                     "yield"};

/// No operation of these dialects stops the program.
constexpr llvm::StringLiteral kReturningDialects[] = {"bufferization", "complex", "linalg",
                                                      "tensor",        "tosa",    "vector"};

} // namespace

Effects effectsOf(const Operation &op, llvm::function_ref<bool(size_t)> isTensor) {
  Effects declared = declaredEffectsOf(op);
  if (op.definition || op.isBroken || declared.isEmpty())
    return declared;
  auto [dialect, name] = op.name.text().split('.');
  auto takesTensorAt = [&](size_t i) { return isTensor && i < op.operands.size() && isTensor(i); };
  if (dialect == "tensor" || dialect == "complex" ||
      (dialect == "vector" && (llvm::is_contained(kVectorArithmetic, name) ||
                               (name == "transfer_read" && takesTensorAt(0)) ||
                               (name == "transfer_write" && takesTensorAt(1)))))
    return {};
  declared.mayNotReturn = !llvm::is_contained(kReturningDialects, dialect);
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
