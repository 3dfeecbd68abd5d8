#include "syntax/AffineParser.h"

#include "syntax/AttributeParser.h"
#include "syntax/Keywords.h"
#include "syntax/repair/MapSlips.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/SaveAndRestore.h"

namespace alsp::syntax {

using namespace ir;
using affine::Expr;
using affine::ExprKind;

namespace {

std::optional<ExprKind> productOperator(const Token &token) {
  if (token.is("*"))
    return ExprKind::Mul;
  if (token.is("floordiv"))
    return ExprKind::FloorDiv;
  if (token.is("ceildiv"))
    return ExprKind::CeilDiv;
  if (token.is("mod"))
    return ExprKind::Mod;
  return std::nullopt;
}

/// After a failure every expression is zero, so no caller meets a null.
class ExprParser {
public:
  ExprParser(Parser &p, InputParser input, StringRef endInMlir)
      : p(p), input(input), endInMlir(endInMlir), algebra(p.context().affine()) {}

  /// product ((`+` | `-`) product)*
  Expr sum(StringRef missing = "expected affine expression") {
    Expr result = product(missing);
    while (p.at("+") || p.at("-")) {
      bool isSum = p.take().is("+");
      Expr term = product(kMissingRight);
      result = isSum ? result + term : result - term;
    }
    return result;
  }

private:
  static constexpr llvm::StringLiteral kMissingRight = "missing right operand of binary operator";

  /// operand ((`*` | `floordiv` | `ceildiv` | `mod`) operand)*
  Expr product(StringRef missing) {
    Offset start = p.offset();
    Expr result = operand(missing);
    while (std::optional<ExprKind> kind = productOperator(p.token())) {
      StringRef name = p.take().text;
      Offset rightStart = p.offset();
      Expr right = operand(kMissingRight);
      if (*kind != ExprKind::Mul)
        checkDivisor(right, name, p.since(rightStart));
      else if (result.usesDims() && right.usesDims())
        p.fail(Code::NonAffineExpression, p.since(start),
               "a product of two dimensions is not affine: one factor must be a constant or a "
               "symbol")
            .inMlir("non-affine expression: at least one of the multiply operands has to be either "
                    "a constant or symbolic");
      result = combine(*kind, result, right);
    }
    rejectWrongOperator();
    return result;
  }

  /// Fails at a misspelt operator, and at the `/` and `%` of other languages.
  void rejectWrongOperator() {
    Token wrong = p.token();
    if (!wrong.is(TokenKind::Word) && !wrong.is("/") && !wrong.is("%"))
      return;
    Token next = p.peek();
    if (next.startsLine || (!next.is(TokenKind::Integer) && !next.is(TokenKind::Value) &&
                            !next.is(TokenKind::Word) && !next.is("(")))
      return;
    if (wrong.is(TokenKind::Word)) {
      rejectMisspelling(p, {"floordiv", "ceildiv", "mod"}, endInMlir);
      return;
    }
    const char *before = p.since(0).end == wrong.offset ? " " : "";
    const char *after = next.offset == wrong.end() ? " " : "";
    LocalDiagnostic &error =
        p.fail(Code::SyntaxError, wrong.range(),
               wrong.is("/") ? "an affine expression divides with `floordiv` or `ceildiv`"
                             : "an affine expression takes a remainder with `mod`")
            .inMlir(wrong.is("/") ? endInMlir.str() : "invalid SSA name");
    for (StringRef name : {"floordiv", "ceildiv", "mod"})
      if (wrong.is("%") == (name == "mod"))
        error.fix(say("Change to ", name), wrong.range(), say(before, name, after));
  }

  void checkDivisor(Expr divisor, StringRef name, LocalRange range) {
    if (divisor.usesDims())
      p.fail(Code::NonAffineExpression, range,
             say("the divisor of ", name, " must be a constant or a symbol, not a dimension"))
          .inMlir(say("non-affine expression: right operand of ", name,
                      " has to be either a constant or symbolic"));
    else if (int64_t value = divisor.constant().value_or(1); value < 1)
      p.report(Code::NonPositiveDivisor, range,
               say("the divisor of ", name, " must be 1 or more, but it is ", value));
  }

  /// input | integer | `-` operand | `(` sum `)`
  Expr operand(StringRef missing) {
    Parser::Nesting level(p);
    if (Expr named = input())
      return named;
    if (p.at(TokenKind::Integer)) {
      Token digits = p.take();
      std::optional<uint64_t> value = magnitudeOf(digits);
      if (value && *value <= INT64_MAX)
        return algebra.constant(static_cast<int64_t>(*value));
      p.fail(Code::SyntaxError, digits.range(), "this constant is too large for an index")
          .inMlir("constant too large for index");
    }
    if (p.accept("-"))
      return -operand("missing operand of negation");
    if (p.accept("(")) {
      llvm::SaveAndRestore inParentheses(endInMlir, StringRef("expected ')'"));
      // MLIR reports what the parentheses were meant for as well.
      Expr inner =
          sum(p.at(")") ? say("no expression inside parentheses\n", missing) : missing.str());
      p.expect(")");
      return inner;
    }
    bool lacksLeft = (p.at("+") || productOperator(p.token())) && missing != kMissingRight;
    if (lacksLeft)
      missing = "missing left operand of binary operator";
    else if (p.at(TokenKind::Word) && !productOperator(p.token()))
      missing = "use of undeclared identifier";
    p.expected("an affine expression").inMlir(missing.str());
    return algebra.constant(0);
  }

