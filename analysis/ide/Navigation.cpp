#include "ide/Navigation.h"

#include "ide/Site.h"

namespace alsp::ide {

std::optional<Range> definitionAt(const document::Snapshot &snapshot, Offset offset) {
  std::vector<Site> sites = sitesAt(snapshot, offset);
  if (sites.empty())
    return std::nullopt;
  const Site &site = sites.back();
  Range cursor = Range::at(offset - site.shift);
  const document::Definition *found = nullptr;
  for (auto [operand, binding] : llvm::zip(site.op->operands, site.operands))
    if (operand.range.touches(cursor))
      found = &binding.definition;
  for (const ir::Part &part : site.op->parts)
    if (part.kind == ir::PartKind::Mention && part.range.touches(cursor))
      found = &site.operands[part.index].definition;
  return found && *found ? std::optional(found->range().shifted(found->shift)) : std::nullopt;
}

} // namespace alsp::ide
