#pragma once

// A question about dependences is answered as if buffers that only a caller could make overlap were
// distinct. The solver notes each such pair in its premise, and whoever shows the answer or acts on
// it must take the premise into account.

#include "polyhedral/model/Callers.h"

#include <set>

namespace alsp::polyhedral {

class Premise {
public:
  /// A buffer with itself means that no two of its subscripts are one element.
  void add(const Nest &nest, Index a, Index b, Aliasing aliasing);
  /// Both premises must be about one function.
  void merge(const Premise &other);
  bool has(const Nest &nest, Index a, Index b) const;

  bool empty() const { return pairs.empty(); }
  /// "%A and %C are distinct", or "%A does not overlap itself".
  std::string spell() const;
  /// "%A and %C": the arguments that `llvm.noalias` would have to mark.
  std::string names() const;
  /// Their positions in the function's signature, in order.
  SmallVector<size_t> arguments() const;
  /// Whether `distinctArguments` would make it true. It does not if the document itself passes a
  /// buffer whose origin is unknown.
  bool isUpToOutsideCallers() const { return worst <= Aliasing::ByOutsideCaller; }

private:
  /// An argument's position and name. A global has the position `kGlobal`.
  using Party = std::pair<size_t, std::string>;
  static constexpr size_t kGlobal = SIZE_MAX;

  static std::pair<Party, Party> pairOf(const Nest &nest, Index a, Index b);
  std::set<Party> argumentParties() const;

  std::set<std::pair<Party, Party>> pairs;
  Aliasing worst = Aliasing::Never;
};

} // namespace alsp::polyhedral
