#pragma once

// What may stand at the cursor, as far as its statement tells.

#include "ide/query/Alignment.h"
#include "ide/query/Cursor.h"

namespace alsp::ide {

/// What the affine operations ask of an operand.
enum class AffineUse : uint8_t { None, Index, Dimension, Symbol };

struct Expected {
  bool takesValue = false;
  AffineUse use = AffineUse::None;
  /// The type that the value must have, or else the rule that its type must meet.
  ir::Type valueType;
  const ir::TypeRule *valueRule = nullptr;

  bool takesType = false;
  /// What the operands say must be written here, the likeliest first.
  SmallVector<std::string> ownTypes;
  /// The type of the first of those, if it is just one.
  ir::Type ownType;

  /// Set where an alias of a map or of a set is wanted.
  std::optional<ir::AttributeKind> aliasKind;
  bool takesSymbol = false;
  bool takesLabel = false;
  bool takesOperator = false;
  SmallVector<std::string> keywords;
  /// Predicates, kinds of reduction, flags, or the inputs of a map.
  SmallVector<std::string> choices;
};

/// `visit` must be at the statement that the cursor is inside.
Expected expectedAt(const document::Snapshot &snapshot, const document::Visit &visit,
                    const Cursor &cursor);

} // namespace alsp::ide
