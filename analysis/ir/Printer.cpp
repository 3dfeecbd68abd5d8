#include "ir/Printer.h"

#include "ir/OpDefinition.h"

#include "llvm/Support/SaveAndRestore.h"

namespace alsp::ir {
namespace {

constexpr llvm::StringLiteral kIndent = "  ";

bool isImplicit(const Operation &owner, const Operation &last) {
  return owner.has(trait::kImplicitTerminator) == Proof::Yes &&
         last.name.text() == owner.definition->terminator && last.operands.empty() &&
         last.attributes.empty() &&
         llvm::all_of(last.regions, [](const Region &each) { return each.statements.empty(); });
}

bool isShown(const Operation &op, const NamedAttribute &entry, ArrayRef<StringRef> shown) {
  return llvm::is_contained(shown, entry.name) ||
         (entry.name == kSegmentSizes && op.definition->hasSegments());
}

bool lacksTerminator(const Operation &owner, const Region &body) {
  return owner.has(trait::kImplicitTerminator) == Proof::Yes &&
         (body.statements.empty() || body.statements.back()->has(trait::kTerminator) == Proof::No);
}

} // namespace

Printer &Printer::operator<<(StringRef text) {
  out += text;
  return *this;
}

Printer &Printer::operator<<(Type type) {
  speller.write(type);
  return *this;
}

Printer &Printer::operator<<(Attribute attribute) {
  speller.write(attribute);
  return *this;
}

std::string Printer::nameOf(const Operand &operand) {
  std::string name = operand.value->name.str();
  return operand.value->packSize == 1 && operand.number == 0
             ? name
             : name + "#" + std::to_string(operand.number);
}

void Printer::newline() {
  out += lineEnding;
  out += indentation;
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

void Printer::label(Name name, ArrayRef<Value> arguments) {
  *this << (name ? name.text() : "^bb0");
  for (const Value &argument : arguments)
    *this << (&argument == arguments.begin() ? "(" : ", ") << argument << ": " << argument.type;
  *this << (arguments.empty() ? ":" : "):");
}

void Printer::region(const Operation &owner, const Region &body, bool showsArguments,
                     bool showsTerminator) {
  *this << "{";
  bool isBare = body.statements.empty() || body.statements.front()->form == Form::Label;
  if (showsArguments && (!body.arguments.empty() || (body.entryLabel && isBare))) {
    newline();
    label(body.entryLabel, body.arguments);
  }
  ArrayRef<Operation *> shown = body.statements;
  if (!showsTerminator && !shown.empty() && owner.definition && isImplicit(owner, *shown.back()))
    shown = shown.drop_back();

  // A generic operation leaves the default as it is for the parser, but not for MLIR's printer.
  llvm::SaveAndRestore dialect(defaultDialect,
                               owner.definition ? owner.definition->defaultDialect : StringRef());
  for (const Operation *op : shown) {
    size_t outer = indentation.size();
    indentation += op->form == Form::Label ? "" : kIndent;
    newline();
    statement(*op);
    indentation.resize(outer);
  }
  if (showsTerminator && lacksTerminator(owner, body)) {
    newline();
    *this << kIndent << owner.definition->terminator
          << (owner.is("scf.parallel") ? straySpace() : "");
  }
  for (; nextComment < comments.size() && comments[nextComment].first < body.range.end &&
         body.range.contains(comments[nextComment].first);
       ++nextComment) {
    newline();
    *this << kIndent << comments[nextComment].second;
  }
  newline();
  *this << "}";
}

void Printer::commentsUpTo(Offset offset) {
  for (; nextComment < comments.size() && comments[nextComment].first <= offset; ++nextComment) {
    *this << comments[nextComment].second;
    newline();
  }
}

void Printer::remainingComments() {
  if (nextComment < comments.size() && !out.empty())
    newline();
  commentsUpTo(UINT32_MAX);
}

void Printer::results(const Operation &op) {
  if (op.results.empty() || !op.results.front().name)
    return;
  for (const Value &result : op.results) {
    if (result.number != 0)
      continue;
    *this << (&result == op.results.begin() ? "" : ", ") << result;
    if (result.packSize > 1)
      *this << ":" << result.packSize;
  }
  *this << " = ";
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
    properties[0].name.empty() ? speller.write(properties[0].value)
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

void Printer::opaque(const Operation &op) {
  ArrayRef<Operand> operands = op.operands;
  ArrayRef<Region> regions = op.regions;
  for (Attribute cut : op.attribute(kOpaqueText).elements()) {
    *this << cut.text();
    if (!operands.empty() &&
        (regions.empty() || operands[0].range.begin < regions[0].range.begin)) {
      *this << operands.front();
      operands = operands.drop_front();
    } else if (!regions.empty()) {
      region(op, regions.front(), /*showsArguments=*/true);
      regions = regions.drop_front();
    }
  }
}

void Printer::statement(const Operation &op) {
  commentsUpTo(op.range.begin);
  size_t mapping = mapped.size();
  mapped.push_back({op.range, Range::at(out.size())});
  if (op.form == Form::Label) {
    label(op.name, op.results);
    if (Attribute comment = op.attribute(kLabelComment))
      *this << "  // " << comment.text();
  } else {
    results(op);
    if (op.definition) {
      auto [dialect, rest] = op.name.text().split('.');
      nameStart = out.size();
      *this << (dialect == defaultDialect && !rest.contains('.') ? rest : op.name.text());
      op.definition->print(*this, op);
    } else {
      op.form == Form::Generic ? generic(op) : opaque(op);
    }
  }
  mapped[mapping].output.end = out.size();
}

void Printer::statements(ArrayRef<Operation *> ops, StringRef dialect) {
  defaultDialect = dialect;
  llvm::interleave(ops, [&](const Operation *op) { statement(*op); }, [&] { newline(); });
}

} // namespace alsp::ir
