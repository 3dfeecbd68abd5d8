#pragma once

// Makes the definition of an operation from its description.

#include "ir/Registry.h"
#include "schema/DialectSymbols.h"

#include <deque>
#include <forward_list>

namespace alsp::schema {

/// Owns a definition and the rules that it points to.
class DescribedOp {
public:
  /// `refinements` add what is written by hand. The other arguments must outlive this.
  DescribedOp(const OpDescription &description, const DialectSymbols &symbols, bool isBuiltIn,
              ArrayRef<ir::Registry::Refinement> refinements);
  DescribedOp(const DescribedOp &) = delete;

  const ir::OpDefinition &definition() const { return made; }

private:
  void addGroups(const OpDescription &description, const DialectSymbols &symbols);

  ir::OpDefinition made;
  /// What a rule calls a dialect's type that has no summary.
  std::forward_list<std::string> typeNames;
  std::deque<ir::TypeRule> typeRules;
  std::deque<ir::AttributeRule> attributeRules;
};

} // namespace alsp::schema
