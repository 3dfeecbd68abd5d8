#include "lit/directives/Directive.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::lit {
namespace {

/// Reads what follows the prefix, and returns whether FileCheck takes notice of it.
bool parseSuffix(StringRef suffix, Directive &directive) {
  using Kind = Directive::Kind;
  if (suffix.empty())
    return true;
  if (suffix[0] != '-' && suffix[0] != '_')
    return false;
  StringRef name = suffix.drop_front();
  const auto *known = llvm::find_if(
      kSuffixes, [&](StringRef each) { return !each.empty() && each.drop_front() == name; });
  if (known != std::end(kSuffixes)) {
    directive.kind = static_cast<Kind>(known - std::begin(kSuffixes));
  } else if (name.consume_front(kCountSuffix.drop_front())) {
    bool isCount = !name.getAsInteger(10, directive.count) && directive.count > 0;
    directive.kind = isCount ? Kind::Count : Kind::Malformed;
  } else if ((name.consume_front("NOT-") || name.consume_back("-NOT")) &&
             llvm::is_contained({"DAG", "NEXT", "SAME", "EMPTY"}, name)) {
    directive.kind = Kind::Malformed;
  } else {
    return false;
  }
  if (suffix[0] == '_')
    directive.kind = Kind::Malformed;
  return true;
}

/// Where the word that ends at `colon` starts, with any modifiers in braces.
size_t startOfHead(StringRef line, size_t colon) {
  constexpr size_t kLongestModifiers = 32;
  size_t start = colon;
  if (start > 0 && line[start - 1] == '}') {
    StringRef before = line.take_front(start).take_back(kLongestModifiers);
    if (size_t brace = before.rfind('{'); brace != StringRef::npos)
      start -= before.size() - brace;
  }
  while (start > 0 && isPrefixCharacter(line[start - 1]))
    --start;
  return start;
}

} // namespace

bool isPrefixCharacter(char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; }

std::optional<Directive> parseHead(StringRef head, ArrayRef<std::string> prefixes) {
  auto [word, modifiers] = head.split('{');
  bool isLiteral = word.size() < head.size();
  if (isLiteral && (!modifiers.consume_back("}") || modifiers.trim() != "LITERAL"))
    return std::nullopt;
  std::optional<Directive> longest;
  for (const std::string &prefix : prefixes) {
    Directive directive{.isLiteral = isLiteral, .prefix = word.take_front(prefix.size())};
    if (!prefix.empty() && directive.prefix == prefix &&
        parseSuffix(word.drop_front(prefix.size()), directive) &&
        (!longest || longest->prefix.size() < prefix.size()))
      longest = directive;
  }
  return longest;
}

std::optional<Directive> findDirective(StringRef line, Offset start, const Prefixes &prefixes) {
  for (size_t colon = line.find(':'); colon != StringRef::npos; colon = line.find(':', colon + 1)) {
    size_t begin = startOfHead(line, colon);
    StringRef head = line.slice(begin, colon);
    if (head.empty())
      continue;
    if (llvm::is_contained(prefixes.comments, head))
      break;
    if (std::optional<Directive> directive = parseHead(head, prefixes.checks)) {
      directive->head =
          Range{static_cast<Offset>(begin), static_cast<Offset>(colon)}.shifted(start);
      directive->pattern = line.drop_front(colon + 1).ltrim(" \t").rtrim(" \t");
      directive->patternStart = start + (directive->pattern.data() - line.data());
      return directive;
    }
  }
  return std::nullopt;
}

} // namespace alsp::lit
