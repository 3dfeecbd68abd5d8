#pragma once

// What the verifiers of tensor, vector and linalg share.

#include "dialects/memref/Layout.h"

namespace alsp::dialects {

/// Reports a fault, with MLIR's words for it and then ours. It returns false, so that a verifier
/// can end with it.
template <typename... Words>
bool reject(Reporter &faults, Code code, LocalRange range, StringRef inMlir,
            const Words &...words) {
  faults.report(code, range, say(words...)).inMlir(inMlir.str());
  return false;
}

/// Where the operand's type is written, or else the operand.
inline LocalRange typeRangeOf(const Operand &operand) {
  return operand.typeRange().orElse(operand.range);
}

/// A size as a type spells it.
inline std::string spellSize(int64_t size) { return size == kDynamic ? "?" : std::to_string(size); }

/// Whether the numbers are distinct, and each is one of `rank` dimensions.
bool areDistinctDimensions(ArrayRef<int64_t> dimensions, size_t rank);
/// Checks the attribute, an array<i64>. With `needsAll`, it must be a permutation.
bool checkDimensions(Verifier &v, const Operation &op, StringRef attribute, Type type,
                     StringRef inMlir, bool needsAll = false);

/// The product of the sizes. Nothing if one is dynamic, or on overflow.
std::optional<int64_t> elementCountOf(ArrayRef<int64_t> shape);

inline bool hasBitWidth(Type type) { return type.isInteger() || type.isFloat() || type.isIndex(); }

bool checkSameElement(Verifier &v, Type a, Type b, LocalRange range, StringRef inMlir);
/// Checks that the first result has this type, and offers it if not.
bool checkResultIs(Verifier &v, const Operation &op, Type wanted, StringRef inMlir);

/// Has `verify` run only if each type of an operand or a result is known and is MLIR's own. One of
/// a dialect may be shaped in ways that we cannot see.
void setVerifier(OpDefinition &definition, bool (*verify)(Verifier &, const Operation &));

/// Defines an operation that lists the elements of its result as its operands.
void makeFromElements(OpDefinition &definition);

struct NamedVerifier {
  llvm::StringLiteral name;
  bool (*verify)(Verifier &, const Operation &);
};
/// Gives operations that their `.td` file describes the checks that MLIR has in C++.
void addVerifiers(Registry &registry, ArrayRef<NamedVerifier> verifiers);

} // namespace alsp::dialects
