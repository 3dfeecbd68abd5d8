#include "dialects/MissingType.h"

#include "dialects/Define.h"
#include "ir/Spelling.h"
#include "schema/AssemblyFormat.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::dialects {

namespace {

using schema::Element;

/// Writes the types that end an operation's custom form. A broken operation's operands are its
/// `%names` in the order of the text.
class TypeWriter {
public:
  TypeWriter(Verifier &v, const Operation &op) : v(v), op(op), definition(*op.definition) {}

  /// Nothing unless the operands determine all of the types.
  std::optional<std::string> trailingTypes() {
    ArrayRef<Element> elements = schema::elementsOf(definition);
    auto colon = llvm::find_if(llvm::reverse(elements), [](const Element &each) {
      return each.kind == Element::Kind::Literal && each.text == ":";
    });
    // The first element after the `:` is a blank.
    if (colon == elements.rend() || colon == elements.rbegin() || definition.regionCount != 0 ||
        definition.successorCount != 0)
      return std::nullopt;
    for (const Element &element : llvm::make_range(colon.base() + 1, elements.end())) {
      if (element.kind == Element::Kind::Types)
        writeGroup(element);
      else if (element.kind == Element::Kind::FunctionType)
        write(typeOfSymbol());
      else if (element.kind == Element::Kind::Literal || element.kind == Element::Kind::Blank)
        text += element.text;
      else if (element.kind != Element::Kind::Dictionary)
        return definition.description ? std::nullopt : result();
    }
    return result();
  }

  /// The types of the operands that lie in `list`.
  std::optional<std::string> typesWithin(LocalRange list) {
    write(ArrayRef<Operand>(op.operands)
              .drop_until([&](const Operand &each) { return list.contains(each.range); })
              .take_while([&](const Operand &each) { return list.contains(each.range); }));
    return result();
  }

private:
  std::optional<std::string> result() const { return isKnown ? std::optional(text) : std::nullopt; }

  void write(Type type) {
    std::string spelling = toString(type);
    isKnown &= type && !StringRef(spelling).ends_with("...");
    text += spelling;
  }

  void write(ArrayRef<Operand> operands) {
    isKnown &= !operands.empty();
    llvm::interleave(
        operands, [&](const Operand &each) { write(v.facts(each).type); }, [&] { text += ", "; });
  }

  /// Empty if a group of varying size comes before it, or is not the last.
  ArrayRef<Operand> operandsOf(size_t slot) const {
    ArrayRef<ValueGroup> groups = definition.operands;
    if (slot >= op.operands.size() ||
        llvm::any_of(groups.take_front(slot),
                     [](const ValueGroup &each) { return each.arity != Arity::One; }))
      return {};
    if (groups[slot].arity == Arity::One)
      return op.operands.slice(slot, 1);
    return slot + 1 == groups.size() ? op.operands.drop_front(slot) : ArrayRef<Operand>();
  }

  Type typeOfOperand(size_t slot) {
    ArrayRef<Operand> group = operandsOf(slot);
    return group.empty() ? Type() : v.facts(group[0]).type;
  }

  /// The type of a group of one, which any operand that must have the same type tells too.
  Type typeOfSingle(size_t slot) {
    const ValueGroup &group = definition.slot(slot);
    for (auto [i, other] : llvm::enumerate(definition.operands))
      if (i == slot || (other.derivation == Derivation::Same && other.source == group.name))
        if (Type type = typeOfOperand(i))
          return type;
    return group.rule->only      ? group.rule->only(v.context())
           : op.operands.empty() ? typeOfSymbol()
                                 : Type();
  }

  /// The format of a DMA operation names its memrefs, which are in no group of their own.
  void writeNextMemRef() {
    while (nextMemRef < op.operands.size() && v.facts(op.operands[nextMemRef]).type.isIndex())
      ++nextMemRef;
    write(nextMemRef < op.operands.size() ? v.facts(op.operands[nextMemRef++]).type : Type());
  }

  void writeGroup(const Element &element) {
    size_t slot = element.index;
    if (definition.description && slot == definition.slotCount())
      isKnown = false;
    else if (slot == definition.slotCount())
      writeNextMemRef();
    else if ((definition.traits & trait::kIndexMapping) != 0)
      writeDigits();
    else if (definition.slot(slot).arity == Arity::One)
      write(typeOfSingle(slot));
    else
      write(slot < definition.operands.size() ? operandsOf(slot) : ArrayRef<Operand>());
  }

  /// Each result of an operation that joins or splits indices has the type of its first operand.
  void writeDigits() {
    constexpr size_t kMostWritten = 64;
    size_t count = 0;
    for (const Value &result : op.results)
      count += result.packSize;
    isKnown &= count > 0 && count <= kMostWritten && !op.operands.empty();
    for (size_t i = 0; isKnown && i < count; ++i) {
      text += i == 0 ? "" : ", ";
      write(v.facts(op.operands[0]).type);
    }
  }

  /// The type of the `@name` that follows the operation's own name, if one does.
  Type typeOfSymbol() {
    std::string written = v.source({op.nameRange.end, op.range.end});
    StringRef name =
        StringRef(written).ltrim().take_until([](char c) { return StringRef("( :").contains(c); });
    return name.starts_with("@") ? v.symbol(v.context().name(name)).type : Type();
  }

  Verifier &v;
  const Operation &op;
  const OpDefinition &definition;
  std::string text;
  size_t nextMemRef = 0;
  bool isKnown = true;
};

} // namespace

void reportMissingType(Verifier &v, const Operation &op) {
  LocalRange before = op.part(PartKind::BeforeMissingType);
  if (before.empty())
    return;
  std::string written = v.source(before);
  bool hasColon = written.ends_with(":");
  // A list such as `ins(%a, %b)` has its types within its parentheses.
  size_t open = written.find_last_of("()");
  bool isInList = open != std::string::npos && written[open] == '(';
  TypeWriter writer(v, op);
  std::optional<std::string> types =
      isInList ? writer.typesWithin({static_cast<Offset>(before.begin + open), before.end})
               : writer.trailingTypes();

  LocalRange place = LocalRange::at(before.end);
  LocalDiagnostic &error =
      v.report(Code::SyntaxError, place,
               say(isInList ? "these operands need their types" : say(op.name, " needs a type"),
                   " here, after a `:`",
                   types ? say("; add `", hasColon ? "" : ": ", abbreviate(*types, 80), "`") : ""))
          .inMlir(hasColon ? "expected non-function type" : "expected ':'");
  if (types)
    error.fix(say("Add `", hasColon ? "" : ": ", abbreviate(*types, 80), "`"), place,
              say(hasColon ? " " : " : ", *types));
}

} // namespace alsp::dialects
