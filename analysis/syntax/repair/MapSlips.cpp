#include "syntax/repair/MapSlips.h"

#include "syntax/repair/ListRepair.h"

namespace alsp::syntax {

void explainMapSlip(Parser &p, const HeaderStart &start) {
  using Kind = Lexeme::Kind;
  Lexemes all = start.read({">"});
  auto clauses = splitClauses(all, {"->"});
  if (!clauses[1])
    return;
  clauses[0]->before.text = "<";
  ArrayRef<Lexeme> declared = clauses[0]->lexemes;
  Lexemes inputs = contentOf(declared);
  auto isDeclared = [&](const Lexeme &name) {
    return llvm::any_of(inputs, [&](const Lexeme &each) { return each.text == name.text; });
  };
  auto isForeign = [&](const Lexeme &each) {
    return each.is(Kind::Value) || each.is(Kind::Symbol) ||
           (each.is(Kind::Name) && !isDeclared(each));
  };
  // Only the `[` tells the symbols from the dimensions.
  size_t square = declared.take_until([](const Lexeme &each) { return each.text == "["; }).size();
  bool hasSymbols = square < declared.size();
  if (llvm::any_of(all, isForeign) ||
      !llvm::all_of(inputs, [](const Lexeme &each) { return each.is(Kind::Name); }) ||
      (!hasSymbols && llvm::any_of(declared, [](const Lexeme &each) { return each.text == "]"; })))
    return;

  Lexemes wanted;
  appendList(wanted, contentOf(declared.take_front(square)));
  if (hasSymbols)
    appendList(wanted, contentOf(declared.drop_front(square)), 1, /*isSquare=*/true);
  ExtremaReader reader(p.context().affine());
  // Dropping the `min` of `min(a, b)` would change what the map means.
  if (std::optional<std::vector<Extremum>> results = reader.read(clauses[1]->lexemes);
      results && llvm::any_of(*results, [](const Extremum &each) { return !each.keyword.empty(); }))
    return;
  reportSlip(
      p, start,
      {readOnlyAs(*clauses[0], std::move(wanted), "the inputs of the map"),
       {*clauses[1], repairList(p.source(), reader, *clauses[1], {}), "the results of the map"}});
}

} // namespace alsp::syntax
