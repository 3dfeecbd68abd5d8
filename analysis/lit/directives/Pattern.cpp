#include "lit/directives/Pattern.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::lit {
namespace {

bool isVariableCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

/// A third bracket is text, as in `[[[INDEX]]]`.
bool opensVariable(StringRef text) { return text.starts_with("[[") && !text.starts_with("[[["); }

class PatternParser {
public:
  explicit PatternParser(const Directive &directive)
      : directive(directive), rest(directive.pattern) {}

  Pattern parse() {
    while (!rest.empty()) {
      if (directive.isLiteral)
        add(Kind::Text, rest.size());
      else if (rest.starts_with("{{"))
        parseRegex();
      else if (opensVariable(rest))
        parseVariable();
      else
        parseText();
    }
    return std::move(pattern);
  }

private:
  using Kind = PatternPart::Kind;

  PatternPart &add(Kind kind, size_t size) {
    pattern.parts.push_back({kind, rest.take_front(size)});
    rest = rest.substr(size);
    return pattern.parts.back();
  }

  void refuse(StringRef where, std::string message) {
    if (!pattern.mistake)
      pattern.mistake = {rangeIn(directive, where), std::move(message)};
  }

  void mention(StringRef name, bool isDefinition) {
    pattern.variables.push_back({name, rangeIn(directive, name), isDefinition});
  }

  void parseText() {
    size_t size = 1;
    while (size < rest.size() &&
           !((rest[size] == '{' || rest[size] == '[') &&
             (rest.substr(size).starts_with("{{") || opensVariable(rest.substr(size)))))
      ++size;
    add(Kind::Text, size);
  }

  void parseRegex() {
    size_t end = rest.find("}}");
    if (end == StringRef::npos) {
      refuse(rest.take_front(2), "this `{{` starts a regular expression, but no `}}` ends it");
      add(Kind::Text, rest.size());
      return;
    }
    StringRef regex = rest.slice(2, end);
    if (regex.empty())
      refuse(rest.take_front(end + 2), "this regular expression is empty");
    add(Kind::Regex, end + 2).regex = regex;
  }

  /// Returns where the first `]` stands that closes no bracket within the variable.
  size_t findClosingBracket() const {
    size_t depth = 0;
    for (size_t at = 2; at < rest.size(); ++at) {
      if (rest[at] == '\\')
        ++at;
      else if (rest[at] == '[')
        ++depth;
      else if (rest[at] == ']' && depth-- == 0)
        return at;
    }
    return rest.size();
  }

  /// `[[` name (`:` regex)? `]]` | `[[#` numeric `]]` | `[[@LINE` offset? `]]`
  void parseVariable() {
    constexpr const char *kAdvice = "; to match `[[` itself, write `{{\\[\\[}}` or use `{LITERAL}`";
    size_t end = findClosingBracket();
    StringRef body = rest.slice(2, end);
    StringRef name = leadingVariableName(body);
    StringRef afterName = body.drop_front(name.size());
    bool isDefinition = !name.empty() && afterName.starts_with(":");
    // The uses of a definition that is half typed are no further mistakes.
    if (isDefinition)
      mention(name, true);

    if (!rest.substr(end).starts_with("]]")) {
      refuse(rest.take_front(end + 1), ir::say("this `[[` starts a variable, but no `]]` ends it",
                                               name.empty() ? kAdvice : ""));
      add(Kind::Text, end + 1);
    } else if (isDefinition) {
      PatternPart &part = add(Kind::Definition, end + 2);
      part.name = name;
      part.regex = afterName.drop_front();
    } else if (!name.empty() && afterName.empty()) {
      mention(name, false);
      add(Kind::Use, end + 2).name = name;
    } else if (body.consume_front("#") || body.starts_with("@LINE")) {
      parseNumeric(body);
      add(Kind::Numeric, end + 2);
    } else {
      refuse(rest.take_front(end + 2),
             ir::say("a variable is written `[[NAME]]` or `[[NAME:regex]]`, and its name has only "
                     "letters, digits and `_`",
                     name.empty() ? kAdvice : ""));
      add(Kind::Text, end + 2);
    }
  }

  /// (`%` format `,`)? (name `:`)? expression?
  void parseNumeric(StringRef body) {
    if (body.ltrim().starts_with("%"))
      body = body.split(',').second;
    StringRef defined;
    if (auto [before, after] = body.split(':'); before.size() < body.size()) {
      defined = leadingVariableName(before.ltrim());
      if (!defined.empty())
        mention(defined, true);
      body = after;
    }
    while (!body.empty()) {
      StringRef name = leadingVariableName(body);
      body = name.empty() ? body.drop_front() : body.drop_front(name.size());
      // A name before a bracket is a function, such as `mul`.
      if (!name.empty() && !body.ltrim().starts_with("(")) {
        if (llvm::is_contained(numbers, name))
          refuse(name, "a number cannot be used in the directive that captures it");
        mention(name, false);
      }
      // The letters of `@LINE` and `0xF` are no names.
      if (char last = body.data()[-1]; last == '@' || llvm::isDigit(last))
        body = body.drop_while(isVariableCharacter);
    }
    numbers.push_back(defined);
  }

  const Directive &directive;
  StringRef rest;
  Pattern pattern;
  /// The numeric variables that it has defined so far.
  SmallVector<StringRef> numbers;
};

} // namespace

Pattern parsePattern(const Directive &directive) { return PatternParser(directive).parse(); }

Range rangeIn(const Directive &directive, StringRef part) {
  Offset begin = directive.patternStart + (part.data() - directive.pattern.data());
  return {begin, static_cast<Offset>(begin + part.size())};
}

StringRef leadingVariableName(StringRef text) {
  size_t sigil = text.starts_with("$") ? 1 : 0;
  StringRef word = text.drop_front(sigil).take_while(isVariableCharacter);
  return word.empty() || llvm::isDigit(word[0]) ? "" : text.take_front(sigil + word.size());
}

} // namespace alsp::lit
