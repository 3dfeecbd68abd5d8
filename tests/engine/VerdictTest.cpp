// What the polyhedral model says of random nests, against an enumeration of their iterations.

#include "module/Import.h"
#include "polyhedral/Dependences.h"
#include "polyhedral/Iterations.h"
#include "polyhedral/Lint.h"
#include "polyhedral/Races.h"
#include "polyhedral/model/Extract.h"
#include "support/RandomNest.h"
#include "support/Support.h"
#include "transforms/loops/Transforms.h"

#include <set>

namespace alsp::test {
namespace {

using Kind = Node::Kind;
using polyhedral::Index;

constexpr unsigned kNests = 400;

/// A nest, with its model and its trace.
struct Trial {
  explicit Trial(unsigned seed)
      : random(seed), n(seed % 7), text(random.text("f", &n)), snapshot(snapshotOf(text)),
        trace(random.run(n)),
        nest(polyhedral::nestAt(snapshot, offsetOf(random.root)).value_or(polyhedral::Nest())) {
    REQUIRE_MESSAGE(!nest.statements.empty(), text);
  }

  Offset offsetOf(const Node &node) const { return snapshot.text().lineRange(node.line).begin + 1; }
  Index indexOf(const Node &node) const { return nest.statementAt(offsetOf(node)); }

  bool runs(const Node &loop) const {
    return llvm::any_of(trace.touches,
                        [&](const Touch &touch) { return llvm::is_contained(touch.loops, &loop); });
  }

  /// Visits the pairs of touches of one element, one a write, in one run of a loop whose first
  /// variable is `position`. The first is the earlier.
  void forEachConflict(const Node &loop, size_t position,
                       llvm::function_ref<void(const Touch &, const Touch &)> visit) const {
    std::map<std::pair<Values, Values>, std::vector<const Touch *>> groups;
    for (const Touch &touch : trace.touches)
      if (llvm::is_contained(touch.loops, &loop))
        groups[{touch.subscripts, ArrayRef(touch.variables).take_front(position)}].push_back(
            &touch);
    for (const auto &[key, group] : groups)
      for (auto [i, later] : llvm::enumerate(group))
        for (const Touch *earlier : ArrayRef(group).take_front(i))
          if (earlier->writes || later->writes)
            visit(*earlier, *later);
  }

  /// The lines of the writes that conflict with another iteration of the loop.
  std::set<uint32_t> carriedWrites(const Node &loop, size_t position) const {
    std::set<uint32_t> lines;
    auto own = [&](const Touch &touch) {
      return ArrayRef(touch.variables).slice(position, loop.dimensions.size());
    };
    forEachConflict(loop, position, [&](const Touch &a, const Touch &b) {
      for (const Touch *touch : {&a, &b})
        if (touch->writes && own(a) != own(b))
          lines.insert(touch->element->line);
    });
    return lines;
  }

  std::set<uint32_t> linesWith(ir::Code code) const {
    std::set<uint32_t> lines;
    for (const ir::Diagnostic &each : polyhedral::lint(nest, snapshot.text()))
      if (each.code == code)
        lines.insert(snapshot.text().lineOf(each.range.begin));
    return lines;
  }

