#include "polyhedral/AccessTree.h"

#include "llvm/Support/MathExtras.h"

#include <numeric>

namespace alsp::polyhedral {

namespace {

/// Sums and differences of numbers below this cannot overflow.
constexpr int64_t kLargestOffset = int64_t{1} << 60;

/// A lower and an upper bound of a variable that differ by a constant, if it has such.
std::optional<std::pair<LinearForm, int64_t>> spanOf(const Variable &variable) {
  if (variable.kind != Variable::Kind::Loop && variable.kind != Variable::Kind::Lane)
    return std::nullopt;
  for (const LinearForm &start : variable.lower)
    for (const LinearForm &end : variable.upper)
      if (std::optional<int64_t> length = (end - start - 1).asConstant())
        return std::pair(start, std::max<int64_t>(*length, 0));
  return std::nullopt;
}

} // namespace

AccessTree::AccessTree(Solver &solver, ArrayRef<const Access *> accesses, Id carrier)
    : solver(solver), nest(solver.nest), carrier(carrier), all(accesses), order(all.size()),
      positions(all.size()), nodes(2 * llvm::PowerOf2Ceil(all.size())) {
  if (auto span = spanOf(nest.variable(carrier)))
    mostSteps = span->second / nest.variable(carrier).step;
  for (const Access *access : all)
    boxes.push_back(boxOf(*access));
  std::iota(order.begin(), order.end(), 0);
  auto basesOf = [](const Box &box) {
    return llvm::to_vector(llvm::map_range(box.coordinates, std::mem_fn(&Extent::base)));
  };
  std::ranges::stable_sort(order, [&](size_t first, size_t second) {
    const Box &a = boxes[first];
    const Box &b = boxes[second];
    if (a.frame != b.frame)
      return a.frame < b.frame;
    return basesOf(a) != basesOf(b) ? basesOf(a) < basesOf(b) : a.coordinates < b.coordinates;
  });
  for (auto [position, index] : llvm::enumerate(order))
    positions[index] = position;
  build(1, 0, all.size());
}

/// Replaces each inner variable by its span, from the innermost out.
AccessTree::Extent AccessTree::extentOf(LinearForm form) {
  unsigned depth = nest.variable(carrier).depth;
  LinearForm below;
  LinearForm above;
  std::vector<std::pair<Id, int64_t>> base;
  while (!form.terms.empty() && !form.isLost) {
    auto [id, weight] = form.terms.pop_back_val();
    if (id == carrier || nest.variable(id).depth < depth) {
      base.emplace_back(id, weight);
      continue;
    }
    auto span = spanOf(nest.variable(id));
    if (!span)
      return {};
    form = form + (span->first * weight);
    LinearForm &side = weight < 0 ? below : above;
    side = side + (LinearForm(span->second) * weight);
  }
  std::optional<int64_t> least = (form + below).asConstant();
  std::optional<int64_t> most = (form + above).asConstant();
  if (!least || !most || *least < -kLargestOffset || *most > kLargestOffset)
    return {};
  auto moving = llvm::find_if(base, [&](const auto &term) { return term.first == carrier; });
  std::optional<int64_t> period =
      (LinearForm(moving == base.end() ? 0 : moving->second) * nest.variable(carrier).step)
          .asConstant();
  if (!period || *period < -kLargestOffset || *period > kLargestOffset)
    return {};
  auto [entry, isNew] = bases.try_emplace(std::move(base), periods.size());
  if (isNew)
    periods.push_back(std::abs(*period));
  return {entry->second, *least, *most};
}

AccessTree::Box AccessTree::boxOf(const Access &access) {
  unsigned depth = nest.variable(carrier).depth;
  Box box;
  if (access.frameDepth < depth) {
    box.frame = access.frame;
    for (const LinearForm &coordinate : access.coordinates)
      box.coordinates.push_back(extentOf(coordinate));
  }
  if (access.address && nest.buffers[access.buffer].depth < depth) {
    box.address = extentOf(*access.address);
    box.address.most += access.width - 1;
  }
  return box;
}

void AccessTree::build(size_t node, size_t begin, size_t end) {
  if (end - begin == 1) {
    nodes[node] = boxes[order[begin]];
    return;
  }
  size_t middle = std::midpoint(begin, end);
  build(2 * node, begin, middle);
  build((2 * node) + 1, middle, end);
  const Box &left = nodes[2 * node];
  const Box &right = nodes[(2 * node) + 1];
  auto joined = [](const Extent &a, const Extent &b) {
    return a.base == b.base ? Extent{a.base, std::min(a.least, b.least), std::max(a.most, b.most)}
                            : Extent();
  };
  Box &box = nodes[node];
  box.address = joined(left.address, right.address);
  if (left.frame != right.frame || left.coordinates.size() != right.coordinates.size())
    return;
  box.frame = left.frame;
  for (auto [a, b] : llvm::zip(left.coordinates, right.coordinates))
    box.coordinates.push_back(joined(a, b));
}

/// The two meet only if the gap between them is a whole number of steps, other than zero.
bool AccessTree::mayMeet(const Extent &a, const Extent &b) const {
  if (a.base == kNone || a.base != b.base)
    return true;
  int64_t least = a.least - b.most;
  int64_t most = a.most - b.least;
  auto period = static_cast<int64_t>(periods[a.base]);
  if (period == 0)
    return least <= 0 && most >= 0;
  int64_t first = std::max(llvm::divideCeilSigned(least, period), -mostSteps);
  int64_t last = std::min(llvm::divideFloorSigned(most, period), mostSteps);
  return first <= last && (first != 0 || last != 0);
}

bool AccessTree::mayMeet(const Box &a, const Box &b) const {
  if (a.frame != kNone && a.frame == b.frame && a.coordinates.size() == b.coordinates.size())
    for (auto [here, there] : llvm::zip(a.coordinates, b.coordinates))
      if (!mayMeet(here, there))
        return false;
  return mayMeet(a.address, b.address);
}

bool AccessTree::descend(size_t position, size_t node, size_t begin, size_t end,
                         llvm::function_ref<bool(const Access &)> visit) {
  if (!mayMeet(boxes[order[position]], nodes[node]))
    return true;
  if (!solver.spendOnShortcut())
    return false;
  if (end - begin == 1)
    return visit(*all[order[begin]]);
  size_t middle = std::midpoint(begin, end);
  auto left = [&] { return descend(position, 2 * node, begin, middle, visit); };
  auto right = [&] { return descend(position, (2 * node) + 1, middle, end, visit); };
  return position < middle ? left() && right() : right() && left();
}

bool AccessTree::forEachCandidate(size_t index, llvm::function_ref<bool(const Access &)> visit) {
  return descend(positions[index], 1, 0, all.size(), visit);
}

} // namespace alsp::polyhedral
