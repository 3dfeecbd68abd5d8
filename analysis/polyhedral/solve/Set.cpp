#include "polyhedral/solve/Set.h"

#include "document/Cancellation.h"
#include "ir/Wording.h"
#include "polyhedral/solve/Isl.h"

#include <isl/ilp.h>
#include <isl/mat.h>
#include <isl/options.h>
#include <isl/space.h>

namespace alsp::polyhedral {

using ir::say;

namespace {

// Each of isl's operations counts as many times as the weight of its system.
constexpr unsigned long kOperationsInQuery = 150'000;
constexpr size_t kOperationsInNest = 600'000;
constexpr size_t kOperationsPerQuestion = 25'000;
constexpr size_t kShortcutsInNest = 100'000;
constexpr size_t kShortcutsPerQuestion = 500;
/// Each clause with a choice multiplies the pieces of a set.
constexpr int kMostPieces = 256;

int positionOf(ArrayRef<Id> ids, Id id) { return llvm::find(ids, id) - ids.begin(); }

/// Null if a form is lost.
isl_set *conjunction(isl_ctx *context, ArrayRef<Id> ids, ArrayRef<const Constraint *> all) {
  if (llvm::any_of(all, [](const Constraint *each) { return each->form.isLost; }))
    return nullptr;
  auto matrixOf = [&](bool ofEqualities) {
    auto chosen = llvm::make_filter_range(
        all, [=](const Constraint *each) { return each->isEquality == ofEqualities; });
    isl_mat *matrix = isl_mat_add_zero_rows(isl_mat_alloc(context, 0, ids.size() + 1),
                                            std::distance(chosen.begin(), chosen.end()));
    int row = 0;
    for (const Constraint *each : chosen) {
      auto put = [&](int column, int64_t value) {
        matrix = isl_mat_set_element_val(matrix, row, column, isl_val_int_from_si(context, value));
      };
      put(0, each->form.constant);
      for (LinearForm::Term term : each->form.terms)
        put(1 + positionOf(ids, term.id), term.weight);
      ++row;
    }
    return matrix;
  };
  return isl_set_from_basic_set(isl_basic_set_from_constraint_matrices(
      isl_space_set_alloc(context, 0, ids.size()), matrixOf(true), matrixOf(false), isl_dim_cst,
      isl_dim_set, isl_dim_param, isl_dim_div));
}

/// Takes `set`.
isl_set *narrowed(isl_ctx *context, isl_set *set, ArrayRef<Id> ids, const Clause &clause) {
  isl_set *any = isl_set_empty(isl_space_set_alloc(context, 0, ids.size()));
  for (const Constraint &each : clause)
    any = isl_set_union(any, conjunction(context, ids, &each));
  set = isl_set_intersect(set, any);
  return isl_set_n_basic_set(set) > kMostPieces ? isl_set_free(set) : set;
}

/// Each access and each region raises a question.
size_t questionsIn(const Nest &nest) { return nest.accesses.size() + nest.places.size(); }

} // namespace

Solver::Solver(const Nest &nest, size_t scale)
    : nest(nest),
      operationsLeft(scale * (kOperationsInNest + (kOperationsPerQuestion * questionsIn(nest)))),
      shortcutsLeft(scale * (kShortcutsInNest + (kShortcutsPerQuestion * questionsIn(nest)))) {}

bool Solver::spendOnShortcut() {
  constexpr size_t kBetweenPolls = 1024;
  if (shortcutsLeft == 0) {
    ++cutoffs;
    return false;
  }
  if (--shortcutsLeft % kBetweenPolls == 0)
    document::pollCancellation();
  return true;
}

void Solver::Free::operator()(isl_ctx *context) const { isl_ctx_free(context); }

isl_ctx *Solver::start(unsigned weight) {
  document::pollCancellation();
  if (operationsLeft == 0) {
    ++cutoffs;
    return nullptr;
  }
  // What a query costs depends a little on a context's past, so each nest has its own.
  if (!context) {
    context.reset(isl_ctx_alloc());
    isl_options_set_on_error(context.get(), ISL_ON_ERROR_CONTINUE);
  }
  queryWeight = weight;
  isl_ctx_set_max_operations(context.get(), kOperationsInQuery / weight);
  isl_ctx_reset_operations(context.get());
  isl_ctx_reset_error(context.get());
  return context.get();
}

/// isl does not tell its count of operations, but it refuses to allocate once the count is past a
/// limit. So we raise the limit until it allocates.
size_t Solver::costOfQuery() {
  size_t cost = 128;
  for (; cost * queryWeight < kOperationsInQuery; cost += cost / 2) {
    isl_ctx_set_max_operations(context.get(), cost);
    if (own(isl_val_zero(context.get())))
      break;
  }
  // The answer may still have to be read out.
  isl_ctx_set_max_operations(context.get(), 0);
  return cost * queryWeight;
}

bool Solver::finish() {
  isl_error error = isl_ctx_last_error(context.get());
  operationsLeft -= std::min(operationsLeft, costOfQuery());
  cutoffs += error == isl_error_quota ? 1 : 0;
  return error == isl_error_none;
}

std::string Interval::spell() const {
  return isSingle()      ? say(*least)
         : least && most ? say(*least, " to ", *most)
         : least         ? say(*least, " or more")
         : most          ? say(*most, " or less")
                         : "any number";
}

Set::Set(Solver &solver, isl_set *set, ArrayRef<Id> ids)
    : solver(&solver), points(set), dimensions(ids), weight(solver.weightOfQuery()) {
  solver.cutoffs += points ? 0 : 1;
  if (!solver.finish())
    points = isl_set_free(points);
}

Set::Set(Solver &solver, const System &system) : solver(&solver), dimensions(system.ids()) {
  solver.cutoffs += system.isTooLarge() ? 1 : 0;
  isl_ctx *context = system.isTooLarge() ? nullptr : solver.start(system.weight());
  if (!context)
    return;
  SmallVector<const Constraint *, 32> sure;
  for (const Clause &clause : system.clauses())
    if (clause.size() == 1)
      sure.push_back(clause.data());
  isl_set *set = conjunction(context, dimensions, sure);
  for (const Clause &clause : system.clauses())
    if (clause.size() != 1)
      set = narrowed(context, set, dimensions, clause);
  *this = Set(solver, set, dimensions);
}

Set::Set(const Set &other)
    : solver(other.solver), points(isl_set_copy(other.points)), dimensions(other.dimensions),
      weight(other.weight) {}

Set &Set::operator=(Set other) noexcept {
  solver = other.solver;
  weight = other.weight;
  std::swap(points, other.points);
  std::swap(dimensions, other.dimensions);
  return *this;
}

Set::~Set() { isl_set_free(points); }

Set Set::unknown(ArrayRef<Id> ids) const {
  Set set = *this;
  set.points = isl_set_free(set.points);
  set.dimensions.assign(ids.begin(), ids.end());
  return set;
}

Set Set::where(const Clause &clause) const {
  isl_ctx *context = start();
  if (!context)
    return unknown(dimensions);
  return {*solver, narrowed(context, isl_set_copy(points), dimensions, clause), dimensions};
}

Set Set::whereAll(ArrayRef<Constraint> constraints) const {
  isl_ctx *context = start();
  if (!context)
    return unknown(dimensions);
  auto all = llvm::to_vector(llvm::make_pointer_range(constraints));
  return {*solver, isl_set_intersect(isl_set_copy(points), conjunction(context, dimensions, all)),
          dimensions};
}

Set Set::onto(ArrayRef<Id> kept) const {
  SmallVector<Id, 16> left = dimensions;
  llvm::erase_if(left, [&](Id id) { return !llvm::is_contained(kept, id); });
  if (!start())
    return unknown(left);
  isl_set *set = isl_set_copy(points);
  for (size_t i = dimensions.size(); i-- > 0;)
    if (!llvm::is_contained(kept, dimensions[i]))
      set = isl_set_project_out(set, isl_dim_set, i, 1);
  return {*solver, set, left};
}

Set Set::ontoParameters() const {
  return onto(ids().take_while([&](Id id) { return solver->nest.variable(id).isChosen(); }));
}

Set Set::minus(const Set &other) const {
  if (!other.points || !start())
    return unknown(dimensions);
  return {*solver, isl_set_subtract(isl_set_copy(points), isl_set_copy(other.points)), dimensions};
}

Proof Set::proofOf(int answer) const {
  return solver->finish() && answer != isl_bool_error ? proved(answer == isl_bool_true)
                                                      : Proof::Unknown;
}

Proof Set::isWithin(const Set &other) const {
  return other.points && start() ? proofOf(isl_set_is_subset(points, other.points))
                                 : Proof::Unknown;
}

Proof Set::isEmpty() const { return start() ? proofOf(isl_set_is_empty(points)) : Proof::Unknown; }

Proof Set::meets(ArrayRef<Interval> box) const {
  isl_ctx *context = start();
  if (!context)
    return Proof::Unknown;
  isl_set *set = isl_set_copy(points);
  for (auto [i, side] : llvm::enumerate(box)) {
    set = isl_set_lower_bound_val(set, isl_dim_set, i, isl_val_int_from_si(context, *side.least));
    set = isl_set_upper_bound_val(set, isl_dim_set, i, isl_val_int_from_si(context, *side.most));
  }
  Proof isClear = proofOf(isl_set_is_empty(own(set).get()));
  return isClear == Proof::Unknown ? isClear : proved(isClear == Proof::No);
}

std::optional<Interval> Set::rangeOf(const LinearForm &form) const {
  isl_ctx *context = form.isLost || isEmpty() != Proof::No ? nullptr : start();
  if (!context)
    return std::nullopt;
  isl_aff *sum = isl_aff_val_on_domain(isl_local_space_from_space(isl_set_get_space(points)),
                                       isl_val_int_from_si(context, form.constant));
  for (LinearForm::Term term : form.terms)
    sum = isl_aff_set_coefficient_val(sum, isl_dim_in, positionOf(dimensions, term.id),
                                      isl_val_int_from_si(context, term.weight));
  Owned<isl_aff> owned(sum);
  Interval range{takeInteger(isl_set_min_val(points, sum)),
                 takeInteger(isl_set_max_val(points, sum))};
  return solver->finish() ? std::optional(range) : std::nullopt;
}

Set Set::withSmallChoices() const {
  Set set = *this;
  for (Id id : dimensions) {
    if (!solver->nest.variable(id).isChosen())
      break;
    LinearForm choice = LinearForm::of(id);
    std::optional<Interval> above = set.where({atMost(0, choice)}).rangeOf(choice);
    std::optional<int64_t> value =
        above ? above->least : set.rangeOf(choice).value_or(Interval()).most;
    if (!value)
      return unknown(dimensions);
    set = set.where({equal(choice, *value)});
  }
  return set;
}

std::vector<LinearForm> Set::hull() const {
  if (!start())
    return {};
  Owned<isl_basic_set> hull = own(
      isl_basic_set_remove_divs(isl_set_simple_hull(isl_set_remove_divs(isl_set_copy(points)))));
  std::vector<LinearForm> forms;
  forEachConstraint(hull.get(), [&](isl_aff *aff, bool isEquality) {
    std::optional<int64_t> constant = takeInteger(isl_aff_get_constant_val(aff));
    LinearForm form = constant.value_or(0);
    form.isLost = !constant;
    for (auto [i, id] : llvm::enumerate(dimensions)) {
      std::optional<int64_t> weight =
          takeInteger(isl_aff_get_coefficient_val(aff, isl_dim_in, static_cast<int>(i)));
      form = form + (LinearForm::of(id) * weight.value_or(0));
      form.isLost |= !weight;
    }
    if (form.isLost)
      return;
    forms.push_back(form);
    if (isEquality)
      forms.push_back(form * -1);
  });
  return solver->finish() ? forms : std::vector<LinearForm>();
}

std::optional<Point> Set::first() const {
  if (!start())
    return std::nullopt;
  Owned<isl_point> sample = own(isl_set_sample_point(isl_set_lexmin(isl_set_copy(points))));
  if (!solver->finish() || isl_point_is_void(sample.get()) != isl_bool_false)
    return std::nullopt;
  Point point(solver->nest);
  for (auto [i, id] : llvm::enumerate(dimensions)) {
    std::optional<int64_t> value =
        takeInteger(isl_point_get_coordinate_val(sample.get(), isl_dim_set, static_cast<int>(i)));
    if (!value)
      return std::nullopt;
    point.set(id, *value);
  }
  return point;
}

} // namespace alsp::polyhedral
