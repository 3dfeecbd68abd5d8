#include "polyhedral/model/LinearForm.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/Support/MathExtras.h"

namespace alsp::polyhedral {
namespace {

constexpr size_t kMostTerms = 64;

} // namespace

LinearForm LinearForm::of(Id id) {
  LinearForm form;
  form.terms.push_back({id, 1});
  return form;
}

int64_t LinearForm::weightOf(Id id) const {
  const Term *found = llvm::find_if(terms, [&](const Term &term) { return term.id == id; });
  return found == terms.end() ? 0 : found->weight;
}

LinearForm operator+(const LinearForm &a, const LinearForm &b) {
  LinearForm sum;
  sum.isLost = llvm::AddOverflow(a.constant, b.constant, sum.constant) || a.isLost || b.isLost;
  const LinearForm::Term *next = b.terms.begin();
  for (LinearForm::Term term : a.terms) {
    for (; next != b.terms.end() && next->id < term.id; ++next)
      sum.terms.push_back(*next);
    if (next != b.terms.end() && next->id == term.id)
      sum.isLost |= llvm::AddOverflow(term.weight, next++->weight, term.weight) != 0;
    if (term.weight != 0)
      sum.terms.push_back(term);
  }
  sum.terms.append(next, b.terms.end());
  sum.isLost |= sum.terms.size() > kMostTerms;
  if (sum.isLost)
    sum.terms.clear();
  return sum;
}

LinearForm operator*(const LinearForm &form, int64_t scale) {
  LinearForm product = form;
  product.isLost |= llvm::MulOverflow(form.constant, scale, product.constant) != 0;
  for (LinearForm::Term &term : product.terms)
    product.isLost |= llvm::MulOverflow(term.weight, scale, term.weight) != 0;
  if (scale == 0 || product.isLost)
    product.terms.clear();
  return product;
}

Clause negationOf(ArrayRef<Constraint> all) {
  Clause clause;
  for (const Constraint &each : all) {
    clause.push_back(below(each.form, 0));
    if (each.isEquality)
      clause.push_back(below(0, each.form));
  }
  return clause;
}

uint64_t hashOf(ArrayRef<LinearForm> forms) {
  llvm::hash_code hash = llvm::hash_value(forms.size());
  for (const LinearForm &form : forms) {
    hash = llvm::hash_combine(hash, form.constant, form.terms.size());
    for (LinearForm::Term term : form.terms)
      hash = llvm::hash_combine(hash, term.id, term.weight);
  }
  return hash;
}

} // namespace alsp::polyhedral
