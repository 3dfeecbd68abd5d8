#pragma once

// What a file of operation definitions needs.

#include "dialects/Effects.h"
#include "dialects/Rules.h"
#include "ir/Printer.h"
#include "ir/Registry.h"
#include "ir/Verifier.h"
#include "syntax/OpParser.h"

namespace alsp::dialects {

using namespace ir;
using syntax::Operands;
using syntax::OpParser;
using syntax::TokenKind;
using syntax::TypeList;
using syntax::WrittenType;

/// Where `parse` or `print` is missing, it is made from `syntax`.
void define(Registry &registry, OpDefinition definition);

/// A member of a regular family.
struct Row {
  StringRef name;
  StringRef summary;
  Computation computation = Computation::Unknown;
};

/// Defines one operation for each row. The pattern's name is their prefix.
void defineFamily(Registry &registry, const OpDefinition &pattern, ArrayRef<Row> rows);

SmallVector<StringRef> words(StringRef text);

inline ValueGroup one(StringRef name, const TypeRule &rule) { return {name, &rule}; }
inline ValueGroup many(StringRef name, const TypeRule &rule) { return {name, &rule, Arity::Many}; }
inline ValueGroup atMostOne(StringRef name, const TypeRule &rule) {
  return {name, &rule, Arity::Optional};
}
inline ValueGroup sameAs(StringRef name, StringRef source) {
  return {name, &kAnyType, Arity::One, Derivation::Same, source};
}
inline ValueGroup elementOf(StringRef name, StringRef source) {
  return {name, &kAnyType, Arity::One, Derivation::Element, source};
}
inline ValueGroup booleansOf(StringRef name, StringRef source) {
  return {name, &kAnyType, Arity::One, Derivation::Booleans, source};
}
inline AttributeSlot needs(StringRef name, const AttributeRule &rule) { return {name, &rule}; }
inline AttributeSlot allows(StringRef name, const AttributeRule &rule) {
  return {name, &rule, /*isRequired=*/false};
}

void addAffineAccesses(Registry &registry);
void addAffineApply(Registry &registry);
void addAffineFor(Registry &registry);
void addAffineIf(Registry &registry);
void addAffineLinearization(Registry &registry);
void addAffineParallel(Registry &registry);
void addArith(Registry &registry);
void addBufferization(Registry &registry);
void addBuiltin(Registry &registry);
void addControlFlow(Registry &registry);
void addFunc(Registry &registry);
void addGpu(Registry &registry);
void addIndex(Registry &registry);
void addLinalg(Registry &registry);
void addLlvm(Registry &registry);
void addMath(Registry &registry);
void addMemRefAccesses(Registry &registry);
void addMemRefBuffers(Registry &registry);
void addMemRefReshapes(Registry &registry);
void addMemRefViews(Registry &registry);
void addScfBranches(Registry &registry);
void addScfLoops(Registry &registry);
void addScfParallel(Registry &registry);
void addTransform(Registry &registry);
void addAccelerators(Registry &registry);
void addTensor(Registry &registry);
void addVector(Registry &registry);
void addOldSpellings(Registry &registry);

} // namespace alsp::dialects
