#pragma once

// The rules for types and attributes that several dialects share.

#include "ir/OpDefinition.h"

namespace alsp::syntax {
struct Token;
} // namespace alsp::syntax

namespace alsp::dialects {

extern const ir::TypeRule kAnyType;
extern const ir::TypeRule kIndex;
extern const ir::TypeRule kBoolean;
extern const ir::TypeRule kIntegerOrIndex;
/// These allow a scalar, or a vector or tensor of them.
extern const ir::TypeRule kBooleans;
extern const ir::TypeRule kFloats;
extern const ir::TypeRule kIntegers;
extern const ir::TypeRule kIntegersOrIndices;
extern const ir::TypeRule kMemRef;
extern const ir::TypeRule kAnyRankMemRef;
extern const ir::TypeRule kRankedTensor;

/// The element of a vector or tensor; any other type itself.
ir::Type scalarOf(ir::Type type);

extern const ir::AttributeRule kAnyAttribute;
extern const ir::AttributeRule kUnit;
extern const ir::AttributeRule kBool;
extern const ir::AttributeRule kString;
extern const ir::AttributeRule kSymbolName;
extern const ir::AttributeRule kSymbolUse;
extern const ir::AttributeRule kIndexConstant;
extern const ir::AttributeRule kMap;
extern const ir::AttributeRule kSizes;
extern const ir::AttributeRule kAlignment;
extern const ir::AttributeRule kDictionaries;
extern const ir::AttributeRule kVisibility;
extern const ir::AttributeRule kLocality;
extern const ir::AttributeRule kFastMath;
extern const ir::AttributeRule kOverflow;

inline bool isVisibility(StringRef word) {
  return word == "public" || word == "private" || word == "nested";
}

/// What follows the name in `#dialect.name...` or in `#dialect<name...>`, which mean the same.
std::optional<StringRef> bodyOfDialectAttribute(ir::Attribute value, StringRef dialect,
                                                StringRef name);
/// The attribute for a list of flags such as "nsw, nuw".
ir::Attribute overflowFlags(ir::Context &context, StringRef flags);
/// The flag may be absent, a unit attribute, `true` or `false`.
inline bool isSet(ir::Attribute flag) { return flag && !(flag.isBoolean() && flag.integer() == 0); }
/// Whether flags such as `fastmath` are absent or say `none`.
bool isDefaultFlags(ir::Attribute flags);

/// One of some keywords, which the generic form writes as its position among them.
struct Enumeration {
  /// Completes "expected ...".
  const char *what;
  ArrayRef<llvm::StringLiteral> keywords;
  unsigned width = 64;

  std::optional<int64_t> find(StringRef keyword) const;
  ir::Attribute make(ir::Context &context, StringRef keyword) const;
  StringRef keywordOf(ir::Attribute value) const { return keywords[value.integer()]; }
  bool accepts(ir::Attribute value) const;
  /// A keyword, which may be in quotes.
  ir::Attribute parse(syntax::OpParser &parser) const;
  /// Like `parse`, but a word that is no keyword gives null, and is left for the caller to
  /// `reject`.
  ir::Attribute parseLeniently(syntax::OpParser &parser) const;
  /// Its fix is among `likely`.
  void reject(syntax::OpParser &parser, const syntax::Token &word,
              ArrayRef<StringRef> likely) const;
  ir::AttributeRule rule() const;
};

template <const Enumeration &Kind>
inline const ir::AttributeRule kKeywordOf = Kind.rule();

extern const Enumeration kFastMathFlags;
extern const Enumeration kOverflowFlags;
extern const Enumeration kIntegerPredicates;
extern const Enumeration kFloatPredicates;
extern const Enumeration kRoundings;
/// The reductions of `affine.parallel` and `memref.atomic_rmw`.
extern const Enumeration kReductions;

/// The values of an array of integers.
SmallVector<int64_t> integersOf(ir::Attribute array);
bool isArrayOf(ir::Attribute array, llvm::function_ref<bool(ir::Attribute)> isElement);
bool isI64(ir::Attribute value);

} // namespace alsp::dialects
