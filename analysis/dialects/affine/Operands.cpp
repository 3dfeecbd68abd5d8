#include "dialects/affine/Operands.h"

#include "affine/Print.h"
#include "syntax/AffineParser.h"

namespace alsp::dialects {

using affine::Expr;

namespace {

Diagnostic &reportInvalid(Verifier &v, Code code, const Operand &operand, StringRef role) {
  return v
      .report(code, operand.range,
              say(operand.spelling(), " is not a ", role,
                  " here: ", explainCause(v.facts(operand), kDefinitionLine)))
      .about(operand.name)
      .noteAtDefinition(operand.name, say(operand.name, " is defined here"));
}

} // namespace

Expr InlineMap::parseInput() {
  bool isSymbol = p.accept("symbol");
  if (isSymbol) {
    p.expect("(");
  } else if (!p.at(TokenKind::Value)) {
    if (p.at(TokenKind::Word) && !p.token().startsLine &&
        !llvm::is_contained({"mod", "floordiv", "ceildiv"}, p.token().text))
      p.expected("a value, such as `%i`").inMlir("use of undeclared identifier");
    return {};
  }
  Operand operand = p.operand();
  if (isSymbol)
    p.expect(")");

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

void InlineMap::parseExpr() {
  exprs.push_back(parseAffineExpr(p, [&] { return parseInput(); }));
}

void InlineMap::parseSubscripts() {
  Offset start = p.offset();
  p.delimited("[", "]", [&] { parseExpr(); });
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
  out << affine::toString(exprs, [&](Expr input) {
    std::string name = Printer::nameOf(use.operands[use.map.inputPosition(input)]);
    return input.kind() == affine::ExprKind::Symbol ? say("symbol(", name, ")") : name;
  });
}

MapOperands::MapOperands(OpParser &p) {
  Offset start = p.offset();
  dims = p.operands("(", ")");
  if (p.at("["))
    symbols = p.operands("[", "]");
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
  Range wrapped{static_cast<Offset>(operand.range.begin - kOpening.size()), operand.range.end + 1};
  std::string name = operand.spelling();
  bool canUnwrap = v.facts(operand).isDimension == Proof::Yes && op.range.contains(wrapped) &&
                   v.source(wrapped) == say(kOpening, name, ")");
  Diagnostic &error =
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
