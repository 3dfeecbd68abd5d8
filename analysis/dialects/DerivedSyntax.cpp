#include "dialects/DerivedSyntax.h"

#include "dialects/AssemblyFormat.h"
#include "dialects/Common.h"
#include "dialects/NewSpellings.h"

namespace alsp::dialects {
namespace {

using Kind = Element::Kind;

struct Format {
  std::vector<Element> elements;
  SmallVector<StringRef> shownAttributes;
  SmallVector<Clause> newClauses;
  /// The element before which those stand: the fast-math flags, or else the dictionary.
  size_t newClausesAt = SIZE_MAX;
};

size_t placeOfNewClauses(ArrayRef<Element> elements) {
  size_t part = 0;
  size_t i = 0;
  for (; elements[i].kind != Kind::Dictionary && elements[i].rule != &kFastMath; ++i)
    part = elements[i].kind == Kind::Optional ? i : part;
  return elements[i].kind == Kind::Dictionary ? i : part;
}

Format compile(const OpDefinition &definition) {
  Format format{elementsOf(definition)};
  for (const Element &element : format.elements)
    if (element.rule)
      format.shownAttributes.push_back(element.text);
  format.newClauses = newClausesOf(definition.name);
  if (!format.newClauses.empty())
    format.newClausesAt = placeOfNewClauses(format.elements);
  return format;
}

class FormatReader {
public:
  explicit FormatReader(OpParser &p)
      : p(p), definition(*p.op().definition), groups(definition.slotCount()) {}

  void run(const Format &format) {
    ArrayRef<Element> elements = format.elements;
    for (size_t i = 0; i < elements.size() && p.ok(); ++i) {
      if (i == format.newClausesAt)
        parseNewClauses(p, format.newClauses);
      if (elements[i].kind == Kind::Literal && elements[i].text == ":" &&
          elements[i + 2].kind != Kind::MixedList)
        p.typeColon();
      else if (elements[i].kind != Kind::Optional)
        read(elements[i]);
      else if (!isPresent(elements[elements[i + 1].kind == Kind::Blank ? i + 2 : i + 1]))
        i += elements[i].index;
    }
    if (p.ok())
      build();
  }

private:
  struct Group {
    size_t start = 0;
    size_t count = 0;
    /// Which of `typeLists` it has.
    std::optional<uint8_t> types;
  };

  bool isPresent(const Element &first) const {
    switch (first.kind) {
    case Kind::Literal:
      return p.at(first.text);
    case Kind::Operands:
      return p.at(TokenKind::Value);
    default:
      return p.at(TokenKind::String) || (p.at(TokenKind::Word) && !p.at("fastmath"));
    }
  }

  void setOperands(size_t slot, ArrayRef<Operand> list) {
    groups[slot].start = operands.size();
    groups[slot].count = list.size();
    llvm::append_range(operands, list);
  }

  void readTypes(size_t slot) {
    groups[slot].types = typeLists.size();
    TypeList &list = typeLists.emplace_back();
    if (definition.slot(slot).arity == Arity::Many) {
      list = p.typeList();
      return;
    }
    WrittenType written = p.writtenType();
    list.add(written.type, written.range);
    list.range = written.range;
  }

  void read(const Element &element) {
    Offset start = p.offset();
    switch (element.kind) {
    case Kind::Literal:
      p.expect(element.text);
      return;
    case Kind::Operands:
      if (Arity arity = definition.slot(element.index).arity; arity == Arity::Many)
        setOperands(element.index, p.operands());
      else if (arity == Arity::One || p.at(TokenKind::Value))
        setOperands(element.index, p.operand());
      return;
    case Kind::MixedList:
      setOperands(element.index, parseMixedList(p, element.text, "[", "]"));
      return;
    case Kind::Attribute: {
      Attribute value = element.rule->parse ? element.rule->parse(p) : p.attribute();
      if (p.ok())
        p.op().set(element.text, value, p.since(start));
      return;
    }
    case Kind::Types:
      readTypes(element.index);
      return;
    case Kind::FunctionType:
      signature = p.functionType();
      return;
    case Kind::Successor:
      p.successor();
      return;
    case Kind::Dictionary:
      p.attributes();
      return;
    default:
      return;
    }
  }

