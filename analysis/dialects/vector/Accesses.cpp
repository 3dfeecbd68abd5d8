// The loads and stores of vectors, with and without masks, and the cast that makes a memref of one.

#include "dialects/vector/Shared.h"

namespace alsp::dialects {
namespace {

/// The operands that these operations have in common. Those that one lacks are null.
struct VectorAccess {
  const Operand *base = nullptr;
  ArrayRef<Operand> indices;
  /// The offset of each lane, for a gather or a scatter.
  const Operand *offsets = nullptr;
  const Operand *mask = nullptr;
  const Operand *passThrough = nullptr;
  const Operand *stored = nullptr;
  Type vector;

  explicit VectorAccess(const Operation &op) {
    auto has = [&](StringRef group) {
      return op.definition->slotOf(group) < op.definition->operands.size();
    };
    auto find = [&](StringRef group) { return has(group) ? op.group(group).data() : nullptr; };
    base = find("base");
    indices = op.group(has("offsets") ? "offsets" : "indices");
    offsets = has("offsets") ? find("indices") : nullptr;
    mask = find("mask");
    passThrough = find("pass_thru");
    stored = find("valueToStore");
    vector = stored ? stored->type : op.results[0].type;
  }

  EffectKind kind() const { return stored ? EffectKind::Write : EffectKind::Read; }
};

bool checkBase(Verifier &v, const VectorAccess &access) {
  Type base = access.base->type;
  return base.isRanked() &&
         checkSameElement(v, base, access.vector, typeRangeOf(*access.base),
                          "element type should match") &&
         checkSubscriptCount(v, *access.base, access.indices.size(),
                             say("requires ", base.rank(), " indices"));
}

bool verifyLoadOrStore(Verifier &v, const Operation &op) {
  VectorAccess access(op);
  Type base = access.base->type;
  LocalRange range = typeRangeOf(*access.base);
  std::optional<Strides> layout = stridesOf(base);
  bool isSingle =
      llvm::all_of(lengthsOf(access.vector), [](Length each) { return each == Length{1}; });
  if (!isSingle && layout && !layout->strides.empty() && layout->strides.back() != 1)
    return reject(v, Code::InvalidType, range, "most minor memref dim must have unit stride",
                  "the last stride of ", base, " must be 1");
  if (base.rank() < access.vector.rank())
    return reject(v, Code::OtherRelease, range, "memref has lower rank than the", "in MLIR 22, ",
                  base, " cannot have a lower rank than ", access.vector);
  if (!base.element().is(TypeKind::Vector))
    return checkBase(v, access);
  if (differ(base.element(), access.vector))
    return reject(v, Code::InvalidType, range, "vector types should match", "the elements of ",
                  base, " are whole vectors, so it cannot hold ", access.vector);
  return checkSubscriptCount(v, *access.base, access.indices.size(),
                             say("requires ", base.rank(), " indices"));
}

/// With `onlyFirst`, the mask need only be as long as the vector in the first dimension.
bool checkMasked(Verifier &v, const Operation &op, bool onlyFirst) {
  VectorAccess access(op);
  if (!checkBase(v, access))
    return false;
  size_t compared = onlyFirst ? 1 : SIZE_MAX;
  for (const Operand *each : {access.offsets, access.mask})
    if (each &&
        each->type.shape().take_front(compared) != access.vector.shape().take_front(compared))
      return reject(v, Code::InvalidType, typeRangeOf(*each),
                    each == access.mask ? "to match mask" : "dim to match indices dim", each->type,
                    " must have a lane for each one of ", access.vector);
  return !access.passThrough || !differ(access.passThrough->type, access.vector) ||
         reject(v, Code::InvalidType, typeRangeOf(*access.passThrough),
                "expected pass_thru of same type as result type",
                "the lanes that pass through must be ", access.vector, ", but they are ",
                access.passThrough->type);
}

bool verifyMasked(Verifier &v, const Operation &op) { return checkMasked(v, op, false); }
bool verifyPacked(Verifier &v, const Operation &op) { return checkMasked(v, op, true); }

Effects vectorEffects(const Operation &op) {
  VectorAccess access(op);
  return access.base->type.is(TypeKind::Tensor) ? Effects()
                                                : Effects{.memory = {{access.kind(), access.base}}};
}

ElementAccess consecutiveAccess(const Operation &op) {
  VectorAccess access(op);
  Type base = access.base->type;
  if (!base.isMemRef() || !access.vector.is(TypeKind::Vector))
    return {};
  if (base.element() == access.vector)
    return {access.kind(), access.base, access.indices};
  if (base.element() != access.vector.element() || base.rank() < access.vector.rank())
    return {};
  return {.kind = access.kind(),
          .memref = access.base,
          .indices = access.indices,
          .vector = access.vector,
          .mask = access.mask};
}

/// The lanes that are set take consecutive elements. That is no more than a masked access covers
/// with any mask, and just the same with a mask that sets the first lanes.
ElementAccess packedAccess(const Operation &op) {
  Type vector = VectorAccess(op).vector;
  return vector.isRanked() && vector.rank() == 1 ? consecutiveAccess(op) : ElementAccess();
}

/// The sizes of a memref, and then those of its elements.
SmallVector<int64_t> scalarShapeOf(Type memref) {
  SmallVector<int64_t> shape(memref.shape());
  for (Length length : lengthsOf(memref.element()))
    shape.push_back(length.size);
  return shape;
}

bool verifyTypeCast(Verifier &v, const Operation &op) {
  Type from = op.operands[0].type;
  Type to = op.results[0].type;
  if (!checkSameSpace(v, op) ||
      !checkSameElement(v, from.element(), to.element(), resultRange(op),
                        "expects result and operand with same underlying scalar type"))
    return false;
  return scalarShapeOf(from) == scalarShapeOf(to) ||
         reject(v, Code::InvalidType, resultRange(op),
                "expects concatenated result and operand shapes to be equal", from, " and ", to,
                " must have one shape, counting that of their elements");
}

struct AccessRow {
  llvm::StringLiteral name;
  bool (*verify)(Verifier &, const Operation &);
  ElementAccess (*access)(const Operation &);
};

constexpr AccessRow kAccesses[] = {
    {"vector.load", verifyLoadOrStore, consecutiveAccess},
    {"vector.store", verifyLoadOrStore, consecutiveAccess},
    {"vector.maskedload", verifyMasked, consecutiveAccess},
    {"vector.maskedstore", verifyMasked, consecutiveAccess},
    {"vector.expandload", verifyPacked, packedAccess},
    {"vector.compressstore", verifyPacked, packedAccess},
    {"vector.gather", verifyMasked, nullptr},
    {"vector.scatter", verifyMasked, nullptr},
};

} // namespace

void addVectorAccesses(Registry &registry) {
  for (const AccessRow &row : kAccesses) {
    registry.refine(row.name, [&row](OpDefinition &d) {
      setVerifier(d, row.verify);
      d.means.effects = vectorEffects;
      d.means.access = row.access;
    });
  }
  addVerifiers(registry, NamedVerifier{"vector.type_cast", verifyTypeCast});
}

} // namespace alsp::dialects
