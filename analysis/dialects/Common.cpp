#include "dialects/Common.h"

#include "dialects/Dialects.h"
#include "ir/Spelling.h"
#include "syntax/Keywords.h"

namespace alsp::dialects {
namespace {

Proof isDivisorNoneOf(Verifier &v, const Operation &op, ArrayRef<int64_t> trapping) {
  const ValueFacts &divisor = v.facts(op.operands[1]);
  if (std::optional<int64_t> value = divisor.integer())
    return proved(!llvm::is_contained(trapping, *value));
  // What an operation that we don't model gives may be a constant too.
  return divisor.type && registry().findHandWritten(divisor.definedBy.text()) ? Proof::No
                                                                              : Proof::Unknown;
}

/// Reads one of two keywords, and tells whether it is the first.
bool parseChoice(OpParser &p, StringRef first, StringRef second, std::string mlirMessage) {
  rejectMisspelling(p, {first, second}, mlirMessage);
  if (!p.at(first) && !p.at(second))
    p.expected(say("`", first, "` or `", second, "`")).inMlir(std::move(mlirMessage));
  return p.take().is(first);
}

} // namespace

bool checkMixedList(Verifier &v, const Operation &op, StringRef attribute,
                    ArrayRef<Operand> values) {
  size_t wanted = llvm::count(op.attribute(attribute).values(), kDynamic);
  if (wanted != values.size())
    v.report(Code::OperandCountMismatch, op.rangeOf(attribute),
             say("`", attribute, "` leaves room for ", counted(wanted, "value"), ", but ", op.name,
                 " has ", values.size()));
  return wanted == values.size();
}

void Carried::parse(OpParser &p) {
  Offset start = p.offset();
  p.delimited("(", ")", [&] {
    arguments.push_back(p.argument({}));
    p.expect("=");
    values.push_back(p.operand());
    if (!p.at(",") && !p.at(")"))
      p.expected("`,` or `)`").inMlir("expected ',' or ')'");
  });
  range = p.since(start);
}

void Carried::bind(OpParser &p, const TypeList &types, StringRef mlirMessage) {
  if (types.size() != values.size()) {
    p.flaw(
         Code::OperandCountMismatch, types.range.orElse(range),
         say(counted(values.size(), "loop-carried value"), " but ", counted(types.size(), "type")))
        .inMlir(mlirMessage.str());
    return;
  }
  for (auto [argument, type] : llvm::zip(arguments, types.types))
    argument.type = type;
  p.add(values, types);
}

void printCarried(Printer &out, ArrayRef<Value> arguments, ArrayRef<Operand> values) {
  out << "(";
  for (auto [i, value] : llvm::enumerate(values))
    out << (i == 0 ? "" : ", ") << arguments[i] << " = " << value;
  out << ")";
}

void printResultList(Printer &out, const Operation &op) {
  if (!op.results.empty())
    (out << " -> (").list(op.resultTypes()) << ")";
}

void printArrowTypes(Printer &out, const Operation &op) {
  if (!op.results.empty())
    (out << " -> ").spell().writeResults(op.resultTypes());
}

void parseThenElse(OpParser &p) {
  p.region();
  if (p.at(TokenKind::Word) && p.peek().is("{"))
    rejectMisspelling(p, {"else"}, say("custom op '", p.token().text, "' is unknown"));
  if (p.accept("else"))
    p.region();
  else
    p.absentRegion();
  p.attributes();
}

void printThenElse(Printer &out, const Operation &op, ArrayRef<StringRef> shownAttributes) {
  (out << " ").region(op, op.regions[0]);
  if (op.regions[1].blockCount > 0)
    (out << " else ").region(op, op.regions[1]);
  out.attributes(op, shownAttributes);
}

void checkThenElse(Verifier &v, const Operation &op, std::string mlirMessage) {
  checkArguments(v, op, op.regions[0], {});
  if (!op.results.empty() && op.regions[1].blockCount == 0)
    v.report(Code::InvalidRegion, op.nameRange,
             say(op.name, " has ", counted(op.results.size(), "result"),
                 ", so it needs an `else` region that yields ",
                 op.results.size() == 1 ? "one" : "them", " too"))
        .inMlir(std::move(mlirMessage));
}

void parsePrefetchHints(OpParser &p) {
  Context &context = p.context();
  p.expect(",");
  bool isRead = parseChoice(p, "read", "write", "rw specifier has to be 'read' or 'write'");
  p.expect(",");
  expectKeyword(p, "locality");
  p.expect("<");
  Offset start = p.offset();
  Attribute locality = p.attribute(Type::integer(context, 32));
  p.op().set("localityHint", locality, p.since(start));
  p.expect(">");
  p.expect(",");
  bool isData = parseChoice(p, "data", "instr", "cache type has to be 'data' or 'instr'");
  p.op().set("isWrite", Attribute::boolean(context, !isRead));
  p.op().set("isDataCache", Attribute::boolean(context, isData));
}

void printPrefetchHints(Printer &out, const Operation &op) {
  out << (op.attribute("isWrite").integer() != 0 ? ", write" : ", read") << ", locality<"
      << op.attribute("localityHint").integer()
      << (op.attribute("isDataCache").integer() != 0 ? ">, data" : ">, instr");
  out.attributes(op, {"map", "isWrite", "localityHint", "isDataCache"});
}

void checkYield(Verifier &v, const Operation &op, ArrayRef<Operand> values,
                const YieldWording &inMlir) {
  const Parent &parent = v.parent();
  if (!parent.yielded)
    return;
  SmallVector<Type> wanted = parent.yielded.inputs();
  std::string owner = parent.symbol ? parent.symbol.str() : say("its ", parent.name);
  if (wanted.size() != values.size()) {
    v.report(Code::YieldMismatch, rangeOf(op, values),
             say(op.name, " gives ", counted(values.size(), "value"), ", but ", owner, " expects ",
                 wanted.empty() ? "none" : say(wanted.size(), ": ", toString(wanted))))
        .noteAtParent(say("the results of ", parent.name, " are declared here"))
        .inMlir(inMlir.count);
    return;
  }
  for (auto [value, type] : llvm::zip(values, wanted))
    if (differ(value.type, type))
      v.report(Code::YieldMismatch, value.range,
               say(value.spelling(), " is ", value.type, ", but ", owner, " expects ", type))
          .noteAtParent(say("the results of ", parent.name, " are declared here"))
          .inMlir(inMlir.type);
}

bool listsDiffer(ArrayRef<Type> a, ArrayRef<Type> b) {
  return !std::equal(a.begin(), a.end(), b.begin(), b.end(),
                     [](Type x, Type y) { return !differ(x, y); });
}

void checkBranch(Verifier &v, const Operation &op, size_t index, ArrayRef<Operand> values) {
  const Successor &target = op.successors[index];
  std::optional<ArrayRef<Type>> wanted = v.argumentTypes(target);
  if (wanted && listsDiffer(*wanted, typesOf(values)))
    v.report(Code::SignatureMismatch, target.range,
             say(target.label, " takes ", toString(*wanted), ", but is given ",
                 toString(typesOf(values))))
        .noteAtDefinition(target.label, "the block")
        .inMlir(wanted->size() == values.size()
                    ? "type mismatch for bb argument"
                    : say("branch has ", values.size(), " operands for successor #", index,
                          ", but target block has ", wanted->size()));
}

bool checkArguments(Verifier &v, const Operation &op, const Region &body, ArrayRef<Type> wanted,
                    std::string mlirMessage) {
  if (body.blockCount == 0) {
    v.report(Code::InvalidRegion, op.nameRange, say("a region of ", op.name, " cannot be empty"))
        .inMlir("failed to verify constraint: region with 1 blocks");
    return false;
  }
  SmallVector<Type> given = typesOf(body.arguments);
  if (!listsDiffer(given, wanted))
    return true;
  v.report(Code::InvalidRegion, op.nameRange,
           say("this region of ", op.name, " must take ", toString(wanted), ", but it takes ",
               toString(given)))
      .note({body.range.begin, body.range.begin + 1}, "the region")
      .inMlir(std::move(mlirMessage));
  return false;
}

LocalRange rangeOf(const Operation &op, ArrayRef<Operand> operands) {
  if (operands.empty())
    return op.nameRange;
  LocalRange all = operands.front().range;
  for (const Operand &each : operands)
    all = {std::min(all.begin, each.range.begin), std::max(all.end, each.range.end)};
  return all;
}

LocalRange resultRange(const Operation &op) {
  return op.part(PartKind::ResultTypes).orElse(op.nameRange);
}

bool require(Verifier &v, bool condition, LocalRange range,
             llvm::function_ref<std::string()> message, StringRef mlirMessage) {
  if (!condition)
    v.report(Code::InvalidOperation, range, message()).inMlir(mlirMessage.str());
  return condition;
}

bool checkSubscriptCount(Verifier &v, const Operand &memref, size_t count,
                         std::string mlirMessage) {
  if (count != memref.type.rank())
    v.report(Code::RankMismatch, memref.range,
             say(memref.spelling(), " has ", counted(memref.type.rank(), "dimension"), " but ",
                 counted(count, "subscript")))
        .inMlir(std::move(mlirMessage));
  return count == memref.type.rank();
}

Proof hasSafeUnsignedDivisor(Verifier &v, const Operation &op) {
  return isDivisorNoneOf(v, op, {0});
}

Proof hasSafeSignedDivisor(Verifier &v, const Operation &op) {
  return isDivisorNoneOf(v, op, {0, -1});
}

} // namespace alsp::dialects