  RandomNest random;
  int64_t n;
  std::string text;
  document::Snapshot snapshot;
  Trace trace;
  polyhedral::Nest nest;
};

void forEachLoop(ArrayRef<Node> nodes, size_t position,
                 llvm::function_ref<void(const Node &, size_t)> visit) {
  for (const Node &node : nodes) {
    if (!node.dimensions.empty())
      visit(node, position);
    forEachLoop(node.body, position + node.dimensions.size(), visit);
    forEachLoop(node.otherwise, position, visit);
  }
}

/// Fails unless the nests gave each answer often.
struct Tally {
  void note(bool answer) { ++counts[answer ? 1 : 0]; }
  void check(unsigned least) const { CHECK(std::min(counts[0], counts[1]) >= least); }
  std::array<unsigned, 2> counts{};
};

void checkTrips(const Trial &trial, const Node &loop) {
  polyhedral::Solver solver(trial.nest);
  Index index = trial.indexOf(loop);
  auto reached = trial.trace.trips.find(&loop);
  ArrayRef<Values> runs =
      reached == trial.trace.trips.end() ? ArrayRef<Values>() : ArrayRef(reached->second);
  bool runsBody =
      llvm::any_of(runs, [](const Values &each) { return !llvm::is_contained(each, 0); });
  CHECK(neverRuns(solver, trial.nest.statements[index].bodies[0]) == proved(!runsBody));
  for (size_t i = 0; i < loop.dimensions.size() && !runs.empty(); ++i) {
    auto [least, most] = std::ranges::minmax(runs, {}, [&](const Values &each) { return each[i]; });
    polyhedral::Interval trips =
        tripsOf(solver, index, trial.nest.variablesOf(index)[i]).value_or(polyhedral::Interval());
    CHECK(trips.spell() == polyhedral::Interval{least[i], most[i]}.spell());
  }
}

} // namespace

TEST_CASE("bounds, race, parallel and trip verdicts are those of an enumeration") {
  Tally outside;
  Tally racy;
  Tally parallel;
  for (unsigned seed = 0; seed < kNests; ++seed) {
    Trial trial(seed);
    INFO("seed ", seed, "\n", trial.text);
    std::set<uint32_t> faults;
    for (const Touch &touch : trial.trace.touches)
      if (llvm::any_of(touch.subscripts,
                       [&](int64_t each) { return each < 0 || each >= trial.random.size; }))
        faults.insert(touch.element->line);
    CHECK(trial.linesWith(ir::Code::OutOfBounds) == faults);
    outside.note(faults.empty());

    std::set<uint32_t> races;
    forEachLoop(trial.random.root, 1, [&](const Node &loop, size_t position) {
      INFO("line ", loop.line + 1);
      checkTrips(trial, loop);
      std::set<uint32_t> writes = trial.carriedWrites(loop, position);
      (loop.kind == Kind::Parallel ? racy : parallel).note(writes.empty());
      polyhedral::Solver solver(trial.nest);
      Index index = trial.indexOf(loop);
      if (loop.kind == Kind::Parallel)
        races.merge(writes);
      else
        CHECK(checkCarried(solver, index, trial.nest.variablesOf(index)[0]).holds ==
              proved(writes.empty()));
    });
    CHECK(trial.linesWith(ir::Code::DataRace) == races);
  }
  for (const Tally &each : {outside, racy, parallel})
    each.check(kNests / 10);
}

TEST_CASE("two loops are interchanged exactly when no conflict changes its order") {
  Tally allowed;
  for (unsigned seed = 0; seed < kNests; ++seed) {
    Trial trial(seed);
    forEachLoop(trial.random.root, 1, [&](const Node &loop, size_t position) {
      if (trial.random.reduction >= 0 || !trial.runs(loop) || loop.kind != Kind::For ||
          loop.body.size() != 1 || loop.body[0].kind != Kind::For)
        return;
      bool isSafe = true;
      trial.forEachConflict(loop, position, [&](const Touch &earlier, const Touch &later) {
        isSafe &= earlier.variables[position + 1] <= later.variables[position + 1];
      });
      polyhedral::Solver solver(trial.nest);
      module::Module module(trial.snapshot);
      import(module, trial.nest.statements[0].range());
      std::string refusal =
          permute(transforms::LoopView(module, solver, trial.indexOf(loop)), {1, 0}).refusal;
      INFO("seed ", seed, ", line ", loop.line + 1, ": ", refusal, "\n", trial.text);
      CHECK(refusal.empty() == isSafe);
      allowed.note(isSafe);
    });
  }
  allowed.check(kNests / 40);
}

} // namespace alsp::test
