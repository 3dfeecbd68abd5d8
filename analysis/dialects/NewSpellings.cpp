#include "dialects/NewSpellings.h"

#include "schema/FormatReader.h"
#include "schema/FormatWriter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace alsp::dialects {

namespace {

using Style = Clause::Style;

struct ClauseRow {
  StringRef operations;
  Clause clause;
};

ArrayRef<ClauseRow> clauseRows() {
  constexpr bool kOld = true;
  constexpr StringRef kCalls = "func.call func.call_indirect";
  static const ClauseRow kRows[] = {
      {"arith.extui arith.index_castui arith.uitofp", {Style::Plain, "nneg", "nonNeg", &kUnit}},
      {"arith.addf arith.subf arith.mulf arith.divf math.fma",
       {Style::Plain, "", "roundingmode", &kKeywordOf<kRoundings>}},
      {"math.isfinite math.isinf math.isnan math.isnormal",
       {Style::Plain, "fastmath", "fastmath", &kFastMath, kOld}},
      {"memref.alloc memref.alloca memref.realloc memref.global",
       {Style::Assigned, "alignment", "alignment", &kAlignment, kOld}},
      {"memref.load memref.store",
       {Style::Parenthesised, "alignment", "alignment", &kAlignment, kOld}},
      {"memref.load memref.store",
       {Style::Parenthesised, "nontemporal", "nontemporal", &kBool, kOld}},
      {"memref.load", {Style::Parenthesised, "invariant", "invariant", &kBool}},
      {kCalls, {Style::Listed, "arg_attrs", "arg_attrs", &kDictionaries, kOld}},
      {kCalls, {Style::Listed, "res_attrs", "res_attrs", &kDictionaries, kOld}},
      {"func.call", {Style::Listed, "no_inline", "no_inline", &kUnit, kOld}},
  };
  return kRows;
}

bool hasEqualsSign(const Clause &clause) {
  return clause.style == Style::Assigned ||
         (clause.style == Style::Listed && clause.rule != &kUnit);
}

const Clause *clauseAt(OpParser &p, ArrayRef<Clause> clauses) {
  const Clause *found = llvm::find_if(clauses, [&](const Clause &each) {
    return each.keyword.empty() ? kRoundings.find(p.token().text).has_value() : p.at(each.keyword);
  });
  return found == clauses.end() ? nullptr : found;
}

void parseClause(OpParser &p, const Clause &clause) {
  bool isAssigned = hasEqualsSign(clause);
  Offset start = p.offset();
  if (!clause.keyword.empty())
    p.take();
  if (isAssigned || clause.style == Style::Parenthesised)
    p.expect(isAssigned ? "=" : "(");
  Attribute value = clause.rule->parse ? clause.rule->parse(p) : p.attribute();
  if (clause.style == Style::Parenthesised)
    p.expect(")");
  // MLIR 22 lets a dictionary give these names any value, so no definition declares them all.
  if (p.ok() && !clause.rule->accepts(value))
    p.fail(
         Code::InvalidAttribute, p.since(start),
         say("`", clause.attribute, "` must be ", clause.rule->description, ", but it is ", value))
        .inMlir(say("attribute '", clause.attribute, "' failed to satisfy constraint"));
  if (p.ok())
    p.op().attributes.emplace_back(clause.attribute, value, p.since(start)).isClause = true;
}

void printClause(Printer &out, const Clause &clause, Attribute value) {
  bool isAssigned = hasEqualsSign(clause);
  out << clause.keyword << (isAssigned ? " = " : clause.style == Style::Parenthesised ? "(" : "");
  if (clause.rule->print)
    clause.rule->print(out, value);
  else
    out << value;
  out << (clause.style == Style::Parenthesised ? ")" : "");
}

} // namespace

SmallVector<Clause> newClausesOf(StringRef operation) {
  SmallVector<Clause> clauses;
  for (const ClauseRow &row : clauseRows())
    if (row.operations.contains(operation) &&
        llvm::is_contained(llvm::split(row.operations, ' '), operation))
      clauses.push_back(row.clause);
  return clauses;
}

void applyFormatWithNewClauses(OpDefinition &definition) {
  SmallVector<Clause> clauses = newClausesOf(definition.name);
  if (clauses.empty()) {
    schema::applyFormat(definition);
    return;
  }
  definition.directives = {std::make_shared<const schema::Directive>(
      schema::Directive{.name = "NewClauses",
                        .parse = [clauses](schema::FormatReader &reader,
                                           auto) { parseNewClauses(reader.parser(), clauses); },
                        .print =
                            [clauses](schema::FormatWriter &writer, auto) {
                              printNewClauses(writer.printer(), writer.operation(), clauses,
                                              writer.shownAttributes());
                            },
                        .printsOwnBlank = true})};
  // They stand before the fast-math flags, or else before the dictionary.
  std::string syntax = definition.syntax.str();
  syntax.insert(std::min(syntax.find("(`fastmath`"), syntax.find("attr-dict")),
                "custom<NewClauses>() ");
  llvm::SaveAndRestore extended(definition.syntax, StringRef(syntax));
  schema::applyFormat(definition);
}

void parseNewClauses(OpParser &p, ArrayRef<Clause> clauses) {
  if (clauses.empty())
    return;
  if (clauses[0].style != Style::Listed) {
    while (const Clause *clause = p.at(TokenKind::Word) ? clauseAt(p, clauses) : nullptr)
      parseClause(p, *clause);
  } else if (p.at("<")) {
    p.delimited("<", ">", [&] {
      if (const Clause *clause = clauseAt(p, clauses))
        parseClause(p, *clause);
      else
        p.expected(say("a property of ", p.op().name));
    });
  }
}

void printNewClauses(Printer &out, const Operation &op, ArrayRef<Clause> clauses,
                     SmallVectorImpl<StringRef> &shown) {
  bool isNew = llvm::any_of(clauses, [&](const Clause &clause) {
    const NamedAttribute *entry = op.findAttribute(clause.attribute);
    return entry && (entry->isClause || (entry->isProperty && !clause.hasOldAttribute));
  });
  if (!isNew)
    return;
  bool isList = clauses[0].style == Style::Listed;
  StringRef separator = isList ? " <" : " ";
  for (const Clause &clause : clauses) {
    if (Attribute value = op.attribute(clause.attribute); value && clause.rule->accepts(value)) {
      printClause(out << std::exchange(separator, isList ? ", " : " "), clause, value);
      shown.push_back(clause.attribute);
    }
  }
  out << (isList ? ">" : "");
}

} // namespace alsp::dialects