  WrittenType typeOf(size_t slot) {
    const ValueGroup &group = definition.slot(slot);
    if (groups[slot].types) {
      const TypeList &list = typeLists[*groups[slot].types];
      return {list.types[0], list.range};
    }
    if (group.derivation == Derivation::None)
      return {group.rule->only ? group.rule->only(p.context()) : Type()};
    WrittenType source = typeOf(definition.slotOf(group.source));
    return {derive(p.context(), group.derivation, source.type),
            group.derivation == Derivation::Same ? source.range : LocalRange()};
  }

  void build() {
    if (signature) {
      p.add(operands, signature->first);
      p.addResults(signature->second);
      return;
    }
    SmallVector<int64_t> sizes;
    for (auto [slot, group] : llvm::enumerate(groups)) {
      if (slot >= definition.operands.size()) {
        if (group.types)
          p.addResults(typeLists[*group.types]);
        else
          p.addResult(typeOf(slot));
        continue;
      }
      ArrayRef<Operand> list = ArrayRef(operands).slice(group.start, group.count);
      if (group.types)
        p.add(list, typeLists[*group.types]);
      else
        p.add(list, typeOf(slot));
      sizes.push_back(group.count);
    }
    if (definition.hasSegments())
      p.op().setSegments(p.context(), sizes);
  }

  OpParser &p;
  const OpDefinition &definition;
  SmallVector<Group, 6> groups;
  Operands operands;
  SmallVector<TypeList, 2> typeLists;
  std::optional<std::pair<TypeList, TypeList>> signature;
};

SmallVector<Type> typesIn(const Operation &op, size_t slot) {
  size_t operandGroups = op.definition->operands.size();
  return slot < operandGroups ? typesOf(op.group(slot))
                              : typesOf(op.resultGroup(slot - operandGroups));
}

bool isPrinted(const Operation &op, ArrayRef<Element> part) {
  const Element &anchor = *llvm::find_if(part, [](const Element &each) {
    return each.kind == Kind::Operands || each.kind == Kind::Types || each.kind == Kind::Attribute;
  });
  return anchor.kind != Kind::Attribute ? !typesIn(op, anchor.index).empty()
                                        : !isDefaultFlags(op.attribute(anchor.text));
}

void print(Printer &out, const Operation &op, const Format &format) {
  size_t successor = 0;
  SmallVector<StringRef> shown = format.shownAttributes;
  for (size_t i = 0; i < format.elements.size(); ++i) {
    if (i == format.newClausesAt)
      printNewClauses(out, op, format.newClauses, shown);
    const Element &element = format.elements[i];
    switch (element.kind) {
    case Kind::Blank:
    case Kind::Literal:
      out << element.text;
      break;
    case Kind::Operands:
      out.list(op.group(element.index));
      break;
    case Kind::MixedList:
      printMixedList(out, op.attribute(element.text), op.group(element.index), "[", "]");
      break;
    case Kind::Attribute:
      if (element.rule->print)
        element.rule->print(out, op.attribute(element.text));
      else
        out << op.attribute(element.text);
      break;
    case Kind::Types:
      out.list(typesIn(op, element.index));
      break;
    case Kind::FunctionType:
      out.spell().writeFunctionType(typesOf(op.operands), op.resultTypes());
      break;
    case Kind::Successor:
      out << op.successors[successor++].label.text();
      break;
    case Kind::Dictionary:
      out.attributes(op, shown);
      break;
    case Kind::Optional:
      if (!isPrinted(op, ArrayRef(format.elements).slice(i + 1, element.index)))
        i += element.index;
      break;
    case Kind::Example:
    case Kind::Region:
      llvm_unreachable("such a format comes with a printer");
    }
  }
}

} // namespace

void applyFormat(OpDefinition &definition) {
  auto format = std::make_shared<const Format>(compile(definition));
  if (!definition.parse)
    definition.parse = [format](OpParser &p) { FormatReader(p).run(*format); };
  if (!definition.print)
    definition.print = [format](Printer &out, const Operation &op) { print(out, op, *format); };
}

} // namespace alsp::dialects
