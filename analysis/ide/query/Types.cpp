#include "ide/query/Types.h"

#include "syntax/ParseMap.h"

namespace alsp::ide {

using namespace ir;

Type typeOf(Context &context, document::Scope &scope, ArrayRef<Token> tokens) {
  SmallVector<syntax::AliasBinding> aliases;
  for (const Token &token : tokens) {
    if (!token.is(TokenKind::Hash) && !token.is(TokenKind::Bang))
      continue;
    Name name = context.name(token.text);
    if (Attribute value = valueOfAlias(scope, name))
      aliases.push_back({name, token.is(TokenKind::Bang) ? value.type().get() : value.get(), true});
  }
  return tokens.empty() ? Type() : syntax::parseLoneType(context, joinTokens(tokens), aliases);
}

bool isSpellable(Type type) {
  // Aliases let a short text stand for a huge tree.
  constexpr uint32_t kMostNodes = 1000;
  return type && type.get()->expandedSize <= kMostNodes;
}

Attribute valueOfAlias(document::Scope &scope, Name name) {
  document::Definition alias = scope.findAlias(name);
  return alias ? alias.op->attribute("value") : Attribute();
}

} // namespace alsp::ide
