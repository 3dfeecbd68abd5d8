#include "schema/Evaluate.h"

#include "ir/OpDefinition.h"
#include "ir/Spelling.h"
#include "ir/Undecided.h"
#include "schema/BuiltinClasses.h"
#include "schema/ParameterReader.h"
#include "syntax/ParseMap.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::schema {

using namespace ir;

namespace {

using Sort = TermValue::Kind;

Proof negation(Proof proof) { return proof == Proof::Unknown ? proof : proved(proof == Proof::No); }

TermValue maybeInteger(std::optional<int64_t> number) {
  return number ? TermValue::integer(*number) : TermValue();
}

template <typename Items, typename Convert>
TermValue listValue(const Items &items, Convert convert) {
  TermValue list{Sort::List};
  list.items.reserve(std::size(items));
  for (const auto &item : items)
    list.items.push_back(convert(item));
  return list;
}

TermValue integerList(ArrayRef<int64_t> numbers) { return listValue(numbers, TermValue::integer); }

template <typename Items>
TermValue typeListOf(const Items &items) {
  return listValue(items, [](const auto &each) { return TermValue::of(each.type); });
}

/// The width and the sign of `i32`, `si32` or `ui32`.
std::optional<std::pair<unsigned, Signedness>> integerNamed(StringRef name) {
  Signedness sign = name.consume_front("s")   ? Signedness::Signed
                    : name.consume_front("u") ? Signedness::Unsigned
                                              : Signedness::Signless;
  unsigned width = 0;
  if (!name.consume_front("i") || name.getAsInteger(10, width))
    return std::nullopt;
  return std::pair(width, sign);
}

Proof isSpelled(Type type, StringRef name) {
  if (hasUndecidedPart(type.get()))
    return Proof::Unknown;
  if (type.is(TypeKind::Dialect))
    return type.get()->text == name ? Proof::Yes : name.contains('!') ? Proof::Unknown : Proof::No;
  if (type.isInteger())
    return proved(integerNamed(name) == std::pair(type.width(), type.signedness()));
  if (type.isFloat() || type.isIndex())
    return proved(name == (type.isIndex() ? "index" : type.get()->text));
  return toString(type) == name ? Proof::Yes : name.contains('<') ? Proof::Unknown : Proof::No;
}

Proof areEqual(const TermValue &a, const TermValue &b) {
  if (a.kind == Sort::Type && b.kind == Sort::TypeName)
    return isSpelled(a.type(), b.text);
  if (a.kind == Sort::TypeName && b.kind == Sort::Type)
    return isSpelled(b.type(), a.text);
  if (a.kind != b.kind || a.kind == Sort::Unknown)
    return Proof::Unknown;
  if (a.kind == Sort::Type)
    return isSame(a.type(), b.type());
  if (a.kind == Sort::Attribute && a.node != b.node)
    return a.node->hasVerbatimPart || b.node->hasVerbatimPart ? Proof::Unknown : Proof::No;
  Proof all = proved(a.number == b.number && a.text == b.text && a.items.size() == b.items.size());
  for (auto [x, y] : llvm::zip(a.items, b.items))
    all = both(all, areEqual(x, y));
  return all;
}

TermValue contentsOfAttribute(Attribute value) {
  if (value.is(AttributeKind::Integer) && value.values().size() == 1)
    return TermValue::integer(value.integer());
  if (value.is(AttributeKind::String))
    return {.kind = Sort::String, .text = value.text()};
  if (value.is(AttributeKind::Type))
    return TermValue::of(value.type());
  if (value.is(AttributeKind::Array))
    return listValue(value.elements(), [](Attribute each) { return TermValue::of(each); });
  return value.is(AttributeKind::DenseArray) && value.type().isInteger()
             ? integerList(value.values())
             : TermValue();
}

TermValue typeOfValue(const TermValue &value) {
  Attribute typed = value.attribute();
  if (!typed)
    return value.kind == Sort::Integer || value.kind == Sort::String ? TermValue() : value;
  bool hasType = typed.is(AttributeKind::Integer) || typed.is(AttributeKind::Float) ||
                 typed.is(AttributeKind::Dense) || typed.is(AttributeKind::Elements) ||
                 typed.is(AttributeKind::Literal);
  return hasType ? TermValue::of(typed.type()) : TermValue();
}

TermValue elementCountOf(Type type) {
  std::optional<int64_t> count = type.hasStaticShape() ? std::optional<int64_t>(1) : std::nullopt;
  for (size_t i = 0; count && i < type.rank(); ++i)
    count = llvm::checkedMul(*count, type.shape()[i]);
  return maybeInteger(count);
}

/// The terms that ask something of one type.
TermValue inspectType(TermKind kind, Type type) {
  switch (kind) {
  case TermKind::ElementType:
    return type.isShaped() || type.is(TypeKind::Complex) ? TermValue::of(type.element())
                                                         : TermValue();
  case TermKind::ElementTypeOrSelf:
    // A dialect's type may be shaped.
    return type.is(TypeKind::Dialect) ? TermValue() : TermValue::of(type.elementOrSelf());
  case TermKind::Shape:
    return type.isRanked() ? integerList(type.shape()) : TermValue();
  case TermKind::ScalableDimensions:
    return type.is(TypeKind::Vector) ? integerList(type.scalableFlags()) : TermValue();
  case TermKind::ElementCount:
    return elementCountOf(type);
  case TermKind::BitWidth:
    return type.isInteger() || type.isFloat() ? TermValue::integer(type.width()) : TermValue();
  default:
    return type.is(TypeKind::Tuple)
               ? listValue(type.inputs(), [](Type each) { return TermValue::of(each); })
               : TermValue();
  }
}

TermValue arithmetic(TermKind kind, const TermValue &a, const TermValue &b) {
  if (a.kind != Sort::Integer || b.kind != Sort::Integer)
    return {};
  if (kind == TermKind::Less)
    return TermValue::of(proved(a.number < b.number));
  return maybeInteger(kind == TermKind::Add ? llvm::checkedAdd(a.number, b.number)
                                            : llvm::checkedMul(a.number, b.number));
}

Type buildShaped(Context &context, TermKind kind, const TermValue &sizes, Type element) {
  SmallVector<int64_t> shape;
  for (const TermValue &size : sizes.items) {
    if (size.kind != Sort::Integer || (size.number < 1 && kind == TermKind::VectorOf))
      return {};
    shape.push_back(size.number);
  }
  if (sizes.kind != Sort::List || !element)
    return {};
  return kind == TermKind::TensorOf
             ? Type::tensor(context, shape, element, {})
             : Type::vector(context, shape, SmallVector<int64_t>(shape.size(), 0), element);
}

/// The spelling of a dialect's type or attribute. It is empty for a builtin one.
StringRef dialectSpellingOf(const TermValue &value) {
  return value.type().is(TypeKind::Dialect) || value.attribute().is(AttributeKind::Dialect)
             ? value.node->text
             : StringRef();
}

/// Null unless the spelling surely means that definition.
const Definition *definitionOf(const DialectSymbols *symbols, const TermValue &value) {
  auto [dialect, mnemonic] = nameOfDialectSymbol(dialectSpellingOf(value));
  const DialectDescription *owner =
      symbols && !mnemonic.empty() ? symbols->catalog().find(dialect) : nullptr;
  bool isType = value.kind == Sort::Type;
  if (!owner || !(isType ? owner->hasGeneratedTypeParser : owner->hasGeneratedAttributeParser))
    return nullptr;
  std::string name = (dialect + "." + mnemonic).str();
  return isType ? owner->findType(name) : owner->findAttribute(name);
}

Proof isOfDefinition(const DialectSymbols *symbols, const TermValue &value, StringRef wanted) {
  auto [wantedDialect, wantedMnemonic] = wanted.split('.');
  if (!value.node || wantedDialect == "builtin")
    return Proof::Unknown;
  auto [dialect, mnemonic] = nameOfDialectSymbol(dialectSpellingOf(value));
  if (dialect.empty())
    return Proof::No;
  if (dialect == wantedDialect && mnemonic == wantedMnemonic)
    return Proof::Yes;
  // A dialect's own parser may give any name to any type, even to one of another dialect.
  return definitionOf(symbols, value) ? Proof::No : Proof::Unknown;
}

} // namespace

