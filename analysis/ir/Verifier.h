#pragma once

// What an operation's verifier may know of its operands and its surroundings.

#include "ir/Diagnostic.h"
#include "ir/Operation.h"

namespace alsp::ir {

/// What is at the root of a value's not being a symbol.
enum class Cause : uint8_t {
  None,
  NotIndex,
  InductionVariable,
  BlockArgument,
  NotPure,
  InnerBuffer,
  /// MLIR's rules make it a symbol, and yet it may vary, as the result of `linalg.index` does.
  VaryingSymbol
};

/// How many of a buffer's dimensions its facts describe.
constexpr size_t kDescribedSizes = 16;

/// What is known of a value. It holds no position, so moving text leaves it equal.
struct ValueFacts {
  Type type;
  Attribute constant;
  /// The operation whose result or block argument it is.
  Name definedBy;
  /// The value that `cause` describes, if that is another one.
  Name root;
  /// A buffer has a bit here for each of its first dimensions whose size is, or is not, a symbol.
  uint16_t symbolicSizes = 0;
  uint16_t varyingSizes = 0;
  Proof isSymbol = Proof::Unknown;
  Proof isDimension = Proof::Unknown;
  /// Defined directly in an affine scope.
  Proof isTopLevel = Proof::Unknown;
  Cause cause = Cause::None;

  std::optional<int64_t> integer() const {
    return constant.is(AttributeKind::Integer) && constant.values().size() == 1
               ? std::optional(constant.integer())
               : std::nullopt;
  }
  /// It is a symbol, and has one value throughout its affine scope.
  bool isInvariant() const { return isSymbol == Proof::Yes && cause != Cause::VaryingSymbol; }
  bool operator==(const ValueFacts &) const = default;
};

/// Why a value is no symbol, such as "it comes from arith.addi on line 10, which varies with %i".
std::string explainCause(const ValueFacts &facts, StringRef line);

/// What an operation may know of the one around it.
struct Parent {
  /// Null if it is not modelled, or is broken.
  const OpDefinition *definition = nullptr;
  Name name;
  Name symbol;
  /// A tuple of the types that the region's terminator must hand on, or null if that is unknown.
  Type yielded;
  uint32_t regionIndex = 0;
  uint32_t loopCount = 0;
  /// False if it might be any operation.
  bool isKnown = false;

  bool operator==(const Parent &) const = default;
};

struct SymbolFacts {
  Proof exists = Proof::Unknown;
  /// The operation that defines it, and its type. Both are null if they are unknown.
  Name definedBy;
  Type type;
};

/// What an operation's verifier may ask. Each answer is recorded, so that the operation is checked
/// again when one changes.
class Verifier : public Reporter {
public:
  virtual Context &context() = 0;
  /// The facts of an operand of the operation that is being verified.
  virtual const ValueFacts &facts(const Operand &operand) = 0;
  virtual const Parent &parent() = 0;
  /// Looks in the nearest symbol table.
  virtual SymbolFacts symbol(Name name) = 0;
  /// Nothing if the block is undefined or broken.
  virtual std::optional<ArrayRef<Type>> argumentTypes(const Successor &successor) = 0;
  /// Text within the operation.
  virtual std::string source(LocalRange range) = 0;
};

} // namespace alsp::ir
