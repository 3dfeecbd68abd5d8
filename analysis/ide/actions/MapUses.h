#pragma once

// The places where an affine operation applies a map to operands, and how to write another map
// there. The actions that change a map together with its operands share this.

#include "dialects/affine/Canonical.h"
#include "ide/query/Site.h"

namespace alsp::ide {

/// A map with its operands, as one stretch of an operation's custom form.
struct UseSite {
  enum class Style : uint8_t {
    /// `#map(%i)[%N]`
    Applied,
    /// `min #map(%i)[%N]`, `%N` or `8`
    ForBound,
    /// `[%i + symbol(%N), %j]`
    Subscripts,
    /// `(min(%i, 8), symbol(%N))`
    Groups,
  };

  Style style;
  /// The range is in the document.
  Range range;
  dialects::MapUse use;
  /// It is `min` or `max` if that joins the results of each group, and otherwise empty.
  StringRef keyword;
  SmallVector<int64_t> groupSizes;
  /// For `affine.if`, this is the set whose constraints the map holds.
  ir::Attribute set;

  bool isInline() const { return style == Style::Subscripts || style == Style::Groups; }
  /// Returns the text that puts `changed` here, less its unused and repeated operands. Returns
  /// nothing if mlir-opt would misread that text, or if it has a constant that overflows.
  std::optional<std::string> spell(const dialects::OwnedUse &changed) const;
  /// Spells `changed` after tidying its results. Returns nothing if it is what stands here already.
  std::optional<std::string> spellIfChanged(const dialects::OwnedUse &changed) const;
};

/// Returns the applied maps of the statement that a cursor at `offset` means.
SmallVector<UseSite, 2> usesAt(const Site &site, Offset offset);

/// Spells `affine_map<...>(%i)[%N]`, or with the equalities of `set`, `affine_set<...>(%i)[%N]`.
std::string spellApplied(const dialects::MapUse &use, ir::Attribute set = {});

/// Answers questions about a statement's operands from the statements that define them.
class SiteOracle final : public dialects::ValueOracle {
public:
  SiteOracle(const document::Snapshot &snapshot, const Site &site);

  std::optional<dialects::MapUse> applyOf(const ir::Operand &operand) override;
  std::optional<int64_t> constantOf(const ir::Operand &operand) override;
  bool isSymbol(const ir::Operand &operand) override;

private:
  void learn(const Site &site);
  document::Binding bindingOf(const ir::Operand &operand) const;

  const document::Snapshot &snapshot;
  llvm::DenseMap<std::pair<ir::Name, uint32_t>, document::Binding> bindings;
};

} // namespace alsp::ide
