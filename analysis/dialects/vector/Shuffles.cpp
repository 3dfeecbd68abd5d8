// The operations that select, repeat and rearrange the lanes of vectors.

#include "dialects/vector/Shared.h"

namespace alsp::dialects {
namespace {

/// A position that stands for no lane, and gives poison.
constexpr int64_t kPoison = -1;
constexpr llvm::StringLiteral kPosition = "static_position";

bool verifyVectorBitcast(Verifier &v, const Operation &op) {
  Type from = op.operands[0].type;
  Type to = op.results[0].type;
  size_t outer = std::max<size_t>(from.rank(), 1) - 1;
  if (from.shape().take_front(outer) != to.shape().take_front(outer))
    return reject(v, Code::InvalidType, resultRange(op), "dimension size mismatch at",
                  "vector.bitcast can change only the last dimension");
  if (!hasBitWidth(from.element()) || !hasBitWidth(to.element()))
    return true;
  auto bitsOf = [](Type vector) {
    return sizeProduct(vector.element().width(), vector.rank() == 0 ? 1 : vector.shape().back());
  };
  return bitsOf(from) == bitsOf(to) ||
         reject(v, Code::InvalidType, resultRange(op),
                "source/result bitwidth of the minor 1-D vectors must be equal", "a row of ", from,
                " has ", bitsOf(from), " bits, but one of ", to, " has ", bitsOf(to));
}

bool verifyVectorBroadcast(Verifier &v, const Operation &op) {
  Type from = op.operands[0].type;
  Type to = op.results[0].type;
  if (from.isShaped() && !from.is(TypeKind::Vector))
    return reject(v, Code::InvalidType, typeRangeOf(op.operands[0]), "source type is not a vector",
                  "only a scalar or a vector can be broadcast");
  Lengths source = lengthsOf(from);
  Lengths result = lengthsOf(to);
  if (source.size() > result.size())
    return reject(v, Code::RankMismatch, resultRange(op),
                  "source rank higher than destination rank", to, " has a lower rank than ", from);
  for (auto [old, wanted] : llvm::zip(source, ArrayRef(result).take_back(source.size())))
    if (old != wanted && old != Length{1})
      return reject(v, Code::InvalidType, resultRange(op),
                    say("dimension mismatch (", old.spell(), " vs. ", wanted.spell(), ")"),
                    "only a dimension of size 1 can be stretched, not ", old.spell(), " to ",
                    wanted.spell());
  return true;
}

bool checkPosition(Verifier &v, const Operation &op, Type vector) {
  ArrayRef<int64_t> position = op.attribute(kPosition).values();
  if (position.size() > vector.rank())
    return reject(v, Code::RankMismatch, op.rangeOf(kPosition),
                  "expected position attribute of rank no greater than", vector, " has ",
                  counted(vector.rank(), "dimension"), " but ",
                  counted(position.size(), "subscript"));
  for (auto [i, index] : llvm::enumerate(position))
    if (index != kDynamic && (index < kPoison || index >= vector.shape()[i]))
      return reject(v, Code::InvalidAttribute, op.rangeOf(kPosition),
                    say("expected position attribute #", i + 1, " to be a non-negative integer"),
                    "the subscript is ", index, "; dimension ", i, " of ", vector, " has the size ",
                    vector.shape()[i]);
  return checkMixedList(v, op, kPosition, op.group("dynamic_position"));
}

Type partAt(Verifier &v, const Operation &op, Type vector) {
  size_t depth = op.attribute(kPosition).values().size();
  return vectorOrScalarOf(v.context(), ArrayRef<Length>(lengthsOf(vector)).drop_front(depth),
                          vector.element());
}

bool checkNotRankZero(Verifier &v, const Operation &op, Type part, LocalRange range) {
  return !part.is(TypeKind::Vector) || part.rank() != 0 ||
         reject(v, Code::OtherRelease, range, "expected a scalar instead of a 0-d vector",
                "in MLIR 22, ", op.name, " has a scalar in place of ", part);
}

bool verifyVectorExtract(Verifier &v, const Operation &op) {
  Type source = op.operands[0].type;
  Type result = op.results[0].type;
  if (!checkPosition(v, op, source) || !checkNotRankZero(v, op, result, resultRange(op)))
    return false;
  // A scalar may also be taken as a vector of one lane.
  Type wanted = partAt(v, op, source);
  return (!wanted.isShaped() && result.isShaped() && result.shape() == ArrayRef<int64_t>(1)) ||
         checkResultIs(v, op, wanted, "are incompatible with return type(s) of operation");
}

bool verifyVectorInsert(Verifier &v, const Operation &op) {
  const Operand &part = op.operands[0];
  Type whole = op.operands[1].type;
  if (!checkPosition(v, op, whole) || !checkNotRankZero(v, op, part.type, typeRangeOf(part)))
    return false;
  Type wanted = partAt(v, op, whole);
  return lengthsOf(part.type).size() == lengthsOf(wanted).size() ||
         reject(v, Code::RankMismatch, typeRangeOf(part), "expected position attribute rank",
                "at this position ", whole, " has ", wanted, ", not ", part.type);
}

/// Checks a slice of the first dimensions of `whole`.
bool checkStridedSlice(Verifier &v, const Operation &op, Type whole, ArrayRef<int64_t> sizes) {
  SmallVector<int64_t> offsets = integersOf(op.attribute("offsets"));
  for (auto [i, offset, size] : llvm::enumerate(offsets, sizes))
    if (int64_t length = whole.shape()[i]; offset < 0 || size < 1 || size > length - offset)
      return reject(v, Code::InvalidAttribute, op.rangeOf("offsets"), "to be confined to",
                    "a slice of size ", size, " at ", offset, " does not lie within dimension ", i,
                    " of ", whole);
  return llvm::all_of(integersOf(op.attribute("strides")),
                      [](int64_t each) { return each == 1; }) ||
         reject(v, Code::InvalidAttribute, op.rangeOf("strides"),
                "expected strides to be confined to [1, 2)", "each stride must be 1");
}

size_t lengthOfList(const Operation &op, StringRef name) {
  return op.attribute(name).elements().size();
}

bool verifyExtractStridedSlice(Verifier &v, const Operation &op) {
  Type source = op.operands[0].type;
  SmallVector<int64_t> sizes = integersOf(op.attribute("sizes"));
  if (lengthOfList(op, "offsets") != sizes.size() || lengthOfList(op, "strides") != sizes.size() ||
      sizes.size() > source.rank())
    return reject(v, Code::RankMismatch, op.rangeOf("offsets"),
                  "expected offsets, sizes and strides attributes of same size",
                  "there must be as many offsets as sizes and strides, and at most ",
                  source.rank());
  if (!checkStridedSlice(v, op, source, sizes))
    return false;
  Lengths lengths = lengthsOf(source);
  for (auto [length, size] : llvm::zip(lengths, sizes))
    if (std::exchange(length.size, size) != size && length.isScalable)
      return reject(v, Code::InvalidAttribute, op.rangeOf("sizes"),
                    "to match the corresponding base size from the input vector",
                    "a slice must take all of a scalable dimension");
  return checkResultIs(v, op, vectorOf(v.context(), lengths, source.element()),
                       "expected result type to be");
}

bool verifyInsertStridedSlice(Verifier &v, const Operation &op) {
  Type part = op.operands[0].type;
  Type whole = op.operands[1].type;
  if (part.rank() > whole.rank())
    return reject(v, Code::RankMismatch, typeRangeOf(op.operands[0]),
                  "expected source rank to be no greater than destination rank", part,
                  " has a higher rank than ", whole);
  for (auto [name, type] : {std::pair("offsets", whole), std::pair("strides", part)})
    if (lengthOfList(op, name) != type.rank())
      return reject(v, Code::RankMismatch, op.rangeOf(name),
                    say("expected ", name, " of same size as"), "`", name,
                    "` needs an entry for each dimension of ", type);
  SmallVector<int64_t> sizes(whole.rank() - part.rank(), 1);
  llvm::append_range(sizes, part.shape());
  if (!checkStridedSlice(v, op, whole, sizes))
    return false;
  Lengths all = lengthsOf(whole);
  for (auto [own, other] : llvm::zip(lengthsOf(part), ArrayRef(all).take_back(part.rank())))
    if ((own.isScalable || other.isScalable) && own != other)
      return reject(v, Code::InvalidType, typeRangeOf(op.operands[0]), "mismatching scalable flags",
                    "a slice must take all of a scalable dimension");
  return true;
}

bool verifyShapeCast(Verifier &v, const Operation &op) {
  Type from = op.operands[0].type;
  Type to = op.results[0].type;
  std::optional<int64_t> before = elementCountOf(from.shape());
  std::optional<int64_t> after = elementCountOf(to.shape());
  if (before && after && before != after)
    return reject(v, Code::InvalidType, resultRange(op), "has different number of elements", from,
                  " has ", counted(*before, "lane"), ", but ", to, " has ", *after);
  if (llvm::count(from.scalableFlags(), 1) != llvm::count(to.scalableFlags(), 1))
    return reject(v, Code::InvalidType, resultRange(op), "has different number of scalable dims",
                  from, " and ", to, " must have equally many scalable dimensions");
  return checkSameElement(v, from, to, resultRange(op),
                          "has different source and result element types");
}

Type shuffledTypeOf(Context &context, const Operation &op) {
  Type first = op.operands[0].type;
  if (!first.is(TypeKind::Vector))
    return {};
  Lengths lengths = lengthsOf(first);
  lengths.resize(std::max<size_t>(lengths.size(), 1));
  lengths[0] = {std::max<int64_t>(std::ssize(op.attribute("mask").values()), 1)};
  return vectorOf(context, lengths, first.element());
}

bool verifyShuffle(Verifier &v, const Operation &op) {
  Type first = op.operands[0].type;
  Type second = op.operands[1].type;
  size_t inner = std::max<size_t>(first.rank(), 1) - 1;
  if (first.rank() != second.rank() ||
      first.shape().take_back(inner) != second.shape().take_back(inner))
    return reject(v, Code::InvalidType, typeRangeOf(op.operands[1]),
                  first.rank() != second.rank() ? "rank mismatch" : "dimension mismatch", first,
                  " and ", second, " may differ only in their first dimension");
  ArrayRef<int64_t> chosen = op.attribute("mask").values();
  if (chosen.empty())
    return reject(v, Code::InvalidAttribute, op.rangeOf("mask"), "invalid mask length",
                  "a shuffle must choose something");
  int64_t count = first.rank() == 0 ? 2 : sizeSum(first.shape()[0], second.shape()[0]);
  for (auto [i, index] : llvm::enumerate(chosen))
    if (index < kPoison || index >= count)
      return reject(v, Code::InvalidAttribute, op.rangeOf("mask"),
                    say("mask index #", i + 1, " out of range"), "there is no entry ", index,
                    ": the two vectors have ", count);
  return checkResultIs(v, op, shuffledTypeOf(v.context(), op), "mask length mismatch");
}

bool verifyVectorTranspose(Verifier &v, const Operation &op) {
  Type source = op.operands[0].type;
  Type result = op.results[0].type;
  if (!checkDimensions(v, op, "permutation", source, "transposition", /*needsAll=*/true))
    return false;
  Lengths old = lengthsOf(source);
  Lengths lengths;
  for (int64_t dimension : op.attribute("permutation").values())
    lengths.push_back(old[dimension]);
  Type wanted = vectorOf(v.context(), lengths, source.element());
  return wanted.shape() == result.shape() ||
         checkResultIs(v, op, wanted, "dimension size mismatch at");
}

/// `whole` has the lanes of two vectors of the type `half`, in turn.
bool checkInterleaved(Verifier &v, const Operation &op, Type half, Type whole) {
  Lengths lengths = lengthsOf(half);
  if (lengths.empty())
    lengths.push_back({1});
  lengths.back().size = sizeProduct(lengths.back().size, 2);
  return !differ(vectorOf(v.context(), lengths, half.element()), whole) ||
         reject(v, Code::InvalidType, resultRange(op), "failed to verify that", "two of ", half,
                " do not make ", whole);
}

bool verifyInterleave(Verifier &v, const Operation &op) {
  return checkInterleaved(v, op, op.operands[0].type, op.results[0].type);
}

bool verifyDeinterleave(Verifier &v, const Operation &op) {
  return checkInterleaved(v, op, op.results[0].type, op.operands[0].type);
}

bool checkAligned(Verifier &v, const Operation &op, Type part) {
  int64_t position = op.attribute("pos").integer();
  return part.rank() != 1 || position % part.shape()[0] == 0 ||
         reject(v, Code::InvalidAttribute, op.rangeOf("pos"), "position is a multiple of the",
                "the position must be a multiple of ", part.shape()[0]);
}

constexpr NamedVerifier kShuffleVerifiers[] = {
    {"vector.bitcast", verifyVectorBitcast},
    {"vector.broadcast", verifyVectorBroadcast},
    {"vector.deinterleave", verifyDeinterleave},
    {"vector.extract", verifyVectorExtract},
    {"vector.extract_strided_slice", verifyExtractStridedSlice},
    {"vector.insert", verifyVectorInsert},
    {"vector.insert_strided_slice", verifyInsertStridedSlice},
    {"vector.interleave", verifyInterleave},
    {"vector.scalable.extract",
     [](Verifier &v, const Operation &op) { return checkAligned(v, op, op.results[0].type); }},
    {"vector.scalable.insert",
     [](Verifier &v, const Operation &op) { return checkAligned(v, op, op.operands[0].type); }},
    {"vector.shape_cast", verifyShapeCast},
    {"vector.transpose", verifyVectorTranspose},
};

} // namespace

void addVectorShuffles(Registry &registry) {
  addVerifiers(registry, kShuffleVerifiers);
  registry.refine("vector.from_elements", makeFromElements);
  registry.refine("vector.shuffle", [](OpDefinition &d) {
    setVerifier(d, verifyShuffle);
    d.inferTypes = [](Context &context, Operation &op) {
      op.results[0].type = shuffledTypeOf(context, op);
    };
  });
}

} // namespace alsp::dialects
