#include "dialects/AssemblyFormat.h"

#include "ir/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::dialects {

using namespace ir;
using Kind = Element::Kind;

namespace {

bool isIdentifierCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

Element namedElement(const OpDefinition &definition, char sigil, StringRef name) {
  if (sigil == '%' || sigil == '!')
    return {sigil == '%' ? Kind::Operands : Kind::Types, name, definition.slotOf(name)};
  std::string wanted = say(sigil == '&' ? "static_" : "", name);
  const AttributeSlot &slot = *llvm::find_if(
      definition.attributes, [&](const AttributeSlot &each) { return each.name == wanted; });
  return {sigil == '&' ? Kind::MixedList : Kind::Attribute, slot.name, definition.slotOf(name),
          slot.rule};
}

Element plainElement(StringRef rest) {
  constexpr std::pair<StringRef, Kind> kMarks[] = {
      {" ", Kind::Blank},       {"~", Kind::FunctionType}, {"^", Kind::Successor},
      {"{}", Kind::Dictionary}, {"{...}", Kind::Region},   {"->", Kind::Literal}};
  for (auto [mark, kind] : kMarks)
    if (rest.starts_with(mark))
      return {kind, mark};
  return {Kind::Literal,
          rest.take_front(std::max<size_t>(rest.take_while(isIdentifierCharacter).size(), 1))};
}

} // namespace

std::vector<Element> elementsOf(const OpDefinition &definition) {
  std::vector<Element> elements;
  std::optional<size_t> openPart;
  for (StringRef rest = definition.syntax; !rest.empty();) {
    char first = rest[0];
    size_t length = 1;
    if (StringRef("%&#!").contains(first)) {
      StringRef name = rest.drop_front().take_while(isIdentifierCharacter);
      length += name.size();
      elements.push_back(namedElement(definition, first, name));
    } else if (first == '\'') {
      length = rest.find('\'', 1) + 1;
      elements.push_back({Kind::Example, rest.slice(1, length - 1)});
    } else if (first == '`' && openPart) {
      elements[*openPart].index = elements.size() - *openPart - 1;
      openPart.reset();
    } else if (first == '`') {
      openPart = elements.size();
      elements.push_back({Kind::Optional});
    } else {
      length = elements.emplace_back(plainElement(rest)).text.size();
    }
    rest = rest.drop_front(length);
  }
  return elements;
}

} // namespace alsp::dialects
