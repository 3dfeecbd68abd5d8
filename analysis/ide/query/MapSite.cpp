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
    if (visit.op.form != Form::Section)
      found = visit.scope.findAlias(name);
  }

  Name name;
  document::Definition found;
};

bool isMapOrSet(Attribute value) {
  return value.is(AttributeKind::AffineMap) || value.is(AttributeKind::IntegerSet);
}

/// Where the statement's own text before `offset` starts: at its first token, or after a region.
Offset headerStart(const Site &site, Offset offset) {
  Offset start = site.range().begin;
  for (const Region &region : site.op->regions)
    if (region.range.end + site.shift <= offset)
      start = region.range.end + site.shift;
  return start;
}

std::optional<MapSite> aliasSite(const document::Snapshot &snapshot, const Token &use) {
  document::Definition alias = aliasAt(snapshot, use.offset, snapshot.context().name(use.text));
  if (!alias || !isMapOrSet(alias.op->attribute("value")))
    return std::nullopt;
  return MapSite{use.range(), alias.op->attribute("value"),
                 alias.op->rangeOf("value").shifted(alias.shift)};
}

} // namespace

document::Definition aliasAt(const document::Snapshot &snapshot, Offset offset, Name name) {
  AliasFinder finder(name);
  snapshot.walk(Range::at(offset), finder);
  return finder.found;
}

// Maps stand in types, in arrays and in opaque text too, so they are found among the tokens.
std::optional<MapSite> mapAt(const document::Snapshot &snapshot, ArrayRef<Site> sites,
                             Offset offset) {
  if (sites.size() < 2 || offset - headerStart(sites.back(), offset) > kMostScanned)
    return std::nullopt;
  Offset reach = 0;
  syntax::Lexer lexer(snapshot.text(), reach);
  lexer.seek(headerStart(sites.back(), offset), /*startsLine=*/false, 0);
  for (Token token = lexer.next(); !token.endsSection() && token.offset <= offset;
       token = lexer.next()) {
    if (token.is(TokenKind::Hash) && token.range().contains(offset))
      return aliasSite(snapshot, token);
    if (!token.is("affine_map") && !token.is("affine_set"))
      continue;
    Range range = token.range();
    for (int depth = 0; !token.endsSection() && token.offset < sites.back().range().end &&
                        (depth != 0 || !token.is(">"));) {
      token = lexer.next();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      range.end = token.end();
    }
    if (!range.contains(offset))
      continue;
    Attribute value = syntax::parseMapOrSet(snapshot.context(), snapshot.text().slice(range));
    return value ? std::optional(MapSite{range, value}) : std::nullopt;
  }
  return std::nullopt;
}

} // namespace alsp::ide
