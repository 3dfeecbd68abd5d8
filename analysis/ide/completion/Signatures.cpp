#include "ide/completion/Signatures.h"

#include "ide/query/Cursor.h"
#include "ide/query/Mentions.h"
#include "ide/query/Visible.h"
#include "ir/Spelling.h"

namespace alsp::ide {

using namespace ir;

namespace {

constexpr size_t kLongestMap = 2000;

Signature signatureOfType(std::string name, Type type, ArrayRef<Value> arguments) {
  Signature signature{std::move(name) + "("};
  std::string &label = signature.label;
  for (auto [i, input] : llvm::enumerate(type.inputs())) {
    label += i == 0 ? "" : ", ";
    Offset start = label.size();
    label += say(i < arguments.size() ? say(arguments[i].name, ": ") : "", input);
    signature.parameters.push_back({start, static_cast<Offset>(label.size())});
  }
  SmallVector<Type> results = type.results();
  label += say(")", results.empty()       ? ""
                    : results.size() == 1 ? say(" -> ", results[0])
                                          : say(" -> ", toString(results)));
  return signature;
}

/// The signature uses the names that the map gives its inputs.
Signature signatureOfMap(StringRef name, const WrittenMap &map, OpenList list, bool isInSymbols) {
  Signature signature{name.str()};
  const Token *const *input = map.inputs.begin();
  for (const Token &token : map.tokens) {
    bool isSpaced = &token != map.tokens.begin() && (&token)[-1].end() != token.offset;
    signature.label += isSpaced ? " " : "";
    Offset start = signature.label.size();
    if (input == map.inputs.end() && start > kLongestMap) {
      signature.label += "...";
      break;
    }
    signature.label += token.text;
    if (input != map.inputs.end() && *input == &token) {
      signature.parameters.push_back({start, static_cast<Offset>(signature.label.size())});
      ++input;
    }
  }
  signature.active = isInSymbols                ? map.dimCount + list.item
                     : list.item < map.dimCount ? list.item
                                                : map.inputs.size();
  return signature;
}

class SignatureFinder {
public:
  SignatureFinder(const document::Snapshot &snapshot, const document::Visit &visit,
                  const Cursor &cursor)
      : snapshot(snapshot), visit(visit), tokens(cursor.tokens), partners(pairBrackets(tokens)),
        mentions(MentionReader(snapshot).read(visit)) {}

  std::optional<Signature> of(OpenList list) const {
    bool isInSymbols = tokens[list.opener].is("[");
    size_t parenthesis = list.opener;
    if (isInSymbols && list.opener > 0 && tokens[list.opener - 1].is(")"))
      parenthesis = partners[list.opener - 1];
    if (parenthesis == kUnpaired || parenthesis == 0 || !tokens[parenthesis].is("("))
      return std::nullopt;
    const Token &head = tokens[parenthesis - 1];
    if (head.is(">")) {
      for (const WrittenMap &map : writtenMaps(tokens))
        if (map.tokens.end() == &head)
          return signatureOfMap("", map, list, isInSymbols);
      return std::nullopt;
    }
    const Mention *name =
        llvm::find_if(mentions, [&](const Mention &each) { return each.whole.end == head.end(); });
    if (name == mentions.end() || !name->target || name->isDefinition())
      return std::nullopt;
    if (name->kind == NameKind::Alias)
      return ofAlias(*name, list, isInSymbols);
    std::optional<Signature> signature = isInSymbols ? std::nullopt : ofCallee(*name);
    if (signature)
      signature->active = list.item;
    return signature;
  }

private:
  std::optional<Signature> ofAlias(const Mention &name, OpenList list, bool isInSymbols) const {
    Tokens written = ownTokens(snapshot.text(), name.target->statement);
    SmallVector<WrittenMap, 1> maps = writtenMaps(written);
    if (maps.empty() || !written[2].text.starts_with("affine_"))
      return std::nullopt;
    return signatureOfMap(name.name.text(), maps[0], list, isInSymbols);
  }

  std::optional<Signature> ofCallee(const Mention &name) const {
    if (name.kind == NameKind::Symbol)
      return signatureOf(*name.target->statement.op);
    Type type = name.kind == NameKind::Value
                    ? factsOf(visit.scope, name.name, name.number.value_or(0)).type
                    : Type();
    if (!type.is(TypeKind::Function))
      return std::nullopt;
    return signatureOfType(name.name.str(), type, {});
  }

  const document::Snapshot &snapshot;
  const document::Visit &visit;
  ArrayRef<Token> tokens;
  std::vector<size_t> partners;
  Mentions mentions;
};

} // namespace

std::optional<Signature> signatureOf(const Operation &function) {
  Attribute type = function.attribute("function_type");
  if (!function.symbol || !type.is(AttributeKind::Type) || !type.type().is(TypeKind::Function))
    return std::nullopt;
  return signatureOfType(spellSymbol(function.symbol), type.type(),
                         function.regions.empty() ? ArrayRef<Value>()
                                                  : ArrayRef<Value>(function.regions[0].arguments));
}

std::optional<Signature> signatureAt(const document::Snapshot &snapshot, Offset offset) {
  std::optional<Cursor> cursor = cursorAt(snapshot, offset);
  if (!cursor || cursor->place != Cursor::Position::Inside || cursor->openLists().empty())
    return std::nullopt;
  std::optional<Signature> signature;
  inspect(snapshot, cursor->path.back(), [&](const document::Visit &visit) {
    signature = SignatureFinder(snapshot, visit, *cursor).of(cursor->openLists().back());
  });
  return signature;
}

} // namespace alsp::ide
