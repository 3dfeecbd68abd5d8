#include "dialects/affine/HeaderSlips.h"
#include "dialects/affine/Side.h"
#include "syntax/ParseMap.h"
#include "syntax/repair/ListRepair.h"

namespace alsp::dialects {

using syntax::Clause;
using syntax::Lexeme;
using syntax::Lexemes;
using syntax::ReadClause;

namespace {

bool areValues(ArrayRef<Lexeme> lexemes) {
  return llvm::all_of(lexemes, [](const Lexeme &each) { return each.is(Lexeme::Kind::Value); });
}

/// Whether the content is an integer, or an alias that may stand for one.
bool isLoneConstant(ArrayRef<Lexeme> content) {
  if (content.size() == 2 && content[0].is(Lexeme::Kind::Minus))
    content = content.drop_front();
  return content.size() == 1 &&
         (content[0].is(Lexeme::Kind::Integer) || content[0].text.starts_with("#"));
}

affine::Map mapWrittenAs(OpParser &p, const Lexeme &lexeme) {
  if (!lexeme.is(Lexeme::Kind::Map))
    return {};
  Attribute value = lexeme.text.starts_with("#")
                        ? Attribute(p.readAlias(p.context().name(lexeme.text)).value)
                        : syntax::parseMapOrSet(p.context(), p.spelling(lexeme.range));
  return value.is(AttributeKind::AffineMap) ? value.map() : affine::Map();
}

/// Reads a bound that is written as those of `affine.parallel` are, and makes a map of it.
std::vector<syntax::Reading> readAsExpressions(OpParser &p, const Side &side,
                                               const Clause &clause) {
  if (clause.lexemes.empty())
    return {};
  Lexemes list{syntax::kOpenLexeme};
  llvm::append_range(list, clause.lexemes);
  list.push_back(syntax::kCloseLexeme);
  syntax::ExtremaReader reader(p.context().affine());
  std::vector<syntax::Reading> readings = repairList(
      p.source(), reader, {clause.before, list, clause.after}, {.grammar = {side.keyword, 1}});
  for (syntax::Reading &reading : readings) {
    syntax::Extremum bound = reader.read(reading.lexemes)->front();
    bool isConstant = bound.exprs.size() == 1 && bound.exprs[0].constant();
    reading.spelling = isConstant ? say(*bound.exprs[0].constant()) : reader.spellAsMap(bound);
    reading.changes.clear();
    reading.rewrites = {rewriteKeepingComments(p.source(), clause.lexemes, reading.spelling)};
    // `to(%n + 1)` and `+ 1)step` need a space once their parentheses are gone.
    text::LocalEdit &edit = reading.rewrites[0];
    edit.text = say(edit.range.begin == clause.before.range.end ? " " : "", edit.text,
                    edit.range.end == clause.after.range.begin ? " " : "");
    reading.isSole = false;
  }
  return readings;
}

/// Reads `affine_map<(d0) -> (min(d0, 8))>(%i)` as `min affine_map<(d0) -> (d0, 8)>(%i)`.
std::vector<syntax::Reading> liftKeyword(OpParser &p, const Side &side, const Clause &clause) {
  const Lexeme &map =
      *llvm::find_if(clause.lexemes, [](const Lexeme &each) { return !each.isGrouping(); });
  bool hasKeyword = clause.lexemes[0].text == side.keyword;
  text::Text text(p.spelling(map.range));
  Offset reach = 0;
  syntax::Lexer lexer(text, reach);
  syntax::Token arrow = lexer.next();
  while (!arrow.is("->") && !arrow.endsSection())
    arrow = lexer.next();
  Lexemes lexemes = readLexemes(text, 0, arrow, lexer, {">"});
  std::optional<Clause> results = splitClauses(lexemes, {"->"})[1];
  if (!results || &map != &clause.lexemes[hasKeyword ? 1 : 0])
    return {};
  ArrayRef<Lexeme> list = results->lexemes;
  auto items = syntax::ExtremaReader(p.context().affine()).read(list);
  if (!items || items->size() != 1 || items->front().keyword != side.keyword ||
      items->front().entries.empty())
    return {};
  std::vector<text::Edit> edits;
  for (const text::LocalEdit &edit :
       editsFor(text, *results, readAs(*results, list.drop_front(2).drop_back().vec())))
    edits.push_back({unmoved(edit.range), edit.text});
  std::string mended = text.apply(edits).str();
  if (!syntax::parseMapOrSet(p.context(), mended))
    return {};
  mended = hasKeyword ? mended : say(side.keyword, " ", mended);
  return {{.rewrites = {{map.range, mended}},
           .spelling = say(side.keyword, " affine_map<... -> ",
                           spell(list.drop_front(2).drop_back()), ">")}};
}

ReadClause readForBound(OpParser &p, const Side &side, const Clause &clause, StringRef variable) {
  std::string name = say("the ", side.name, " bound of ", variable);
  Lexemes content = contentOf(clause.lexemes);
  affine::Map map = content.empty() ? affine::Map() : mapWrittenAs(p, content[0]);
  if (!map && !content.empty() && content[0].text == "affine_map")
    return {.clause = clause,
            .readings = liftKeyword(p, side, clause),
            .name = name,
            .whyRewritten =
                say("`", side.keyword, "` goes before the map, whose results are the expressions")};
  if (!map && !isLoneConstant(content) && !(content.size() == 1 && areValues(content)))
    return {.clause = clause,
            .readings = readAsExpressions(p, side, clause),
            .name = name,
            .whyRewritten = say("a bound of affine.for is a value, an integer or a map, so an "
                                "expression, or the ",
                                side.keyword, " of several, needs a map")};

  // One result needs no keyword, but may have it.
  bool hasKeyword =
      clause.lexemes[0].text == side.keyword ||
      (map && (map.results().size() > 1 || clause.lexemes[0].text == side.otherKeyword));
  Lexemes wanted;
  if (hasKeyword && (map || clause.lexemes.size() == content.size() + 1))
    wanted.push_back({Lexeme::Kind::Extremum, side.keyword});
  if (!map) {
    llvm::append_range(wanted, content);
    return readOnlyAs(clause, std::move(wanted), name);
  }
  ArrayRef<Lexeme> operands = ArrayRef(content).drop_front();
  if (operands.size() != map.inputCount() || !areValues(operands))
    return {};
  wanted.push_back(content[0]);
  appendList(wanted, operands.take_front(map.dimCount()));
  if (map.symbolCount() > 0 || clause.lexemes.back().is(Lexeme::Kind::CloseSquare))
    appendList(wanted, operands.drop_front(map.dimCount()), 1, /*isSquare=*/true);
  return readOnlyAs(clause, std::move(wanted), name);
}

/// `(` (value `=` value),* `)`
ReadClause readCarried(const Clause &clause) {
  Lexemes content = contentOf(clause.lexemes);
  for (auto [i, each] : llvm::enumerate(content))
    if (content.size() % 3 != 0 || (i % 3 == 1 ? each.text != "=" : !areValues(each)))
      return {};
  Lexemes wanted;
  appendList(wanted, content, 3);
  return readOnlyAs(clause, std::move(wanted), "`iter_args`");
}

} // namespace

void explainForSlip(OpParser &p, const syntax::HeaderStart &start) {
  Lexemes header = understoodHeader(start.read(kHeaderEnds));
  auto clauses = splitClauses(header, {"=", "to", "step", "iter_args"});
  if (!clauses[1] || !clauses[2])
    return;
  Lexemes variable = contentOf(clauses[0]->lexemes);
  if (variable.size() != 1 || !areValues(variable))
    return;
  std::vector<ReadClause> read{readOnlyAs(*clauses[0], variable, "the induction variable"),
                               readForBound(p, kLower, *clauses[1], variable[0].text),
                               readForBound(p, kUpper, *clauses[2], variable[0].text)};
  if (clauses[3]) {
    Lexemes step = contentOf(clauses[3]->lexemes);
    read.push_back(isLoneConstant(step) ? readOnlyAs(*clauses[3], step, "the step") : ReadClause());
  }
  if (clauses[4])
    read.push_back(readCarried(*clauses[4]));
  reportSlip(p, start, read);
}

} // namespace alsp::dialects
