#include "polyhedral/model/Callers.h"

#include "dialects/core/Func.h"
#include "document/Walk.h"
#include "polyhedral/model/Buffers.h"

#include <set>

namespace alsp::polyhedral {

using namespace ir;

std::optional<Function> functionAround(const document::Scope &scope) {
  uint32_t depth = scope.top().isolatedDepth;
  if (depth < 2 || scope.at(depth).owner->has(trait::kFunction) != Proof::Yes)
    return std::nullopt;
  const document::Frame &section = scope.at(1);
  return Function{scope.at(depth).locatedOwner(), section.locatedOwner().range(),
                  depth == 2 && section.owner->has(trait::kExcerpt) == Proof::Yes};
}

/// Reads the statement that has a mention of a function's name.
class Callers::CallReader final : public document::Visitor {
public:
  CallReader(Context &context, const Operation &function, Offset mention, Uses &uses)
      : context(context), function(function), mention(mention), uses(uses) {}

  void enter(const document::Visit &visit) override {
    const Operation &op = *visit.op;
    if (op.symbol && visit.rangeOf("sym_name").begin == mention)
      isExplained = true;
    std::optional<Call> call = callOf(op);
    if (!call || visit.inDocument(call->callee->range).begin != mention)
      return;
    isExplained = true;
    if (visit.scope.findSymbol(function.symbol).op != &function)
      return;
    Nest scratch;
    Values values(scratch, visit.scope, /*reads=*/nullptr);
    Buffers buffers(scratch, values, context);
    CallSite &site = uses.calls.emplace_back(CallSite{functionAround(visit.scope)});
    auto numberOf = [&](const LinearForm &form) {
      bool isOwnArgument = form.terms.size() == 1 && form == LinearForm::of(form.terms[0].id) &&
                           scratch.variable(form.terms[0].id).argument;
      return Number{form.asConstant(),
                    isOwnArgument && site.caller && !dialects::isPrivateFunction(*site.caller->op)};
    };
    for (const Operand &argument : call->arguments) {
      Passed &passed = site.arguments.emplace_back();
      if (argument.type.isIndex() || argument.type.isInteger())
        passed.numbers.push_back(numberOf(values.indexOf(argument)));
      if (!argument.type.isMemRef())
        continue;
      ViewChain chain(values, argument);
      Index number = buffers.bufferOf(chain);
      passed = {scratch.buffers[number], number, chain.layoutOf(0), chain.distinctObject()};
      for (const LinearForm &size : chain.sizesOf(0))
        passed.numbers.push_back(numberOf(size));
    }
  }

  bool isExplained = false;

private:
  Context &context;
  const Operation &function;
  Offset mention;
  Uses &uses;
};

const Callers::Uses &Callers::usesOf(const Function &function) {
  auto [entry, isNew] = uses.try_emplace(function.op);
  if (!isNew)
    return entry->second;
  ArrayRef<Offset> mentions = snapshot.mentionsOf(function.op->symbol);
  for (const Offset *at = llvm::lower_bound(mentions, function.section.begin);
       at != mentions.end() && *at < function.section.end; ++at) {
    CallReader reader(snapshot.context(), *function.op, *at, entry->second);
    snapshot.walk(Range::at(*at), reader);
    entry->second.escapes |= !reader.isExplained;
  }
  return entry->second;
}

bool Callers::hasOutsideCallers(const Function &function) {
  // A private function that nothing calls has been cut out of a larger program.
  return !dialects::isPrivateFunction(*function.op) || function.isExcerpt ||
         usesOf(function).calls.empty();
}

void Callers::restrictArguments(Nest &nest) {
  if (hasOutsideCallers(own))
    return;
  for (auto [index, variable] : llvm::enumerate(nest.variables)) {
    if (!variable.argument)
      continue;
    auto [position, dimension] = *variable.argument;
    SmallVector<Number> passed;
    for (const CallSite &call : usesOf(own).calls) {
      bool isGiven = position < call.arguments.size() &&
                     dimension.value_or(0) < call.arguments[position].numbers.size();
      passed.push_back(isGiven ? call.arguments[position].numbers[dimension.value_or(0)]
                               : Number());
    }
    auto isLikeFirst = [&](const Number &each) { return each.constant == passed[0].constant; };
    if (passed[0].constant && llvm::all_of(passed, isLikeFirst) && !usesOf(own).escapes)
      nest.given.push_back({equal(LinearForm::of(index * 2), *passed[0].constant)});
    else if (llvm::none_of(passed, std::mem_fn(&Number::isFree)))
      variable.argument.reset();
  }
}

/// Follows a pair of buffers up through the calls, as long as the callers only pass them on.
class Callers::Search {
public:
  explicit Search(Callers &callers) : callers(callers) {}

