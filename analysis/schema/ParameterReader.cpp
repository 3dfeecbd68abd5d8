#include "schema/ParameterReader.h"

#include "schema/Enums.h"
#include "syntax/AttributeParser.h"
#include "syntax/ParseMap.h"
#include "syntax/TypeParser.h"

namespace alsp::schema {

using namespace ir;
using syntax::TokenKind;

namespace {

class ParameterReader {
public:
  ParameterReader(syntax::Parser &p, const Definition &definition, const DialectSymbols &symbols)
      : p(p), definition(definition), symbols(symbols) {}

  void readAll(ArrayRef<FormatNode> nodes) {
    for (size_t i = 0; i < nodes.size() && p.ok(); ++i)
      read(nodes[i]);
  }

  /// The value of the parameter that has this name is kept.
  StringRef wanted;
  TermValue kept;

private:
  using Node = FormatNode::Kind;
  using Parameters = SmallVector<const ParameterDescription *, 8>;

  /// Gives up unless each node names parameters.
  Parameters parametersOf(ArrayRef<FormatNode> nodes) {
    Parameters found;
    for (const FormatNode &node : nodes) {
      size_t before = found.size();
      const FormatNode &inner =
          node.isDirective("qualified") && node.children.size() == 1 ? node.children[0] : node;
      for (const ParameterDescription &each : definition.parameters)
        if (inner.isDirective("params") ? !each.isSelfType
                                        : inner.kind == Node::Variable && inner.text == each.name)
          found.push_back(&each);
      if (found.size() == before && !inner.isDirective("params"))
        p.giveUp();
    }
    return found;
  }

  bool isAtEnd() const {
    return p.token().endsSection() || p.at(">") || p.at(")") || p.at("]") || p.at("}") || p.at(",");
  }

  bool isNext(const ParameterDescription &parameter) {
    switch (parameter.syntax) {
    case ParameterSyntax::Integer:
      return p.at(TokenKind::Integer) || p.at("-");
    case ParameterSyntax::String:
      return p.at(TokenKind::String);
    default:
      return !isAtEnd();
    }
  }

  void keep(const ParameterDescription &parameter, const TermValue &value) {
    if (parameter.name == wanted && !parameter.isList)
      kept = value;
  }

  void checkConstraint(const ParameterDescription &parameter, const TermValue &value,
                       Offset start) {
    keep(parameter, value);
    if (p.ok() && Evaluator{&symbols}.holds(parameter.predicate, value) == Proof::No)
      p.fail(value.type() ? Code::InvalidType : Code::InvalidAttribute, p.since(start),
             say("the ", parameter.name, " of ", definition.name, " cannot be ",
                 value.type() ? say(value.type()) : say(value.attribute())));
  }

  /// A type or an attribute, which leaves out its name if its class has a parser.
  void readNested(const ParameterDescription &parameter) {
    bool isType = parameter.syntax == ParameterSyntax::Type;
    const Definition *inner = symbols.find(isType ? '!' : '#', parameter.definition);
    bool isNamed = p.at(isType ? TokenKind::Bang : TokenKind::Hash);
    if (!inner && !isNamed &&
        (mayHaveOwnSyntax(parameter.cppClass) || parameter.cppClass.ends_with("ArrayAttr")) &&
        builtinClassName(parameter.cppClass) != "ArrayAttr")
      p.giveUp();
    Offset start = p.offset();
    checkConstraint(parameter,
                    isType
                        ? TermValue::of(inner ? symbols.readType(p, *inner) : p.type())
                        : TermValue::of(inner ? symbols.readAttribute(p, *inner) : p.attribute()),
                    start);
  }

  void readNumber(const ParameterDescription &parameter) {
    if (p.accept("true") || p.accept("false"))
      return;
    bool isNegative = p.accept("-");
    if (parameter.syntax == ParameterSyntax::Integer && p.at(TokenKind::Integer))
      if (uint64_t size = syntax::magnitudeOf(p.token()).value_or(UINT64_MAX); size <= INT32_MAX)
        keep(parameter, TermValue::integer((isNegative ? -1 : 1) * static_cast<int64_t>(size)));
    if (parameter.syntax == ParameterSyntax::Float && p.at(TokenKind::Float))
      p.take();
    else
      p.expect(TokenKind::Integer,
               parameter.syntax == ParameterSyntax::Bool ? "`true` or `false`" : "a number");
  }

  void readOne(const ParameterDescription &parameter) {
    switch (parameter.syntax) {
    case ParameterSyntax::Integer:
    case ParameterSyntax::Bool:
    case ParameterSyntax::Float:
      readNumber(parameter);
      return;
    case ParameterSyntax::String:
      p.expect(TokenKind::String, "a string");
      return;
    case ParameterSyntax::Type:
    case ParameterSyntax::Attribute:
      readNested(parameter);
      return;
    case ParameterSyntax::Enum:
      // A project may write the parser of an enum itself.
      if (!parameter.enumeration || (!p.at(TokenKind::Word) && !isAtEnd() && !p.token().startsLine))
        p.giveUp();
      else
        parseEnum(p, *parameter.enumeration, /*allowsList=*/true);
      return;
    default:
      p.giveUp();
    }
  }

