#include "polyhedral/Overlaps.h"

#include "ir/Wording.h"
#include "polyhedral/model/Buffers.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringExtras.h"

#include <climits>

namespace alsp::polyhedral {

using ir::say;

System iterationsOf(const Nest &nest, const Access &a, const Access &b, Pairing pairing) {
  System system(nest, pairing);
  system.enter(nest.placeOf(a)).enter(nest.placeOf(b), /*inSecond=*/true);
  if (pairing.carrier != kNone)
    system.require(
        {below(LinearForm::of(pairing.carrier), LinearForm::of(secondOf(pairing.carrier)))});
  return system;
}

namespace {

System systemOf(const Nest &nest, const Meeting &meeting, ArrayRef<Clause> assumed) {
  System system = iterationsOf(nest, meeting.first, meeting.second, meeting.pairing);
  system.requireLanes(meeting.first)
      .requireLanes(meeting.second, /*inSecond=*/meeting.pairing.carrier != kNone);
  for (const Constraint &each : meeting.constraints)
    system.mention(each.form);
  // Equal terms cancel in the constraints, but a witness needs their values.
  for (const LinearForm &subscript : meeting.first.subscripts)
    for (LinearForm::Term term : subscript.terms)
      if (nest.depthOf(LinearForm::of(term.id)) == 0)
        system.mention(LinearForm::of(term.id));
  for (const Clause &clause : assumed)
    system.require(clause);
  return system;
}

bool repeats(const Nest &nest, const Access &a, const Access &b) {
  return a.kind == b.kind && nest.placeOf(a) == nest.placeOf(b) && a.frame == b.frame &&
         a.coordinates == b.coordinates && a.lanes == b.lanes && a.doubt == b.doubt &&
         a.object.op == b.object.op && a.object.result == b.object.result;
}

bool hasWrite(ArrayRef<const Access *> accesses) {
  return llvm::any_of(accesses, std::mem_fn(&Access::writes));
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

} // namespace

Overlap::Overlap(Solver &solver, const Meeting &meeting, ArrayRef<Clause> assumed)
    : Overlap(solver, meeting, systemOf(solver.nest, meeting, assumed)) {}

Overlap::Overlap(Solver &solver, const Meeting &meeting, const System &system)
    : first(meeting.first), second(meeting.second), pairing(meeting.pairing),
      doubt(meeting.doubt.empty() ? system.doubt() : meeting.doubt), pairs(solver, system),
      collisions(pairs.whereAll(meeting.constraints)) {}

LoopAccesses::LoopAccesses(Solver &solver, ArrayRef<const Access *> accesses, Id carrier,
                           GroupOf groups)
    : solver(solver), nest(solver.nest), pairing{carrier},
      depth(carrier == kNone ? UINT_MAX : nest.variable(carrier).depth),
      groupOf(groups ? std::move(groups) : [](const Access &) { return size_t{0}; }) {
  llvm::DenseMap<uint64_t, const Access *> seen;
  for (const Access &access : llvm::make_pointee_range(accesses)) {
    uint64_t hash = llvm::hash_combine(nest.placeOf(access), access.frame, access.kind,
                                       hashOf(access.coordinates), groupOf(access));
    auto [found, isNew] = seen.try_emplace(hash >> 1U, &access);
    if (isNew || !repeats(nest, access, *found->second) ||
        groupOf(access) != groupOf(*found->second))
      byBuffer[access.buffer].push_back(&access);
    else
      twins[found->second].push_back(&access);
  }
}

ArrayRef<const Access *> LoopAccesses::twinsOf(const Access &access) const {
  auto found = twins.find(&access);
  return found == twins.end() ? ArrayRef<const Access *>() : found->second;
}

bool LoopAccesses::isPrivate(Index buffer) const {
  return nest.buffers[buffer].kind == Buffer::Kind::Allocation &&
         nest.buffers[buffer].depth >= depth;
}

/// Nothing if they never meet.
std::optional<Meeting> LoopAccesses::meetingOf(const Access &a, const Access &b) const {
  const Buffer &buffer = nest.buffers[a.buffer];
  Meeting meeting{a, b, pairing};
  if (buffer.depth >= depth) {
    meeting.doubt = say("it is not known which buffer ", buffer.name, " is in each iteration");
  } else if (a.frame == b.frame && a.frameDepth < depth &&
             a.coordinates.size() == b.coordinates.size()) {
    for (auto [here, there] : llvm::zip(a.coordinates, b.coordinates))
      meeting.constraints.push_back(equal(here, pairing.second(nest, there)));
  } else if (a.address && b.address) {
    LinearForm there = pairing.second(nest, *b.address);
    meeting.constraints = {below(*a.address, there + b.width), below(there, *a.address + a.width)};
  } else if (a.object.isApartFrom(b.object) && a.object.depth < depth) {
    return std::nullopt;
  } else {
    meeting.doubt = a.memref == b.memref
                        ? say("it is not known where ", a.memref, " lies in ", buffer.name)
                        : say("it is not known how ", a.memref, " and ", b.memref, " overlap");
  }
  for (const Access *each : {&a, &b})
    if (meeting.doubt.empty())
      meeting.doubt = each->doubt;
  bool isRuledOut = llvm::any_of(negationOf(meeting.constraints), [&](const Constraint &each) {
    return isSurelyNonNegative(nest, each.form, pairing);
  });
  return isRuledOut ? std::nullopt : std::optional(std::move(meeting));
}

void LoopAccesses::forEachMeeting(
    llvm::function_ref<bool(const Access &write, const Meeting &)> visit,
    llvm::function_ref<bool(const Access &write)> isWanted) {
  for (const auto &[buffer, accesses] : byBuffer) {
    if (isPrivate(buffer) || !hasWrite(accesses))
      continue;
    AccessTree tree(solver, accesses, pairing.carrier);
    for (auto [index, write] : llvm::enumerate(accesses)) {
      if (!write->writes() || (isWanted && !isWanted(*write)))
        continue;
      auto goesOnAfter = [&, write = write](const Access &a, const Access &b) {
        std::optional<Meeting> meeting = meetingOf(a, b);
        return !meeting || visit(*write, *meeting);
      };
      tree.forEachCandidate(index, [&, write = write](const Access &other) {
        return goesOnAfter(*write, other) && (&other == write || goesOnAfter(other, *write));
      });
    }
  }
}

void LoopAccesses::forEachMeetingInOrder(llvm::function_ref<bool(const Meeting &)> visit,
                                         Reorders isWanted) {
  for (ArrayRef<const Access *> accesses : llvm::make_second_range(byBuffer)) {
    if (!hasWrite(accesses))
      continue;
    for (const Access *a : accesses)
      for (const Access *b : accesses) {
        if (!solver.spendOnShortcut())
          return;
        if ((a->writes() || b->writes()) && isWanted(*a, *b))
          if (std::optional<Meeting> meeting = meetingOf(*a, *b); meeting && !visit(*meeting))
            return;
      }
  }
}

/// Whether the two may run in different iterations, in either order.
bool LoopAccesses::mayRunApart(const Access &a, const Access &b, Reorders only) {
  return only ? only(a, b) || only(b, a)
              : nest.variable(pairing.carrier).trips.asConstant().value_or(2) > 1;
}

/// Whether an access of each list, one of them a write, may run in different iterations. Accesses
/// that agree in all that this depends on are tried once.
bool LoopAccesses::mayConflict(ArrayRef<const Access *> these, ArrayRef<const Access *> those,
                               Reorders only) {
  auto kindsOf = [&](ArrayRef<const Access *> accesses) {
    std::map<std::tuple<Index, bool, const void *, size_t, size_t>, const Access *> kinds;
    for (const Access *each : accesses)
      kinds.try_emplace({nest.placeOf(*each), each->writes(), each->object.op, each->object.result,
                         groupOf(*each)},
                        each);
    return llvm::to_vector(llvm::make_second_range(kinds));
  };
  auto others = kindsOf(those);
  for (const Access *a : kindsOf(these))
    for (const Access *b : others) {
      bool areApart = a->object.isApartFrom(b->object) && a->object.depth < depth;
      if (!solver.spendOnShortcut() ||
          ((a->writes() || b->writes()) && !areApart && mayRunApart(*a, *b, only)))
        return true;
    }
  return false;
}

std::string LoopAccesses::askCallers(Index a, Index b, llvm::function_ref<bool()> conflicts) {
  Aliasing aliasing =
      nest.callers ? nest.callers->between(nest.buffers[a], nest.buffers[b]) : Aliasing::Visible;
  if (aliasing == Aliasing::Never || solver.premise.has(nest, a, b) || !conflicts())
    return {};
  const std::string &name = nest.buffers[a].name;
  if (aliasing == Aliasing::Visible)
    return a == b ? say("a call in this file passes a view that overlaps itself as ", name)
                  : say("a call in this file makes ", name, " and ", nest.buffers[b].name,
                        " one buffer");
  solver.premise.add(nest, a, b, aliasing);
  return {};
}

std::string LoopAccesses::doubtAboutPair(Index a, Index b, Reorders only) {
  auto conflicts = [&] { return mayConflict(byBuffer[a], byBuffer[b], only); };
  Separation separation = separationOf(nest.buffers[a], nest.buffers[b]);
  if (separation == Separation::AsPassed)
    return askCallers(a, b, conflicts);
  return separation == Separation::Unknown && conflicts()
             ? say(nest.buffers[a].name, " and ", nest.buffers[b].name, " may be one buffer")
             : "";
}

std::string LoopAccesses::doubtAboutLayouts(Index buffer, Reorders only) {
  std::map<Index, std::vector<const Access *>> byFrame;
  for (const Access *access : byBuffer[buffer])
    if (access->layout != Layout::OneToOne)
      byFrame[access->frame].push_back(access);
  for (const auto &[frame, accesses] : byFrame) {
    auto conflicts = [&, own = ArrayRef(accesses)] { return mayConflict(own, own, only); };
    std::string doubt =
        !hasWrite(accesses)                       ? ""
        : accesses[0]->layout == Layout::AsPassed ? askCallers(buffer, buffer, conflicts)
        : conflicts() ? say("two subscripts of ", accesses[0]->memref, " may be one element")
                      : "";
    if (!doubt.empty())
      return doubt;
  }
  return {};
}

std::string LoopAccesses::doubtAboutBuffers(Reorders only) {
  std::set<Index> written;
  for (const auto &[buffer, accesses] : byBuffer)
    if (hasWrite(accesses))
      written.insert(buffer);
  // Allocations and globals are apart from each other, so only these need to be paired.
  auto isOpen = [&](Index buffer) {
    return nest.buffers[buffer].kind == Buffer::Kind::Argument ||
           nest.buffers[buffer].kind == Buffer::Kind::Unknown;
  };
  for (Index a : llvm::make_first_range(byBuffer)) {
    if (std::string doubt = isPrivate(a) ? "" : doubtAboutLayouts(a, only); !doubt.empty())
      return doubt;
    if (!isOpen(a))
      continue;
    for (Index b : llvm::make_first_range(byBuffer)) {
      if ((isOpen(b) && b <= a) || (!written.contains(a) && !written.contains(b)))
        continue;
      if (!solver.spendOnShortcut())
        return kOverBudget.str();
      if (std::string doubt = doubtAboutPair(std::min(a, b), std::max(a, b), only); !doubt.empty())
        return doubt;
    }
  }
  return {};
}

std::string obstacleIn(const Nest &nest, Index statement) {
  ArrayRef<Index> obstacles = nest.obstaclesIn(statement);
  if (obstacles.empty())
    return {};
  const ir::Operation &op = *nest.statements[obstacles[0]].op;
  if (declaredEffectsOf(op).asserted)
    return say("the ", op.name, " in it may stop the program");
  return say("it is not known what the ",
             op.name ? ir::abbreviate(op.name.text(), 60) : "unfinished operation",
             " in it does to memory");
}

std::string tell(const Nest &nest, const Meeting &meeting, const Point &point, ArrayRef<Id> shown) {
  const Access &a = meeting.first;
  const Access &b = meeting.second;
  Pairing pairing = meeting.pairing;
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

std::string tellInOrder(const Nest &nest, const Meeting &meeting, const Point &point) {
  auto when = [&](const Access &access) {
    std::string values = point.spell(nest.variablesAround(nest.placeOf(access)));
    return values.empty() ? "" : say(" when ", values);
  };
  const Access &a = meeting.first;
  const Access &b = meeting.second;
  std::string element = elementOf(nest, a, {}, false, point);
  std::string other = elementOf(nest, b, {}, false, point);
  return say(element, " is ", verbOf(a), when(a), " and then ", verbOf(b),
             a.kind == b.kind ? " again" : "", element == other ? "" : say(" as ", other), when(b));
}

} // namespace alsp::polyhedral
