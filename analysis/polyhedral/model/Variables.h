#pragma once

// Creates the variables of a nest, one for each distinct expression that is not linear.

#include "affine/Map.h"
#include "polyhedral/model/Nest.h"

#include "llvm/ADT/DenseMap.h"

namespace alsp::polyhedral {

/// Adds variables to a nest, so that division, `min` and `max` are forms too. What is not affine,
/// or is too large, becomes a free variable.
class Variables {
public:
  explicit Variables(Nest &nest) : nest(nest) {}

  LinearForm free(std::string name, unsigned depth, Variable::Kind kind = Variable::Kind::Free);
  /// A number that the function's caller chooses.
  LinearForm argument(std::string name, ArgumentPart part);
  /// Stands for a value that is past one of the model's limits.
  LinearForm tooLarge();
  /// Counts from zero while it is below all of `counts`. With a name, it is an implicit loop.
  LinearForm lane(ArrayRef<LinearForm> counts, std::string name = {});
  Id loop(std::string name, unsigned depth, std::vector<LinearForm> lower,
          std::vector<LinearForm> upper, int64_t step);

  LinearForm combine(affine::ExprKind kind, const LinearForm &lhs, const LinearForm &rhs);
  /// `kind` is `Min` or `Max`, and there is an entry.
  LinearForm extremum(Variable::Kind kind, ArrayRef<LinearForm> entries);
  /// The results of a map, for a form for each of its inputs.
  std::vector<LinearForm> apply(affine::Map map, ArrayRef<LinearForm> inputs);
  /// If the form is one variable, records a value that holds it. A size is then named so too.
  void setHolder(const LinearForm &form, std::string name);
  /// The form itself, unless it is lost.
  LinearForm usable(const LinearForm &form);

private:
  Id add(Variable variable);
  LinearForm derive(Variable variable);
  LinearForm quotient(const LinearForm &dividend, int64_t divisor);
  LinearForm notAffine(StringRef sign, const LinearForm &lhs, const LinearForm &rhs);

  Nest &nest;
  /// The key is a hash of the variable's definition, so that equal expressions are equal forms.
  llvm::DenseMap<uint64_t, Id> derived;
};

} // namespace alsp::polyhedral
