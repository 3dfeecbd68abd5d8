#include "dialects/affine/HeaderSlips.h"
#include "dialects/affine/Side.h"
#include "syntax/repair/ListRepair.h"

namespace alsp::dialects {

using syntax::Clause;
using syntax::Lexeme;
using syntax::Lexemes;
using syntax::ReadClause;

namespace {

/// Reads `(a, b, ...)`, whose items are single lexemes of one kind.
ReadClause readPlainList(const Clause &clause, Lexeme::Kind kind, std::string name) {
  Lexemes items = contentOf(clause.lexemes);
  if (!llvm::all_of(items, [&](const Lexeme &each) { return each.is(kind); }))
    return {};
  Lexemes wanted;
  appendList(wanted, items);
  return readOnlyAs(clause, std::move(wanted), std::move(name));
}

/// The clauses of an `affine.parallel`, in the order of the text, with their readings.
std::vector<ReadClause> readParallelHeader(const text::Text &text, Context &context,
                                           ArrayRef<Lexeme> header) {
  auto clauses = splitClauses(header, {"=", "to", "step", "reduce"});
  if (!clauses[1] || !clauses[2])
    return {};
  Lexemes variables = contentOf(clauses[0]->lexemes);
  syntax::ExtremaReader reader(context.affine());
  auto readBounds = [&](const Side &side, const Clause &clause, ArrayRef<Lexeme> otherSide) {
    syntax::ListShape shape{.grammar = {side.keyword, variables.size()},
                            .tileStarts =
                                tileStartsIn(reader, otherSide, /*isUpper=*/&side == &kLower)};
    if (shape.tileStarts.size() != variables.size())
      shape.tileStarts.clear();
    ReadClause read{clause, repairList(text, reader, clause, shape),
                    say("the ", side.name, " bounds")};
    for (const Lexeme &variable : variables)
      read.itemNames.push_back(say("the ", side.name, " bound of ", variable.text));
    read.whyRewritten = say("`", side.keyword, "` must enclose a whole ", side.name,
                            " bound, so it cannot be part of a larger expression");
    return read;
  };

  std::vector<ReadClause> read{
      readPlainList(*clauses[0], Lexeme::Kind::Value, "the induction variables"),
      readBounds(kLower, *clauses[1], clauses[2]->lexemes)};
  if (read[1].readings.empty())
    return {};
  read.push_back(readBounds(kUpper, *clauses[2], read[1].readings[0].lexemes));
  // Where both sides have a slip, the mended upper bounds may tell more about the lower ones.
  if (!read[1].readings[0].isAsWritten() && !read[2].readings.empty() &&
      !read[2].readings[0].isAsWritten())
    read[1] = readBounds(kLower, *clauses[1], read[2].readings[0].lexemes);
  if (const std::optional<Clause> &steps = clauses[3])
    read.push_back({*steps,
                    repairList(text, reader, *steps,
                               {.grammar = {.count = variables.size()}, .isSteps = true}),
                    "the steps"});
  if (clauses[4])
    read.push_back(readPlainList(*clauses[4], Lexeme::Kind::String, "the reductions"));
  return read;
}

} // namespace

void explainParallelSlip(OpParser &p, const syntax::HeaderStart &start) {
  Lexemes header = understoodHeader(start.read(kHeaderEnds));
  reportSlip(p, start, readParallelHeader(p.source(), p.context(), header));
}

std::vector<LocalFix> regroupings(Verifier &v, const Operation &op, bool onlyPlausible) {
  if (op.form != Form::Custom)
    return {};
  // A verifier sees only its operation's text. The steps are left out, as they have their own
  // error.
  Offset start = op.nameRange.end;
  text::Text text(v.source({start, op.part(PartKind::UpperBounds).end}) + " {");
  Offset reach = 0;
  syntax::Lexer lexer(text, reach);
  syntax::Token first = lexer.next();
  Lexemes header = readLexemes(text, 0, first, lexer, kHeaderEnds);
  std::vector<ReadClause> clauses = readParallelHeader(text, v.context(), header);
  std::vector<LocalFix> fixes = fixesFor(text, clauses);
  if (fixes.empty() || (onlyPlausible && llvm::any_of(clauses, [](const ReadClause &each) {
                          return each.readings[0].isOdd;
                        })))
    return {};
  for (LocalFix &fix : fixes) {
    // A variable may be what is missing or spare.
    fix.isSafe = false;
    for (text::LocalEdit &edit : fix.edits) {
      // The space before the brace that was added above is not in the document.
      if (edit.range.end == text.size() - 1) {
        --edit.range.end;
        edit.text.pop_back();
      }
      edit.range = asLocal(edit.range.shifted(start));
    }
  }
  return fixes;
}

} // namespace alsp::dialects
