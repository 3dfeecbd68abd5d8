#pragma once

// The vocabulary that every layer above shares: containers, ranges, names, and three-valued
// answers.

#include "ir/Handle.h"
#include "text/Range.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <algorithm>
#include <optional>

namespace alsp {

using llvm::ArrayRef;
using llvm::MutableArrayRef;
using llvm::SmallVectorImpl;
using llvm::StringRef;
using text::LocalRange;
using text::Offset;
using text::Range;

/// With a fixed default size, a class can return a list of itself.
template <typename T, unsigned N = 4>
using SmallVector = llvm::SmallVector<T, N>;

/// The answer of a predicate. Only `No` is reported, and only `Yes` is acted on.
enum class Proof : uint8_t { No, Unknown, Yes };

inline Proof proved(bool holds) { return holds ? Proof::Yes : Proof::No; }
inline Proof both(Proof a, Proof b) { return std::min(a, b); }
inline Proof either(Proof a, Proof b) { return std::max(a, b); }

namespace ir {

/// The storage of a `Name`.
struct NameNode {
  StringRef spelling;
  uint32_t hash = 0;
  Handle<NameNode> handle;
};

/// An interned identifier. It keeps its sigil, so `%a`, `@a` and `#a` never clash in a table.
class Name {
public:
  Name() = default;
  explicit Name(Handle<NameNode> node) : node(node) {}
  explicit operator bool() const { return static_cast<bool>(node); }
  auto operator<=>(const Name &) const = default;

  StringRef text() const { return node ? node->spelling : StringRef(); }
  std::string str() const { return text().str(); }
  const NameNode *get() const { return node.get(); }
  /// Names that are made one after another mostly have consecutive numbers.
  uint32_t number() const { return node.number; }

private:
  Handle<NameNode> node;
};

} // namespace ir
} // namespace alsp

template <>
struct llvm::DenseMapInfo<alsp::ir::Name> {
  using Name = alsp::ir::Name;
  using Handle = alsp::ir::Handle<alsp::ir::NameNode>;
  static Name getEmptyKey() { return Name(Handle::withNumber(UINT32_MAX)); }
  static Name getTombstoneKey() { return Name(Handle::withNumber(UINT32_MAX - 1)); }
  static unsigned getHashValue(Name name) {
    return DenseMapInfo<uint32_t>::getHashValue(name.number());
  }
  static bool isEqual(Name a, Name b) { return a == b; }
};