  void readValue(const ParameterDescription &parameter) {
    if (parameter.isOptional && !isNext(parameter))
      return;
    // Releases differ in whether a list may be empty, and in whether it has brackets.
    if (parameter.isList && (isAtEnd() || p.at("[")))
      p.giveUp();
    do
      readOne(parameter);
    while (parameter.isList && p.accept(","));
  }

  /// `name = value, ...` in any order.
  void readStruct(const Parameters &all) {
    bool hasOptions = llvm::any_of(all, std::mem_fn(&ParameterDescription::isOptional));
    if (llvm::any_of(all, std::mem_fn(&ParameterDescription::isList)))
      p.noteGuess();
    Parameters left = all;
    while (!left.empty() && p.ok() && (p.at(TokenKind::Word) || !hasOptions)) {
      syntax::Token key = p.expect(TokenKind::Word, say("`", left[0]->name, " = ...`"));
      const auto *found = llvm::find_if(left, [&](auto *each) { return each->name == key.text; });
      if (found == left.end()) {
        rejectKey(key, all, left);
        return;
      }
      p.expect("=");
      readValue(**found);
      left.erase(found);
      if (left.empty() || !p.accept(","))
        break;
    }
    for (const ParameterDescription *each : left)
      if (!each->isOptional)
        p.expected(say(left.size() == all.size() ? "`" : "`, ", each->name, " = ...`"));
  }

  void rejectKey(const syntax::Token &key, const Parameters &all, const Parameters &left) {
    SmallVector<StringRef> names;
    for (const ParameterDescription *each : left)
      names.push_back(each->name);
    bool isRepeated = llvm::any_of(all, [&](auto *each) { return each->name == key.text; });
    StringRef meant = isRepeated ? "" : closestSpelling(key.text, names);
    LocalDiagnostic &error =
        p.fail(Code::InvalidAttribute, key.range(),
               isRepeated ? say("`", key.text, "` is given twice")
                          : say(definition.name, " has no parameter `", abbreviate(key.text, 40),
                                "`", meant.empty() ? "" : say("; did you mean `", meant, "`?")));
    if (!meant.empty())
      error.fix(say("Change to ", meant), key.range(), meant.str());
  }

  void readInOrder(const Parameters &all) {
    if (all.size() > 1 && llvm::any_of(all, std::mem_fn(&ParameterDescription::isOptional)))
      p.noteGuess();
    llvm::interleave(all, [&](auto *each) { readValue(*each); }, [&] { p.expect(","); });
  }

  void readGroup(const FormatNode &group) {
    auto first = llvm::find_if_not(group.children, std::mem_fn(&FormatNode::isWhiteSpace));
    bool isLiteral = first != group.children.end() && first->kind == Node::Literal;
    // What a parameter's parser makes of an absent value is up to C++.
    if (!isLiteral)
      p.noteGuess();
    readAll((isLiteral ? p.at(first->text) : !isAtEnd()) ? group.children : group.otherwise);
  }

  void read(const FormatNode &node) {
    if (node.kind == Node::Literal) {
      // A format may go on past the body, as one that ends with the attribute's type does.
      if (p.token().endsSection() && node.text != "<" && !node.isWhiteSpace())
        p.giveUp();
      if (!node.isWhiteSpace())
        p.expect(node.text);
    } else if (node.kind == Node::Group) {
      readGroup(node);
    } else if (node.isDirective("struct")) {
      readStruct(parametersOf(node.children));
    } else {
      readInOrder(parametersOf(node));
    }
  }

  syntax::Parser &p;
  const Definition &definition;
  const DialectSymbols &symbols;
};

} // namespace

void readParameters(syntax::Parser &p, const Definition &definition,
                    const DialectSymbols &symbols) {
  syntax::Parser::Nesting level(p);
  if (const std::vector<FormatNode> *format = symbols.formatOf(definition))
    ParameterReader(p, definition, symbols).readAll(*format);
  else
    p.giveUp();
}

TermValue parameterOf(Context &context, StringRef spelling, const Definition &definition,
                      const DialectSymbols &symbols, StringRef name) {
  const std::vector<FormatNode> *format = symbols.formatOf(definition);
  TermValue value;
  bool isRead = format && syntax::parseAlone(context, strippedBodyOf(spelling, definition),
                                             [&](syntax::Parser &p) {
                                               ParameterReader reader(p, definition, symbols);
                                               reader.wanted = name;
                                               reader.readAll(*format);
                                               value = reader.kept;
                                             });
  return isRead ? value : TermValue();
}

} // namespace alsp::schema
