#include "ide/query/Described.h"

#include "ide/query/Site.h"
#include "ide/query/Tokens.h"
#include "ir/Registry.h"
#include "schema/Catalog.h"

namespace alsp::ide {

namespace {

/// The tokens start with `!dialect.name`, or with `!dialect<name`, or the same with `#`.
std::optional<Described> describeSymbol(const schema::Catalog &catalog, ArrayRef<Token> tokens) {
  std::string name = tokens[0].text.drop_front().str();
  Range range = tokens[0].documentRange();
  if (!StringRef(name).contains('.') && tokens.size() > 2 && tokens[1].is("<") &&
      tokens[2].is(TokenKind::Word)) {
    name += "." + tokens[2].text.str();
    range = range.through(tokens[2].documentRange());
  }
  bool isType = tokens[0].is(TokenKind::Bang);
  const schema::Definition *found = isType ? catalog.findType(name) : catalog.findAttribute(name);
  if (!found || name.ends_with('.'))
    return std::nullopt;
  return Described{range, &found->documentation, found, isType ? "!" : "#"};
}

} // namespace

std::optional<Described> describedAt(const document::Snapshot &snapshot, Offset offset) {
  const schema::Catalog *catalog = snapshot.registry().catalog();
  std::vector<Site> sites = sitesAt(snapshot, offset);
  if (!catalog || sites.empty())
    return std::nullopt;
  const Site &site = sites.back();
  if (site.op->isOperation() && site.nameRange().contains(offset)) {
    const schema::OpDescription *op = snapshot.registry().describe(site.op->name.text());
    return op ? std::optional(Described{site.nameRange(), &op->documentation}) : std::nullopt;
  }
  Tokens tokens = ownTokens(snapshot.text(), site);
  for (size_t i = 0; i < tokens.size() && tokens[i].offset <= offset; ++i) {
    bool isNear = i + 3 >= tokens.size() || offset <= tokens[i + 3].offset;
    if (!isNear || (!tokens[i].is(TokenKind::Bang) && !tokens[i].is(TokenKind::Hash)))
      continue;
    std::optional<Described> found = describeSymbol(*catalog, ArrayRef(tokens).drop_front(i));
    if (found && found->range.contains(offset))
      return found;
  }
  return std::nullopt;
}

} // namespace alsp::ide
