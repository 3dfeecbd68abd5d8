#include "syntax/ParseMap.h"

#include "syntax/AffineParser.h"

namespace alsp::syntax {
namespace {

/// A parser outside any statement.
class LoneParser : public Parser {
public:
  LoneParser(const text::Text &text, ir::Context &context, ParseRecord &findings)
      : Parser(text, context) {
    record = &findings;
  }

  void define(AliasBinding binding) {
    if (!aliases.find(binding.name).isDefined)
      aliases.define(binding);
  }
};

} // namespace

std::variant<affine::Map, ir::LocalDiagnostic> parseMap(ir::Context &context, StringRef spelling) {
  text::Text text(spelling);
  ParseRecord record;
  LoneParser p(text, context, record);
  // A map is often pasted with the alias that it defines.
  if (p.at(TokenKind::Hash) && p.peek().is("=")) {
    p.take();
    p.take();
  }
  bool isWrapped = p.accept("affine_map");
  if (isWrapped)
    p.expect("<");
  else if (!p.at("("))
    p.expected("a map, such as `(d0) -> (d0 + 1)`");
  affine::Map map = parseBareMap(p);
  if (isWrapped)
    p.expect(">");
  if (!p.at(TokenKind::End))
    p.fail(ir::Code::SyntaxError, p.token().range(),
           ir::say("expected the end of the map, found ", describe(p.token())));
  if (!record.diagnostics.empty())
    return std::move(record.diagnostics.front());
  return map;
}

ir::Attribute parseMapOrSet(ir::Context &context, StringRef spelling) {
  text::Text text(spelling);
  ParseRecord record;
  LoneParser p(text, context, record);
  ir::Attribute value = parseMapOrSet(p);
  return record.diagnostics.empty() ? value : ir::Attribute();
}

ir::Type parseLoneType(ir::Context &context, StringRef spelling, ArrayRef<AliasBinding> aliases) {
  text::Text text(spelling);
  ParseRecord record;
  LoneParser p(text, context, record);
  for (AliasBinding binding : aliases)
    p.define(binding);
  ir::Type type = p.type();
  return record.diagnostics.empty() && p.at(TokenKind::End) ? type : ir::Type();
}

bool parseAlone(ir::Context &context, StringRef spelling,
                llvm::function_ref<void(Parser &)> grammar) {
  text::Text text(spelling);
  ParseRecord record;
  LoneParser p(text, context, record);
  grammar(p);
  return p.ok() && record.diagnostics.empty();
}

} // namespace alsp::syntax
