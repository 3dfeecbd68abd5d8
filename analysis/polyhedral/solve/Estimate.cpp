#include "polyhedral/solve/Estimate.h"

#include "affine/Expr.h"
#include "ir/Wording.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::polyhedral {

using affine::ExprKind;
using Kind = Variable::Kind;

namespace {

class Substituter {
public:
  Substituter(const Nest &nest, Pairing pairing) : nest(nest), pairing(pairing) {}

  bool proves(const LinearForm &form) {
    if (form.isLost || form.terms.empty() || ++steps > kMostSteps)
      return form.asConstant().value_or(-1) >= 0;
    auto [id, weight] = form.terms.back();
    const Variable &variable = nest.variable(id);
    LinearForm rest = form;
    rest.terms.pop_back();
    auto own = [&, id = id](const LinearForm &part) {
      return isSecond(id) ? pairing.second(nest, part) : part;
    };
    auto provesWith = [&, weight = weight](const LinearForm &bound) {
      return proves(rest + (own(bound) * weight));
    };

    switch (variable.kind) {
    case Kind::Free:
      return false;
    case Kind::Size:
    case Kind::Counter:
      return weight > 0 && proves(rest);
    case Kind::Quotient: {
      // The form is an integer, so it is enough for it to be above -1.
      int64_t slack = variable.step - 1;
      LinearForm scaled = own(variable.lower[0]) - (weight > 0 ? slack : 0);
      return proves((rest * variable.step) + (scaled * weight) + slack);
    }
    case Kind::Min:
      return weight < 0 ? llvm::any_of(variable.upper, provesWith)
                        : llvm::all_of(variable.upper, provesWith);
    case Kind::Max:
      return weight > 0 ? llvm::any_of(variable.lower, provesWith)
                        : llvm::all_of(variable.lower, provesWith);
    default:
      break;
    }
    if (weight < 0)
      return llvm::any_of(variable.upper, [&](const LinearForm &end) {
        return provesWith(lastBelow(variable, end));
      });
    if (pairing.carrier != kNone && id == secondOf(pairing.carrier) &&
        proves(rest + ((LinearForm::of(pairing.carrier) + variable.step) * weight)))
      return true;
    return llvm::any_of(variable.lower, provesWith);
  }

private:
  static constexpr unsigned kMostSteps = 64;

  static LinearForm lastBelow(const Variable &variable, const LinearForm &end) {
    LinearForm last = end - 1;
    std::optional<int64_t> span = (last - variable.start).asConstant();
    return span ? last - *evaluate(ExprKind::Mod, *span, variable.step) : last;
  }

  const Nest &nest;
  Pairing pairing;
  unsigned steps = 0;
};

std::optional<Point> sampleOf(const Nest &nest, ArrayRef<Index> places, int64_t parameter,
                              bool takesLast) {
  Point point(nest);
  point.chooseFreely(parameter);
  for (Index index : places) {
    const Place &place = nest.places[index];
    for (Id id : place.variables) {
      const Variable &loop = nest.variable(id);
      std::optional<int64_t> trips = point.valueOf(loop.trips);
      std::optional<int64_t> value =
          trips > 0
              ? point.valueOf(loop.start + (LinearForm(takesLast ? *trips - 1 : 0) * loop.step))
              : std::nullopt;
      if (!value)
        return std::nullopt;
      point.set(id, *value);
    }
    if (!llvm::all_of(place.guards, [&](const Clause &each) { return point.satisfies(each); }))
      return std::nullopt;
  }
  return point;
}

} // namespace

bool isSurelyNonNegative(const Nest &nest, const LinearForm &form, Pairing pairing) {
  return Substituter(nest, pairing).proves(form);
}

std::optional<int64_t> Point::valueOf(Id id) const {
  if (auto known = values.find(id); known != values.end())
    return known->second;
  const Variable &variable = nest->variable(id);
  if (variable.isChosen())
    return choice;
  if (variable.kind == Kind::Lane) {
    auto isPositive = [&](const LinearForm &count) { return valueOf(count) > 0; };
    return choice && llvm::all_of(variable.upper, isPositive) ? std::optional<int64_t>(0)
                                                              : std::nullopt;
  }
  if (variable.kind < Kind::Quotient || isSecond(id))
    return std::nullopt;
  std::optional<int64_t> result;
  for (const LinearForm &entry : llvm::concat<const LinearForm>(variable.lower, variable.upper)) {
    std::optional<int64_t> value = valueOf(entry);
    if (!value)
      return std::nullopt;
    if (!result || (*value < *result) == (variable.kind == Kind::Min))
      result = value;
  }
  return values[id] = *evaluate(ExprKind::FloorDiv, *result, variable.step);
}

std::optional<int64_t> Point::valueOf(const LinearForm &form) const {
  std::optional<int64_t> sum = form.isLost ? std::nullopt : std::optional(form.constant);
  for (LinearForm::Term term : form.terms) {
    std::optional<int64_t> value = valueOf(term.id);
    sum = sum && value ? llvm::checkedMulAdd(*value, term.weight, *sum) : std::nullopt;
  }
  return sum;
}

bool Point::satisfies(const Clause &clause) const {
  return llvm::any_of(clause, [&](const Constraint &each) {
    return each.isEquality ? valueOf(each.form) == 0 : valueOf(each.form) >= 0;
  });
}

std::string Point::spell(ArrayRef<Id> ids) const {
  std::string text;
  for (Id id : ids)
    if (std::optional<int64_t> value = valueOf(id))
      text += ir::say(text.empty() ? "" : ", ", nest->variable(id).name, " = ", *value);
  return text;
}

SmallVector<Point> samplesOf(const Nest &nest, Index place) {
  SmallVector<Index, 8> places;
  for (; place != kNone; place = nest.places[place].parent)
    places.insert(places.begin(), place);
  constexpr int64_t kLargePrime = 1'000'003;
  SmallVector<Point> samples;
  for (int64_t parameter : {kLargePrime, int64_t{1}, int64_t{0}})
    for (bool takesLast : {false, true})
      if (std::optional<Point> point = sampleOf(nest, places, parameter, takesLast))
        samples.push_back(std::move(*point));
  return samples;
}

} // namespace alsp::polyhedral
