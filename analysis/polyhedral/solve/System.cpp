#include "polyhedral/solve/System.h"

#include "ir/Wording.h"

namespace alsp::polyhedral {

using Kind = Variable::Kind;

namespace {

constexpr size_t kMostIds = 80;

} // namespace

LinearForm Pairing::second(const Nest &nest, const LinearForm &form) const {
  LinearForm copy = form;
  for (LinearForm::Term &term : copy.terms)
    if (nest.variable(term.id).depth >= nest.variable(carrier).depth)
      term.id = secondOf(term.id);
  return copy;
}

bool System::isTooLarge() const { return known.size() > kMostIds; }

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

System &System::require(Clause clause) {
  for (const Constraint &each : clause)
    mention(each.form);
  all.push_back(std::move(clause));
  return *this;
}

System &System::mention(const LinearForm &form) {
  for (LinearForm::Term term : form.terms) {
    if (isTooLarge() || llvm::is_contained(known, term.id))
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
    if (nest.variable(id).isChosen() || nest.variable(id).kind == Kind::Loop)
      named.push_back(id);
  return named;
}

} // namespace alsp::polyhedral
