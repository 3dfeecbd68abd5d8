#include "tablegen/snippets/Snippet.h"

#include "tablegen/snippets/DialectFunctions.h"
#include "tablegen/snippets/Vocabulary.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace alsp::tablegen {

namespace {

/// Terms are walked by recursion, so what is nested deeper or chained further is unknown.
constexpr unsigned kMostNesting = 100;

using Tokens = ArrayRef<StringRef>;

bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; }

bool isIdentifier(StringRef token) {
  return !token.empty() && isWordCharacter(token[0]) && !llvm::isDigit(token[0]);
}

std::vector<StringRef> tokenize(StringRef cpp) {
  std::vector<StringRef> tokens;
  for (cpp = cpp.ltrim(); !cpp.empty(); cpp = cpp.ltrim()) {
    if (cpp.starts_with("//") || cpp.starts_with("/*")) {
      cpp = cpp.drop_front(2).split(cpp[1] == '/' ? "\n" : "*/").second;
      continue;
    }
    size_t length = 1;
    if (isWordCharacter(cpp[0])) {
      length = cpp.take_while(isWordCharacter).size();
    } else if (cpp[0] == '"' || cpp[0] == '\'') {
      while (length < cpp.size() && cpp[length] != cpp[0])
        length += cpp[length] == '\\' ? 2 : 1;
      ++length;
    } else if (llvm::is_contained<StringRef>({"::", "&&", "||", "==", "!=", "<=", ">=", "->"},
                                             cpp.take_front(2))) {
      length = 2;
    }
    tokens.push_back(cpp.take_front(length));
    cpp = cpp.substr(length);
  }
  return tokens;
}

int bracketDepthOf(StringRef token) {
  char c = token[0];
  return c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
}

/// Higher binds tighter, and 0 is no operator that we follow.
int precedenceOf(StringRef token) {
  if (token == "||" || token == "&&")
    return token == "||" ? 1 : 2;
  if (token == "==" || token == "!=")
    return 3;
  if (token == "<" || token == ">" || token == "<=" || token == ">=")
    return 4;
  return token == "+" || token == "-" ? 5 : token == "*" ? 6 : 0;
}

Term combine(StringRef op, Term a, Term b) {
  using enum TermKind;
  if (op == "||" || op == "&&") {
    std::vector<Term> operands;
    operands.push_back(asCondition(std::move(a)));
    operands.push_back(asCondition(std::move(b)));
    return apply(op == "||" ? Or : And, std::move(operands));
  }
  // A name stands for its type, but this compares the values themselves.
  if (a.kind == Named || b.kind == Named)
    return {};
  if (op == "==" || op == "!=") {
    Term same = apply(Equal, {a, b});
    if (a.kind == IsPresent && b.kind == IsPresent)
      same = apply(Or, {apply(And, {a, b}), apply(Not, {apply(Or, {a, b})})});
    return op == "==" ? same : apply(Not, {same});
  }
  if (op == "<" || op == ">=")
    return op == "<" ? apply(Less, {a, b}) : apply(Not, {apply(Less, {a, b})});
  if (op == ">" || op == "<=")
    return op == ">" ? apply(Less, {b, a}) : apply(Not, {apply(Less, {b, a})});
  if (op == "-")
    b = apply(Multiply, {b, integerTerm(-1)});
  return apply(op == "*" ? Multiply : Add, {a, b});
}

/// What the names in an expression stand for.
struct Environment {
  std::map<StringRef, Value> variables;
  ArrayRef<std::string> values;
  unsigned nesting = 0;
};

struct Lambda {
  StringRef parameter;
  Tokens result;
};

/// Decodes one whole expression. Each group in brackets is handed to a decoder of its own.
class Decoder {
public:
  static Value decode(Tokens tokens, const Environment &environment) {
    if (environment.nesting > kMostNesting)
      return {};
    Decoder decoder(tokens, environment);
    Value value = decoder.binary(1);
    return decoder.hasFailed || !decoder.rest.empty() ? Value() : std::move(value);
  }

private:
  Decoder(Tokens tokens, Environment outer) : rest(tokens), environment(std::move(outer)) {
    ++environment.nesting;
  }

