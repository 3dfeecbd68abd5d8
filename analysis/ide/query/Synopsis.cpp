#include "ide/query/Synopsis.h"

#include "ir/Wording.h"

namespace alsp::ide {

using namespace ir;
using Kind = Element::Kind;
using PieceKind = Snippet::Piece::Kind;

namespace {

using Look = AttributeRule::Look;

std::string exampleOfAttribute(const Element &element) {
  switch (element.rule->look) {
  case Look::Flags:
    return element.rule->isDefault ? "<flags>" : say("<", element.text, ">");
  case Look::SymbolUse:
  case Look::SymbolName:
    return say("@", element.text);
  case Look::Quoted:
    return say("\"", element.text, "\"");
  default:
    return element.isImplied ? "" : element.text.str();
  }
}

std::string exampleOfType(const OpDefinition &definition, const Element &element) {
  bool isList = element.text == "results" || (element.index < definition.slotCount() &&
                                              definition.slot(element.index).arity == Arity::Many);
  size_t count = llvm::count_if(schema::elementsOf(definition),
                                [](const Element &each) { return each.kind == Kind::Types; });
  return say(count > 1 ? say(element.text, "-") : "", isList ? "types" : "type");
}

/// What to fill in for the element; nothing if it stands for itself.
std::string exampleOf(const OpDefinition &definition, const Element &element) {
  switch (element.kind) {
  case Kind::Operands:
    return say("%", element.text);
  case Kind::MixedList:
    return say("[", element.text, "]");
  case Kind::Attribute:
    return exampleOfAttribute(element);
  case Kind::Types:
    return exampleOfType(definition, element);
  case Kind::FunctionType:
    return "(types) -> results";
  case Kind::Successor:
    return "^block";
  case Kind::Example:
    return element.text.str();
  case Kind::Custom:
    return element.directive ? element.directive->example.str() : "...";
  default:
    return {};
  }
}

/// Whether exactly one name must stand for the element, and not a number, an expression or a list.
bool isName(const OpDefinition &definition, const Element &element) {
  switch (element.kind) {
  case Kind::Operands:
    return element.index < definition.slotCount()
               ? definition.slot(element.index).arity == Arity::One
               : !element.text.ends_with("s");
  case Kind::Attribute:
    return element.rule->look == Look::SymbolUse || element.rule->look == Look::SymbolName;
  case Kind::Example:
    return element.text.starts_with("@") || element.text.starts_with("%iv");
  default:
    return element.kind == Kind::Successor;
  }
}

void forEachElement(const OpDefinition &definition, bool withOptions,
                    llvm::function_ref<void(const Element &)> use) {
  ArrayRef<Element> format = schema::elementsOf(definition);
  for (size_t i = 0; i < format.size(); ++i) {
    // The second branch of an optional part stands in place of the first.
    if (format[i].kind == (withOptions ? Kind::Else : Kind::Optional))
      i += format[i].index;
    else if (!withOptions && format[i].kind == Kind::Blank && i + 1 < format.size() &&
             format[i + 1].kind == Kind::Attribute && format[i + 1].isOptional)
      ++i;
    else if (format[i].kind == Kind::Blank)
      use({Kind::Blank, " "});
    else if (!format[i].holdsOthers())
      use(format[i]);
  }
}

} // namespace

std::string synopsisOf(const OpDefinition &definition, bool withOptions) {
  std::string text;
  for (const ValueGroup &group : definition.results)
    if (withOptions || group.arity == Arity::One || definition.regionCount == 0)
      text += say(text.empty() ? "%" : ", %", group.name);
  text += say(text.empty() ? "" : " = ", definition.name);
  forEachElement(definition, withOptions, [&](const Element &element) {
    if (element.kind == Kind::Blank || element.kind == Kind::Literal)
      text += element.text;
    else if (element.kind == Kind::Region)
      text += "{ ... }";
    else if (element.kind == Kind::Dictionary && StringRef(text).ends_with(" attributes"))
      text += " {name = value}";
    else
      text += exampleOf(definition, element);
  });
  return definition.format ? text : text + " ...";
}

std::string synopsesOf(const OpDefinition &definition) {
  std::string shortest = synopsisOf(definition, /*withOptions=*/false);
  std::string longest = synopsisOf(definition, /*withOptions=*/true);
  return shortest == longest ? shortest : say(shortest, "\n", longest);
}

Snippet &Snippet::text(std::string text) {
  pieces.push_back({PieceKind::Text, std::move(text)});
  return *this;
}

Snippet &Snippet::field(std::string example) {
  pieces.push_back({PieceKind::Field, std::move(example)});
  return *this;
}

Snippet &Snippet::name(StringRef example) {
  return text(example.take_front().str()).field(example.drop_front().str());
}

Snippet &Snippet::end() {
  pieces.push_back({PieceKind::End});
  return *this;
}

void appendSyntax(Snippet &snippet, const OpDefinition &definition) {
  size_t regions = 0;
  forEachElement(definition, /*withOptions=*/false, [&](const Element &element) {
    if (element.kind == Kind::Blank || element.kind == Kind::Literal) {
      snippet.text(element.text.str());
    } else if (element.kind == Kind::Region) {
      snippet.text("{\n\t");
      if (regions++ == 0)
        snippet.end();
      snippet.text((definition.traits & trait::kFunction) != 0 ? "\n\treturn\n}" : "\n}");
    } else if (isName(definition, element)) {
      snippet.name(exampleOf(definition, element));
    } else if (std::string example = exampleOf(definition, element); !example.empty()) {
      snippet.field(std::move(example));
    }
  });
}

} // namespace alsp::ide
