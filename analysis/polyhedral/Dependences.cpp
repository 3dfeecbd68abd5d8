#include "polyhedral/Dependences.h"

#include "ir/Wording.h"
#include "polyhedral/model/Buffers.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringExtras.h"

namespace alsp::polyhedral {

using ir::say;

namespace {

/// What must all hold for two accesses to touch one element.
struct Meeting {
  SmallVector<Constraint> constraints;
  std::string doubt;
};

/// Nothing if they never do.
std::optional<Meeting> meetingOf(const Nest &nest, const Access &a, const Access &b,
                                 Pairing pairing) {
  unsigned depth = nest.variable(pairing.carrier).depth;
  const Buffer &buffer = nest.buffers[a.buffer];
  Proof isSame = isSameBuffer(nest, a.buffer, b.buffer);
  auto isPrivate = [&](const Buffer &each) {
    return each.kind == Buffer::Kind::Allocation && each.depth >= depth;
  };
  if (isSame == Proof::No || (isSame == Proof::Yes && isPrivate(buffer)))
    return std::nullopt;
  Meeting meeting;
  if (isSame == Proof::Unknown) {
    meeting.doubt = say(buffer.name, " and ", nest.buffers[b.buffer].name, " may be one buffer");
  } else if (buffer.depth >= depth) {
    meeting.doubt = say("it is not known which buffer ", buffer.name, " is in each iteration");
  } else if (a.frame == b.frame && a.frameDepth < depth &&
             a.coordinates.size() == b.coordinates.size()) {
    for (auto [here, there] : llvm::zip(a.coordinates, b.coordinates))
      meeting.constraints.push_back(equal(here, pairing.second(nest, there)));
  } else if (a.address && b.address) {
    LinearForm there = pairing.second(nest, *b.address);
    meeting.constraints = {below(*a.address, there + b.width), below(there, *a.address + a.width)};
  } else {
    meeting.doubt = a.memref == b.memref
                        ? say("it is not known where ", a.memref, " lies in ", buffer.name)
                        : say("it is not known how ", a.memref, " and ", b.memref, " overlap");
  }
  bool isRuledOut = llvm::any_of(negationOf(meeting.constraints), [&](const Constraint &each) {
    return isSurelyNonNegative(nest, each.form, pairing);
  });
  return isRuledOut ? std::nullopt : std::optional(std::move(meeting));
}

Overlap overlapOf(Solver &solver, const Access &a, const Access &b, Pairing pairing,
                  const Meeting &meeting) {
  const Nest &nest = solver.nest;
  System system(nest, pairing);
  system.enter(nest.placeOf(a)).enter(nest.placeOf(b), /*inSecond=*/true);
  system.require(
      {below(LinearForm::of(pairing.carrier), LinearForm::of(secondOf(pairing.carrier)))});
  for (const Constraint &each : meeting.constraints)
    system.mention(each.form);
  // Equal terms cancel in the constraints, but a witness needs their values.
  for (const LinearForm &subscript : a.subscripts)
    for (LinearForm::Term term : subscript.terms)
      if (nest.depthOf(LinearForm::of(term.id)) == 0)
        system.mention(LinearForm::of(term.id));
  Set pairs(solver, system);
  Set collisions = pairs;
  for (const Constraint &each : meeting.constraints)
    collisions = collisions.where({each});
  return {a, b, pairing, pairs, collisions, meeting.doubt.empty() ? system.doubt() : meeting.doubt};
}

bool repeats(const Nest &nest, const Access &a, const Access &b) {
  return a.kind == b.kind && nest.placeOf(a) == nest.placeOf(b) && a.frame == b.frame &&
         a.coordinates == b.coordinates;
}

/// Leaves out those that repeat another in all that matters, as unrolled code has many.
SmallVector<const Access *> distinctAccessesIn(const Nest &nest, Index loop) {
  SmallVector<const Access *> distinct;
  llvm::DenseMap<uint64_t, const Access *> seen;
  for (const Access &access : nest.accessesIn(loop)) {
    uint64_t hash = llvm::hash_combine(nest.placeOf(access), access.frame, access.kind,
                                       hashOf(access.coordinates));
    auto [found, isNew] = seen.try_emplace(hash >> 1U, &access);
    if (isNew || !repeats(nest, access, *found->second))
      distinct.push_back(&access);
  }
  return distinct;
}

std::string obstacleIn(const Nest &nest, Index loop) {
  ArrayRef<Index> obstacles = nest.obstaclesIn(loop);
  if (obstacles.empty())
    return {};
  const ir::Operation &op = *nest.statements[obstacles[0]].op;
  return say("it is not known what the ",
             op.name ? ir::abbreviate(op.name.text(), 60) : "unfinished operation",
             " in it does to memory");
}

StringRef verbOf(const Access &access) {
  return access.kind == Access::Kind::Read    ? "read"
         : access.kind == Access::Kind::Write ? "written"
                                              : "updated";
}

std::string elementOf(const Nest &nest, const Access &access, Pairing pairing, bool inSecond,
                      const Point &point) {
  SmallVector<std::string> numbers;
  for (const LinearForm &subscript : access.subscripts) {
    std::optional<int64_t> value =
        point.valueOf(inSecond ? pairing.second(nest, subscript) : subscript);
    numbers.push_back(value ? say(*value) : nest.spell(subscript));
  }
  return say(access.memref, "[", llvm::join(numbers, ", "), "]");
}

/// "%C[32] is written when %ii = 0 and when %ii = 32". `shown` are the variables that differ.
std::string tell(const Nest &nest, const Overlap &overlap, const Point &point, ArrayRef<Id> shown) {
  const Access &a = overlap.first;
  const Access &b = overlap.second;
  Pairing pairing = overlap.pairing;
  SmallVector<Id> later;
  for (Id id : shown)
    later.push_back(pairing.second(nest, LinearForm::of(id)).terms[0].id);
  std::string element = elementOf(nest, a, pairing, false, point);
  std::string other = elementOf(nest, b, pairing, true, point);

  SmallVector<LinearForm> causes(ArrayRef<LinearForm>(a.coordinates));
  llvm::append_range(causes, b.coordinates);
  causes.push_back(LinearForm::of(pairing.carrier));
  SmallVector<Id> shared = namedCausesOf(nest, causes);
  llvm::erase_if(shared, [&](Id id) {
    return llvm::is_contained(shown, id) || !point.has(id) ||
           nest.variable(id).depth >= nest.variable(pairing.carrier).depth;
  });
  return say(element, " is ", verbOf(a), " when ", point.spell(shown), " and ",
             a.kind == b.kind && element == other ? "" : say(verbOf(b), " "),
             element == other ? "" : say("as ", other, " "), "when ", point.spell(later),
             shared.empty() ? "" : say(", with ", point.spell(shared)));
}

/// The variables of the loops around both accesses, from the carrier inwards.
SmallVector<Id> commonVariablesOf(const Nest &nest, const Overlap &overlap) {
  SmallVector<Id> common = nest.variablesAround(nest.placeOf(overlap.first));
  SmallVector<Id> others = nest.variablesAround(nest.placeOf(overlap.second));
  llvm::erase_if(common, [&](Id id) {
    return id < overlap.pairing.carrier || !llvm::is_contained(others, id);
  });
  return common;
}

std::string explain(const Nest &nest, const Overlap &overlap, const Set &collisions) {
  std::optional<Point> point = collisions.withSmallChoices().first();
  if (!point)
    return say("two iterations touch one element of ", overlap.first.memref);
  SmallVector<Id> common = commonVariablesOf(nest, overlap);
  SmallVector<std::string> distances;
  for (Id id : common)
    distances.push_back(collisions.rangeOf(LinearForm::of(secondOf(id)) - LinearForm::of(id))
                            .value_or(Interval())
                            .spell());
  std::string distance = llvm::join(distances, ", ");
  return say(tell(nest, overlap, *point, common), "; the distance is ",
             common.size() == 1 ? distance : say("(", distance, ")"));
}

} // namespace

bool forEachOverlap(Solver &solver, Index loop, Id carrier,
                    llvm::function_ref<bool(const Overlap &)> visit,
                    llvm::function_ref<bool(const Access &, const Access &)> isWanted) {
  SmallVector<const Access *> accesses = distinctAccessesIn(solver.nest, loop);
  Pairing pairing{carrier};
  auto goesOnAfter = [&](const Access &a, const Access &b) {
    std::optional<Meeting> meeting =
        !isWanted || isWanted(a, b) ? meetingOf(solver.nest, a, b, pairing) : std::nullopt;
    return !meeting || visit(overlapOf(solver, a, b, pairing, *meeting));
  };
  for (const Access *write : accesses) {
    for (const Access *other : write->writes() ? ArrayRef(accesses) : ArrayRef<const Access *>()) {
      if (!solver.spendOnShortcut())
        return false;
      if (!goesOnAfter(*write, *other) || (!other->writes() && !goesOnAfter(*other, *write)))
        return true;
    }
  }
  return true;
}

Independence checkCarried(Solver &solver, Index loop, Id carrier, ArrayRef<Clause> only,
                          bool explains) {
  const Nest &nest = solver.nest;
  if (std::string obstacle = obstacleIn(nest, loop); !obstacle.empty())
    return {Proof::Unknown, obstacle};
  Independence result;
  bool isComplete = forEachOverlap(solver, loop, carrier, [&](const Overlap &overlap) {
    Set collisions = overlap.collisions;
    for (const Clause &clause : only)
      collisions = collisions.where(clause);
    Proof isFree = collisions.isEmpty();
    if (isFree == Proof::No && overlap.doubt.empty())
      result = {Proof::No, explains ? explain(nest, overlap, collisions) : "", &overlap.first,
                &overlap.second};
    else if (isFree != Proof::Yes && result.holds == Proof::Yes)
      result = {Proof::Unknown, isFree == Proof::No ? overlap.doubt : kOverBudget.str()};
    return result.holds == Proof::Yes || (explains && result.holds == Proof::Unknown);
  });
  return isComplete || result.holds != Proof::Yes ? result
                                                  : Independence{Proof::Unknown, kOverBudget.str()};
}

Races findRaces(Solver &solver, Index loop, bool withConditional) {
  const Nest &nest = solver.nest;
  // What is unknown may be a lock or a barrier.
  Races races{.doubt = obstacleIn(nest, loop)};
  if (!races.doubt.empty())
    return races;
  llvm::SmallDenseSet<const Access *> reported;
  auto isNew = [&](const Access *each) { return each->writes() && !reported.contains(each); };
  auto isWanted = [&](const Access &a, const Access &b) {
    bool areAtomic = a.kind == Access::Kind::Atomic && b.kind == Access::Kind::Atomic;
    return !areAtomic && (isNew(&a) || isNew(&b));
  };
  auto visit = [&](const Overlap &overlap) {
    Proof isFree = overlap.collisions.isEmpty();
    if (isFree == Proof::Yes)
      return true;
    const std::string &doubt = overlap.doubt.empty() ? nest.places[0].doubt : overlap.doubt;
    if (!doubt.empty()) {
      races.doubt = doubt;
      return true;
    }
    Set possible = overlap.pairs.ontoParameters();
    Set racy = overlap.collisions.ontoParameters();
    Proof isCertain = possible.isWithin(racy);
    if (isCertain == Proof::No && !withConditional)
      return true;
    std::optional<Point> point = overlap.collisions.withSmallChoices().first();
    if (!point || isCertain == Proof::Unknown) {
      races.doubt = kOverBudget;
      return true;
    }
    for (auto [write, other] :
         {std::pair(&overlap.first, &overlap.second), std::pair(&overlap.second, &overlap.first)})
      if (write->writes() && reported.insert(write).second)
        races.found.push_back({write, other, tell(nest, overlap, *point, nest.variablesOf(loop)),
                               isCertain == Proof::Yes,
                               isCertain == Proof::Yes ? "" : racy.condition(possible)});
    return true;
  };
  for (Id carrier : nest.variablesOf(loop))
    if (!forEachOverlap(solver, loop, carrier, visit, isWanted))
      races.doubt = kOverBudget;
  std::vector<Race> distinct = races.found;
  for (const Race &race : distinct)
    for (const Access &twin : nest.accessesIn(loop))
      if (repeats(nest, twin, *race.write) && reported.insert(&twin).second)
        races.found.emplace_back(race).write = &twin;
  return races;
}

} // namespace alsp::polyhedral
