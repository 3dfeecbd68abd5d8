#pragma once

// Writes types and attributes as MLIR spells them.

#include "ir/Attribute.h"

#include "llvm/ADT/DenseMap.h"

#include <functional>

namespace alsp::ir {

/// Writes types and attributes as MLIR spells them.
class Speller {
public:
  explicit Speller(std::string &out) : out(out) {}

  /// From now on, writes `alias` for this type or attribute.
  void useAlias(const Node *node, StringRef alias) { aliases.try_emplace(node, alias); }
  /// From now on, asks `invent` for the alias of each map and set that has none.
  void inventAliases(std::function<StringRef(Attribute)> invent) {
    inventAlias = std::move(invent);
  }

  void write(Type type);
  void write(ArrayRef<Type> types);
  /// A list of result types, in parentheses unless one plain type needs none.
  void writeResults(ArrayRef<Type> types);
  void writeFunctionType(ArrayRef<Type> inputs, ArrayRef<Type> results);
  void write(Attribute attribute);
  /// Leaves out the `: type`, for syntax that gives it elsewhere.
  void writeUntyped(Attribute attribute);
  /// `{name = value, ...}`.
  void writeDictionary(ArrayRef<NamedAttribute> entries);
  void writeString(StringRef value);
  void writeSymbol(StringRef name);

private:
  bool writeAlias(const Node *node);
  void writeShaped(Type type);
  void writeIdentifier(StringRef name);
  void writeNumber(Type type, const llvm::APInt &bits);
  void writeNumbers(Type type, ArrayRef<int64_t> values, ArrayRef<int64_t> shape);
  void writeElement(Attribute attribute);
  void writeSize(int64_t size);

  std::string &out;
  std::function<StringRef(Attribute)> inventAlias;
  llvm::DenseMap<const Node *, StringRef> aliases;
};

/// These are meant for messages, so very long spellings are cut short.
std::string toString(Type type);
std::string toString(Attribute attribute);
/// `(a, b)`.
std::string toString(ArrayRef<Type> types);

} // namespace alsp::ir
