#include "dialects/vector/Shared.h"

#include "schema/Attributes.h"

namespace alsp::dialects {

Lengths lengthsOf(Type type) {
  Lengths lengths;
  if (type.is(TypeKind::Vector))
    for (auto [size, isScalable] : llvm::zip(type.shape(), type.scalableFlags()))
      lengths.push_back({size, isScalable != 0});
  return lengths;
}

Type vectorOf(Context &context, ArrayRef<Length> lengths, Type element) {
  SmallVector<int64_t> shape;
  SmallVector<int64_t> flags;
  for (Length length : lengths) {
    shape.push_back(length.size);
    flags.push_back(length.isScalable ? 1 : 0);
  }
  return Type::vector(context, shape, flags, element);
}

Type vectorOrScalarOf(Context &context, ArrayRef<Length> lengths, Type element) {
  return lengths.empty() ? element : vectorOf(context, lengths, element);
}

Type maskOf(Context &context, ArrayRef<Length> lengths) {
  return vectorOf(context, lengths, Type::integer(context, 1));
}

bool checkCombiningKind(Verifier &v, const Operation &op, Type element, StringRef inMlir) {
  Attribute attribute = op.attribute("kind");
  StringRef kind = attribute ? schema::keywordOf(attribute) : "add";
  if (kind.empty() || !hasBitWidth(element) || kind == "add" || kind == "mul" ||
      kind.ends_with("f") == element.isFloat())
    return true;
  return reject(v, Code::InvalidAttribute, op.rangeOf("kind"), inMlir, "`", kind, "` combines ",
                element.isFloat() ? "integers" : "floats", ", but the elements are ", element);
}

void addVector(Registry &registry) {
  for (auto *add : {addVectorAccesses, addVectorMasks, addVectorReductions, addVectorShuffles,
                    addVectorTransfers})
    add(registry);
}

} // namespace alsp::dialects
