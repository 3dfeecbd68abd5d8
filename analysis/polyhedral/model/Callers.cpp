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

namespace {

bool runsWheneverItsFunctionDoes(const document::Scope &scope) {
  for (uint32_t depth = scope.depth(); depth > scope.top().isolatedDepth; --depth)
    if (const Operation &owner = *scope.at(depth).owner;
        !isAffineLoop(owner) ||
        owner.operands.size() > (isSequentialAffineLoop(owner) ? owner.results.size() : 0))
      return false;
  return scope.at(scope.top().isolatedDepth).block == 0;
}

/// Returns the end of the statement if it holds none.
Offset firstAssertionIn(const document::LocatedOp &statement) {
  Offset first = statement.range().end;
  if (statement.op->isModelled() && declaredEffectsOf(*statement.op).asserted)
    return statement.range().begin;
  for (const document::LocatedRegion &body : statement.bodies())
    body.forEach([&](const document::LocatedOp &each) {
      if (Offset found = firstAssertionIn(each); found < each.range().end)
        first = std::min(first, found);
    });
  return first;
}

} // namespace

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
    site.offset = mention;
    site.isUnconditional = runsWheneverItsFunctionDoes(visit.scope);
    // A value that is passed twice can be chosen only once.
    std::set<Id> chosen;
    auto numberOf = [&](const LinearForm &form) {
      bool isOwnArgument = form.terms.size() == 1 && form == LinearForm::of(form.terms[0].id) &&
                           scratch.variable(form.terms[0].id).argument &&
                           chosen.insert(form.terms[0].id).second;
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

/// Of the calls that no condition or assertion may prevent, the one that leaves most numbers open.
const Callers::CallSite *Callers::freestSureCall() {
  const CallSite *best = nullptr;
  size_t mostFree = 0;
  for (const CallSite &call : usesOf(own).calls) {
    if (!call.caller || !call.isUnconditional)
      continue;
    auto [assertion, isNew] = firstAssertions.try_emplace(call.caller->op);
    if (isNew)
      assertion->second = firstAssertionIn(*call.caller);
    size_t free = 0;
    for (const Passed &argument : call.arguments)
      free += llvm::count_if(argument.numbers, std::mem_fn(&Number::isFree));
    if (call.offset < assertion->second && (!best || free > mostFree)) {
      best = &call;
      mostFree = free;
    }
  }
  return best;
}

void Callers::restrictArguments(Nest &nest) {
  if (hasOutsideCallers(own))
    return;
  const CallSite *sure = freestSureCall();
  ArrayRef<CallSite> calls = usesOf(own).calls;
  for (auto [index, variable] : llvm::enumerate(nest.variables)) {
    if (!variable.argument)
      continue;
    auto passedBy = [argument = *variable.argument](const CallSite &call) {
      auto [position, dimension] = argument;
      bool isGiven = position < call.arguments.size() &&
                     dimension.value_or(0) < call.arguments[position].numbers.size();
      return isGiven ? call.arguments[position].numbers[dimension.value_or(0)] : Number();
    };
    std::optional<int64_t> constant = passedBy(calls[0]).constant;
    bool isConstant =
        constant && !usesOf(own).escapes && llvm::all_of(calls, [&](const CallSite &each) {
          return passedBy(each).constant == constant;
        });
    if (isConstant)
      nest.given.push_back({equal(LinearForm::of(index * 2), *constant)});
    if (!sure || (!isConstant && !passedBy(*sure).isFree))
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
