#include "execution/compare/Sizes.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::execution {

using ir::say;

namespace {

std::string describeRuns(const std::set<int64_t> &values) {
  SmallVector<std::string> runs;
  for (auto each = values.begin(); each != values.end();) {
    int64_t first = *each;
    int64_t last = first;
    for (++each; each != values.end() && *each - 1 == last; ++each)
      last = *each;
    runs.push_back(first == last ? say(first) : say(first, " to ", last));
  }
  return llvm::join(runs, ", ");
}

} // namespace

std::vector<int64_t> sizesAround(const std::set<int64_t> &landmarks) {
  constexpr int64_t kAlwaysUpTo = 20;
  constexpr size_t kMostSizes = 96;
  std::set<int64_t> larger;
  for (int64_t size = 3; size <= kAlwaysUpTo; ++size)
    larger.insert(size);
  for (int64_t landmark : landmarks)
    for (int64_t size : {landmark - 1, landmark, landmark + 1, 2 * landmark, (2 * landmark) + 1})
      if (size > kAlwaysUpTo)
        larger.insert(size);
  std::vector<int64_t> sizes{1, 2, 0, -1, -2};
  llvm::append_range(sizes, larger);
  sizes.resize(std::min(sizes.size(), kMostSizes));
  return sizes;
}

void TriedSizes::add(const Inputs &inputs) {
  for (const auto &[position, value] : inputs.scalars)
    scalars[position].insert(value.getBitWidth() == 1 ? static_cast<int64_t>(value.getZExtValue())
                                                      : value.getSExtValue());
  for (const auto &[position, sizes] : inputs.sizes)
    dimensions.insert(sizes.begin(), sizes.end());
}

std::string TriedSizes::describe(ArrayRef<Parameter> parameters) const {
  // Parameters that took the same values are named together.
  std::vector<std::pair<std::string, SmallVector<std::string>>> groups;
  for (const auto &[position, values] : scalars) {
    std::string runs = describeRuns(values);
    if (groups.empty() || groups.back().first != runs)
      groups.push_back({runs, {}});
    groups.back().second.push_back(parameters[position].name);
  }
  SmallVector<std::string> parts;
  for (const auto &[runs, names] : groups)
    parts.push_back(say(llvm::join(names, ", "), " = ", runs));
  if (!dimensions.empty())
    parts.push_back(say("dynamic sizes of ", describeRuns(dimensions)));
  return llvm::join(parts, "; ");
}

} // namespace alsp::execution
