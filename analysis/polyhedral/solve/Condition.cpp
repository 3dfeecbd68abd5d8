// Spells a set as a condition on the user's values.

#include "ir/Wording.h"
#include "polyhedral/solve/Isl.h"
#include "polyhedral/solve/Set.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace alsp::polyhedral {

using ir::say;

namespace {

constexpr size_t kLongestCondition = 160;

class Speller {
public:
  Speller(const Nest &nest, ArrayRef<Id> ids) : nest(nest), ids(ids) {}

  /// Each term goes to the side where it is positive.
  std::string constraint(isl_aff *aff, bool isEquality) {
    Sum sum = sumOf(aff);
    std::array<Terms, 2> sides;
    for (auto &[weight, name] : sum.terms)
      sides[weight < 0 ? 0 : 1].emplace_back(std::abs(weight), name);
    if (sides[0].empty())
      return say(spellSum(sides[1], 0), isEquality ? " = " : " >= ", -sum.constant);
    bool isLeft = !sides[1].empty() && sum.constant < 0;
    return say(spellSum(sides[0], isLeft ? -sum.constant : 0),
               isEquality ? " = " : " <= ", spellSum(sides[1], isLeft ? 0 : sum.constant));
  }

  bool hasFailed = false;

private:
  using Terms = SmallVector<std::pair<int64_t, std::string>>;
  struct Sum {
    Terms terms;
    int64_t constant = 0;
  };

  int64_t number(isl_val *value) {
    std::optional<int64_t> integer = takeInteger(value);
    hasFailed |= !integer;
    return integer.value_or(0);
  }

  /// Writes `e - d * (e floordiv d)` as `e mod d`, where that leaves none of `e`'s variables.
  Sum sumOf(isl_aff *original) {
    Sum sum;
    Owned<isl_aff> aff = own(isl_aff_copy(original));
    for (int i = isl_aff_dim(original, isl_dim_div); i-- > 0;) {
      int64_t weight = number(isl_aff_get_coefficient_val(original, isl_dim_div, i));
      if (weight == 0)
        continue;
      Owned<isl_aff> fraction = own(isl_aff_get_div(original, i));
      int64_t divisor = number(isl_aff_get_denominator_val(fraction.get()));
      Owned<isl_aff> dividend = own(isl_aff_scale_val(isl_aff_copy(fraction.get()),
                                                      isl_aff_get_denominator_val(fraction.get())));
      if (hasFailed)
        return sum;
      Sum inner = sumOf(dividend.get());
      std::string text = spellSum(inner.terms, inner.constant);
      text = StringRef(text).contains(' ') ? say("(", text, ")") : text;
      Owned<isl_aff> rest = own(isl_aff_add(
          isl_aff_copy(aff.get()),
          isl_aff_scale_val(isl_aff_copy(dividend.get()),
                            isl_val_int_from_si(isl_aff_get_ctx(original), weight / divisor))));
      bool isRemainder = weight % divisor == 0 && !hasQuotient(dividend.get()) &&
                         !sharesVariable(rest.get(), dividend.get());
      if (isRemainder)
        aff = std::move(rest);
      sum.terms.emplace_back(isRemainder ? -weight / divisor : weight,
                             say(text, isRemainder ? " mod " : " floordiv ", divisor));
    }
    Terms plain;
    for (auto [i, id] : llvm::enumerate(ids))
      if (int64_t weight = weightIn(aff.get(), isl_dim_in, i))
        plain.emplace_back(weight, nest.variable(id).name);
    llvm::append_range(plain, sum.terms);
    sum.terms = std::move(plain);
    sum.constant = number(isl_aff_get_constant_val(aff.get()));
    return sum;
  }

  int64_t weightIn(isl_aff *aff, isl_dim_type type, size_t position) {
    return number(isl_aff_get_coefficient_val(aff, type, static_cast<int>(position)));
  }

  bool hasQuotient(isl_aff *aff) {
    return llvm::any_of(llvm::seq(std::max(isl_aff_dim(aff, isl_dim_div), 0)),
                        [&](int i) { return weightIn(aff, isl_dim_div, i) != 0; });
  }

  bool sharesVariable(isl_aff *a, isl_aff *b) {
    return llvm::any_of(llvm::seq(ids.size()), [&](size_t i) {
      return weightIn(a, isl_dim_in, i) != 0 && weightIn(b, isl_dim_in, i) != 0;
    });
  }

  const Nest &nest;
  ArrayRef<Id> ids;
};

} // namespace

std::string Set::condition(const Set &context) const {
  // A range of one variable is the plainest, and its ends are values that it really takes.
  for (Id id : llvm::reverse(dimensions)) {
    LinearForm variable = LinearForm::of(id);
    std::optional<Interval> inner = rangeOf(variable);
    std::optional<Interval> outer = context.rangeOf(variable);
    if (!inner || !outer)
      return {};
    bool hasLeast = inner->least && inner->least != outer->least;
    bool hasMost = inner->most && inner->most != outer->most;
    Set box = hasLeast ? context.where({atMost(*inner->least, variable)}) : context;
    box = hasMost ? box.where({atMost(variable, *inner->most)}) : box;
    if ((!hasLeast && !hasMost) || box.isWithin(*this) != Proof::Yes)
      continue;
    const std::string &name = solver->nest.variable(id).name;
    return inner->isSingle() ? say(name, " = ", *inner->least)
           : hasMost ? say(hasLeast ? say(*inner->least, " <= ") : "", name, " <= ", *inner->most)
                     : say(name, " >= ", *inner->least);
  }

  if (!context.points || !start())
    return {};
  Owned<isl_set> gist = own(isl_set_coalesce(isl_set_gist(
      isl_set_coalesce(isl_set_compute_divs(isl_set_copy(points))), isl_set_copy(context.points))));
  gist = own(isl_set_compute_divs(gist.release()));
  Owned<isl_basic_set_list> pieces = own(isl_set_get_basic_set_list(gist.get()));
  Speller speller(solver->nest, dimensions);
  SmallVector<std::string> choices;
  for (int i = 0; i < isl_basic_set_list_size(pieces.get()); ++i) {
    SmallVector<std::string> parts;
    forEachConstraint(own(isl_basic_set_list_get_at(pieces.get(), i)).get(),
                      [&](isl_aff *aff, bool isEquality) {
                        parts.push_back(speller.constraint(aff, isEquality));
                      });
    choices.push_back(llvm::join(parts, " and "));
  }
  std::string text = llvm::join(choices, ", or ");
  return solver->finish() && !speller.hasFailed && text.size() <= kLongestCondition ? text : "";
}

} // namespace alsp::polyhedral
