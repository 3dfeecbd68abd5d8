#pragma once

// The vocabulary that every layer above shares: containers, ranges, names, and three-valued
// answers.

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

/// An interned identifier. It keeps its sigil, so `%a`, `@a` and `#a` never clash in a table.
class Name {
public:
  Name() = default;
  explicit Name(const StringRef *spelling) : spelling(spelling) {}
  explicit operator bool() const { return spelling != nullptr; }
  auto operator<=>(const Name &) const = default;

  StringRef text() const { return spelling ? *spelling : StringRef(); }
  std::string str() const { return text().str(); }
  const StringRef *get() const { return spelling; }

private:
  const StringRef *spelling = nullptr;
};

} // namespace ir
} // namespace alsp

template <>
struct llvm::DenseMapInfo<alsp::ir::Name> {
  using Name = alsp::ir::Name;
  using Pointer = DenseMapInfo<const StringRef *>;
  static Name getEmptyKey() { return Name(Pointer::getEmptyKey()); }
  static Name getTombstoneKey() { return Name(Pointer::getTombstoneKey()); }
  static unsigned getHashValue(Name name) { return Pointer::getHashValue(name.get()); }
  static bool isEqual(Name a, Name b) { return a == b; }
};
