#include "ide/query/MapSite.h"

#include "syntax/Lexer.h"
#include "syntax/ParseMap.h"

namespace alsp::ide {

using namespace ir;
using syntax::Token;
using syntax::TokenKind;

namespace {

/// Further into a statement than this, the cursor is among its data.
constexpr Offset kMostScanned = 1U << 16;

class AliasFinder final : public document::Visitor {
public:
  explicit AliasFinder(Name name) : name(name) {}
  void enter(const document::Visit &visit) override {
    if (visit.op->form != Form::Section)
      found = visit.scope.findAlias(name);
  }

  Name name;
  document::Definition found;
};

bool isMapOrSet(Attribute value) {
  return value.is(AttributeKind::AffineMap) || value.is(AttributeKind::IntegerSet);
}

/// The statement's own text before `offset` starts at its first token, or after a region.
Offset headerStart(const Site &site, Offset offset) {
  Offset start = site.range().begin;
  for (const Region &region : site.op->regions)
    if (site.inDocument(region.range).end <= offset)
      start = site.inDocument(region.range).end;
  return start;
}

std::optional<MapSite> aliasSite(const document::Snapshot &snapshot, const Token &use) {
  document::Definition alias = aliasAt(snapshot, use.offset, snapshot.context().name(use.text));
  if (!alias || !isMapOrSet(alias.op->attribute("value")))
    return std::nullopt;
  return MapSite{use.documentRange(), alias.op->attribute("value"), alias.rangeOf("value")};
}

/// Moves the lexer past the map that `keyword` starts, and returns the map's range.
Range skipMap(syntax::Lexer &lexer, const Token &keyword, Offset limit) {
  Token token = keyword;
  for (int depth = 0;
       !token.endsSection() && token.offset < limit && (depth != 0 || !token.is(">"));) {
    token = lexer.next();
    depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
  }
  return {keyword.offset, token.end()};
}

/// Tells what a `<` opens from the token before it.
MapSite::Holder holderNamed(const Token &name) {
  if (name.is(TokenKind::Hash) || name.is(TokenKind::Bang))
    return MapSite::Holder::Dialect;
  return name.is(TokenKind::Word) ? MapSite::Holder::BuiltinType : MapSite::Holder::None;
}

} // namespace

document::Definition aliasAt(const document::Snapshot &snapshot, Offset offset, Name name) {
  AliasFinder finder(name);
  snapshot.walk(Range::at(offset), finder);
  return finder.found;
}

std::optional<MapSite> readMapAt(const document::Snapshot &snapshot, Offset start, Offset limit) {
  Offset reach = 0;
  syntax::Lexer lexer(snapshot.text(), reach);
  lexer.seek(start, /*startsLine=*/false, 0);
  Token keyword = lexer.next();
  Range range = skipMap(lexer, keyword, limit);
  Attribute value = syntax::parseMapOrSet(snapshot.context(), snapshot.text().slice(range));
  return value ? std::optional(MapSite{range, value}) : std::nullopt;
}

// Maps stand in types, in arrays and in opaque text too, so they are found among the tokens.
std::optional<MapSite> mapAt(const document::Snapshot &snapshot, ArrayRef<Site> sites,
                             Offset offset) {
  if (sites.size() < 2 || offset - headerStart(sites.back(), offset) > kMostScanned)
    return std::nullopt;
  Offset limit = sites.back().range().end;
  Offset reach = 0;
  syntax::Lexer lexer(snapshot.text(), reach);
  lexer.seek(headerStart(sites.back(), offset), /*startsLine=*/false, 0);
  // There is one entry for the statement, and one for each `<` that is open.
  SmallVector<MapSite::Holder> holders{MapSite::Holder::None};
  auto held = [&](std::optional<MapSite> map) {
    if (map)
      map->holder = holders.back();
    return map;
  };
  for (Token previous, token = lexer.next(); !token.endsSection() && token.offset <= offset;
       previous = token, token = lexer.next()) {
    bool isResultNumber = previous.is(TokenKind::Value) && previous.end() == token.offset;
    if (token.is(TokenKind::Hash) && !isResultNumber && token.range().contains(offset))
      return held(aliasSite(snapshot, token));
    if (token.is("<"))
      holders.push_back(std::max(holders.back(), holderNamed(previous)));
    else if (token.is(">") && holders.size() > 1)
      holders.pop_back();
    else if ((token.is("affine_map") || token.is("affine_set")) &&
             skipMap(lexer, token, limit).contains(offset))
      return held(readMapAt(snapshot, token.offset, limit));
  }
  return std::nullopt;
}

} // namespace alsp::ide
