#include "ir/Attribute.h"

#include "llvm/ADT/APInt.h"

namespace alsp::ir {
namespace {

Attribute make(Context &context, AttributeKind kind, Node &&node) {
  node.kind = static_cast<uint8_t>(kind);
  return Attribute(context.intern(node));
}

SmallVector<const Node *> nodesOf(ArrayRef<Attribute> attributes) {
  return llvm::to_vector(llvm::map_range(attributes, [](Attribute a) { return a.get(); }));
}

} // namespace

Attribute Attribute::unit(Context &context) { return make(context, AttributeKind::Unit, {}); }

Attribute Attribute::boolean(Context &context, bool value) {
  return integer(context, Type::integer(context, 1), value ? -1 : 0);
}

Attribute Attribute::integer(Context &context, Type type, int64_t value) {
  if (type.isIndex() || type.isSignless(64))
    return make(context, AttributeKind::Integer, {.numbers = value, .children = {type.get()}});
  return number(context, type, llvm::APInt(64, value).sextOrTrunc(type.width()));
}

Attribute Attribute::number(Context &context, Type type, const llvm::APInt &bits) {
  // Sign-extended words, as few as the value needs: a type may have millions of bits.
  unsigned width = bits.getBitWidth() == 0 ? 64 : llvm::alignTo(bits.getSignificantBits(), 64);
  llvm::APInt fitted = bits.getBitWidth() == 0 ? llvm::APInt(64, 0) : bits.sextOrTrunc(width);
  ArrayRef words(reinterpret_cast<const int64_t *>(fitted.getRawData()), fitted.getNumWords());
  return make(context, type.isFloat() ? AttributeKind::Float : AttributeKind::Integer,
              {.numbers = words, .children = {type.get()}});
}

Attribute Attribute::string(Context &context, StringRef value, Type type) {
  return make(context, AttributeKind::String, {.children = {type.get()}, .text = value});
}

Attribute Attribute::array(Context &context, ArrayRef<Attribute> elements) {
  return make(context, AttributeKind::Array, {.children = nodesOf(elements)});
}

Attribute Attribute::integers(Context &context, ArrayRef<int64_t> values) {
  Type type = Type::integer(context, 64);
  SmallVector<Attribute> elements;
  for (int64_t value : values)
    elements.push_back(integer(context, type, value));
  return array(context, elements);
}

Attribute Attribute::dictionary(Context &context, ArrayRef<NamedAttribute> entries) {
  SmallVector<NamedAttribute> sorted(entries);
  llvm::sort(sorted,
             [](const NamedAttribute &a, const NamedAttribute &b) { return a.name() < b.name(); });
  SmallVector<const Node *> children;
  for (const NamedAttribute &entry : sorted)
    children.append({string(context, entry.name()).get(), entry.value.get()});
  return make(context, AttributeKind::Dictionary, {.children = children});
}

Attribute Attribute::ofType(Context &context, Type type) {
  return make(context, AttributeKind::Type, {.children = {type.get()}});
}

Attribute Attribute::symbol(Context &context, ArrayRef<std::string> path) {
  SmallVector<const Node *> nested;
  for (const std::string &name : path.drop_front())
    nested.push_back(string(context, name).get());
  return make(context, AttributeKind::Symbol, {.children = nested, .text = path.front()});
}

Attribute Attribute::ofMap(Context &context, affine::Map map) {
  return make(context, AttributeKind::AffineMap, {.map = map});
}

Attribute Attribute::ofSet(Context &context, const affine::IntegerSet &set) {
  SmallVector<int64_t> flags(set.isEquality.begin(), set.isEquality.end());
  return make(context, AttributeKind::IntegerSet, {.numbers = flags, .map = set.constraints});
}

Attribute Attribute::dense(Context &context, Type type, ArrayRef<int64_t> values) {
  if (llvm::all_equal(values))
    values = values.take_front();
  return make(context, AttributeKind::Dense, {.numbers = values, .children = {type.get()}});
}

Attribute Attribute::denseArray(Context &context, Type element, ArrayRef<int64_t> values) {
  return make(context, AttributeKind::DenseArray, {.numbers = values, .children = {element.get()}});
}

Attribute Attribute::strided(Context &context, ArrayRef<int64_t> strides, int64_t offset) {
  SmallVector<int64_t> numbers(strides);
  numbers.push_back(offset);
  return make(context, AttributeKind::Strided, {.numbers = numbers});
}

Attribute Attribute::verbatim(Context &context, AttributeKind kind, StringRef spelling, Type type) {
  return make(context, kind, {.children = {type.get()}, .text = spelling, .hasVerbatimPart = true});
}

Type Attribute::type() const {
  bool holdsAttributes =
      is(AttributeKind::Array) || is(AttributeKind::Dictionary) || is(AttributeKind::Symbol);
  return !node || holdsAttributes || node->children.empty() ? Type() : Type(node->children[0]);
}

llvm::APInt Attribute::bits() const {
  ArrayRef words(reinterpret_cast<const uint64_t *>(node->numbers.data()), node->numbers.size());
  return llvm::APInt(words.size() * 64, words).sextOrTrunc(type().width());
}

SmallVector<Attribute> Attribute::elements() const {
  return {node->children.begin(), node->children.end()};
}

SmallVector<NamedAttribute> Attribute::entries() const {
  SmallVector<NamedAttribute> result;
  for (size_t i = 0; i < node->children.size(); i += 2)
    result.push_back({node->children[i]->text, Attribute(node->children[i + 1])});
  return result;
}

affine::IntegerSet Attribute::set() const {
  return {node->map, llvm::SmallVector<bool>(node->numbers.begin(), node->numbers.end())};
}

} // namespace alsp::ir
