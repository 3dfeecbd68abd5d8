#include "polyhedral/Reductions.h"

#include "ir/Interfaces.h"
namespace alsp::polyhedral {

using namespace ir;

namespace {

constexpr size_t kLongestReduction = 64;

} // namespace

std::optional<std::pair<Index, size_t>> onlyUseOf(const Nest &nest, Index within,
                                                  const Value &value) {
  std::optional<std::pair<Index, size_t>> only;
  for (Index i = within + 1; i < nest.statements[within].end; ++i)
    for (auto [operand, use] : llvm::enumerate(nest.statements[i].uses))
      if (use.value == &value && std::exchange(only, std::pair(i, operand)))
        return std::nullopt;
  return only;
}

const Operation *accumulatorOf(const Nest &nest, const Access &a, const Access &b) {
  const Access &read = a.writes() ? b : a;
  const Access &write = a.writes() ? a : b;
  const Statement &load = nest.statements[read.statement];
  if (read.writes() || load.op->results.size() != 1 || load.parent == kNone ||
      read.frame != write.frame || read.coordinates != write.coordinates ||
      nest.placeOf(read) != nest.placeOf(write))
    return nullptr;
  auto use = onlyUseOf(nest, load.parent, load.op->results[0]);
  const Operation *combiner = use ? nest.statements[use->first].op : nullptr;
  if (!combiner || !dialects::reductionKindCombinedBy(*combiner) || combiner->results.size() != 1)
    return nullptr;
  use = onlyUseOf(nest, load.parent, combiner->results[0]);
  return use && use->first == write.statement && use->second == 0 ? combiner : nullptr;
}

std::optional<Reduction> reductionOf(const Nest &nest, Index loop, size_t position) {
  const Operation &op = *nest.statements[loop].op;
  if (position + 1 >= op.regions[0].arguments.size())
    return std::nullopt;
  const Value *value = &op.regions[0].arguments[position + 1];
  std::optional<Reduction> found;
  for (size_t length = 0; length < kLongestReduction; ++length) {
    std::optional<std::pair<Index, size_t>> use = onlyUseOf(nest, loop, *value);
    if (!use || nest.statements[use->first].parent != loop)
      return std::nullopt;
    auto [index, operand] = *use;
    const Operation &user = *nest.statements[index].op;
    if (user.has(trait::kTerminator) == Proof::Yes)
      return operand == position ? found : std::nullopt;
    std::optional<dialects::ReductionKind> kind = dialects::reductionKindCombinedBy(user);
    size_t result = 0;
    if (isSequentialAffineLoop(user) && operand + user.results.size() >= user.operands.size()) {
      result = operand + user.results.size() - user.operands.size();
      if (std::optional<Reduction> inner = reductionOf(nest, index, result))
        kind = inner->kind;
    }
    if (!kind || (found && found->kind != kind))
      return std::nullopt;
    found = Reduction{*kind};
    value = &user.results[result];
  }
  return std::nullopt;
}

} // namespace alsp::polyhedral
