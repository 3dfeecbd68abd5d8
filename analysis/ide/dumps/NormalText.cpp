#include "ide/dumps/NormalText.h"

#include "ide/dumps/LineDiff.h"
#include "ir/Wording.h"
#include "syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

namespace alsp::ide {

using ir::say;
using syntax::Token;
using syntax::TokenKind;

namespace {

/// A longer alias is shown as a hash, since aliases of aliases can grow exponentially.
constexpr size_t kLongestExpansion = 4096;
constexpr size_t kDeepestAlias = 64;

/// Visits the tokens outside `loc(...)`, and says whether a blank comes before each.
void forEachShownToken(const text::Text &text, Range range,
                       llvm::function_ref<void(const Token &, bool)> visit) {
  Offset reach = 0;
  syntax::Lexer lexer(text, reach);
  lexer.seek(range.begin, /*startsLine=*/true,
             range.begin - text.lineRange(text.lineOf(range.begin)).begin);
  Offset previousEnd = range.begin;
  size_t locationDepth = 0;
  for (Token token = lexer.next(); !token.is(TokenKind::End) && token.offset < range.end;
       previousEnd = token.end(), token = lexer.next()) {
    if (locationDepth > 0 && !token.startsLine) {
      locationDepth += token.is("(") ? 1 : 0;
      locationDepth -= token.is(")") ? 1 : 0;
    } else if (token.is("loc") && syntax::Lexer(lexer).next().is("(")) {
      lexer.next();
      locationDepth = 1;
    } else {
      locationDepth = 0;
      visit(token, token.offset != previousEnd);
    }
  }
}

bool mayBeAlias(const Token &token) {
  return token.is(TokenKind::Hash) || token.is(TokenKind::Bang);
}

/// Tells apart the values that share a spelling, by the braces in which each is first seen.
class NameScopes {
public:
  explicit NameScopes(std::vector<std::string> &names) : names(names) {}

  /// A result belongs to the region of its line. Any other new name is an argument of the region
  /// that the line opens, or is used before its definition.
  uint32_t identify(StringRef name, bool isResult) {
    auto [entry, isNew] = live.try_emplace(name, names.size());
    if (isNew) {
      names.push_back(name.str());
      (isResult ? scopes.back() : undecided).push_back(entry->second);
    }
    return entry->second;
  }

  void endLine() { scopes.back().append(std::exchange(undecided, {})); }
  void open() { scopes.emplace_back(); }
  void close() {
    if (scopes.size() > 1)
      for (uint32_t each : scopes.pop_back_val())
        live.erase(names[each]);
  }

private:
  std::vector<std::string> &names;
  llvm::StringMap<uint32_t> live;
  SmallVector<SmallVector<uint32_t>> scopes{{}};
  SmallVector<uint32_t> undecided;
};

std::vector<uint64_t> shapesOf(const NormalText &normal) {
  std::vector<uint64_t> hashes;
  hashes.reserve(normal.lines.size());
  for (const NormalText::Line &line : normal.lines)
    hashes.push_back(llvm::xxh3_64bits(line.shape));
  return hashes;
}

} // namespace

AliasTexts::AliasTexts(const text::Text &text, const document::LocatedOp &section) : text(text) {
  for (const document::LocatedRegion &body : section.bodies())
    body.forEach([&](const document::LocatedOp &each) {
      if (each.op->form == ir::Form::Alias)
        definitions[each.op->name.text()] = {each.nameRange().end, each.range().end};
    });
}

StringRef AliasTexts::expand(StringRef name) {
  auto definition = definitions.find(name);
  if (definition == definitions.end() || depth == kDeepestAlias)
    return name;
  // An alias that mentions itself finds its own name here.
  auto [entry, isNew] = expansions.try_emplace(name, name);
  std::string &expansion = entry->second;
  if (!isNew)
    return expansion;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  std::string whole;
  forEachShownToken(text, definition->second, [&](const Token &token, bool followsBlank) {
    if (!whole.empty() || !token.is("="))
      whole += say(followsBlank && !whole.empty() ? " " : "",
                   mayBeAlias(token) ? expand(token.text) : token.text);
  });
  return expansion =
             whole.size() <= kLongestExpansion
                 ? whole
                 : say(name.take_front(), "long_", llvm::utohexstr(llvm::xxh3_64bits(whole)));
}

std::string NormalText::spell(const Line &line) const {
  std::string text;
  StringRef rest = line.shape;
  for (uint32_t name : line.names) {
    auto [start, end] = rest.split(kNameMark);
    text.append(start).append(names[name]);
    rest = end;
  }
  return text.append(rest);
}

NormalText normalTextOf(const text::Text &text, ArrayRef<Range> ranges, AliasTexts &aliases) {
  NormalText normal;
  NameScopes scopes(normal.names);
  for (Range range : ranges) {
    std::optional<uint32_t> margin;
    bool isInResults = false;
    forEachShownToken(text, range, [&](const Token &token, bool followsBlank) {
      if (token.startsLine || !margin) {
        scopes.endLine();
        margin = margin.value_or(token.indent);
        normal.lines.push_back({token.indent - std::min(token.indent, *margin)});
        isInResults = token.is(TokenKind::Value);
      } else if (followsBlank) {
        normal.lines.back().shape += ' ';
      }
      NormalText::Line &line = normal.lines.back();
      isInResults &= !token.is("=");
      if (token.is(TokenKind::Value) || token.is(TokenKind::Caret)) {
        line.shape += NormalText::kNameMark;
        line.names.push_back(scopes.identify(token.text, isInResults));
        return;
      }
      line.shape += mayBeAlias(token) ? aliases.expand(token.text) : token.text;
      if (token.is("{"))
        scopes.open();
      else if (token.is("}"))
        scopes.close();
    });
  }
  return normal;
}

void adoptNames(NormalText &after, const NormalText &before) {
  std::vector<bool> isAdopted(after.names.size());
  std::vector<bool> isTaken(before.names.size());
  llvm::StringSet<> spellings;
  // Lines come in order, so a name is mostly decided by its definition, and else by its first use.
  for (auto [x, y] : matchLines(shapesOf(before), shapesOf(after))) {
    for (auto [old, own] : llvm::zip(before.lines[x].names, after.lines[y].names)) {
      if (isAdopted[own] || isTaken[old])
        continue;
      isAdopted[own] = isTaken[old] = true;
      spellings.insert(after.names[own] = before.names[old]);
    }
  }
  llvm::StringSet<> all = spellings;
  all.insert(after.names.begin(), after.names.end());
  size_t count = 0;
  for (auto [i, name] : llvm::enumerate(after.names))
    if (!isAdopted[i] && spellings.contains(name))
      do
        name = say(name.substr(0, 1), "new", count++);
      while (all.contains(name));
}

} // namespace alsp::ide
