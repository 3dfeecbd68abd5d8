#include "ir/Printer.h"

#include "ir/OpDefinition.h"

namespace alsp::ir {
namespace {

bool isShown(const Operation &op, const NamedAttribute &entry, ArrayRef<StringRef> shown) {
  return llvm::is_contained(shown, entry.name()) ||
         (entry.name() == kSegmentSizes && op.definition->hasSegments()) ||
         (entry.name() == kResultSegmentSizes && op.definition->recordsResultSizes);
}

bool needsNumber(const Operand &operand) {
  return operand.value->packSize != 1 || operand.number != 0;
}

} // namespace

Printer &Printer::operator<<(Type type) {
  speller.write(type);
  return *this;
}

Printer &Printer::operator<<(Attribute attribute) {
  speller.write(attribute);
  return *this;
}

Printer &Printer::operator<<(const Operand &operand) {
  return needsNumber(operand) ? *this << nameOf(operand) : *this << *operand.value;
}

std::string Printer::nameOf(const Operand &operand) {
  std::string name = operand.value->name.str();
  return needsNumber(operand) ? name + "#" + std::to_string(operand.number) : name;
}

void Printer::attributes(const Operation &op, ArrayRef<StringRef> shown, StringRef keyword) {
  SmallVector<NamedAttribute> rest;
  for (const NamedAttribute &entry : op.attributes)
    if (!isShown(op, entry, shown))
      rest.push_back(entry);
  if (rest.empty())
    return;
  *this << " " << keyword << (keyword.empty() ? "" : " ");
  speller.writeDictionary(rest);
}

bool Printer::hasOtherAttributes(const Operation &op, ArrayRef<StringRef> shown) {
  return llvm::any_of(op.attributes,
                      [&](const NamedAttribute &entry) { return !isShown(op, entry, shown); });
}

void Printer::generic(const Operation &op) {
  speller.writeString(op.name.text());
  (*this << "(").list(op.operands) << ")";
  for (const Successor &successor : op.successors)
    *this << (&successor == op.successors.begin() ? "[" : ", ") << successor.label.text();
  *this << (op.successors.empty() ? "" : "]");

  SmallVector<NamedAttribute> properties;
  SmallVector<NamedAttribute> others;
  for (const NamedAttribute &entry : op.attributes)
    (entry.isProperty ? properties : others).push_back(entry);
  if (!properties.empty()) {
    *this << " <";
    // Properties that are no dictionary are kept under the empty name.
    properties[0].name().empty() ? speller.write(properties[0].value)
                                 : speller.writeDictionary(properties);
    *this << ">";
  }
  for (const Region &body : op.regions) {
    *this << (&body == op.regions.begin() ? " (" : ", ");
    region(op, body, /*showsArguments=*/true, /*showsTerminator=*/op.definition != nullptr);
  }
  *this << (op.regions.empty() ? "" : ")");
  if (!others.empty()) {
    *this << " ";
    speller.writeDictionary(others);
  }
  *this << " : ";
  speller.writeFunctionType(typesOf(op.operands), op.resultTypes());
}

void Printer::useGenericForm(const Operation &op) {
  out.resize(nameStart);
  generic(op);
}

void Printer::custom(const Operation &op, StringRef defaultDialect) {
  auto [dialect, rest] = op.name.text().split('.');
  nameStart = out.size();
  // Only C++ knows all that a described operation's custom form can express.
  if (!op.definition->print || (op.definition->description && op.form == Form::Generic)) {
    generic(op);
    return;
  }
  bool isBare = dialect == defaultDialect && !rest.contains('.') && !op.definition->description;
  *this << (isBare ? rest : op.name.text());
  op.definition->print(*this, op);
}

} // namespace alsp::ir
