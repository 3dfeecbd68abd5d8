#pragma once

// What may be typed at the cursor, the likeliest first.

#include "document/Snapshot.h"
#include "ide/query/Synopsis.h"

namespace alsp::ide {

struct Completion {
  enum class Kind : uint8_t {
    Operation,
    Value,
    Constant,
    Function,
    Global,
    Label,
    Alias,
    Type,
    Keyword,
    Choice,
    Operator,
  };
  std::string label;
  Kind kind = Kind::Keyword;
  std::string detail;
  /// What to insert in place of the label, for editors that can fill in fields. It may be empty.
  Snippet snippet;
  /// Set for an operation, which it documents.
  const ir::OpDefinition *definition = nullptr;
};

struct Completions {
  /// What an item replaces.
  Range range;
  /// The best comes first.
  std::vector<Completion> items;
  /// Some were left out, which a longer prefix may bring in.
  bool isIncomplete = false;
};

Completions complete(const document::Snapshot &snapshot, Offset offset);

/// Answers an editor that asks because a blank was typed. A list is welcome then only where a type
/// must follow, after `:` or `->`.
Completions completeAfterBlank(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