  Parser &p;
  InputParser input;
  StringRef endInMlir;
  affine::Context &algebra;
};

/// A map or a set, whose inputs have the names that it declares.
class MapParser {
public:
  explicit MapParser(Parser &p) : p(p), algebra(p.context().affine()) {
    p.delimited(
        "(", ")", [&] { declare(algebra.dim(dimCount++)); }, " in dimensional identifier list");
    if (p.at("["))
      p.delimited("[", "]", [&] { declare(algebra.symbol(symbolCount++)); }, " in symbol list");
  }

  affine::Map map() {
    SmallVector<Expr> results;
    expectSeparator("->");
    p.delimited(
        "(", ")", [&] { results.push_back(expr("expected ')' in affine map range")); },
        " in affine map range");
    return algebra.map(dimCount, symbolCount, results);
  }

  affine::IntegerSet set() {
    SmallVector<Expr> constraints;
    llvm::SmallVector<bool> isEquality;
    expectSeparator(":");
    p.delimited(
        "(", ")",
        [&] {
          Expr left = expr(kMissingRelation);
          if (!p.at(">") && !p.at("<") && !p.at("="))
            p.expected("`>=`, `<=` or `==`").inMlir(kMissingRelation.str());
          Token relation = p.take();
          if (!p.accept("="))
            p.fail(Code::SyntaxError, relation.range(),
                   "a constraint compares with `>=`, `<=` or `==`")
                .inMlir(kMissingRelation.str());
          Expr right = expr("expected ')' in integer set constraint list");
          constraints.push_back(relation.is("<") ? right - left : left - right);
          isEquality.push_back(relation.is("="));
        },
        " in integer set constraint list");
    // With no constraint, every point is in the set.
    if (constraints.empty())
      return {algebra.map(dimCount, symbolCount, algebra.constant(0)), {true}};
    return {algebra.map(dimCount, symbolCount, constraints), isEquality};
  }

private:
  static constexpr llvm::StringLiteral kMissingRelation =
      "expected '== affine-expr' or '>= affine-expr' at end of affine constraint";

  void expectSeparator(StringRef separator) {
    bool isOtherKind = p.at("->") || p.at(":");
    if (!p.accept(separator))
      p.expected(say("`", separator, "`"))
          .inMlir(!isOtherKind       ? "expected '->' or ':'"
                  : separator == ":" ? "expected IntegerSet, but got AffineMap"
                                     : "expected AffineMap, but got IntegerSet");
  }

  void declare(Expr input) {
    if (!p.at(TokenKind::Word))
      p.expected("a name, such as `d0`").inMlir("expected bare identifier");
    Token name = p.take();
    if (!inputs.try_emplace(name.text, input).second)
      p.fail(Code::Redefinition, name.range(), say("`", name.text, "` is declared twice"))
          .inMlir(say("redefinition of identifier '", name.text, "'"));
  }

  Expr expr(StringRef endInMlir) {
    auto input = [&]() -> Expr {
      Token name = p.token();
      if (name.is(TokenKind::Value))
        p.fail(Code::SyntaxError, name.range(),
               say("a map cannot use ", name.text, ": declare an input, and pass it as an operand"))
            .inMlir("unexpected ssa identifier");
      if (!name.is(TokenKind::Word))
        return {};
      if (name.is("symbol"))
        p.fail(Code::SyntaxError, name.range(),
               "`symbol` is a keyword, which only subscripts and bound groups use")
            .inMlir("expected '(' at start of SSA symbol");
      Expr input = inputs.lookup(name.text);
      if (input)
        p.take();
      else if ((name.is("min") || name.is("max")) && p.peek().is("("))
        p.fail(Code::SyntaxError, name.range(),
               say("a map cannot use ", describe(name),
                   ": list the expressions as its results, "
                   "and take their ",
                   name.text, " where the map is used"))
            .inMlir("use of undeclared identifier");
      else if (!productOperator(name))
        p.fail(Code::UndefinedValue, name.range(),
               say("`", name.text, "` is not among the dimensions and symbols declared here"))
            .inMlir("use of undeclared identifier");
      return input;
    };
    return parseAffineExpr(p, input, endInMlir);
  }

  Parser &p;
  affine::Context &algebra;
  llvm::SmallDenseMap<StringRef, Expr, 8> inputs;
  unsigned dimCount = 0;
  unsigned symbolCount = 0;
};

} // namespace

Expr parseAffineExpr(Parser &parser, InputParser input, StringRef endInMlir) {
  return ExprParser(parser, input, endInMlir).sum();
}

affine::Map parseBareMap(Parser &parser) { return MapParser(parser).map(); }

Attribute parseMapOrSet(Parser &p) {
  bool isMap = p.take().is("affine_map");
  const char *where = isMap ? " in affine map" : " in integer set";
  bool isOpen = p.expect("<", where);
  HeaderStart start(p);
  Attribute result = isMap ? Attribute::ofMap(p.context(), parseBareMap(p))
                           : Attribute::ofSet(p.context(), MapParser(p).set());
  if (!p.expect(">", where) && isOpen && isMap)
    explainMapSlip(p, start);
  return result;
}

} // namespace alsp::syntax
