#pragma once

// Evaluates the terms of a description. Whatever only C++ could decide comes out as unknown.

#include "ir/Operation.h"
#include "schema/DialectSymbols.h"

namespace alsp::schema {

struct TermValue {
  enum class Kind : uint8_t {
    Unknown,
    Truth,
    Integer,
    String,
    Type,
    /// The spelling of a type, which can be compared without a context to make it in.
    TypeName,
    Attribute,
    List,
  };

  Kind kind = Kind::Unknown;
  int64_t number = 0;
  StringRef text;
  const ir::Node *node = nullptr;
  std::vector<TermValue> items;

  /// A null type or attribute is unknown.
  static TermValue of(ir::Type type) {
    return {.kind = type ? Kind::Type : Kind::Unknown, .node = type.get()};
  }
  static TermValue of(ir::Attribute value) {
    return {.kind = value ? Kind::Attribute : Kind::Unknown, .node = value.get()};
  }
  static TermValue of(Proof proof) {
    return {proof == Proof::Unknown ? Kind::Unknown : Kind::Truth, proof == Proof::Yes ? 1 : 0};
  }
  static TermValue integer(int64_t number) { return {Kind::Integer, number}; }

  ir::Type type() const { return kind == Kind::Type ? ir::Type(node) : ir::Type(); }
  ir::Attribute attribute() const {
    return kind == Kind::Attribute ? ir::Attribute(node) : ir::Attribute();
  }
  Proof proof() const { return kind == Kind::Truth ? proved(number != 0) : Proof::Unknown; }
};

/// What a term may refer to. Any term that needs a part which is null is unknown.
struct Evaluator {
  const DialectSymbols *symbols = nullptr;
  /// Where new types are made.
  ir::Context *context = nullptr;
  /// It must have the operands and results that its definition declares.
  const ir::Operation *op = nullptr;

  TermValue evaluate(const Term &term, const TermValue &self = {}) const;
  Proof holds(const Term &term, const TermValue &self = {}) const {
    return evaluate(term, self).proof();
  }
  /// Null unless the value is a type, or the name of one.
  ir::Type typeOf(const TermValue &value) const;
  /// The type or list of types of an operand or a result, or else the attribute.
  TermValue named(StringRef name) const;
};

/// The `dialect.mnemonic` of `!dialect.mnemonic<...>` or `#dialect<mnemonic ...>`, in two parts.
std::pair<StringRef, StringRef> nameOfDialectSymbol(StringRef spelling);

} // namespace alsp::schema
