#include "polyhedral/memory/Footprint.h"

#include "ir/Interfaces.h"
#include "ir/Wording.h"
#include "polyhedral/model/Callers.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::polyhedral {

using ir::say;

namespace {

/// The most values that a lane takes, if a constant limits it.
std::optional<int64_t> mostValuesOf(const Variable &variable) {
  return variable.kind == Variable::Kind::Lane && variable.upper[0].asConstant() >= 1
             ? variable.upper[0].asConstant()
             : std::nullopt;
}

/// What must all hold for the two to meet. Nothing if their places cannot be compared.
std::optional<SmallVector<Constraint>> meetingOf(const Footprint &a, const Footprint &b) {
  const Access &one = *a.access;
  const Access &other = *b.access;
  SmallVector<Constraint> all;
  if (one.frame == other.frame && a.first.size() == b.first.size()) {
    for (size_t i = 0; i < a.first.size(); ++i)
      all.append({atMost(a.first[i], b.first[i] + b.spread[i]),
                  atMost(b.first[i], a.first[i] + a.spread[i])});
  } else if (one.address && other.address) {
    all = {below(*one.address, *other.address + other.width),
           below(*other.address, *one.address + one.width)};
  } else {
    return std::nullopt;
  }
  return all;
}

System systemOf(const Nest &nest, const Footprint &a, const Footprint &b,
                ArrayRef<Constraint> meeting) {
  System system(nest);
  system.enter(a.place).enter(b.place);
  for (const Constraint &each : meeting)
    system.require({each});
  return system;
}

} // namespace

Footprint::Footprint(const Nest &nest, const Access &access)
    : access(&access), place(nest.placeOf(access)) {
  for (const LinearForm &coordinate : access.coordinates) {
    LinearForm least = coordinate;
    LinearForm reach;
    for (auto [id, weight] : coordinate.terms) {
      if (std::optional<int64_t> count = mostValuesOf(nest.variable(id))) {
        LinearForm last = LinearForm(*count - 1) * weight;
        least = least - (LinearForm::of(id) * weight) + (weight < 0 ? last : 0);
        reach = weight < 0 ? reach - last : reach + last;
      }
    }
    bool fits = !(least + reach).isLost;
    first.push_back(fits ? least : coordinate);
    spread.push_back(fits ? reach.constant : 0);
  }
}

std::vector<int64_t> Footprint::key(bool withConstants) const {
  std::vector<int64_t> numbers{access->frame};
  for (const LinearForm &form : first) {
    // A form that is lost equals no other.
    numbers.push_back(form.isLost ? -1 - int64_t{access->statement}
                                  : static_cast<int64_t>(form.terms.size()));
    for (auto [id, weight] : form.terms)
      numbers.insert(numbers.end(), {id, weight});
    if (withConstants)
      numbers.push_back(form.constant);
  }
  return numbers;
}

bool mayOverlap(Solver &solver, const Footprint &a, const Footprint &b) {
  std::optional<SmallVector<Constraint>> meeting = meetingOf(a, b);
  if (!meeting || !solver.spendOnShortcut())
    return true;
  if (llvm::any_of(negationOf(*meeting), [&](const Constraint &each) {
        return isSurelyNonNegative(solver.nest, each.form);
      }))
    return false;
  // A sample in which they meet spares the commonest question for isl.
  for (const Point &point : samplesOf(solver.nest, std::max(a.place, b.place)))
    if (llvm::all_of(*meeting, [&](const Constraint &each) { return point.satisfies({each}); }))
      return true;
  return Set(solver, systemOf(solver.nest, a, b, *meeting)).isEmpty() != Proof::Yes;
}

bool mayOverlapItself(Solver &solver, const Access &access) {
  const Nest &nest = solver.nest;
  if (access.layout != Layout::OneToOne)
    return access.layout != Layout::AsPassed || !nest.callers ||
           nest.callers->between(nest.buffers[access.buffer], nest.buffers[access.buffer]) !=
               Aliasing::Never;
  if (access.lanes.empty() || llvm::equal(access.coordinates, access.subscripts))
    return false;
  // A view may take two lists of subscripts to one element of its source.
  Pairing pairing{access.lanes[0]};
  System system(nest, pairing);
  system.enter(access).requireLanes(access, /*inSecond=*/true);
  for (const LinearForm &each : access.coordinates)
    system.require({equal(each, pairing.second(nest, each))});
  Clause differ;
  for (const LinearForm &each : access.subscripts)
    llvm::append_range(differ, negationOf(equal(each, pairing.second(nest, each))));
  return Set(solver, system.require(differ)).isEmpty() != Proof::Yes;
}

std::string spell(const Access &access) {
  return say(access.memref, "[", llvm::join(access.spellings, ", "), "]");
}

std::string explainOverlap(Solver &solver, const Footprint &fixed, const Footprint &other) {
  const Nest &nest = solver.nest;
  const Access &own = *fixed.access;
  const Access &access = *other.access;
  if (own.buffer != access.buffer)
    return say(nest.buffers[own.buffer].name, " and ", nest.buffers[access.buffer].name,
               " may be one buffer");
  std::optional<SmallVector<Constraint>> meeting = meetingOf(fixed, other);
  if (!meeting)
    return say("it is not known how ", own.memref, " and ", access.memref, " overlap");

  const ir::Operation &op = *nest.statements[access.statement].op;
  bool isWhole = !elementAccessOf(op);
  std::string subject = say("the ", op.name, access.writes() && !isWhole ? " to " : " of ",
                            isWhole ? access.memref : spell(access));
  StringRef verb = access.writes() ? "write" : "read";
  System system = systemOf(nest, fixed, other, *meeting);
  // The box of a vector may hold more than its lanes do.
  if (own.frame == access.frame)
    for (auto [here, there] : llvm::zip(own.coordinates, access.coordinates))
      system.require({equal(here, there)});
  SmallVector<Id> shown = nest.variablesAround(other.place);
  std::optional<Point> point = Set(solver, system).withSmallChoices().first();
  auto isExact = [&](Id id) {
    return !nest.variable(id).isChosen() || nest.variable(id).isParameter();
  };
  if (!point || !access.doubt.empty() || !own.doubt.empty() || !llvm::all_of(system.ids(), isExact))
    return say(subject, " may ", verb, " that element");
  for (Id id : namedCausesOf(
           nest, llvm::to_vector(llvm::map_range(*meeting, std::mem_fn(&Constraint::form)))))
    if (nest.variable(id).isParameter())
      shown.push_back(id);
  std::string when = point->spell(shown);
  return say(subject, " ", verb, "s that element", when.empty() ? "" : " when " + when);
}

} // namespace alsp::polyhedral