  StringRef peek(size_t ahead = 0) const { return ahead < rest.size() ? rest[ahead] : ""; }
  bool accept(StringRef token) {
    bool isThere = peek() == token;
    rest = rest.drop_front(isThere ? 1 : 0);
    return isThere;
  }
  Value fail() {
    hasFailed = true;
    rest = {};
    return {};
  }

  /// Takes the group that starts here, and returns what is between its brackets.
  Tokens group() {
    int depth = 0;
    for (size_t i = 0; i < rest.size(); ++i) {
      depth += bracketDepthOf(rest[i]);
      if (depth == 0 && i > 0) {
        Tokens inner = rest.slice(1, i - 1);
        rest = rest.drop_front(i + 1);
        return inner;
      }
    }
    fail();
    return {};
  }

  /// Takes a group, and splits it at its commas.
  std::vector<Tokens> items() {
    Decoder inner(group(), {});
    std::vector<Tokens> found;
    while (!inner.rest.empty()) {
      Tokens start = inner.rest;
      while (!inner.rest.empty() && inner.peek() != ",") {
        if (bracketDepthOf(inner.peek()) > 0)
          std::ignore = inner.group();
        else if (isIdentifier(inner.peek()))
          inner.callee();
        else
          inner.rest = inner.rest.drop_front();
      }
      found.push_back(start.drop_back(inner.rest.size()));
      inner.accept(",");
    }
    return found;
  }

  std::vector<Value> decodeAll(ArrayRef<Tokens> list) const {
    std::vector<Value> values;
    for (Tokens item : list)
      values.push_back(decode(item, environment));
    return values;
  }

  /// Takes `<...>` if it holds only types and a call or `::` follows, so that it is no comparison.
  std::vector<std::string> templateArguments() {
    std::vector<std::string> arguments(1);
    int depth = 1;
    for (size_t i = 1; peek() == "<" && i < rest.size(); ++i) {
      StringRef token = rest[i];
      depth += token == "<" ? 1 : token == ">" ? -1 : 0;
      if (depth == 0 && (peek(i + 1) == "(" || peek(i + 1) == "::")) {
        rest = rest.drop_front(i + 1);
        return arguments;
      }
      if (depth == 0 || !(isWordCharacter(token[0]) || StringRef("<>,::").contains(token)))
        break;
      if (token == "," && depth == 1)
        arguments.emplace_back();
      else
        arguments.back() += token;
    }
    return {};
  }

  Callee callee() {
    Callee found;
    do {
      if (accept("::"))
        found.name += "::";
      if (!isIdentifier(peek())) {
        fail();
        break;
      }
      found.name += rest.front();
      rest = rest.drop_front();
      found.templateArguments = templateArguments();
    } while (peek() == "::");
    return found;
  }

  /// Takes `[...](T name) { return ...; }`.
  std::optional<Lambda> lambda() {
    if (peek() != "[")
      return std::nullopt;
    std::ignore = group();
    Tokens parameters = peek() == "(" ? group() : Tokens();
    while (!rest.empty() && peek() != "{")
      rest = rest.drop_front();
    Tokens body = group();
    if (parameters.empty() || llvm::is_contained(parameters, ",") || body.size() < 3 ||
        body.front() != "return" || body.back() != ";")
      return std::nullopt;
    return Lambda{parameters.back(), body.drop_front().drop_back()};
  }

  Value appliedLambda() {
    std::optional<Lambda> function = lambda();
    if (!function || peek() != "(")
      return fail();
    Environment inner = environment;
    inner.variables[function->parameter] = {decode(group(), environment).term};
    return decode(function->result, inner);
  }

  Value allOf(Tokens range, Tokens test) const {
    std::optional<Lambda> function = Decoder(test, {}).lambda();
    if (!function)
      return {};
    // Within it `Self` is the element, so whatever was said of the outer one is out of reach.
    Environment inner{
        {{function->parameter, {{TermKind::Self}}}}, environment.values, environment.nesting};
    Term list = asList(decode(range, environment));
    if (list.isUnknown())
      return {};
    return {apply(TermKind::AllOf, {list, asCondition(decode(function->result, inner).term)})};
  }

