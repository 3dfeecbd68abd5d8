#include "polyhedral/model/Nest.h"

#include "ir/Interfaces.h"
#include "ir/Wording.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/Support/MathExtras.h"

namespace alsp::polyhedral {

using ir::say;

unsigned Nest::depthOf(const LinearForm &form) const {
  unsigned depth = 0;
  for (LinearForm::Term term : form.terms)
    depth = std::max(depth, variable(term.id).depth);
  return depth;
}

ArrayRef<Id> Nest::variablesOf(Index statement) const {
  const Statement &loop = statements[statement];
  return loop.isUnderstood ? ArrayRef<Id>(places[loop.bodies[0]].variables) : ArrayRef<Id>();
}

SmallVector<Id> Nest::variablesAround(Index place) const {
  SmallVector<Id> ids;
  for (; place != kNone; place = places[place].parent)
    llvm::append_range(ids, llvm::reverse(places[place].variables));
  std::ranges::reverse(ids);
  return ids;
}

SmallVector<Index> Nest::childrenOf(Index statement) const {
  SmallVector<Index> children;
  for (Index i = statement + 1; i < statements[statement].end; i = statements[i].end)
    children.push_back(i);
  return children;
}

ArrayRef<Access> Nest::accessesIn(Index statement) const {
  auto from = [&](Index first) {
    return std::ranges::lower_bound(accesses, first, {}, &Access::statement) - accesses.begin();
  };
  return ArrayRef(accesses).take_front(from(statements[statement].end)).drop_front(from(statement));
}

ArrayRef<Index> Nest::obstaclesIn(Index statement) const {
  auto from = [&](Index first) { return llvm::lower_bound(obstacles, first) - obstacles.begin(); };
  return ArrayRef(obstacles)
      .take_front(from(statements[statement].end))
      .drop_front(from(statement));
}

Index Nest::statementAt(Offset offset) const {
  Index found = kNone;
  for (Index i = 0; i < statements.size();) {
    bool touches = statements[i].range().touches(Range::at(offset));
    found = touches ? i : found;
    i = touches ? i + 1 : statements[i].end;
  }
  return found;
}

std::string Nest::spell(const LinearForm &form) const {
  SmallVector<std::pair<int64_t, std::string>> terms;
  for (LinearForm::Term term : form.terms)
    terms.emplace_back(term.weight, variable(term.id).name);
  return spellSum(terms, form.constant);
}

uint64_t Nest::fingerprint() const {
  llvm::hash_code hash = llvm::hash_value(obstacles.size());
  auto add = [&](const auto &...parts) { hash = llvm::hash_combine(hash, parts...); };
  for (const Variable &each : variables)
    add(each.kind, each.depth, each.name, hashOf(each.lower), hashOf(each.upper), each.step,
        each.argument.has_value());
  auto addClauses = [&](ArrayRef<Clause> clauses) {
    for (const Clause &clause : clauses)
      for (const Constraint &each : clause)
        add(hashOf(each.form), each.isEquality, clause.size());
  };
  for (const Place &place : places) {
    add(place.doubt, place.variables.size());
    addClauses(place.guards);
  }
  addClauses(given);
  for (const Stop &stop : stops) {
    std::optional<ir::Call> call = callOf(*stop.op);
    add(stop.op->name.text(), call ? call->callee->value.text() : "", stop.condition.has_value(),
        stop.nameRange().begin - statements[0].range().begin);
    addClauses(stop.condition.value_or(std::vector<Clause>()));
  }
  for (const Statement &statement : statements)
    add(hashOf(statement.extremum));
  for (const Buffer &buffer : buffers)
    add(buffer.kind, buffer.name, buffer.depth);
  for (const Access &each : accesses) {
    add(each.statement, hashOf(each.subscripts), hashOf(each.sizes), each.buffer, each.frame,
        hashOf(each.coordinates), each.address ? hashOf(*each.address) : 0, each.width);
    for (const std::string &spelling : each.spellings)
      add(spelling);
    for (const Window &window : each.windows)
      add(window.memref, hashOf(window.subscripts), hashOf(window.sizes), window.doubt);
    add(each.frameDepth, each.layout, each.object.op != nullptr, each.object.result, each.doubt);
  }
  return hash;
}

std::string spellSum(ArrayRef<std::pair<int64_t, std::string>> terms, int64_t constant) {
  std::string text;
  auto add = [&](int64_t weight, StringRef name) {
    uint64_t size = weight < 0 ? -static_cast<uint64_t>(weight) : weight;
    text += text.empty() ? (weight < 0 ? "-" : "") : (weight < 0 ? " - " : " + ");
    text += name.empty() ? say(size) : size == 1 ? name.str() : say(name, " * ", size);
  };
  for (bool isNegative : {false, true})
    for (const auto &[weight, name] : terms)
      if ((weight < 0) == isNegative)
        add(weight, name);
  if (constant != 0 || text.empty())
    add(constant, "");
  return text;
}

} // namespace alsp::polyhedral
