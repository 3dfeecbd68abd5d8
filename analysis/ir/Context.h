#pragma once

// Owns the interned names, types and attributes that the versions of one document share.

#include "affine/Context.h"
#include "ir/Basics.h"

#include <memory>

namespace alsp::ir {

/// The storage of a type or an attribute. `Type` and `Attribute` give each kind's fields meaning.
struct Node {
  uint8_t kind = 0;
  /// The context fills this in.
  Handle<Node> handle;
  ArrayRef<int64_t> numbers;
  /// May hold nulls.
  ArrayRef<const Node *> children;
  StringRef text;
  affine::Map map;
  /// Some part is kept as it was spelled, so a different node may mean the same.
  bool hasVerbatimPart = false;

  // The context fills in the rest.
  uint32_t height = 0;
  uint32_t hash = 0;
  /// The number of nodes once all sharing is undone, saturating.
  uint32_t expandedSize = 0;
};

/// Owns the names, types and attributes of a document, one node for each value, so that comparing
/// them is comparing handles. Any thread may use it.
class Context {
public:
  Context();
  ~Context();

  Name name(StringRef spelling);
  const Node *intern(const Node &node);
  affine::Context &affine() { return algebra; }

  const Node *indexType() const { return index; }
  /// Null unless it is one of the few widths that most operations use.
  const Node *commonSignlessType(unsigned width) const {
    return width == 64 ? i64 : width == 32 ? i32 : width == 1 ? i1 : nullptr;
  }
  size_t bytesAllocated() const;

private:
  struct Tables;
  std::unique_ptr<Tables> tables;
  affine::Context algebra;
  const Node *index;
  const Node *i1 = nullptr;
  const Node *i32 = nullptr;
  const Node *i64 = nullptr;
};

} // namespace alsp::ir
