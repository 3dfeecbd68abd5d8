#include "dialects/affine/Operands.h"

#include "affine/PrintInline.h"
#include "syntax/AffineParser.h"
#include "syntax/Keywords.h"

namespace alsp::dialects {

using affine::Expr;

namespace {

LocalDiagnostic &reportInvalid(Verifier &v, Code code, const Operand &operand, StringRef role) {
  return v
      .report(code, operand.range,
              say(operand.spelling(), " is not a ", role,
                  " here: ", explainCause(v.facts(operand), kDefinitionLine)))
      .about(operand.name)
      .noteAtDefinition(operand.name, say(operand.name, " is defined here"));
}

constexpr llvm::StringLiteral kUndeclaredInMlir = "use of undeclared identifier";

bool isOperatorWord(StringRef word) {
  return llvm::is_contained({"mod", "floordiv", "ceildiv"}, word);
}

/// Fails at a word that cannot start an operand of an expression.
void rejectWord(OpParser &p) {
  if (p.peek().is("("))
    rejectMisspelling(p, {"symbol"}, kUndeclaredInMlir);
  if (p.at("min") || p.at("max"))
    p.fail(Code::SyntaxError, p.token().range(),
           say(describe(p.token()), " cannot be part of an affine expression; only a whole loop "
                                    "bound can be the min or max of several"))
        .inMlir(kUndeclaredInMlir.str());
  else if (!p.token().startsLine && !isOperatorWord(p.token().text))
    p.expected("a value, such as `%i`").inMlir(kUndeclaredInMlir.str());
}

Operands parseValues(OpParser &p, StringRef open, StringRef close) {
  Operands values;
  p.delimited(open, close, [&] { values.push_back(parseValue(p)); }, " in operand list");
  return values;
}

} // namespace

bool isAtValueWithoutSigil(const OpParser &p) {
  if (!p.at(TokenKind::Word))
    return false;
  StringRef word = p.token().text;
  if (word.contains('.') || isOperatorWord(word) ||
      llvm::is_contained({"min", "max", "symbol", "to", "step", "reduce", "iter_args"}, word))
    return false;
  // A word that starts a line and is followed on another may be the next statement.
  syntax::Token next = p.peek();
  return !(p.token().startsLine && next.startsLine) &&
         (isOperatorWord(next.text) ||
          llvm::is_contained({",", ")", "]", "[", "{", "+", "-", "*", "to", "step", "iter_args"},
                             next.text));
}

Operand parseValue(OpParser &p, StringRef inMlir) {
  if (!isAtValueWithoutSigil(p)) {
    if (!p.at(TokenKind::Value))
      p.expected("a value, such as `%x`").inMlir(inMlir.str());
    return p.operand();
  }
  syntax::Token word = p.take();
  std::string name = say("%", word.text);
  p.flaw(Code::SyntaxError, word.range(), "the name of a value starts with `%`")
      .inMlir(inMlir.str())
      .fix(say("Change to ", abbreviate(name, 60)), word.range(), name);
  return {.name = p.context().name(name), .range = word.range()};
}

Expr InlineMap::parseInput() {
  bool isSymbol = p.accept("symbol");
  if (isSymbol) {
    p.expect("(", " at start of SSA symbol");
  } else if (!p.at(TokenKind::Value) && !isAtValueWithoutSigil(p)) {
    if (p.at(TokenKind::Word))
      rejectWord(p);
    return {};
  }
  Operand operand =
      parseValue(p, isSymbol ? "expected ssa identifier" : StringRef(kUndeclaredInMlir));
  if (isSymbol)
    p.expect(")", " at end of SSA symbol");

  Key key{operand.name, operand.number};
  Expr &bound = inGroup[key];
  if (!bound) {
    Expr &input = inputs[{key, isSymbol}];
    if (!input) {
      affine::Context &algebra = p.context().affine();
      input = isSymbol ? algebra.symbol(symbols.size()) : algebra.dim(dims.size());
      (isSymbol ? symbols : dims).push_back(operand);
      return bound = input;
    }
    bound = input;
  }
  furtherMentions.emplace_back(bound, operand.range);
  return bound;
}

void InlineMap::parseExpr(StringRef endInMlir) {
  exprs.push_back(parseAffineExpr(p, [&] { return parseInput(); }, endInMlir));
}

void InlineMap::parseSubscripts() {
  Offset start = p.offset();
  p.delimited("[", "]", [&] { parseExpr("expected ']' in affine map"); }, " in affine map");
  range = p.since(start);
}

void InlineMap::addTo(StringRef attribute) {
  affine::Map map = p.context().affine().map(dims.size(), symbols.size(), exprs);
  for (auto [input, where] : furtherMentions)
    p.mark(PartKind::Mention, p.op().operands.size() + map.inputPosition(input), where);
  p.addIndices(dims);
  p.addIndices(symbols);
  p.op().set(attribute, Attribute::ofMap(p.context(), map), range);
}

void printInline(Printer &out, const MapUse &use, ArrayRef<Expr> exprs) {
  out << affine::toInlineString(exprs, [&](Expr input) {
    return Printer::nameOf(use.operands[use.map.inputPosition(input)]);
  });
}

MapOperands::MapOperands(OpParser &p) {
  Offset start = p.offset();
  dims = parseValues(p, "(", ")");
  if (p.at("["))
    symbols = parseValues(p, "[", "]");
  p.mark(PartKind::MapOperands, 0, range = p.since(start));
}

void MapOperands::addTo(OpParser &p, affine::Map map, StringRef dimsInMlir,
                        StringRef symbolsInMlir) const {
  p.addIndices(dims);
  p.addIndices(symbols);
  if (map && (dims.size() != map.dimCount() || symbols.size() != map.symbolCount()))
    p.flaw(Code::OperandCountMismatch, range,
           say("this takes ", counted(map.dimCount(), "dimension"), " in `()` and ",
               counted(map.symbolCount(), "symbol"), " in `[]`, but is given ", dims.size(),
               " and ", symbols.size()))
        .inMlir((dims.size() != map.dimCount() ? dimsInMlir : symbolsInMlir).str());
}

void printMapOperands(Printer &out, const MapUse &use) {
  (out << "(").list(use.operands.take_front(use.map.dimCount())) << ")";
  if (use.map.symbolCount() > 0)
    (out << "[").list(use.operands.drop_front(use.map.dimCount())) << "]";
}

affine::Map parseMapAttribute(OpParser &p, StringRef attribute, AttributeKind kind) {
  StringRef what = kind == AttributeKind::AffineMap ? "an affine map" : "an affine set";
  Offset start = p.offset();
  if (!p.at("affine_map") && !p.at("affine_set"))
    rejectMisspelling(p, {kind == AttributeKind::AffineMap ? "affine_map" : "affine_set"},
                      "expected attribute value");
  if (!p.at(TokenKind::Hash) && !p.at("affine_map") && !p.at("affine_set"))
    p.expected(what).inMlir("expected attribute value");
  Attribute value = p.attribute();
  if (!value.is(kind)) {
    p.fail(Code::InvalidAttribute, p.since(start), say("expected ", what, ", but this is ", value))
        .inMlir("invalid kind of attribute specified");
    return {};
  }
  p.op().set(attribute, value, p.since(start));
  return value.map();
}

bool checkInputCount(Verifier &v, const Operation &op, const MapUse &use, std::string mlirMessage) {
  if (use.operands.size() != use.map.inputCount())
    v.report(Code::OperandCountMismatch, rangeOf(op, use.operands),
             say("this takes ", counted(use.map.dimCount(), "dimension"), " and ",
                 counted(use.map.symbolCount(), "symbol"), ", but is given ",
                 counted(use.operands.size(), "operand")))
        .inMlir(std::move(mlirMessage));
  return use.operands.size() == use.map.inputCount();
}

void checkDimension(Verifier &v, const Operand &operand, std::string mlirMessage) {
  if (v.facts(operand).isDimension == Proof::No)
    reportInvalid(v, Code::InvalidDimension, operand, "dimension").inMlir(std::move(mlirMessage));
}

void checkSymbol(Verifier &v, const Operation &op, const Operand &operand,
                 std::string mlirMessage) {
  if (v.facts(operand).isSymbol != Proof::No)
    return;
  constexpr StringRef kOpening = "symbol(";
  LocalRange wrapped{static_cast<Offset>(operand.range.begin - kOpening.size()),
                     operand.range.end + 1};
  std::string name = operand.spelling();
  bool canUnwrap = v.facts(operand).isDimension == Proof::Yes && op.range.contains(wrapped) &&
                   v.source(wrapped) == say(kOpening, name, ")");
  LocalDiagnostic &error =
      reportInvalid(v, Code::InvalidSymbol, operand, "symbol").inMlir(std::move(mlirMessage));
  if (canUnwrap)
    error.fix(say("Use ", name, " as a dimension"), wrapped, name);
}

void checkDimensionsAndSymbols(Verifier &v, const Operation &op, const MapUse &use) {
  for (const Operand &operand : use.operands.take_front(use.map.dimCount()))
    if (v.facts(operand).isDimension == Proof::No)
      checkDimension(v, operand, "operand cannot be used as a dimension id");
  for (const Operand &operand : use.operands.drop_front(use.map.dimCount()))
    if (v.facts(operand).isSymbol == Proof::No)
      checkSymbol(v, op, operand, "operand cannot be used as a symbol");
}

} // namespace alsp::dialects
