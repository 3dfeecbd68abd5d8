#pragma once

// Classifies the tokens of a document for semantic highlighting.

#include "ide/query/Mentions.h"

namespace alsp::ide {

/// What a span of text is, for an editor to colour it. No span crosses a line.
struct SemanticToken {
  enum class Kind : uint8_t {
    Comment,
    String,
    Number,
    Keyword,
    Operator,
    Type,
    AttributeName,
    /// An alias of an attribute, or one of a dialect.
    Attribute,
    Operation,
    Function,
    /// Any other symbol, such as a module or a global.
    Symbol,
    Label,
    Value,
  };
  Range range;
  Kind kind = Kind::Keyword;
  /// The role of a value, or of a map's input, which counts as a value.
  Role role = Role::None;
  bool isDefinition = false;
};

/// Visits all but the brackets and separators on the lines of `range`, in order.
void forEachSemanticToken(const document::Snapshot &snapshot, Range range,
                          llvm::function_ref<void(const SemanticToken &)> use);

} // namespace alsp::ide
