#include "schema/FormatReader.h"

#include "schema/Attributes.h"
#include "schema/Description.h"
#include "syntax/TypeParser.h"

#include "llvm/ADT/SmallBitVector.h"

namespace alsp::schema {

using namespace ir;
using syntax::TokenKind;
using syntax::TypeList;
using syntax::WrittenType;

namespace {

using ElementKind = Element::Kind;

ArrayRef<Element> withoutLeadingBlanks(ArrayRef<Element> elements) {
  return elements.drop_while([](const Element &each) { return each.kind == ElementKind::Blank; });
}

bool startsWithType(ArrayRef<Element> elements) {
  ArrayRef<Element> rest = withoutLeadingBlanks(elements);
  return !rest.empty() &&
         (rest[0].kind == ElementKind::Types || rest[0].kind == ElementKind::FunctionType ||
          (rest[0].kind == ElementKind::Literal && rest[0].text == "(" &&
           startsWithType(rest.drop_front())));
}

} // namespace

void readFormat(syntax::OpParser &p) { FormatReader(p).run(); }

FormatReader::FormatReader(syntax::OpParser &p)
    : p(p), definition(*p.op().definition), groups(definition.slotCount() + 2) {}

void FormatReader::run() {
  if (!definition.format || !definition.format->isReadable) {
    p.giveUp();
    return;
  }
  readAll(definition.format->elements);
  if (!p.ok())
    return;
  addOperands();
  addResults();
  if (!definition.description)
    return;
  while (definition.regionCount != kAnyNumber && p.op().regions.size() < definition.regionCount)
    p.absentRegion();
  // MLIR lets the dictionary override an attribute that has a place of its own.
  ArrayRef<NamedAttribute> entries = p.op().attributes;
  for (const AttributeSlot &slot : definition.attributes)
    if (entries.size() > 1 &&
        llvm::count(llvm::map_range(entries, std::mem_fn(&NamedAttribute::name)), slot.name) > 1)
      p.giveUp();
}

size_t FormatReader::groupOf(const Element &element) const {
  return element.index + (element.span == Element::Span::AllResults ? 1 : 0);
}

void FormatReader::setOperands(const Element &group, ArrayRef<Operand> list) {
  groups[group.index].start = operands.size();
  groups[group.index].count = list.size();
  llvm::append_range(operands, list);
}

void FormatReader::setTypes(const Element &group, TypeList list) {
  groups[groupOf(group)].types = typeLists.size();
  typeLists.push_back(std::move(list));
}

void FormatReader::setType(const Element &group, WrittenType type) {
  groups[groupOf(group)].types = typeLists.size();
  TypeList &list = typeLists.emplace_back();
  list.add(type.type, type.range);
  list.range = type.range;
}

void FormatReader::setAttribute(const Element &attribute, Attribute value, Offset start) {
  if (p.ok())
    p.op().set(attribute.text, value, p.since(start));
}

void FormatReader::setInnerSizes(const Element &group, ArrayRef<int64_t> sizes) {
  if (StringRef name = innerSizesOf(definition, group.index); !name.empty())
    p.op().setSegments(p.context(), sizes, name);
}

ArrayRef<Operand> FormatReader::operandsOf(const Element &group) const {
  return ArrayRef(operands).slice(groups[group.index].start, groups[group.index].count);
}

Type FormatReader::typeOf(const Element &group) const {
  std::optional<uint32_t> list = groups[groupOf(group)].types;
  return list && typeLists[*list].size() == 1 ? typeLists[*list].types[0] : Type();
}

Attribute FormatReader::attributeOf(const Element &attribute) const {
  for (const NamedAttribute &entry : p.op().attributes)
    if (entry.name() == attribute.text)
      return entry.value;
  return {};
}

bool FormatReader::isNext(const Element &element) {
  switch (element.kind) {
  case ElementKind::Literal:
    return p.at(element.text);
  case ElementKind::Operands:
    return innerSizesOf(definition, element.index).empty() ? p.at(TokenKind::Value) : p.at("(");
  case ElementKind::Types:
    return syntax::isAtType(p);
  case ElementKind::FunctionType:
    return p.at("(");
  case ElementKind::MixedList:
    return p.at("[");
  case ElementKind::Successor:
    return p.at(TokenKind::Caret);
  case ElementKind::Attribute:
    return element.rule->isNext ? element.rule->isNext(p) : isAtAttribute(p);
  default:
    return p.at("{");
  }
}

void FormatReader::readAll(ArrayRef<Element> elements) {
  bool isTaken = false;
  for (size_t i = 0; i < elements.size() && p.ok(); ++i) {
    const Element &element = elements[i];
    if (element.kind == ElementKind::Blank)
      continue;
    if (!element.holdsOthers()) {
      if (element.kind == ElementKind::Literal && element.text == ":" &&
          startsWithType(elements.drop_front(i + 1)))
        p.typeColon();
      else
        read(element);
      continue;
    }
    ArrayRef<Element> part = contentsOf(elements, i);
    i += part.size();
    if (element.kind == ElementKind::Optional)
      isTaken = readOptional(part);
    else if (element.kind == ElementKind::Clauses)
      readClauses(part);
    else
      isTaken ? skip(part) : readAll(part);
  }
}

/// Its first element decides whether it is there.
bool FormatReader::readOptional(ArrayRef<Element> part) {
  ArrayRef<Element> rest = withoutLeadingBlanks(part);
  bool isThere = false;
  if (rest[0].kind == ElementKind::Custom) {
    Offset start = p.offset();
    read(rest.consume_front());
    isThere = p.offset() != start;
  } else if (rest[0].holdsOthers()) {
    p.giveUp();
  } else {
    isThere = isNext(rest[0]);
  }
  isThere ? readAll(rest) : skip(rest);
  return isThere;
}

void FormatReader::readClauses(ArrayRef<Element> clauses) {
  llvm::SmallBitVector isSeen(clauses.size());
  for (size_t i = 0; i < clauses.size() && p.ok();) {
    ArrayRef<Element> clause = withoutLeadingBlanks(contentsOf(clauses, i));
    if (!isNext(clause[0])) {
      i += clauses[i].index + 1;
      continue;
    }
    if (isSeen[i])
      p.fail(Code::SyntaxError, p.token().range(), say("`", clause[0].text, "` is given twice"))
          .inMlir("clause can appear at most once");
    isSeen.set(i);
    readAll(clause);
    i = 0;
  }
  for (size_t i = 0; i < clauses.size(); i += clauses[i].index + 1)
    if (!isSeen[i])
      skip(contentsOf(clauses, i));
}

/// Notes what is absent with a part that the text leaves out.
void FormatReader::skip(ArrayRef<Element> part) {
  for (const Element &element : part) {
    if (element.kind == ElementKind::Types)
      groups[groupOf(element)].hasPlace = true;
    else if (element.kind == ElementKind::Region && !element.isList)
      p.absentRegion();
    else if (!element.arguments.empty())
      skip(element.arguments);
  }
}

/// `(` list `)` (`,` `(` list `)`)*, or nothing.
void FormatReader::readLists(const Element &group, llvm::function_ref<size_t()> readList) {
  SmallVector<int64_t> sizes;
  while (p.accept("(")) {
    sizes.push_back(readList());
    if (!p.expect(")") || !p.accept(","))
      break;
  }
  if (group.kind == ElementKind::Operands)
    setInnerSizes(group, sizes);
}

void FormatReader::readOperands(const Element &element) {
  if (element.span == Element::Span::AllOperands) {
    hasAllOperands = true;
    setOperands(element, p.operands());
  } else if (Arity arity = definition.slot(element.index).arity; arity != Arity::Many) {
    if (arity == Arity::One || p.at(TokenKind::Value))
      setOperands(element, p.operand());
  } else if (innerSizesOf(definition, element.index).empty()) {
    setOperands(element, p.operands());
  } else {
    syntax::Operands all;
    readLists(element, [&] {
      syntax::Operands list = p.operands();
      llvm::append_range(all, list);
      return list.size();
    });
    setOperands(element, all);
  }
}

void FormatReader::readTypes(const Element &element) {
  groups[groupOf(element)].hasPlace = true;
  // A list of no types is printed as nothing.
  bool isEmpty = definition.description && (p.at(")") || p.at("]"));
  if (element.span != Element::Span::Group) {
    setTypes(element, isEmpty ? TypeList() : p.typeList());
    return;
  }
  const ValueGroup &group = definition.slot(element.index);
  Offset start = p.offset();
  if (group.arity == Arity::One && group.rule->parse && !element.isQualified) {
    Type type = group.rule->parse(p);
    setType(element, {type, p.since(start)});
  } else if (group.arity != Arity::Many) {
    if (group.arity == Arity::One || syntax::isAtType(p))
      setType(element, p.writtenType());
  } else if (innerSizesOf(definition, element.index).empty()) {
    setTypes(element, isEmpty ? TypeList() : p.typeList());
  } else {
    TypeList all;
    readLists(element, [&] {
      TypeList list = p.at(")") ? TypeList() : p.typeList();
      for (auto [type, range] : llvm::zip(list.types, list.ranges))
        all.add(type, range);
      return list.size();
    });
    all.range = p.since(start);
    setTypes(element, std::move(all));
  }
}

void FormatReader::readAttribute(const Element &element) {
  Offset start = p.offset();
  if (element.isImplied)
    setAttribute(element, Attribute::unit(p.context()), start);
  else if (!element.isOptional || isNext(element))
    setAttribute(element, parseAttribute(p, *element.rule), start);
}

/// (`<` dictionary `>`)?
void FormatReader::readProperties() {
  if (!p.accept("<"))
    return;
  // Later releases write each property as its own parser has it.
  if (!p.at("{"))
    p.giveUp();
  size_t first = p.op().attributes.size();
  p.dictionary(p.op().attributes);
  for (NamedAttribute &entry : llvm::drop_begin(p.op().attributes, first))
    entry.isProperty = true;
  p.expect(">");
}

void FormatReader::read(const Element &element) {
  switch (element.kind) {
  case ElementKind::Literal:
    p.expect(element.text);
    return;
  case ElementKind::Operands:
    readOperands(element);
    return;
  case ElementKind::Attribute:
    readAttribute(element);
    return;
  case ElementKind::Types:
    readTypes(element);
    return;
  case ElementKind::FunctionType: {
    auto [inputs, results] = p.functionType();
    setTypes(element.arguments[0], std::move(inputs));
    setTypes(element.arguments[1], std::move(results));
    return;
  }
  case ElementKind::Successor:
  case ElementKind::Region:
    if (element.isList && !isNext(element))
      return;
    do
      element.kind == ElementKind::Region ? p.region() : p.successor();
    while (element.isList && p.accept(","));
    return;
  case ElementKind::Dictionary:
    element.isOptional ? p.attributes() : p.dictionary(p.op().attributes);
    return;
  case ElementKind::Properties:
    readProperties();
    return;
  default:
    for (const Element &argument : element.arguments)
      if (argument.kind == ElementKind::Types)
        groups[groupOf(argument)].hasPlace = true;
    element.directive ? element.directive->parse(*this, element.arguments) : p.giveUp();
  }
}

/// The type of each value of a group whose types are not written, if the definition gives it.
WrittenType FormatReader::impliedType(size_t slot) {
  const ValueGroup &group = definition.slot(slot);
  if (groups[slot].types) {
    const TypeList &list = typeLists[*groups[slot].types];
    return list.size() == 1 ? WrittenType{list.types[0], list.range} : WrittenType();
  }
  if (group.derivation == Derivation::None)
    return {group.rule->only ? group.rule->only(p.context()) : Type()};
  WrittenType source = impliedType(definition.slotOf(group.source));
  return {derive(p.context(), group.derivation, source.type),
          group.derivation == Derivation::Same ? source.range : LocalRange()};
}

void FormatReader::recordSizes(StringRef name, bool isRecorded, ArrayRef<ValueGroup> declared,
                               ArrayRef<int64_t> sizes) {
  if (isRecorded) {
    // Older releases printed the sizes in the dictionary.
    if (definition.description)
      llvm::erase_if(p.op().attributes, [&](const auto &entry) { return entry.name() == name; });
    p.op().setSegments(p.context(), sizes, name);
    return;
  }
  std::optional<int64_t> shared;
  for (auto [group, size] : llvm::zip(declared, sizes))
    // Nothing could tell such groups apart later.
    if (group.arity != Arity::One && std::exchange(shared, size).value_or(size) != size)
      p.giveUp();
}

/// Shares out what `operands` has read, if the number alone tells how.
bool FormatReader::divideOperands() {
  const Group &all = groups[definition.slotCount()];
  size_t groupCount = definition.operands.size();
  size_t varying = llvm::count_if(definition.operands,
                                  [](const ValueGroup &each) { return each.arity != Arity::One; });
  size_t fixed = groupCount - varying;
  if (all.count < fixed || (varying == 0 && all.count > fixed))
    p.fail(Code::OperandCountMismatch, p.op().nameRange,
           say(p.op().name, " takes ", varying == 0 ? "" : "at least ", counted(fixed, "operand"),
               ", but is given ", all.count));
  if (!p.ok() || varying > 1)
    return false;
  for (size_t slot = 0, next = all.start; slot < groupCount; next += groups[slot++].count) {
    groups[slot].start = next;
    groups[slot].count = definition.operands[slot].arity == Arity::One ? 1 : all.count - fixed;
  }
  return true;
}

void FormatReader::addOperands() {
  const Group &all = groups[definition.slotCount()];
  size_t groupCount = definition.operands.size();
  auto listOf = [&](const Group &group) {
    return ArrayRef(operands).slice(group.start, group.count);
  };
  if (hasAllOperands && all.types) {
    p.add(listOf(all), typeLists[*all.types]);
    return;
  }
  if (hasAllOperands && !divideOperands()) {
    // The types of the groups then tell where each ends.
    TypeList joined;
    for (const Group &group : ArrayRef(groups).take_front(groupCount))
      for (size_t i = 0; group.types && i < typeLists[*group.types].size(); ++i)
        joined.add(typeLists[*group.types].types[i], typeLists[*group.types].ranges[i]);
    p.add(listOf(all), joined);
    return;
  }
  SmallVector<int64_t> sizes;
  syntax::Operands joined;
  for (size_t slot = 0; slot < groupCount; ++slot) {
    const Group &group = groups[slot];
    if (all.types)
      llvm::append_range(joined, listOf(group));
    else if (group.types)
      p.add(listOf(group), typeLists[*group.types]);
    else if (group.hasPlace && group.count > 0 && definition.description)
      p.add(listOf(group), TypeList());
    else
      p.add(listOf(group), impliedType(slot));
    sizes.push_back(group.count);
  }
  if (all.types)
    p.add(joined, typeLists[*all.types]);
  recordSizes(kSegmentSizes, definition.hasSegments(), definition.operands, sizes);
}

void FormatReader::addResults() {
  if (const Group &all = groups.back(); all.types || all.hasPlace) {
    if (all.types)
      p.addResults(typeLists[*all.types]);
    return;
  }
  size_t first = definition.operands.size();
  SmallVector<int64_t> sizes;
  std::optional<size_t> inferred;
  uint64_t total = 0;
  for (auto [i, declared] : llvm::enumerate(definition.results)) {
    const Group &group = groups[first + i];
    bool isOne = declared.arity == Arity::One;
    total += sizes.emplace_back(group.types ? typeLists[*group.types].size() : isOne ? 1 : 0);
    if ((isOne && sizes.back() != 1) || (declared.arity == Arity::Optional && sizes.back() > 1))
      p.fail(Code::InvalidType, typeLists[*group.types].range,
             say("the ", declared.name, " of ", p.op().name, " has one type, not ", sizes.back()));
    if (!isOne && !group.types && !group.hasPlace && std::exchange(inferred, i))
      p.giveUp();
  }
  // C++ decides how many results there are, and the text has to name them all or none.
  constexpr uint64_t kMostInferred = 1U << 16;
  if (inferred && p.namedResultCount() > total + kMostInferred)
    p.giveUp();
  if (!p.ok())
    return;
  if (inferred && p.namedResultCount() > total)
    sizes[*inferred] = p.namedResultCount() - total;
  for (auto [i, size] : llvm::enumerate(sizes)) {
    if (groups[first + i].types)
      p.addResults(typeLists[*groups[first + i].types]);
    for (int64_t each = 0; !groups[first + i].types && each < size; ++each)
      p.addResult(impliedType(first + i));
  }
  recordSizes(kResultSegmentSizes, definition.recordsResultSizes, definition.results, sizes);
}

} // namespace alsp::schema
