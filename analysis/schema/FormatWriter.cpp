#include "schema/FormatWriter.h"

#include "schema/Attributes.h"

namespace alsp::schema {

using namespace ir;

void writeFormat(Printer &out, const Operation &op) { FormatWriter(out, op).run(); }

ArrayRef<Operand> FormatWriter::operandsOf(const Element &group) const {
  return group.span == Element::Span::Group ? op.group(group.index)
                                            : ArrayRef<Operand>(op.operands);
}

SmallVector<Type> FormatWriter::typesOf(const Element &group) const {
  size_t operandGroups = op.definition->operands.size();
  if (group.span == Element::Span::AllResults)
    return op.resultTypes();
  return group.span == Element::Span::AllOperands || group.index < operandGroups
             ? ir::typesOf(operandsOf(group))
             : ir::typesOf(op.resultGroup(group.index - operandGroups));
}

bool FormatWriter::has(const Element &element) const {
  switch (element.kind) {
  case Element::Kind::Operands:
    return !operandsOf(element).empty();
  case Element::Kind::Types:
    return !typesOf(element).empty();
  case Element::Kind::Attribute: {
    Attribute value = op.attribute(element.text);
    return value && !(element.rule->isDefault && element.rule->isDefault(value));
  }
  case Element::Kind::Region:
    return nextRegion < op.regions.size() &&
           (element.isList || op.regions[nextRegion].blockCount > 0);
  case Element::Kind::Successor:
    return nextSuccessor < op.successors.size();
  default:
    return llvm::any_of(element.arguments, [&](const Element &each) { return has(each); });
  }
}

/// Nothing if the anchor is in the other branch.
std::optional<bool> FormatWriter::hasAnchor(ArrayRef<Element> part) const {
  for (size_t i = 0; i < part.size(); i += 1 + (part[i].holdsOthers() ? part[i].index : 0))
    // Whether a dictionary has entries is known only once all else is planned.
    if (part[i].isAnchor)
      return part[i].kind == Element::Kind::Dictionary || has(part[i]);
  return std::nullopt;
}

void FormatWriter::noteShown(const Element &element) {
  if (element.kind == Element::Kind::Attribute)
    shown.push_back(element.text);
  else if (element.kind == Element::Kind::Operands)
    shown.push_back(innerSizesOf(*op.definition, element.index));
  for (const Element &argument : element.arguments)
    noteShown(argument);
}

void FormatWriter::plan(ArrayRef<Element> elements, bool areClauses) {
  bool isTaken = false;
  for (size_t i = 0; i < elements.size(); ++i) {
    const Element &element = elements[i];
    if (!element.holdsOthers()) {
      chosen.push_back(&element);
      noteShown(element);
      nextRegion += element.kind == Element::Kind::Region ? 1 : 0;
      continue;
    }
    ArrayRef<Element> part = contentsOf(elements, i);
    i += part.size();
    if (element.kind == Element::Kind::Clauses) {
      plan(part, /*areClauses=*/true);
      continue;
    }
    bool hasElse = i + 1 < elements.size() && elements[i + 1].kind == Element::Kind::Else;
    if (element.kind == Element::Kind::Else)
      isTaken = !isTaken;
    else if (std::optional<bool> anchor = areClauses ? std::nullopt : hasAnchor(part))
      isTaken = *anchor;
    else if (hasElse)
      isTaken = !hasAnchor(contentsOf(elements, i + 1)).value_or(false);
    else
      isTaken = llvm::any_of(part, [&](const Element &each) { return has(each); });
    if (isTaken) {
      plan(part);
      continue;
    }
    for (const Element &left : part) {
      if (left.kind == Element::Kind::Region && !left.isList) {
        chosen.push_back(nullptr);
        ++nextRegion;
      } else if (left.isAnchor || (left.kind == Element::Kind::Operands && !has(left))) {
        noteShown(left);
      }
    }
  }
}

void FormatWriter::run() {
  plan(elementsOf(*op.definition));
  nextRegion = 0;
  for (size_t i = 0; i < chosen.size(); ++i) {
    // An empty dictionary takes its keyword, and the blank before that, with it.
    const Element *dictionary = i + 2 < chosen.size() ? chosen[i + 2] : nullptr;
    if (dictionary && dictionary->kind == Element::Kind::Dictionary && dictionary->isAnchor &&
        !Printer::hasOtherAttributes(op, shown))
      i += 2;
    else if (chosen[i])
      write(*chosen[i]);
    else
      ++nextRegion;
  }
}

/// Writes `count` items, in parentheses of their own if the group is a list of lists.
void FormatWriter::writeLists(const Element &group, size_t count,
                              llvm::function_ref<void(size_t)> item) {
  size_t next = 0;
  auto list = [&](int64_t size) {
    for (int64_t i = 0; i < size && next < count; ++i) {
      out << (i == 0 ? "" : ", ");
      item(next++);
    }
  };
  Attribute sizes = op.attribute(innerSizesOf(*op.definition, group.index));
  if (!sizes.is(AttributeKind::DenseArray)) {
    list(count);
    return;
  }
  for (auto [i, size] : llvm::enumerate(sizes.values())) {
    out << (i == 0 ? "(" : ", (");
    list(size);
    out << ")";
  }
}

void FormatWriter::writeTypes(const Element &group) {
  SmallVector<Type> types = typesOf(group);
  const ValueGroup *declared =
      group.span == Element::Span::Group ? &op.definition->slot(group.index) : nullptr;
  if (declared && declared->arity == Arity::One && declared->rule->print && !group.isQualified)
    declared->rule->print(out, types[0]);
  else
    writeLists(group, types.size(), [&](size_t i) { out << types[i]; });
}

void FormatWriter::writeAttribute(const Element &element) {
  Attribute value = op.attribute(element.text);
  // MLIR tells whether a dialect's attribute is there by its name.
  bool needsName = element.isOptional && value.is(AttributeKind::Dialect);
  if (value && !element.isImplied)
    printAttribute(out, *element.rule, value, element.isQualified || needsName);
}

void FormatWriter::writeProperties() {
  SmallVector<NamedAttribute> properties;
  for (const NamedAttribute &entry : op.attributes)
    if (entry.isProperty && !llvm::is_contained(shown, entry.name()))
      properties.push_back(entry);
  if (properties.empty())
    return;
  (out << " <").spell().writeDictionary(properties);
  out << ">";
}

void FormatWriter::write(const Element &element) {
  switch (element.kind) {
  case Element::Kind::Blank:
    if (element.text == "\n")
      out.newline();
    // A part that is absent leaves its blank behind. We match MLIR in that only where it is asked.
    else if (!op.definition->description || !out.text().ends_with(' '))
      out << " ";
    return;
  case Element::Kind::Literal:
    out << element.text;
    return;
  case Element::Kind::Operands: {
    ArrayRef<Operand> list = operandsOf(element);
    writeLists(element, list.size(), [&](size_t i) { out << list[i]; });
    return;
  }
  case Element::Kind::Attribute:
    writeAttribute(element);
    return;
  case Element::Kind::Types:
    writeTypes(element);
    return;
  case Element::Kind::FunctionType:
    out.spell().writeFunctionType(typesOf(element.arguments[0]), typesOf(element.arguments[1]));
    return;
  case Element::Kind::Successor:
    for (StringRef comma; has(element) && (comma.empty() || element.isList); comma = ", ")
      out << comma << op.successors[nextSuccessor++].label.text();
    return;
  case Element::Kind::Region:
    for (StringRef comma; nextRegion < op.regions.size() && (comma.empty() || element.isList);
         comma = ", ")
      (out << comma).region(op, op.regions[nextRegion++], /*showsArguments=*/true);
    return;
  case Element::Kind::Dictionary: {
    SmallVector<StringRef> elsewhere = shown;
    if (llvm::any_of(chosen, [](const Element *each) {
          return each && each->kind == Element::Kind::Properties;
        }))
      for (const NamedAttribute &entry : op.attributes)
        if (entry.isProperty)
          elsewhere.push_back(entry.name());
    if (out.text().ends_with(' ') && op.definition->description &&
        Printer::hasOtherAttributes(op, elsewhere))
      out.text().pop_back();
    out.attributes(op, elsewhere);
    return;
  }
  case Element::Kind::Properties:
    writeProperties();
    return;
  default:
    element.directive->print(*this, element.arguments);
  }
}

} // namespace alsp::schema
