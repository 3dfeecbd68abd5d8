#pragma once

// The vocabulary that all of the TableGen reader shares.

#include "schema/Description.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace alsp::tablegen {

using llvm::ArrayRef;
using llvm::StringRef;
using schema::Term;
using schema::TermKind;

/// The `number` of a `Type`, `IsDefinition` or `Parameter` term whose text is still in C++: a
/// class, or for a parameter `Class.getter`. The class may be defined in another file, so `link`
/// resolves it.
constexpr int64_t kUnlinked = 1;

/// `Foo` for `::mlir::Foo`, and for `Foo<a::b>::Impl`.
inline StringRef unqualified(StringRef cppName) {
  StringRef name = cppName.split('<').first.trim();
  return name.substr(name.rfind(':') + 1);
}

} // namespace alsp::tablegen
