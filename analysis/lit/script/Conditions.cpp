#include "lit/script/Conditions.h"

namespace alsp::lit {
namespace {

/// any  ::= all (`||` all)*
/// all  ::= term (`&&` term)*
/// term ::= `!` term | `(` any `)` | feature
class ConditionReader {
public:
  explicit ConditionReader(StringRef expression) : rest(expression) {}

  Proof read() {
    Proof value = readAny();
    return isMalformed || !rest.trim().empty() ? Proof::Unknown : value;
  }

private:
  bool take(StringRef mark) { return (rest = rest.ltrim()).consume_front(mark); }

  Proof readAny() {
    Proof value = readAll();
    while (take("||"))
      value = either(value, readAll());
    return value;
  }

  Proof readAll() {
    Proof value = readTerm();
    while (take("&&"))
      value = both(value, readTerm());
    return value;
  }

  Proof readTerm() {
    if (take("!")) {
      Proof value = readTerm();
      return value == Proof::Unknown ? value : proved(value == Proof::No);
    }
    if (take("(")) {
      Proof value = readAny();
      isMalformed |= !take(")");
      return value;
    }
    return readFeature();
  }

  Proof readFeature() {
    size_t size = 0;
    while (size < rest.size() && !StringRef(" \t!&|()").contains(rest[size]))
      size = rest.substr(size).starts_with("{{") ? rest.find("}}", size) : size + 1;
    StringRef feature = rest.take_front(size);
    rest = rest.substr(size);
    isMalformed |= feature.empty();
    if (llvm::is_contained({"*", "true", "shell", "system-linux"}, feature))
      return Proof::Yes;
    bool isOtherSystem = feature.starts_with("system-") && !feature.contains("{{");
    return feature == "false" || isOtherSystem ? Proof::No : Proof::Unknown;
  }

  StringRef rest;
  bool isMalformed = false;
};

} // namespace

Proof evaluateCondition(StringRef expression) {
  // This also bounds the depth of the recursion.
  constexpr size_t kLongestCondition = 1000;
  return expression.size() > kLongestCondition ? Proof::Unknown
                                               : ConditionReader(expression).read();
}

} // namespace alsp::lit