  Value variable(StringRef name) const {
    if (auto found = environment.variables.find(name); found != environment.variables.end())
      return found->second;
    if (name == "true" || name == "false")
      return {{name == "true" ? TermKind::And : TermKind::Or}};
    if (name == "$_op" || name == "$_builder" || name == "$_ctxt")
      return {{}, name == "$_op" ? "Operation" : name == "$_ctxt" ? "MLIRContext" : "Builder"};
    if (name.ends_with("ShapedType::kDynamic"))
      return {integerTerm(INT64_MIN)};
    if (name.consume_front("$") && !name.starts_with("_"))
      return {textTerm(TermKind::Named, name)};
    return {};
  }

  Value nameOrCall() {
    Callee function = callee();
    if (peek() != "(")
      return variable(function.name);
    std::vector<Tokens> arguments = items();
    // This is a function object that is made and then called, as `std::equal_to<>()(a, b)` is.
    if (arguments.empty() && peek() == "(")
      arguments = items();
    if (unqualified(function.name) == "all_of" && arguments.size() == 2)
      return allOf(arguments[0], arguments[1]);
    if (StringRef body = bodyOfFunction(function.name); !body.empty() && arguments.size() == 1)
      return decode(
          tokenize(body),
          {{{"$_self", {decode(arguments[0], environment).term}}}, {}, environment.nesting});
    if (arguments.empty())
      for (const std::string &value : environment.values)
        if (function.name == "get" + llvm::convertToCamelFromSnakeCase(value, true))
          return {textTerm(TermKind::Named, value)};
    return callFunction(function, decodeAll(arguments));
  }

  Value primary() {
    StringRef token = peek();
    if (token == "(")
      return decode(group(), environment);
    if (token == "[")
      return appliedLambda();
    if (token == "{") {
      std::vector<Term> elements;
      for (Value &element : decodeAll(items()))
        elements.push_back(std::move(element.term));
      return {apply(TermKind::List, std::move(elements))};
    }
    if (token == "::" || isIdentifier(token))
      return nameOrCall();
    if (int64_t number = 0; !token.rtrim("uUlL").getAsInteger(0, number) && accept(token))
      return {integerTerm(number)};
    if (token.size() >= 2 && token[0] == '"' && !token.contains('\\') && accept(token))
      return {textTerm(TermKind::String, token.drop_front().drop_back())};
    return fail();
  }

  Value postfix() {
    Value value = primary();
    for (unsigned length = 0; length < kMostNesting; ++length) {
      if (peek() == "[") {
        value = {apply(TermKind::At, {asList(value), decode(group(), environment).term})};
      } else if (accept(".") || accept("->")) {
        accept("template");
        Callee method = callee();
        value = peek() == "(" ? callMethod(value, method, decodeAll(items())) : Value();
      } else {
        break;
      }
    }
    return value;
  }

  Value unary() {
    size_t negations = 0;
    while (accept("!"))
      ++negations;
    bool isNegative = accept("-");
    Value value = postfix();
    if (isNegative)
      value = {value.term.kind == TermKind::Integer && value.term.number != INT64_MIN
                   ? integerTerm(-value.term.number)
                   : Term()};
    if (negations > 0)
      value = {asCondition(std::move(value.term))};
    return negations % 2 == 1 ? Value{apply(TermKind::Not, {std::move(value.term)})} : value;
  }

  Value binary(int lowest) {
    Value value = unary();
    unsigned length = 0;
    for (int precedence = 0; (precedence = precedenceOf(peek())) >= lowest;) {
      StringRef op = rest.front();
      rest = rest.drop_front();
      // Chains of `&&` and `||` become flat, and so may have any length.
      if (precedence > precedenceOf("&&") && ++length > kMostNesting)
        return fail();
      Term right = binary(precedence + 1).term;
      value = {combine(op, std::move(value.term), std::move(right))};
    }
    return value;
  }

  Tokens rest;
  Environment environment;
  bool hasFailed = false;
};

Term decodeSnippet(StringRef cpp, ArrayRef<std::string> values) {
  std::vector<StringRef> tokens = tokenize(cpp.trim().rtrim(';'));
  return Decoder::decode(tokens, {{{"$_self", {{TermKind::Self}}}}, values}).term;
}

} // namespace

Term decodeCondition(StringRef cpp, ArrayRef<std::string> values) {
  return asCondition(decodeSnippet(cpp, values));
}

Term decodeType(StringRef cpp) { return decodeSnippet(cpp, {}); }

} // namespace alsp::tablegen
