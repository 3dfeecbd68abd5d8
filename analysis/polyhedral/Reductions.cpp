#include "polyhedral/Reductions.h"

#include "ir/Wording.h"

namespace alsp::polyhedral {

using namespace ir;

namespace {

constexpr llvm::StringLiteral kKinds[] = {"addf",    "mulf", "maximumf", "minimumf", "maxnumf",
                                          "minnumf", "addi", "muli",     "andi",     "ori",
                                          "xori",    "maxs", "mins",     "maxu",     "minu"};
constexpr size_t kLongestReduction = 64;

StringRef kindOf(const Operation &op) {
  // In another order, a sum that promises not to overflow may do so.
  // A reduction has no rounding mode either.
  if (!op.isModelled() || op.attribute("overflowFlags") || op.attribute("roundingmode"))
    return {};
  const auto *found =
      llvm::find_if(kKinds, [&](StringRef kind) { return op.name.text() == combinerOf(kind); });
  return found == std::end(kKinds) ? StringRef() : StringRef(*found);
}

} // namespace

std::string combinerOf(StringRef kind) {
  return say("arith.", kind, kind.ends_with("s") || kind.ends_with("u") ? "i" : "");
}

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
  if (!combiner || kindOf(*combiner).empty() || combiner->results.size() != 1)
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
    if (user.is("affine.yield"))
      return operand == position ? found : std::nullopt;
    StringRef kind = kindOf(user);
    size_t result = 0;
    if (user.is("affine.for") && operand + user.results.size() >= user.operands.size()) {
      result = operand + user.results.size() - user.operands.size();
      kind = reductionOf(nest, index, result).value_or(Reduction()).kind;
    }
    if (kind.empty() || (found && found->kind != kind))
      return std::nullopt;
    found = found.value_or(Reduction{kind, index});
    value = &user.results[result];
  }
  return std::nullopt;
}

} // namespace alsp::polyhedral
