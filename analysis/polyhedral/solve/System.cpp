#include "polyhedral/solve/System.h"

#include "ir/Wording.h"

#include <bit>

namespace alsp::polyhedral {

using Kind = Variable::Kind;

namespace {

constexpr size_t kMostIds = 80;
constexpr unsigned kMostWeight = 24;

/// The bits of the largest weight, if the weights do not all divide each other. Such constraints
/// make the numbers grow as isl works on them.
unsigned raggedBitsOf(const LinearForm &form) {
  SmallVector<uint64_t> sizes;
  for (LinearForm::Term term : form.terms)
    sizes.push_back(term.weight < 0 ? -static_cast<uint64_t>(term.weight) : term.weight);
  llvm::sort(sizes);
  for (size_t i = 1; i < sizes.size(); ++i)
    if (sizes[i] % sizes[i - 1] != 0)
      return std::bit_width(sizes.back());
  return 0;
}

} // namespace

LinearForm Pairing::second(const Nest &nest, const LinearForm &form) const {
  if (carrier == kNone)
    return form;
  LinearForm copy = form;
  for (LinearForm::Term &term : copy.terms)
    if (nest.variable(term.id).depth >= nest.variable(carrier).depth)
      term.id = secondOf(term.id);
  return copy;
}

bool System::hasTooManyIds() const { return known.size() > kMostIds; }

unsigned System::weight() const {
  constexpr unsigned kBitsPerQuotient = 6;
  auto isQuotient = [&](Id id) { return nest.variable(id).kind == Kind::Quotient; };
  return 1 + llvm::count_if(known, isQuotient) + (raggedBits / kBitsPerQuotient);
}

bool System::isTooLarge() const { return hasTooManyIds() || weight() > kMostWeight; }

System &System::leaveOpen(Id outermost) {
  openDepth = nest.variable(outermost).depth;
  return *this;
}

System &System::enter(Index place, bool inSecond) {
  auto own = [&](const LinearForm &form) { return inSecond ? pairing.second(nest, form) : form; };
  for (; place != 0; place = nest.places[place].parent) {
    const Place &region = nest.places[place];
    // Two iterations of a loop are compared only where the loop runs.
    bool isAroundPair =
        pairing.carrier != kNone && region.depth < nest.variable(pairing.carrier).depth;
    if (isAroundPair && inSecond)
      break;
    for (Id id : region.variables)
      mention(own(LinearForm::of(id)));
    for (Clause clause : region.guards) {
      for (Constraint &each : clause)
        each.form = own(each.form);
      require(std::move(clause));
    }
    if (reason.empty())
      reason = region.doubt;
  }
  return *this;
}

System &System::requireLanes(const Access &access, bool inSecond) {
  for (Id lane : access.lanes)
    mention(LinearForm::of(inSecond ? secondOf(lane) : lane));
  return *this;
}

System &System::require(Clause clause) {
  for (const Constraint &each : clause)
    mention(each.form);
  all.push_back(std::move(clause));
  return *this;
}

System &System::mention(const LinearForm &form) {
  raggedBits += raggedBitsOf(form);
  for (LinearForm::Term term : form.terms) {
    if (hasTooManyIds() || llvm::is_contained(known, term.id))
      continue;
    known.push_back(term.id);
    define(term.id);
  }
  return *this;
}

void System::define(Id id) {
  const Variable &variable = nest.variable(id);
  auto own = [&](const LinearForm &form) {
    return isSecond(id) ? pairing.second(nest, form) : form;
  };
  LinearForm self = LinearForm::of(id);
  if (openDepth && (variable.kind == Kind::Loop || variable.depth < *openDepth))
    return;
  if (variable.isChosen()) {
    if (variable.kind == Kind::Size)
      require({atMost(0, self)});
    if (variable.depth > 0 && reason.empty())
      reason = ir::say(variable.name, " is not an affine function of the loop variables");
    return;
  }
  if (variable.kind == Kind::Quotient) {
    LinearForm remainder = own(variable.lower[0]) - (self * variable.step);
    require({atMost(0, remainder)}).require({below(remainder, variable.step)});
    return;
  }
  bool isExtremum = variable.kind == Kind::Min || variable.kind == Kind::Max;
  Clause reachesOne;
  for (const LinearForm &entry : variable.lower) {
    require({atMost(own(entry), self)});
    reachesOne.push_back(equal(self, own(entry)));
  }
  for (const LinearForm &entry : variable.upper) {
    require({isExtremum ? atMost(self, own(entry)) : below(self, own(entry))});
    reachesOne.push_back(equal(self, own(entry)));
  }
  if (isExtremum)
    require(std::move(reachesOne));
  if (variable.counter != kNone)
    require(
        {equal(self, own(variable.start + (LinearForm::of(variable.counter) * variable.step)))});
}

SmallVector<Id, 16> System::ids() const {
  SmallVector<Id, 16> sorted = known;
  std::ranges::sort(sorted, {}, [&](Id id) {
    return std::tuple(!nest.variable(id).isChosen(), isSecond(id), id);
  });
  return sorted;
}

SmallVector<Id> namedCausesOf(const Nest &nest, ArrayRef<LinearForm> forms) {
  System system(nest);
  for (const LinearForm &form : forms)
    system.mention(form);
  SmallVector<Id> named;
  for (Id id : system.ids())
    if (const Variable &variable = nest.variable(id);
        variable.isChosen() || variable.kind == Kind::Loop || variable.isImplicitLoop)
      named.push_back(id);
  return named;
}

} // namespace alsp::polyhedral
