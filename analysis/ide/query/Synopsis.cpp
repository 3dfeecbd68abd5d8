#include "ide/query/Synopsis.h"

#include "dialects/Dialects.h"
#include "dialects/Rules.h"
#include "ir/Wording.h"

#include "llvm/ADT/DenseMap.h"

namespace alsp::ide {

using namespace ir;
using namespace dialects;
using Kind = Element::Kind;
using PieceKind = Snippet::Piece::Kind;

namespace {

std::string exampleOfAttribute(const Element &element) {
  if (element.rule == &kFastMath || element.rule == &kOverflow)
    return "<flags>";
  if (element.rule == &kSymbolUse)
    return say("@", element.text);
  return element.rule == &kString ? say("\"", element.text, "\"")
         : element.rule == &kUnit ? ""
                                  : element.text.str();
}

std::string exampleOfType(const OpDefinition &definition, const Element &element) {
  bool isList = element.text == "results" || (element.index < definition.slotCount() &&
                                              definition.slot(element.index).arity == Arity::Many);
  size_t count = llvm::count_if(assemblyFormatOf(definition),
                                [](const Element &each) { return each.kind == Kind::Types; });
  return say(count > 1 ? say(element.text, "-") : "", isList ? "types" : "type");
}

/// What to fill in for the element; nothing if it stands for itself.
std::string exampleOf(const OpDefinition &definition, const Element &element) {
  switch (element.kind) {
  case Kind::Operands:
    return say("%", element.text);
  case Kind::MixedList:
    return say("[", element.text.split('_').second, "]");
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
    return element.rule == &kSymbolUse;
  case Kind::Example:
    return element.text.starts_with("@") || element.text.starts_with("%iv");
  default:
    return element.kind == Kind::Successor;
  }
}

void forEachElement(const OpDefinition &definition, bool withOptions,
                    llvm::function_ref<void(const Element &)> use) {
  ArrayRef<Element> format = assemblyFormatOf(definition);
  for (size_t i = 0; i < format.size(); ++i) {
    if (format[i].kind != Kind::Optional)
      use(format[i]);
    else if (!withOptions)
      i += format[i].index;
  }
}

} // namespace

ArrayRef<Element> assemblyFormatOf(const OpDefinition &definition) {
  static const auto kPictures = [] {
    llvm::DenseMap<const OpDefinition *, std::vector<Element>> pictures;
    for (StringRef name : registry().names())
      pictures[registry().find(name)] = elementsOf(*registry().find(name));
    return pictures;
  }();
  return kPictures.at(&definition);
}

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
  return text;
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

ArrayRef<llvm::StringLiteral> keywordsOf(const Element &element) {
  return element.rule == &kKeywordOf<kIntegerPredicates> ? kIntegerPredicates.keywords
         : element.rule == &kKeywordOf<kFloatPredicates> ? kFloatPredicates.keywords
         : element.rule == &kKeywordOf<kReductions>      ? kReductions.keywords
         : element.rule == &kFastMath                    ? kFastMathFlags.keywords
         : element.rule == &kOverflow                    ? kOverflowFlags.keywords
                                                         : ArrayRef<llvm::StringLiteral>();
}

} // namespace alsp::ide
