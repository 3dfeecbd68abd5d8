#include "syntax/OpParser.h"

#include "ir/OpDefinition.h"
#include "syntax/TypeParser.h"

namespace alsp::syntax {

using namespace ir;

LocalDiagnostic &OpParser::flaw(Code code, LocalRange range, std::string message) {
  op().isBroken = true;
  return report(code, range, std::move(message));
}

void OpParser::parseAs(StringRef name) {
  redefine(name);
  op().definition->parse(*this);
}

Operand OpParser::operand() {
  if (!at(TokenKind::Value))
    expected("a value, such as `%x`").inMlir("expected SSA operand");
  Token name = take();
  Operand result{.name = irContext.name(name.text), .range = name.range()};
  if (at(TokenKind::Hash) && !token().startsLine) {
    Token suffix = take();
    if (suffix.text.drop_front().getAsInteger(10, result.number))
      fail(Code::SyntaxError, suffix.range(), "expected the number of a result, as in `%r#1`")
          .inMlir("invalid SSA value result number");
    result.range.end = suffix.end();
  }
  return result;
}

Operands OpParser::operands() {
  Operands list;
  if (at(TokenKind::Value)) {
    do
      list.push_back(operand());
    while (accept(","));
  }
  return list;
}

Operands OpParser::operands(StringRef open, StringRef close) {
  Operands list;
  delimited(open, close, [&] { list.push_back(operand()); });
  return list;
}

void OpParser::add(ArrayRef<Operand> operands, WrittenType type) {
  for (const Operand &each : operands) {
    op().operands.push_back(each);
    op().operands.back().type = type.type;
    op().operands.back().setTypeRange(type.range);
  }
}

void OpParser::add(ArrayRef<Operand> operands, const TypeList &types) {
  if (operands.size() != types.size())
    flaw(Code::OperandCountMismatch, types.range.orElse(op().nameRange),
         say(counted(operands.size(), "operand"), " but ", counted(types.size(), "type")))
        .inMlir(op().form == Form::Generic
                    ? say("expected ", counted(operands.size(), "operand type"), " but had ",
                          types.size())
                    : say("number of operands and types do not match: got ", operands.size(),
                          " operands and ", types.size(), " types"));
  for (auto [i, each] : llvm::enumerate(operands))
    add(each, i < types.size() ? WrittenType{types.types[i], types.ranges[i]} : WrittenType{});
}

WrittenType OpParser::writtenType() {
  Offset start = offset();
  Type written = type();
  return {written, since(start)};
}

bool OpParser::typeColon() {
  if (op().definition->mayVaryByRelease)
    return expect(":");
  bool hasColon = accept(":");
  if (!ok() ||
      (hasColon && ((at(TokenKind::Word) && !token().startsLine && !at("loc")) || isAtType(*this))))
    return ok();
  if ((!token().startsLine || isAtIndentedLine()) && !at("(") && isAtType(*this)) {
    report(Code::SyntaxError, token().range(), "a `:` is missing before this type")
        .inMlir("expected ':'")
        .fix("Add the `:`", LocalRange::at(offset()), ": ");
    return true;
  }
  const OpDefinition &definition = *op().definition;
  // The operands of a branch, and those of `ins(...)`, have their types within parentheses.
  bool endsList = at(")") && (definition.successorCount != 0 || definition.regionCount != 0);
  bool endsStatement =
      token().endsSection() || at("}") || at("loc") || (token().startsLine && !at("{"));
  if (!endsList && !endsStatement)
    return hasColon || expect(":");
  mark(PartKind::BeforeMissingType, 0, since(op().nameRange.begin));
  abandon();
  return false;
}

TypeList OpParser::arrowTypes() { return accept("->") ? resultTypeList() : TypeList(); }

void OpParser::addResult(WrittenType type) {
  op().results.push_back({.type = type.type});
  if (!type.range.empty() && op().results.size() == 1)
    mark(PartKind::ResultTypes, 0, type.range);
}

void OpParser::addResults(const TypeList &types) {
  for (Type type : types.types)
    op().results.push_back({.type = type});
  if (!types.range.empty())
    mark(PartKind::ResultTypes, 0, types.range);
}

bool OpParser::isAtBareName() const {
  return at(TokenKind::Word) && !token().text.contains('.') && peek().is("=");
}

Value OpParser::valueName() {
  if (isAtBareName()) {
    Token word = take();
    report(Code::SyntaxError, word.range(), "the name of a value starts with `%`")
        .inMlir("expected SSA operand")
        .fix("Add the `%`", LocalRange::at(word.offset), "%");
    return {.name = irContext.name(say("%", word.text)), .range = word.range()};
  }
  if (!at(TokenKind::Value))
    expected("a name, such as `%i`").inMlir("expected SSA operand");
  Token name = take();
  if (at(TokenKind::Hash) && offset() == name.end())
    fail(Code::SyntaxError, token().range(), "a name that is being defined has no `#`")
        .inMlir("result number not allowed in argument list");
  return {.name = irContext.name(name.text), .range = name.range()};
}

Value OpParser::argument(Type type) {
  Value value = valueName();
  value.type = type;
  trailingLocation();
  return value;
}

Value OpParser::typedArgument(SmallVectorImpl<NamedAttribute> *attributes) {
  Value value = valueName();
  if (!accept(":"))
    expected(say("`:` and the type of ", value.name)).inMlir("expected ':'");
  value.type = type();
  if (attributes && at("{"))
    dictionary(*attributes);
  trailingLocation();
  return value;
}

void OpParser::trailingLocation() {
  if (!accept("loc"))
    return;
  expect("(");
  if (at(TokenKind::Hash) && peek().is(")") && !token().text.contains('.'))
    mark(PartKind::LocationAlias, 0, take().range());
  else
    locationBody();
  expect(")");
}

void OpParser::attributes() {
  if (at("{"))
    dictionary(op().attributes);
}

void OpParser::keywordAttributes() {
  if (accept("attributes"))
    dictionary(op().attributes);
}

void OpParser::successor() {
  if (!at(TokenKind::Caret))
    expected("a block, such as `^bb1`").inMlir("expected block name");
  Token label = take();
  op().successors.push_back({irContext.name(label.text), label.range()});
}

} // namespace alsp::syntax
