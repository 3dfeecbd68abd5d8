#include "polyhedral/Scan.h"

namespace alsp::polyhedral {

namespace {

std::vector<LinearForm> limitsOf(const Nest &nest, Id id) {
  std::vector<LinearForm> limits;
  for (const LinearForm &entry : nest.variable(id).lower)
    limits.push_back(LinearForm::of(id) - entry);
  for (const LinearForm &entry : nest.variable(id).upper)
    limits.push_back(entry - LinearForm::of(id) - 1);
  return limits;
}

System systemOf(const Nest &nest, ArrayRef<Id> band, ArrayRef<LinearForm> forms) {
  System system(nest);
  system.leaveOpen(band[0]);
  for (const LinearForm &form : forms)
    system.require({{form}});
  return system;
}

/// Drops those that the others and `known` imply, from the last, but leaves a limit on each side.
void prune(Solver &solver, ArrayRef<Id> band, Id id, std::vector<LinearForm> &limits,
           ArrayRef<LinearForm> known) {
  for (size_t i = limits.size(); i-- > 0;) {
    std::vector<LinearForm> others = limits;
    others.erase(others.begin() + static_cast<ptrdiff_t>(i));
    auto isOnSameSide = [&](const LinearForm &other) {
      return (other.weightOf(id) > 0) == (limits[i].weightOf(id) > 0);
    };
    System breach = systemOf(solver.nest, band, known);
    for (const LinearForm &other : others)
      breach.require({{other}});
    if (llvm::any_of(others, isOnSameSide) &&
        Set(solver, breach.require({below(limits[i], 0)})).isEmpty() == Proof::Yes)
      limits = std::move(others);
  }
}

} // namespace

SmallVector<Id> variablesIn(const Nest &nest, ArrayRef<Id> band, const LinearForm &form) {
  SmallVector<Id> found;
  for (Id id : systemOf(nest, band, form).ids()) {
    // What is not affine may depend on any loop around it.
    const Variable &variable = nest.variable(id);
    for (Id each : band)
      if (each == id || (variable.isChosen() && variable.depth >= nest.variable(each).depth))
        found.push_back(each);
  }
  return found;
}

std::vector<LinearForm> shadowOf(Solver &solver, ArrayRef<Id> band, Id variable,
                                 ArrayRef<Id> outer) {
  const Nest &nest = solver.nest;
  std::vector<LinearForm> all;
  for (Id id : band)
    llvm::append_range(all, limitsOf(nest, id));
  Set iterations(solver, systemOf(nest, band, all));
  SmallVector<Id> kept(outer);
  for (Id id : iterations.ids())
    if (id == variable || nest.variable(id).depth < nest.variable(band[0]).depth)
      kept.push_back(id);
  std::vector<LinearForm> forms = iterations.onto(kept).hull();
  llvm::erase_if(forms, [&](const LinearForm &form) { return form.weightOf(variable) == 0; });
  return forms;
}

Scan rescan(Solver &solver, ArrayRef<Id> band, ArrayRef<Id> order,
            llvm::function_ref<LinearForm(const LinearForm &, Id)> loosen) {
  const Nest &nest = solver.nest;
  Scan scan{std::vector<Scan::Level>(order.size())};
  auto depthOf = [&](Id id) -> size_t { return llvm::find(order, id) - order.begin(); };
  for (Id owner : band) {
    for (const LinearForm &limit : limitsOf(nest, owner)) {
      size_t depth = depthOf(owner);
      for (Id id : variablesIn(nest, band, limit))
        depth = std::max(depth, depthOf(id));
      Id id = order[depth];
      LinearForm rest = limit - (LinearForm::of(id) * limit.weightOf(id));
      bool isLinear =
          limit.weightOf(id) != 0 && !llvm::is_contained(variablesIn(nest, band, rest), id);
      (isLinear ? scan.levels[depth].limits : scan.guards).push_back(limit);
    }
  }
  std::vector<LinearForm> known;
  for (auto [depth, level] : llvm::enumerate(scan.levels)) {
    Id id = order[depth];
    std::vector<LinearForm> own = limitsOf(nest, id);
    if (level.isAsBefore = level.limits == own; !level.isAsBefore) {
      auto isKept = [&](const LinearForm &each) { return llvm::is_contained(level.limits, each); };
      bool keepsStart =
          llvm::all_of(ArrayRef(own).take_front(nest.variable(id).lower.size()), isKept);
      for (const LinearForm &limit : shadowOf(solver, band, id, order.take_front(depth)))
        level.limits.push_back(loosen(limit, id));
      prune(solver, band, id, level.limits, known);
      level.startsAsBefore = keepsStart && llvm::all_of(level.limits, [&](const LinearForm &each) {
                               return each.weightOf(id) < 0 || llvm::is_contained(own, each);
                             });
    }
    llvm::append_range(known, level.limits);
  }
  return scan;
}

} // namespace alsp::polyhedral