  static Party partyOf(const Buffer &buffer) { return {buffer.symbol.get(), buffer.argument}; }

  Aliasing from(const Function &function, Party a, Party b) {
    add({function, a, b});
    while (!pending.empty() && worst != Aliasing::Visible) {
      Question question = pending.back();
      pending.pop_back();
      answer(question);
    }
    return worst;
  }

private:
  struct Question {
    Function function;
    /// The first is an argument.
    Party a;
    Party b;
    /// A signature on the way here rules an overlap out, so only a visible one counts.
    bool isPromised = false;
  };

  void add(Question question) {
    if (question.b < question.a)
      std::swap(question.a, question.b);
    for (Party party : {question.a, question.b})
      question.isPromised |=
          !party.first && dialects::isNoAlias(*question.function.op, party.second);
    if (seen.emplace(question.function.op, question.a, question.b, question.isPromised).second)
      pending.push_back(question);
  }

  void note(const Question &question, Aliasing aliasing) {
    if (!question.isPromised || aliasing == Aliasing::Visible)
      worst = std::max(worst, aliasing);
  }

  void answer(const Question &question) {
    const Function &function = question.function;
    const Uses &found = callers.usesOf(function);
    if (callers.hasOutsideCallers(function) && !callers.snapshot.options().distinctArguments)
      note(question, Aliasing::ByOutsideCaller);
    if (found.escapes)
      note(question, Aliasing::Unfollowed);
    for (const CallSite &call : found.calls)
      note(question, atCall(question, call));
  }

  Aliasing atCall(const Question &question, const CallSite &call) {
    if (std::max(question.a.second, question.b.second) >= call.arguments.size())
      return Aliasing::Unfollowed;
    const Passed &a = call.arguments[question.a.second];
    Passed global{{.kind = Buffer::Kind::Global, .symbol = Attribute(question.b.first)}};
    const Passed &b = question.b.first ? global : call.arguments[question.b.second];
    if (question.a == question.b) {
      if (a.layout != Layout::AsPassed)
        return a.layout == Layout::OneToOne      ? Aliasing::Never
               : a.layout == Layout::Overlapping ? Aliasing::Visible
                                                 : Aliasing::Unfollowed;
    } else if (a.object.isApartFrom(b.object)) {
      return Aliasing::Never;
    } else if ((a.number != kNone && a.number == b.number) ||
               (a.buffer.symbol && a.buffer.symbol == b.buffer.symbol)) {
      return Aliasing::Visible;
    } else if (Separation separation = separationOf(a.buffer, b.buffer);
               separation != Separation::AsPassed) {
      return separation == Separation::Apart ? Aliasing::Never : Aliasing::Unfollowed;
    }
    if (!call.caller)
      return Aliasing::Unfollowed;
    add({*call.caller, partyOf(a.buffer), partyOf(b.buffer), question.isPromised});
    return Aliasing::Never;
  }

  Callers &callers;
  Aliasing worst = Aliasing::Never;
  std::vector<Question> pending;
  std::set<std::tuple<const Operation *, Party, Party, bool>> seen;
};

Aliasing Callers::between(const Buffer &a, const Buffer &b) {
  Party first = Search::partyOf(a);
  Party second = Search::partyOf(b);
  auto [entry, isNew] = answers.try_emplace(std::minmax(first, second));
  if (isNew)
    entry->second = Search(*this).from(own, first, second);
  return entry->second;
}

} // namespace alsp::polyhedral
