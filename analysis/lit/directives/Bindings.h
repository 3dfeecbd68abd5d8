#pragma once

// Ties each use of a `[[VARIABLE]]` to the definition whose value it gets. A directive that several
// calls of FileCheck share may get another definition in each.

#include "lit/directives/CheckFile.h"
#include "lit/directives/Pattern.h"

namespace alsp::lit {

struct Bindings {
  /// A use and its definition, as indices of `variables`.
  struct Binding {
    uint32_t use = 0;
    uint32_t definition = 0;
    auto operator<=>(const Binding &) const = default;
  };

  /// A use that has no value in some call.
  struct Unbound {
    uint32_t use = 0;
    const FileCheckCall *call = nullptr;
    /// A definition that a label has ended, under `--enable-var-scope`.
    std::optional<uint32_t> outOfScope;
  };

  /// They are in the order of the text.
  std::vector<Variable> variables;
  /// They are sorted.
  std::vector<Binding> bound;
  std::vector<Unbound> unbound;

  /// The variable whose name touches `offset`.
  std::optional<uint32_t> variableAt(Offset offset) const;
  SmallVector<uint32_t> definitionsOf(uint32_t variable) const;
  /// All that must have the same name as `variable`, itself included, in order.
  std::vector<uint32_t> relativesOf(uint32_t variable) const;
};

/// With no call in `setup`, the directives are read as one call would read them.
Bindings bindVariables(const CheckSetup &setup, ArrayRef<Directive> directives);

/// The names that the command line of a call defines.
SmallVector<StringRef> definedOnCommandLine(const FileCheckOptions &options);

} // namespace alsp::lit
