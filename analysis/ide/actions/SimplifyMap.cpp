// Simplifies a map or a set where it is written out, and keeps the user's names for its inputs.
//
// Before: affine_map$0<(i) -> ((i floordiv 4) * 4 + i mod 4 + 1)>
// After:  affine_map<(i) -> (i + 1)>
//
// Two types are the same only if their maps are. So a map in a type or an alias is simplified
// together with every equal one in a type or an alias of its section.

#include "affine/Print.h"
#include "ide/actions/ActionContext.h"
#include "ide/actions/Tidy.h"
#include "ide/query/Tokens.h"
#include "transforms/Verify.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {
namespace {

/// Replaces the results of the map at `written`. Returns nothing for the syntax of MLIR 9 and
/// older.
std::optional<text::Edit> respellResults(const text::Text &text, Range written,
                                         const affine::IntegerSet &simpler, bool isSet) {
  Tokens tokens = tokensIn(text, written);
  const Token *arrow =
      llvm::find_if(tokens, [](const Token &each) { return each.is("->") || each.is(":"); });
  if (tokens.end() - arrow < 2 || !tokens[0].text.starts_with("affine_"))
    return std::nullopt;
  SmallVector<StringRef> names;
  for (const Token &token : ArrayRef<Token>(&tokens[1], arrow))
    if (token.is(TokenKind::Word))
      names.push_back(token.text);
  auto nameOf = [&](affine::Expr input) {
    return names[simpler.constraints.inputPosition(input)].str();
  };
  SmallVector<std::string> results;
  for (auto [i, expr] : llvm::enumerate(simpler.constraints.results())) {
    results.push_back(toString(expr, nameOf));
    if (isSet)
      results.back() += simpler.isEquality[i] ? " == 0" : " >= 0";
  }
  return text::Edit{{arrow[1].offset, written.end}, ir::say("(", llvm::join(results, ", "), ")>")};
}

/// Finds where the section writes `value` out in a type or as an alias, which a type may name.
std::vector<Range> copiesInTypes(const document::Snapshot &snapshot, Range section,
                                 ir::Attribute value, StringRef keyword) {
  std::vector<Range> copies;
  std::vector<Offset> starts = findAll(snapshot.text(), section, keyword);
  for (auto [i, start] : llvm::enumerate(starts)) {
    // Reading the map is far cheaper than finding its statement.
    Offset limit = i + 1 < starts.size() ? starts[i + 1] : section.end;
    if (std::optional<MapSite> read = readMapAt(snapshot, start, limit);
        !read || read->value != value)
      continue;
    std::vector<Site> sites = sitesAt(snapshot, start);
    std::optional<MapSite> map = mapAt(snapshot, sites, start);
    if (map && map->range.begin == start &&
        (map->holder != MapSite::Holder::None || sites.back().op->form == ir::Form::Alias))
      copies.push_back(map->range);
  }
  return copies;
}

} // namespace

void actions::simplifyMap(const ActionContext &context) {
  if (!context.map)
    return;
  const document::Snapshot &snapshot = context.snapshot;
  const text::Text &text = snapshot.text();
  const MapSite &map = *context.map;
  bool isSet = map.value.is(ir::AttributeKind::IntegerSet);
  affine::IntegerSet simpler =
      isSet ? tidy(map.value.set()) : affine::IntegerSet{tidy(map.value.map())};
  bool changesValue = simpler.constraints != map.value.map();
  Range written = map.definition.value_or(map.range);
  std::optional<text::Edit> edit = respellResults(text, written, simpler, isSet);
  if (!edit || (!changesValue && !savesOperators(text.slice(edit->range), edit->text)))
    return;

  std::string title = isSet ? "Simplify the set" : "Simplify the map";
  bool mayBeInType = map.definition || map.holder != MapSite::Holder::None ||
                     context.sites.back().op->form == ir::Form::Alias;
  if (!mayBeInType) {
    context.offerEdits(title, {*edit});
    return;
  }
  Range section = context.sites.front().range();
  auto build = [&]() -> transforms::Rewrite {
    std::vector<text::Edit> edits{*edit};
    for (Range copy :
         copiesInTypes(snapshot, section, map.value, isSet ? "affine_set" : "affine_map"))
      if (copy != written)
        edits.push_back(*respellResults(text, copy, simpler, isSet));
    // An operation may ask more of a layout than its values, so this can fail with no bug of ours.
    if (std::optional<ir::Diagnostic> fault =
            transforms::findFault(snapshot, snapshot.update(text.apply(edits))))
      return {.refusal = "the types would no longer suit their operations: " + fault->message};
    return {std::move(edits)};
  };
  context.offer({.title = title, .build = build, .cost = costOfReading(section)});
}

} // namespace alsp::ide