std::pair<StringRef, StringRef> nameOfDialectSymbol(StringRef spelling) {
  if (!spelling.consume_front("!") && !spelling.consume_front("#"))
    return {};
  auto [name, body] = spelling.split('<');
  if (name.contains('.'))
    return name.split('.');
  return {name, body.ltrim().take_while(
                    [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$'; })};
}

Type Evaluator::typeOf(const TermValue &value) const {
  if (value.kind != Sort::TypeName || !context)
    return value.type();
  if (value.text == "index")
    return Type::index(*context);
  if (auto integer = integerNamed(value.text))
    return Type::integer(*context, integer->first, integer->second);
  if (value.text.starts_with("!"))
    return Type::dialect(*context, value.text);
  Type floating = Type::floating(*context, value.text);
  return floating ? floating : syntax::parseLoneType(*context, value.text, {});
}

TermValue Evaluator::named(StringRef name) const {
  if (!op)
    return {};
  const OpDefinition &definition = *op->definition;
  size_t slot = definition.slotOf(name);
  if (slot == definition.slotCount())
    return TermValue::of(op->attribute(name));
  auto valueOf = [&](const auto &group) {
    if (definition.slot(slot).arity == Arity::Many)
      return typeListOf(group);
    return group.empty() ? TermValue() : TermValue::of(group[0].type);
  };
  size_t operandGroups = definition.operands.size();
  return slot < operandGroups ? valueOf(op->group(slot))
                              : valueOf(op->resultGroup(slot - operandGroups));
}

TermValue Evaluator::evaluate(const Term &term, const TermValue &self) const {
  auto operand = [&](size_t index) {
    return index < term.operands.size() ? evaluate(term.operands[index], self) : TermValue();
  };
  auto subject = [&] {
    TermValue value = operand(0);
    return isUndecided(value.node) ? TermValue() : value;
  };
  switch (term.kind) {
  case TermKind::Self:
    return self;
  case TermKind::Named:
    return named(term.text);
  case TermKind::IsPresent: {
    if (!op)
      return {};
    size_t slot = op->definition->slotOf(term.text);
    size_t operandGroups = op->definition->operands.size();
    return TermValue::of(
        proved(slot == op->definition->slotCount() ? static_cast<bool>(op->attribute(term.text))
               : slot < operandGroups ? !op->group(slot).empty()
                                      : !op->resultGroup(slot - operandGroups).empty()));
  }
  case TermKind::OperandTypes:
    return op ? typeListOf(op->operands) : TermValue();
  case TermKind::ResultTypes:
    return op ? typeListOf(op->results) : TermValue();
  case TermKind::Type:
    return {.kind = Sort::TypeName, .text = term.text};
  case TermKind::Integer:
    return TermValue::integer(term.number);
  case TermKind::String:
    return {.kind = Sort::String, .text = term.text};
  case TermKind::List:
    return listValue(term.operands, [&](const Term &each) { return evaluate(each, self); });
  case TermKind::And:
  case TermKind::Or: {
    Proof decisive = proved(term.kind == TermKind::Or);
    Proof result = negation(decisive);
    for (size_t i = 0; i < term.operands.size() && result != decisive; ++i)
      result = (term.kind == TermKind::Or ? either : both)(result, operand(i).proof());
    return TermValue::of(result);
  }
  case TermKind::Not:
    return TermValue::of(negation(operand(0).proof()));
  case TermKind::Equal:
    return TermValue::of(areEqual(operand(0), operand(1)));
  case TermKind::Less:
  case TermKind::Add:
  case TermKind::Multiply:
    return arithmetic(term.kind, operand(0), operand(1));
  case TermKind::At: {
    TermValue list = operand(0);
    TermValue index = operand(1);
    return index.kind == Sort::Integer && static_cast<uint64_t>(index.number) < list.items.size()
               ? list.items[index.number]
               : TermValue();
  }
  case TermKind::Size: {
    TermValue list = operand(0);
    return list.kind == Sort::List ? TermValue::integer(list.items.size()) : TermValue();
  }
  case TermKind::Contains: {
    TermValue list = operand(0);
    TermValue wanted = operand(1);
    Proof found = list.kind == Sort::List ? Proof::No : Proof::Unknown;
    for (const TermValue &item : list.items)
      found = either(found, areEqual(item, wanted));
    return TermValue::of(found);
  }
  case TermKind::AllOf: {
    TermValue list = operand(0);
    if (list.kind != Sort::List || term.operands.size() < 2)
      return {};
    Proof all = Proof::Yes;
    for (const TermValue &item : list.items)
      all = both(all, holds(term.operands[1], item));
    return TermValue::of(all);
  }
  case TermKind::Is: {
    TermValue value = subject();
    auto wanted = static_cast<BuiltinClass>(term.number);
    if (wanted == BuiltinClass::DenseArrayAttr && !term.text.empty() &&
        value.attribute().is(AttributeKind::DenseArray))
      return TermValue::of(isSpelled(value.attribute().type(), term.text));
    return TermValue::of(value.kind == Sort::Attribute ? isOfClass(value.attribute(), wanted)
                                                       : isOfClass(typeOf(value), wanted));
  }
  case TermKind::IsDefinition:
    return TermValue::of(isOfDefinition(symbols, subject(), term.text));
  case TermKind::Implements: {
    const Definition *found = definitionOf(symbols, operand(0));
    return found && llvm::is_contained(found->traits, term.text) ? TermValue::of(Proof::Yes)
                                                                 : TermValue();
  }
  case TermKind::HasTrait: {
    TermValue value = subject();
    if (const Definition *found = definitionOf(symbols, value))
      return TermValue::of(proved(llvm::is_contained(found->traits, term.text)));
    return value.node && dialectSpellingOf(value).empty() ? TermValue::of(Proof::No) : TermValue();
  }
  case TermKind::ElementType:
  case TermKind::ElementTypeOrSelf:
  case TermKind::Shape:
  case TermKind::ScalableDimensions:
  case TermKind::ElementCount:
  case TermKind::BitWidth:
  case TermKind::TupleTypes:
    return inspectType(term.kind, typeOf(operand(0)));
  case TermKind::WithElementType: {
    Type shaped = typeOf(operand(0));
    Type element = typeOf(operand(1));
    return context && shaped && element && !shaped.is(TypeKind::Dialect)
               ? TermValue::of(shaped.withElement(*context, element))
               : TermValue();
  }
  case TermKind::VectorOf:
  case TermKind::TensorOf:
    return context ? TermValue::of(buildShaped(*context, term.kind, operand(0), typeOf(operand(1))))
                   : TermValue();
  case TermKind::Parameter: {
    TermValue whole = operand(0);
    const Definition *found = context ? definitionOf(symbols, whole) : nullptr;
    return found ? parameterOf(*context, whole.node->text, *found, *symbols, term.text)
                 : TermValue();
  }
  case TermKind::TypeOf:
    return typeOfValue(operand(0));
  case TermKind::ValueOf:
    return contentsOfAttribute(operand(0).attribute());
  default:
    return {};
  }
}

} // namespace alsp::schema
