#include "polyhedral/memory/FootprintIndex.h"

#include "polyhedral/model/Buffers.h"

namespace alsp::polyhedral {

namespace {

/// The entries of a larger group all count as overlapping whatever their box does.
constexpr size_t kMostTriedEntries = 16;
/// If a buffer has more groups, all those of another form count as overlapping.
constexpr size_t kMostTriedGroups = 128;

SmallVector<int64_t, 2> constantsOf(const Footprint &footprint) {
  return SmallVector<int64_t, 2>(
      llvm::map_range(footprint.first, std::mem_fn(&LinearForm::constant)));
}

int64_t saturatedSum(int64_t a, int64_t b) {
  int64_t sum = 0;
  return llvm::AddOverflow(a, b, sum) == 0 ? sum : b < 0 ? INT64_MIN : INT64_MAX;
}

Index placeAround(const Nest &nest, Index a, Index b) {
  // A place comes after the one around it.
  while (a != b)
    std::tie(a, b) = std::pair(std::min(a, b), nest.places[std::max(a, b)].parent);
  return a;
}

void widen(const Nest &nest, Footprint &box, const Footprint &added) {
  box.place = placeAround(nest, box.place, added.place);
  for (auto [first, spread, start, reach] :
       llvm::zip(box.first, box.spread, added.first, added.spread)) {
    int64_t most =
        std::max(saturatedSum(first.constant, spread), saturatedSum(start.constant, reach));
    first.constant = std::min(first.constant, start.constant);
    first.isLost |= llvm::SubOverflow(most, first.constant, spread) != 0;
  }
}

} // namespace

bool BufferFacts::isExposed(Index buffer) const {
  return FootprintIndex::rankOf(*this, buffer) != FootprintIndex::Rank::Local;
}

FootprintIndex::Rank FootprintIndex::rankOf(const BufferFacts &facts, Index buffer) {
  switch (facts.solver.nest.buffers[buffer].kind) {
  case Buffer::Kind::Argument:
    return Rank::Argument;
  case Buffer::Kind::Global:
    return Rank::Global;
  case Buffer::Kind::Allocation:
    return facts.local.contains(buffer) ? Rank::Local : Rank::Allocation;
  case Buffer::Kind::ConstantGlobal:
    return Rank::Local;
  case Buffer::Kind::Unknown:
    break;
  }
  return Rank::Unknown;
}

void FootprintIndex::insert(const Footprint &footprint) {
  Index buffer = footprint.access->buffer;
  Group &group =
      buffers[{rankOf(*facts, buffer), buffer}]
          .try_emplace(footprint.key(/*withConstants=*/false), Group{footprint, footprint.spread})
          .first->second;
  widen(facts->solver.nest, group.box, footprint);
  for (auto [most, own] : llvm::zip(group.spread, footprint.spread))
    most = std::max(most, own);
  group.entries.emplace(constantsOf(footprint), &footprint);
}

std::optional<Premise> FootprintIndex::doubtAbout(Index a, Index b) const {
  Solver &solver = facts->solver;
  const Nest &nest = solver.nest;
  Separation separation =
      a == b ? Separation::AsPassed : separationOf(nest.buffers[a], nest.buffers[b]);
  if (separation == Separation::Apart)
    return std::nullopt;
  if (separation == Separation::Unknown || !nest.callers || !solver.spendOnShortcut())
    return Premise();
  Aliasing aliasing = nest.callers->between(nest.buffers[a], nest.buffers[b]);
  if (aliasing == Aliasing::Visible)
    return Premise();
  if (aliasing == Aliasing::Never)
    return std::nullopt;
  Premise premise;
  (facts->assumesDistinct ? solver.premise : premise).add(nest, a, b, aliasing);
  return facts->assumesDistinct ? std::nullopt : std::optional(std::move(premise));
}

bool FootprintIndex::visitAll(Group &group, const Premise &premise, Visitor visit) {
  for (auto entry = group.entries.begin(); entry != group.entries.end();) {
    Step step = visit(*entry->second, premise);
    if (step == Step::SkipGroup || step == Step::Stop)
      return step != Step::Stop;
    entry = step == Step::Remove ? group.entries.erase(entry) : std::next(entry);
  }
  return true;
}

/// The group's coordinates differ from the wanted ones by constants alone.
bool FootprintIndex::searchNeighbours(Group &group, const Footprint &wanted, Visitor visit) {
  Constants own = constantsOf(wanted);
  Constants least = own;
  Constants most = own;
  for (size_t i = 0; i < own.size(); ++i) {
    least[i] = saturatedSum(own[i], -group.spread[i]);
    most[i] = saturatedSum(own[i], wanted.spread[i]);
  }
  auto end = group.entries.upper_bound(most);
  for (auto entry = group.entries.lower_bound(least); entry != end;) {
    const auto &[start, other] = *entry;
    bool overlaps = true;
    for (size_t i = 0; i < own.size(); ++i)
      overlaps &= start[i] <= most[i] && own[i] <= saturatedSum(start[i], other->spread[i]);
    Step step = overlaps || !facts->solver.spendOnShortcut() ? visit(*other, {}) : Step::Keep;
    if (step == Step::Stop)
      return false;
    entry = step == Step::Remove ? group.entries.erase(entry) : std::next(entry);
  }
  return true;
}

bool FootprintIndex::searchOwnBuffer(Groups &groups, const Footprint &wanted, Visitor visit) {
  Solver &solver = facts->solver;
  const Access &access = *wanted.access;
  std::vector<int64_t> key = wanted.key(/*withConstants=*/false);
  for (auto &[form, group] : groups) {
    // A box has no address of its own, so only its entries can be held against another frame.
    bool sharesFrame = group.box.access->frame == access.frame;
    auto visitOverlapping = [&, isFew = group.entries.size() <= kMostTriedEntries](
                                const Footprint &other, const Premise &premise) {
      return isFew && !mayOverlap(solver, wanted, other) ? Step::Keep : visit(other, premise);
    };
    bool goesOn = true;
    if (form == key)
      goesOn = searchNeighbours(group, wanted, visit);
    else if (groups.size() > kMostTriedGroups)
      goesOn = visitAll(group, {}, visit);
    else if (!sharesFrame || group.entries.size() == 1 || mayOverlap(solver, wanted, group.box))
      goesOn = visitAll(group, {}, visitOverlapping);
    if (goesOn && sharesFrame && access.layout != Layout::OneToOne) {
      // The layout is asked about only if there is an entry that it could make overlap.
      goesOn = visitAll(group, {}, [&](const Footprint &other, const Premise &) {
        if (other.first == wanted.first && other.spread == wanted.spread)
          return Step::Keep;
        std::optional<Premise> doubt = access.layout == Layout::AsPassed
                                           ? doubtAbout(access.buffer, access.buffer)
                                           : Premise();
        return doubt ? visit(other, *doubt) : Step::SkipGroup;
      });
    }
    if (!goesOn)
      return false;
  }
  return true;
}

bool FootprintIndex::search(const Footprint &wanted, Visitor visitFound) {
  auto visit = [&](const Footprint &other, const Premise &premise) {
    bool isPromisedApart = wanted.access->object.isApartFrom(other.access->object);
    return isPromisedApart && facts->solver.spendOnShortcut() ? Step::Keep
                                                              : visitFound(other, premise);
  };
  Index own = wanted.access->buffer;
  Rank rank = rankOf(*facts, own);
  auto searchIn = [&](auto &entry) {
    auto &[key, groups] = *entry;
    bool goesOn = true;
    if (key.second == own)
      goesOn = searchOwnBuffer(groups, wanted, visit);
    else if (std::optional<Premise> doubt = doubtAbout(own, key.second))
      goesOn =
          llvm::all_of(groups, [&](auto &each) { return visitAll(each.second, *doubt, visit); });
    if (!goesOn)
      return false;
    std::erase_if(groups, [](const auto &each) { return each.second.entries.empty(); });
    entry = groups.empty() ? buffers.erase(entry) : std::next(entry);
    return true;
  };
  if (auto entry = buffers.find({rank, own}); entry != buffers.end() && !searchIn(entry))
    return false;
  // The first rank whose buffers are all apart from this one.
  Rank apart = rank == Rank::Unknown      ? Rank::Local
               : rank == Rank::Argument   ? Rank::Allocation
               : rank == Rank::Global     ? Rank::Global
               : rank == Rank::Allocation ? Rank::Argument
                                          : Rank::Unknown;
  for (auto entry = buffers.begin(); entry != buffers.end() && entry->first.first < apart;) {
    if (entry->first.second == own)
      ++entry;
    else if (!searchIn(entry))
      return false;
  }
  return true;
}

FootprintIndex::Conflict
FootprintIndex::find(const Footprint &wanted,
                     llvm::function_ref<bool(const Footprint &)> isIgnored) {
  Conflict conflict;
  search(wanted, [&](const Footprint &other, const Premise &premise) {
    if (isIgnored && isIgnored(other))
      return Step::Keep;
    if (premise.empty()) {
      conflict = {&other};
      return Step::Stop;
    }
    conflict.premise.merge(premise);
    return Step::SkipGroup;
  });
  return conflict;
}

void FootprintIndex::remove(const Footprint &wanted, RemovalVisitor visit) {
  search(wanted, [&](const Footprint &other, const Premise &premise) {
    visit(other, premise);
    return Step::Remove;
  });
}

void FootprintIndex::removeExposed(RemovalVisitor visit) {
  for (auto entry = buffers.begin(); entry != buffers.end() && entry->first.first < Rank::Local;
       entry = buffers.erase(entry))
    for (const auto &[form, group] : entry->second)
      for (const auto &[start, footprint] : group.entries)
        visit(*footprint, {});
}

} // namespace alsp::polyhedral
