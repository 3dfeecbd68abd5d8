#pragma once

// What a dialect declares about an operation: its structure, its syntax, its verifier and its
// meaning.

#include "ir/Interfaces.h"

#include <functional>
#include <memory>
#include <vector>

namespace alsp::syntax {
class OpParser;
} // namespace alsp::syntax

namespace alsp::schema {
struct AssemblyFormat;
struct Directive;
struct OpDescription;
} // namespace alsp::schema

namespace alsp::ir {

class Printer;
class Reporter;
class Verifier;
struct ValueFacts;

/// The types that an operand or a result may have.
struct TypeRule {
  /// It refuses only a type that is certainly wrong.
  std::function<bool(Type)> accepts;
  /// Completes "must be ...".
  const char *description;
  /// Set if there is just one such type, which then need not be written.
  std::function<Type(Context &)> only;
  /// Set for a dialect's type that a format may write without its name.
  std::function<Type(syntax::OpParser &)> parse;
  std::function<void(Printer &, Type)> print;
};

/// The values that an attribute may have, and how a custom form writes it.
struct AttributeRule {
  /// What the custom form looks like, for those who show an example or complete it.
  enum class Look : uint8_t {
    Plain,
    /// It may be left unwritten, where the keyword before it says that it is there.
    Unit,
    Quoted,
    /// `@name`, which the operation uses or defines.
    SymbolUse,
    SymbolName,
    /// One of `keywords`.
    Keyword,
    /// Some of `keywords`, between `<` and `>`.
    Flags,
  };

  /// It refuses only a value that is certainly wrong.
  std::function<bool(Attribute)> accepts;
  /// Completes "must be ...".
  const char *description;
  /// Without these, it is written as any attribute is.
  std::function<Attribute(syntax::OpParser &)> parse;
  std::function<void(Printer &, Attribute)> print;
  Look look = Look::Plain;
  std::vector<std::string> keywords;
  /// Whether it starts at the next token. A format asks this where it may be left out.
  std::function<bool(syntax::OpParser &)> isNext;
  /// Whether the value says no more than its absence would.
  bool (*isDefault)(Attribute) = nullptr;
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
  /// What MLIR says if it stands in another, where that is not the usual message.
  StringRef misplacedInMlir;
  /// The dialect whose operations need no prefix directly within its regions.
  StringRef defaultDialect;

  /// The custom form, as an `assemblyFormat` of MLIR. See schema/AssemblyFormat.h.
  StringRef syntax;
  /// Without it, the custom form is opaque.
  std::function<void(syntax::OpParser &)> parse;
  /// Without it, the custom form is copied from its text.
  std::function<void(Printer &, const Operation &)> print;
  /// Runs once the operation has the declared structure.
  std::function<void(Verifier &, const Operation &)> verify;
  /// Decides for an operation that is sometimes pure.
  Proof (*isPure)(Verifier &, const Operation &) = nullptr;
  /// Adds to what the traits say of a result.
  void (*describe)(Verifier &, const Operation &, ValueFacts &) = nullptr;
  /// The types that a region's terminator must hand on, if not those of the results. A null among
  /// them says that they are unknown.
  SmallVector<Type> (*yieldedTypes)(const Operation &, size_t region) = nullptr;
  /// How many loops it runs that have no variable in its body.
  size_t (*loopCount)(const Operation &) = nullptr;

  Interfaces means;

  /// `syntax`, compiled. It is null if there is none.
  std::shared_ptr<const schema::AssemblyFormat> format;
  /// The `custom<...>` directives that `syntax` may use, besides those that all dialects share.
  std::vector<std::shared_ptr<const schema::Directive>> directives;

  // The rest is for definitions that are made from TableGen.
  const schema::OpDescription *description = nullptr;
  /// What we know of it is true of MLIR 22, and the file may be meant for another release. So a
  /// fault in its syntax or its structure is a warning, after which it is opaque.
  bool mayVaryByRelease = false;
  /// The operations in its regions may leave out the prefix of a dialect that we cannot name.
  bool hasUnknownDefaultDialect = false;
  /// Whether an attribute records the sizes of the groups. By default, operands have one if they
  /// need it.
  std::optional<bool> recordsOperandSizes;
  bool recordsResultSizes = false;
  /// Fills in the types that the custom form leaves out and the description implies.
  std::function<void(Context &, Operation &)> deriveTypes;
  /// Then fills in those that only MLIR's C++ knows. A type that is still null stays unknown.
  std::function<void(Context &, Operation &)> inferTypes;
  /// Checks the description's conditions on the whole operation, as part of its structure.
  std::function<bool(Context &, Reporter &, const Operation &)> checkRelations;
  /// The syntax that a project's copy of a hand-written operation has. It is tried if ours fails.
  const OpDefinition *alternative = nullptr;
  /// It is a project's version of an operation for which we have code that it does not fit. Its
  /// syntax and structure are checked, and it is then opaque, so that such code never sees it.
  bool staysOpaque = false;
  /// The sorted C++ names of its traits and interfaces.
  ArrayRef<std::string> nativeTraits;

  bool hasNativeTrait(StringRef wanted) const { return llvm::binary_search(nativeTraits, wanted); }

  /// Operand groups are numbered first, then result groups.
  size_t slotCount() const { return operands.size() + results.size(); }
  size_t slotOf(StringRef groupName) const;
  const ValueGroup &slot(size_t index) const {
    return index < operands.size() ? operands[index] : results[index - operands.size()];
  }
  /// Whether the sizes of the operand groups must be recorded in an attribute.
  bool hasSegments() const;
};

/// The types that the terminator of a modelled operation's region must hand on, if they are known.
std::optional<SmallVector<Type>> yieldedTypesOf(const Operation &op, size_t region);

/// Null if `source` has no such type.
Type derive(Context &context, Derivation derivation, Type source);

/// Reports where `op` departs from the lists that its definition declares. This needs nothing from
/// outside the operation, so it is done as the operation is parsed. Once the counts are known to be
/// right, it fills in the types that the definition infers.
bool checkStructure(Context &context, Reporter &reporter, Operation &op);

} // namespace alsp::ir
