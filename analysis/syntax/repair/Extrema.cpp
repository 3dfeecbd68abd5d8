#include "syntax/repair/Extrema.h"

#include "affine/Context.h"
#include "affine/PrintInline.h"
#include "affine/Simplify.h"
#include "ir/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace alsp::syntax {

using affine::Expr;
using affine::ExprKind;
using ir::say;

namespace {

/// A sum of k groups of two has 2^k expressions.
constexpr size_t kMostDistributed = 16;

/// Adds the dimensions and symbols of an expression that `inputs` lacks.
void collectInputs(Expr expr, SmallVectorImpl<Expr> &inputs) {
  if (expr.isBinary()) {
    collectInputs(expr.lhs(), inputs);
    collectInputs(expr.rhs(), inputs);
  } else if (!expr.constant() && !llvm::is_contained(inputs, expr)) {
    inputs.push_back(expr);
  }
}

} // namespace

bool ExtremaReader::accept(Lexeme::Kind kind) {
  if (rest.empty() || !rest[0].is(kind))
    return false;
  rest = rest.drop_front();
  return true;
}

Extremum ExtremaReader::constant(int64_t value) { return {{algebra.constant(value)}}; }

Extremum ExtremaReader::fail() {
  hasFailed = true;
  rest = {};
  return constant(1);
}

Extremum ExtremaReader::apply(ExprKind kind, const Extremum &left, const Extremum &right) {
  if (kind == ExprKind::Mul && !right.keyword.empty())
    return left.keyword.empty() ? apply(kind, right, left) : fail();
  Extremum result{.keyword = left.keyword.empty() ? right.keyword : left.keyword};
  std::optional<int64_t> factor = right.exprs[0].constant();
  if (kind == ExprKind::Add) {
    if ((!right.keyword.empty() && right.keyword != result.keyword) ||
        (right.exprs.size() > 1 && left.exprs.size() * right.exprs.size() > kMostDistributed))
      return fail();
  } else if (!right.keyword.empty() ||
             (right.exprs[0].usesDims() && (kind != ExprKind::Mul || left.exprs[0].usesDims())) ||
             (kind != ExprKind::Mul && factor.value_or(1) < 1)) {
    return fail();
  } else if (!left.keyword.empty()) {
    // Only an operation that keeps or reverses the order of values can move inside.
    if (kind == ExprKind::Mod || !factor)
      return fail();
    if (*factor < 0)
      result.keyword = left.keyword == "min" ? "max" : "min";
  }
  for (Expr a : left.exprs)
    for (Expr b : right.exprs)
      result.exprs.push_back(combine(kind, a, b));
  return result;
}

Extremum ExtremaReader::input(bool isSymbol) {
  StringRef name = rest.empty() ? "" : rest[0].text;
  if (!accept(Lexeme::Kind::Value) && !accept(Lexeme::Kind::Name))
    return fail();
  unsigned position = llvm::find(names, name) - names.begin();
  if (position == names.size())
    names.push_back(name);
  for (Expr earlier : inputsOfItem)
    if (earlier.position() == position)
      return {{earlier}};
  return {{inputsOfItem.emplace_back(isSymbol ? algebra.symbol(position) : algebra.dim(position))}};
}

/// (`min` | `max`) `(` sum (`,` sum)* `)`
Extremum ExtremaReader::call() {
  Extremum result{.keyword = rest[0].text};
  rest = rest.drop_front();
  ++callCount;
  if (!accept(Lexeme::Kind::Open))
    return fail();
  do {
    const Lexeme *start = rest.begin();
    Extremum entry = sum();
    if (hasFailed || (!entry.keyword.empty() && entry.keyword != result.keyword))
      return fail();
    llvm::append_range(result.exprs, entry.exprs);
    result.entries.emplace_back(start, rest.begin());
  } while (accept(Lexeme::Kind::Comma));
  if (result.exprs.size() == 1)
    result.keyword = {};
  return accept(Lexeme::Kind::Close) ? result : fail();
}

