#include "transforms/loops/Terms.h"
#include "transforms/loops/Transforms.h"

namespace alsp::transforms {

using namespace ir;

namespace {

constexpr size_t kMostVersions = 32;

bool isNormal(const Extent &extent) {
  return extent.step == 1 && extent.lower.size() == 1 && extent.lower[0].constant() == 0;
}

/// The old variable is its start plus some steps. The max of dimensions is no dimension, so a start
/// of that kind takes a version of the loop for each entry that may decide it.
bool needsVersions(const Extent &extent) {
  return extent.lower.size() > 1 &&
         llvm::any_of(extent.lower, [](Expr entry) { return entry.usesDims(); });
}

class Normalizer {
public:
  Normalizer(Rewriter &out, Terms terms, ArrayRef<SafeExtent> safe)
      : out(out), loop(out.subject), terms(std::move(terms)), safe(safe) {}

  void write() {
    if (loop.isParallel())
      out.unpack(terms);
    for (const SafeExtent &each : safe) {
      const Extent &extent = extents.emplace_back(each.extent);
      counters.push_back(isNormal(extent) ? extent.name : out.freshWithin(extent.name, "n"));
      out.writeClamps(terms, extent.name, each.clamps);
    }
    starts.resize(extents.size());
    choose(0, 0);
  }

private:
  /// For the iterations in which no entry before `entry` is the start of `variable`.
  Names choose(size_t variable, size_t entry) {
    if (variable == extents.size())
      return writeLoop();
    ArrayRef<Expr> rest = ArrayRef(extents[variable].lower).drop_front(entry);
    auto take = [&] {
      starts[variable] = rest[0];
      return choose(variable + 1, 0);
    };
    if (rest.size() == 1)
      return take();
    Exprs margins;
    for (Expr other : rest.drop_front())
      margins.push_back(rest[0] - other);
    return out.branch(terms.condition(margins), take, [&] { return choose(variable, entry + 1); });
  }

  Names writeLoop() {
    std::vector<Extent> normal;
    for (auto [extent, counter, start] : llvm::zip(extents, counters, starts)) {
      normal.push_back({counter, {terms.constant(0)}});
      for (Expr end : extent.upper)
        normal.back().upper.push_back(stepsBetween(start, end, extent.step));
    }
    Names results = out.startStatement();
    out.copy({loop.rest.begin, loop.region.begin},
             {{loop.bounds,
               loop.isParallel() ? terms.parallelBounds(normal) : terms.forBounds(normal[0])}});
    out.open();
    for (auto [extent, counter, start] : llvm::zip(extents, counters, starts))
      if (counter != extent.name)
        out.line() << say(extent.name, " = ",
                          terms.computation(start + (terms.dimension(counter) * extent.step)));
    out.copyLines(loop.contents);
    out.close();
    out.copy({loop.region.end, loop.rest.end});
    return results;
  }

  Rewriter &out;
  const Subject &loop;
  Terms terms;
  ArrayRef<SafeExtent> safe;
  std::vector<Extent> extents;
  Names counters;
  Exprs starts;
};

} // namespace

Plan normalize(const Subject &subject) {
  Terms terms(subject.snapshot.context().affine());
  std::vector<SafeExtent> extents;
  size_t versions = 1;
  bool isDone = true;
  for (size_t i = 0; i < subject.loop.variables.size(); ++i) {
    isDone &= isNormal(terms.extentOf(subject, i));
    const SafeExtent &safe =
        extents.emplace_back(safeExtentOf(terms, subject, i, /*slack=*/0, /*joinsStarts=*/true));
    if (!safe.refusal.empty())
      return {safe.refusal};
    versions *= needsVersions(safe.extent) ? safe.extent.lower.size() : 1;
    if (versions > kMostVersions)
      return {say("its lower bounds would take more than ", kMostVersions, " versions of it")};
  }
  if (isDone)
    return Plan::needless("it already starts at 0 and has the step 1");
  return {.write = [terms, extents](Rewriter &out) { Normalizer(out, terms, extents).write(); },
          .growth = (versions - 1) * subject.contents.size()};
}

} // namespace alsp::transforms
