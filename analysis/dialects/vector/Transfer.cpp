#include "dialects/vector/Transfer.h"

#include "affine/MapKinds.h"
#include "affine/Print.h"
#include "dialects/linalg/Shared.h"
#include "dialects/vector/Shared.h"

namespace alsp::dialects {
namespace {

constexpr llvm::StringLiteral kRead = "vector.transfer_read";
constexpr llvm::StringLiteral kWrite = "vector.transfer_write";
constexpr llvm::StringLiteral kPermutation = "permutation_map";
constexpr llvm::StringLiteral kInBounds = "in_bounds";

/// How many dimensions of the vector are not those of one element of the base. It may be negative.
int64_t transferRankOf(Type base, Type vector) {
  return static_cast<int64_t>(vector.rank()) -
         static_cast<int64_t>(lengthsOf(base.element()).size());
}

/// The map that need not be written. Null if there is none.
affine::Map usualPermutationOf(affine::Context &algebra, Type base, Type vector) {
  int64_t count = transferRankOf(base, vector);
  if (count < 0 || std::cmp_greater(count, base.rank()))
    return {};
  SmallVector<affine::Expr> results;
  for (size_t i = base.rank() - count; i < base.rank(); ++i)
    results.push_back(algebra.dim(i));
  return algebra.map(base.rank(), 0, results);
}

/// Until 2022, a mask had its dimensions in the order of the vector.
Type oldMaskTypeOf(Context &context, Type vector, affine::Map permutation) {
  Lengths lengths;
  for (auto [length, result] : llvm::zip(lengthsOf(vector), permutation.results()))
    if (!result.constant())
      lengths.push_back(length);
  return maskOf(context, lengths.empty() ? Lengths{{1}} : lengths);
}

/// Null if the map is wrong, or if releases differ on it. The verifier then decides.
Type impliedMaskType(Context &context, Type vector, affine::Map permutation) {
  if (!isProjectedPermutationWithZeros(permutation) ||
      permutation.results().size() != vector.rank())
    return {};
  Type type = maskTypeOf(context, vector, permutation);
  return type == oldMaskTypeOf(context, vector, permutation) ? type : Type();
}

Attribute attributeOf(const OperationDraft &op, StringRef name) {
  const NamedAttribute *found = std::ranges::find(op.attributes, name, &NamedAttribute::name);
  return found == op.attributes.end() ? Attribute() : found->value;
}

/// Sets the attributes that were left out, and returns the map.
affine::Map completeAttributes(OpParser &p, WrittenType base, WrittenType vector) {
  Context &context = p.context();
  if (!isIndexed(base.type) || !base.type.isRanked())
    p.fail(Code::InvalidType, base.range,
           say("expected a ranked memref or tensor, found ", base.type))
        .inMlir("requires memref or ranked tensor type");
  else if (!vector.type.is(TypeKind::Vector))
    p.fail(Code::InvalidType, vector.range, say("expected a vector, found ", vector.type))
        .inMlir("requires vector type");
  if (!p.ok())
    return {};
  Attribute written = attributeOf(p.op(), kPermutation);
  affine::Map map =
      written ? written.map() : usualPermutationOf(context.affine(), base.type, vector.type);
  if (!map) {
    p.fail(Code::RankMismatch, vector.range,
           say("a transfer of ", vector.type, " in ", base.type,
               " needs a `permutation_map`, an affine map"))
        .inMlir("expected a custom permutation_map when rank(source) != rank(destination)");
    return {};
  }
  if (!written)
    p.op().set(kPermutation, Attribute::ofMap(context, map));
  if (!attributeOf(p.op(), kInBounds))
    p.op().set(kInBounds, Attribute::array(
                              context, SmallVector<Attribute>(map.results().size(),
                                                              Attribute::boolean(context, false))));
  return map;
}

/// read: base `[` indices `]` `,` padding (`,` mask)? dictionary? `:` base-type `,` vector-type
/// write: vector `,` base `[` indices `]` (`,` mask)? dictionary? `:` vector-type `,` base-type
void parseTransfer(OpParser &p) {
  bool reads = p.op().is(kRead);
  Operands stored;
  if (!reads)
    stored.push_back(p.operand()), p.expect(",");
  Operand base = p.operand();
  Operands indices = p.operands("[", "]");
  Operands padding;
  if (reads)
    p.expect(","), padding.push_back(p.operand());
  Operands mask;
  if (p.accept(","))
    mask.push_back(p.operand());
  p.attributes();
  WrittenType baseType = p.colonType();
  p.expect(",");
  WrittenType vector = p.writtenType();
  if (!reads)
    std::swap(baseType, vector);
  affine::Map map = p.ok() ? completeAttributes(p, baseType, vector) : affine::Map();
  if (!map)
    return;
  p.add(stored, vector);
  p.add(base, baseType);
  p.addIndices(indices);
  p.add(padding, WrittenType{baseType.type.element()});
  p.add(mask, WrittenType{impliedMaskType(p.context(), vector.type, map)});
  auto indexCount = static_cast<int64_t>(indices.size());
  auto maskCount = static_cast<int64_t>(mask.size());
  if (reads) {
    p.op().setSegments(p.context(), {1, indexCount, 1, maskCount});
    p.addResult(vector);
    return;
  }
  p.op().setSegments(p.context(), {1, 1, indexCount, maskCount});
  if (!baseType.type.isMemRef())
    p.addResult({baseType.type});
}

/// The parts of the operation, whether or not they suit each other.
Transfer partsOf(const Operation &op) {
  bool reads = op.is(kRead);
  ArrayRef<Operand> mask = op.group("mask");
  Transfer transfer{.base = op.group("base").data(),
                    .indices = op.group("indices"),
                    .vector = reads ? op.results[0].type : op.operands[0].type,
                    .stored = reads ? nullptr : op.operands.data(),
                    .padding = reads ? op.group("padding").data() : nullptr,
                    .mask = mask.empty() ? nullptr : mask.data(),
                    .permutation = op.attribute(kPermutation).map()};
  for (Attribute flag : op.attribute(kInBounds).elements())
    transfer.isInBounds.push_back(flag.isBoolean() && flag.integer() != 0);
  return transfer;
}

void printTransfer(Printer &out, const Operation &op) {
  Transfer transfer = partsOf(op);
  Type base = transfer.base->type;
  if (transfer.stored)
    out << " " << *transfer.stored << ",";
  (out << " " << *transfer.base << "[").list(transfer.indices) << "]";
  for (const Operand *each : {transfer.padding, transfer.mask})
    if (each)
      out << ", " << *each;
  SmallVector<StringRef, 2> implied;
  if (base.isRanked() && transfer.permutation == usualPermutationOf(transfer.permutation.context(),
                                                                    base, transfer.vector))
    implied.push_back(kPermutation);
  if (!llvm::is_contained(transfer.isInBounds, true))
    implied.push_back(kInBounds);
  out.attributes(op, implied);
  out << " : " << (transfer.stored ? transfer.vector : base) << ", "
      << (transfer.stored ? base : transfer.vector);
}

bool checkPermutation(Reporter *faults, const Operation &op, const Transfer &transfer) {
  affine::Map map = transfer.permutation;
  Type base = transfer.base->type;
  auto fail = [&](StringRef attribute, StringRef inMlir, const auto &...words) {
    return faults &&
           reject(*faults, Code::InvalidAttribute, op.rangeOf(attribute), inMlir, words...);
  };
  int64_t rank = transferRankOf(base, transfer.vector);
  if (rank < 0)
    return fail(kPermutation, "requires source vector element and vector result ranks to match",
                transfer.vector, " has a lower rank than an element of ", base);
  if (std::cmp_not_equal(map.results().size(), rank))
    return fail(kPermutation,
                "requires a permutation_map with result dims of the same rank as the vector type",
                "the map has ", counted(map.results().size(), "result"), ", but ", transfer.vector,
                " needs ", rank);
  if (map.symbolCount() == 0 && map.dimCount() != base.rank())
    return fail(kPermutation,
                "requires a permutation_map with input dims of the same rank as the source type",
                "the map has ", counted(map.dimCount(), "dimension"), ", but ", base, " has ",
                base.rank());
  auto isDimension = [](affine::Expr each) { return each.kind() == affine::ExprKind::Dim; };
  SmallVector<int64_t> dimensions;
  for (affine::Expr each : llvm::make_filter_range(map.results(), isDimension))
    dimensions.push_back(each.position());
  if (map.symbolCount() != 0 || !areDistinctDimensions(dimensions, base.rank()) ||
      dimensions.size() + broadcastDims(map).size() != map.results().size())
    return fail(kPermutation, "requires a projected permutation_map",
                "the results must be distinct dimensions or 0, with no symbols, but the map is ",
                affine::toString(map));
  if (transfer.stored && dimensions.size() != map.results().size())
    return fail(kPermutation, "should not have broadcast dimensions",
                "a write cannot broadcast, so its map cannot have the result 0");
  return transfer.isInBounds.size() == map.results().size() ||
         fail(kInBounds, "expects the in_bounds attr of same rank as permutation_map results",
              "`in_bounds` needs ", counted(map.results().size(), "flag"), ", but has ",
              transfer.isInBounds.size());
}

/// The bits of a scalar, or of the last dimension of a vector. Zero if that is unknown.
int64_t rowBitsOf(Type type) {
  Type element = type.is(TypeKind::Vector) ? type.element() : type;
  Lengths lengths = lengthsOf(type);
  int64_t bits = hasBitWidth(element)
                     ? sizeProduct(element.width(), lengths.empty() ? 1 : lengths.back().size)
                     : 0;
  return std::max<int64_t>(bits, 0);
}

bool checkTransferMask(Verifier &v, const Transfer &transfer) {
  const Operand &mask = *transfer.mask;
  if (transfer.base->type.element().is(TypeKind::Vector))
    return reject(v, Code::InvalidOperation, mask.range,
                  "does not support masks with vector element type",
                  "a transfer of whole vectors cannot have a mask");
  Type given = mask.type ? mask.type : v.facts(mask).type;
  Type wanted = maskTypeOf(v.context(), transfer.vector, transfer.permutation);
  bool isOld = given == oldMaskTypeOf(v.context(), transfer.vector, transfer.permutation);
  return !differ(given, wanted) ||
         reject(v, isOld ? Code::OtherRelease : Code::InvalidType, mask.range, "inferred mask type",
                "the mask must be ", wanted, ", in the order of the dimensions of ",
                transfer.base->spelling(), ", but it is ", given);
}

bool verifyTransfer(Verifier &v, const Operation &op) {
  Transfer transfer = partsOf(op);
  Type base = transfer.base->type;
  if (base.is(TypeKind::Dialect) || !transfer.vector.is(TypeKind::Vector))
    return false;
  if (!isIndexed(base) || !base.isRanked())
    return reject(v, Code::InvalidType, typeRangeOf(*transfer.base),
                  "requires source to be a memref or ranked tensor type",
                  "a transfer needs a ranked memref or tensor, but this is ", base);
  if (op.attribute("masked"))
    return reject(v, Code::OtherRelease, op.rangeOf("masked"), "masked attribute has been removed",
                  "MLIR 22 has `in_bounds`, with the opposite flags, in place of `masked`");
  if (!checkSubscriptCount(v, *transfer.base, transfer.indices.size(),
                           say("requires ", base.rank(), " indices")) ||
      !checkPermutation(&v, op, transfer))
    return false;
  if (int64_t bits = rowBitsOf(base.element()); bits != 0 && rowBitsOf(transfer.vector) % bits != 0)
    return reject(v, Code::InvalidType, typeRangeOf(*transfer.base),
                  "requires the bitwidth of the minor 1-D vector to be an integral multiple",
                  "a row of ", transfer.vector, " does not fill whole elements of ", base);
  if (transfer.padding && differ(transfer.padding->type, base.element()))
    return reject(v, Code::InvalidType, typeRangeOf(*transfer.padding),
                  "requires formal padding and source of the same elemental type",
                  "the padding must be ", base.element(), ", but it is ", transfer.padding->type);
  return (!transfer.mask || checkTransferMask(v, transfer)) &&
         (!transfer.stored || checkDestinations(v, op, *transfer.base));
}

EffectKind effectOf(const Operation &op) {
  return op.is(kRead) ? EffectKind::Read : EffectKind::Write;
}

Effects transferEffects(const Operation &op) {
  const Operand *base = op.group("base").data();
  return base->type.is(TypeKind::Tensor) ? Effects() : Effects{.memory = {{effectOf(op), base}}};
}

ElementAccess transferAccess(const Operation &op) {
  std::optional<Transfer> transfer = asTransfer(op);
  if (!transfer || !transfer->base->type.isMemRef())
    return {};
  // Lanes of another type than the elements do not lie one on each.
  Type element = transfer->base->type.element();
  Lengths within = lengthsOf(element);
  if (element.elementOrSelf() != transfer->vector.element() ||
      ArrayRef(within) != ArrayRef<Length>(lengthsOf(transfer->vector)).take_back(within.size()))
    return {};
  return {.kind = effectOf(op),
          .memref = transfer->base,
          .indices = transfer->indices,
          .vector = transfer->vector,
          .permutation = transfer->permutation,
          .stopsAtEnd =
              SmallVector<bool, 4>(llvm::map_range(transfer->isInBounds, std::logical_not<>())),
          .mask = transfer->mask};
}

void makeTransfer(OpDefinition &d, StringRef syntax) {
  d.syntax = syntax;
  d.parse = parseTransfer;
  d.print = printTransfer;
  d.verify = verifyTransfer;
  d.means.effects = transferEffects;
  d.means.access = transferAccess;
}

} // namespace

std::optional<Transfer> asTransfer(const Operation &op) {
  if (!op.is(kRead) && !op.is(kWrite))
    return std::nullopt;
  Transfer transfer = partsOf(op);
  Type base = transfer.base->type;
  bool isValid = isIndexed(base) && base.isRanked() && transfer.vector.is(TypeKind::Vector) &&
                 transfer.indices.size() == base.rank() && checkPermutation(nullptr, op, transfer);
  return isValid ? std::optional(std::move(transfer)) : std::nullopt;
}

Type maskTypeOf(Context &context, Type vector, affine::Map permutation) {
  Lengths all = lengthsOf(vector);
  Lengths lengths;
  for (unsigned dimension = 0; dimension < permutation.dimCount(); ++dimension)
    for (auto [length, result] : llvm::zip(all, permutation.results()))
      if (!result.constant() && result.position() == dimension)
        lengths.push_back(length);
  return maskOf(context, lengths.empty() ? Lengths{{1}} : lengths);
}

void addVectorTransfers(Registry &registry) {
  registry.refine(kRead, [](OpDefinition &d) {
    makeTransfer(d, "$base `[` $indices `]` `,` $padding (`,` $mask^)? attr-dict `:` type($base) "
                    "`,` type($vector)");
  });
  registry.refine(kWrite, [](OpDefinition &d) {
    makeTransfer(d, "$valueToStore `,` $base `[` $indices `]` (`,` $mask^)? attr-dict `:` "
                    "type($valueToStore) `,` type($base)");
  });
}

} // namespace alsp::dialects