Extremum ExtremaReader::operand() {
  using Kind = Lexeme::Kind;
  if (rest.empty())
    return fail();
  const Lexeme &first = rest[0];
  if (first.is(Kind::Extremum))
    return call();
  if (accept(Kind::Integer)) {
    StringRef digits = first.text;
    unsigned radix = digits.consume_front("0x") ? 16 : 10;
    int64_t value = 0;
    return digits.getAsInteger(radix, value) ? fail() : constant(value);
  }
  if (accept(Kind::Minus))
    return apply(ExprKind::Mul, operand(), constant(-1));
  bool isSymbol = accept(Kind::Symbol);
  if (!accept(Kind::Open))
    // A map declares its own names, and a symbol is allowed wherever a dimension is.
    return isSymbol ? fail() : input(first.is(Kind::Name));
  Extremum inner = isSymbol ? input(/*isSymbol=*/true) : sum();
  return accept(Kind::Close) ? inner : fail();
}

Extremum ExtremaReader::product() {
  Extremum result = operand();
  for (const Lexeme *next = rest.begin(); accept(Lexeme::Kind::Product); next = rest.begin())
    result = apply(llvm::StringSwitch<ExprKind>(next->text)
                       .Case("floordiv", ExprKind::FloorDiv)
                       .Case("ceildiv", ExprKind::CeilDiv)
                       .Case("mod", ExprKind::Mod)
                       .Default(ExprKind::Mul),
                   result, operand());
  return result;
}

Extremum ExtremaReader::sum() {
  Extremum result = product();
  while (true) {
    if (accept(Lexeme::Kind::Plus))
      result = apply(ExprKind::Add, result, product());
    else if (accept(Lexeme::Kind::Minus))
      result = apply(ExprKind::Add, result, apply(ExprKind::Mul, product(), constant(-1)));
    else
      return result;
  }
}

Extremum ExtremaReader::item() {
  inputsOfItem.clear();
  callCount = 0;
  const Lexeme *start = rest.begin();
  Extremum result = sum();
  if (hasFailed)
    return result;
  result.lexemes = {start, rest.begin()};
  if (callCount == 0)
    result.entries = {result.lexemes};
  else if (callCount > 1 || !start->is(Lexeme::Kind::Extremum))
    result.entries.clear();
  if (result.entries.empty())
    for (Expr &expr : result.exprs)
      expr = affine::shorten(expr);
  return result;
}

std::optional<std::vector<Extremum>> ExtremaReader::read(ArrayRef<Lexeme> list) {
  rest = list;
  hasFailed = false;
  std::vector<Extremum> items;
  if (!accept(Lexeme::Kind::Open))
    return std::nullopt;
  if (!accept(Lexeme::Kind::Close)) {
    do
      items.push_back(item());
    while (accept(Lexeme::Kind::Comma));
    if (!accept(Lexeme::Kind::Close))
      return std::nullopt;
  }
  return rest.empty() ? std::optional(std::move(items)) : std::nullopt;
}

SmallVector<StringRef> ExtremaReader::namesIn(Expr expr) const {
  SmallVector<Expr> inputs;
  collectInputs(expr, inputs);
  SmallVector<StringRef> used;
  for (Expr each : inputs)
    used.push_back(names[each.position()]);
  return used;
}

std::string ExtremaReader::spellInline(const Extremum &item) const {
  std::string list = affine::toInlineString(
      item.exprs, [&](Expr each) { return StringRef(names[each.position()]).str(); });
  return item.keyword.empty() ? list : say(item.keyword, "(", list, ")");
}

std::string ExtremaReader::spellAsMap(const Extremum &item) const {
  SmallVector<Expr> inputs;
  for (Expr expr : item.exprs)
    collectInputs(expr, inputs);
  SmallVector<Expr> renumbered(names.size());
  SmallVector<StringRef> dims;
  SmallVector<StringRef> symbols;
  for (Expr each : inputs) {
    bool isSymbol = each.kind() == ExprKind::Symbol;
    renumbered[each.position()] =
        isSymbol ? algebra.symbol(symbols.size()) : algebra.dim(dims.size());
    (isSymbol ? symbols : dims).push_back(names[each.position()]);
  }
  SmallVector<Expr> results;
  for (Expr expr : item.exprs)
    results.push_back(affine::substitute(expr, renumbered, renumbered));
  return say(item.keyword, item.keyword.empty() ? "" : " ", "affine_map<",
             affine::toString(algebra.map(dims.size(), symbols.size(), results)), ">(",
             llvm::join(dims, ", "), ")",
             symbols.empty() ? "" : say("[", llvm::join(symbols, ", "), "]"));
}

} // namespace alsp::syntax
