#pragma once

// What a dialect declares about an operation: its structure, its syntax, its verifier and its
// meaning.

#include "ir/Interfaces.h"

#include <functional>
#include <vector>

namespace alsp::syntax {
class OpParser;
} // namespace alsp::syntax

namespace alsp::ir {

class Printer;
class Reporter;
class Verifier;
struct ValueFacts;

/// The types that an operand or a result may have.
struct TypeRule {
  bool (*accepts)(Type);
  /// Completes "must be ...".
  const char *description;
  /// Set if there is just one such type, which then need not be written.
  Type (*only)(Context &) = nullptr;
};

/// The values that an attribute may have, and how a custom form writes it.
struct AttributeRule {
  bool (*accepts)(Attribute);
  /// Completes "must be ...".
  const char *description;
  /// Without these, it is written as any attribute is.
  Attribute (*parse)(syntax::OpParser &) = nullptr;
  void (*print)(Printer &, Attribute) = nullptr;
};

enum class Arity : uint8_t { One, Optional, Many };

/// How one group's type follows from another's.
enum class Derivation : uint8_t { None, Same, Element, Booleans };

/// Consecutive operands or results with one role.
struct ValueGroup {
  StringRef name;
  const TypeRule *rule = nullptr;
  Arity arity = Arity::One;
  Derivation derivation = Derivation::None;
  /// The name of the group that the type follows from.
  StringRef source;
  /// In an elementwise operation, one scalar may serve for all elements.
  bool mayBeScalar = false;
};

struct AttributeSlot {
  StringRef name;
  const AttributeRule *rule = nullptr;
  bool isRequired = true;
};

/// Stands for any number of regions or successors.
constexpr unsigned kAnyNumber = ~0U;

/// All that we know of one operation. The generic form and most checks follow from the declared
/// lists; the functions add what they cannot say.
struct OpDefinition {
  std::string name;
  /// What it means, in a sentence.
  StringRef summary;
  Traits traits = 0;
  std::vector<ValueGroup> operands;
  std::vector<ValueGroup> results;
  std::vector<AttributeSlot> attributes;
  unsigned regionCount = 0;
  unsigned successorCount = 0;
  /// The operation that must end its blocks, if only one may.
  StringRef terminator;
  /// The operations that it may stand directly in, if not all.
  std::vector<StringRef> parents;
  /// The dialect whose operations need no prefix directly within its regions.
  StringRef defaultDialect;

  /// The custom form, in the notation of dialects/AssemblyFormat.h; or else `parse` and `print`.
  StringRef syntax;
  std::function<void(syntax::OpParser &)> parse;
  std::function<void(Printer &, const Operation &)> print;
  /// Runs once the operation has the declared structure.
  std::function<void(Verifier &, const Operation &)> verify;
  /// Decides for an operation that is sometimes pure.
  Proof (*isPure)(Verifier &, const Operation &) = nullptr;
  /// Adds to what the traits say of a result.
  void (*describe)(Verifier &, const Operation &, ValueFacts &) = nullptr;
  /// The types that a region's terminator must hand on, if not those of the results.
  SmallVector<Type> (*yieldedTypes)(const Operation &, size_t region) = nullptr;
  /// How many loops it runs that have no variable in its body.
  size_t (*loopCount)(const Operation &) = nullptr;

  Interfaces means;

  /// Operand groups are numbered first, then result groups.
  size_t slotCount() const { return operands.size() + results.size(); }
  size_t slotOf(StringRef groupName) const;
  const ValueGroup &slot(size_t index) const {
    return index < operands.size() ? operands[index] : results[index - operands.size()];
  }
  /// Whether the sizes of the operand groups must be recorded in an attribute.
  bool hasSegments() const;
};

/// Null if `source` has no such type.
Type derive(Context &context, Derivation derivation, Type source);

/// Reports where `op` departs from the lists that its definition declares. This needs nothing from
/// outside the operation, so it is done as the operation is parsed.
bool checkStructure(Context &context, Reporter &reporter, const Operation &op);

} // namespace alsp::ir
