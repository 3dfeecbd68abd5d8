// The operations of linalg that have no indexing maps: packing, softmax and Winograd's transforms.

#include "dialects/linalg/Shared.h"

#include "llvm/Support/MathExtras.h"

namespace alsp::dialects {
namespace {

constexpr llvm::StringLiteral kTiles = "static_inner_tiles";
constexpr llvm::StringLiteral kTiledDimensions = "inner_dims_pos";
constexpr llvm::StringLiteral kOuterOrder = "outer_dims_perm";

ArrayRef<int64_t> outerOrderOf(const Operation &op) {
  Attribute order = op.attribute(kOuterOrder);
  return order ? order.values() : ArrayRef<int64_t>();
}

/// The shape of `plain` once it is tiled.
SmallVector<int64_t> packedShapeOf(const Operation &op, Type plain) {
  ArrayRef<int64_t> tiles = op.attribute(kTiles).values();
  SmallVector<int64_t> outer(plain.shape());
  for (auto [dimension, tile] : llvm::zip(op.attribute(kTiledDimensions).values(), tiles))
    outer[dimension] = outer[dimension] == kDynamic || tile < 1
                           ? kDynamic
                           : llvm::divideCeilSigned(outer[dimension], tile);
  SmallVector<int64_t> shape = outer;
  for (auto [i, dimension] : llvm::enumerate(outerOrderOf(op)))
    shape[i] = outer[dimension];
  llvm::append_range(shape, tiles);
  return shape;
}

bool checkTiling(Verifier &v, const Operation &op, const Operand &plain, const Operand &packed) {
  ArrayRef<int64_t> tiles = op.attribute(kTiles).values();
  size_t tiled = op.attribute(kTiledDimensions).values().size();
  if (llvm::is_contained(tiles, 0))
    return reject(v, Code::InvalidAttribute, op.rangeOf(kTiles), "invalid zero tile factor",
                  "a tile cannot have the size 0");
  if (!checkMixedList(v, op, kTiles, op.group("inner_tiles")) ||
      !checkDimensions(v, op, kTiledDimensions, plain.type, "invalid inner_dims_pos vector") ||
      (!outerOrderOf(op).empty() &&
       !checkDimensions(v, op, kOuterOrder, plain.type, "invalid outer_dims_perm vector",
                        /*needsAll=*/true)))
    return false;
  if (tiles.size() != tiled)
    return reject(v, Code::OperandCountMismatch, op.rangeOf(kTiles),
                  "tiling factors must equal the number of dimensions to tile",
                  counted(tiled, "tiled dimension"), " but ", counted(tiles.size(), "tile size"));
  if (packed.type.rank() != plain.type.rank() + tiled)
    return reject(v, Code::RankMismatch, typeRangeOf(packed),
                  "packed rank != (unpacked rank + num tiling factors)", "with ",
                  counted(tiled, "tile size"), ", ", plain.type, " packs into rank ",
                  plain.type.rank() + tiled, ", not ", packed.type.rank());

  // A size that is a constant value counts as written here.
  const Operand *value = op.group("inner_tiles").begin();
  for (auto [tile, size] : llvm::zip(tiles, packed.type.shape().take_back(tiled))) {
    int64_t known = tile == kDynamic ? v.facts(*value++).integer().value_or(kDynamic) : tile;
    if (known != size && (tile != kDynamic || known == kDynamic || size != kDynamic))
      return reject(v, size == kDynamic ? Code::OtherRelease : Code::InvalidType,
                    typeRangeOf(packed),
                    "mismatch in inner tile sizes specified and shaped of tiled dimension",
                    "a tile has the size ", spellSize(known), ", but its dimension of ",
                    packed.type, " has ", spellSize(size));
  }
  SmallVector<int64_t> wanted = packedShapeOf(op, plain.type);
  for (auto [i, size, given] : llvm::enumerate(wanted, packed.type.shape()))
    // Earlier releases let the packed type have room to spare.
    if (!mayBeEqual(size, given))
      return reject(v, given > size ? Code::OtherRelease : Code::InvalidType, typeRangeOf(packed),
                    "for the packed domain value", "dimension ", i, " of ", packed.type,
                    " must have the size ", size, " to hold ", plain.type);
  return true;
}

bool verifyPack(Verifier &v, const Operation &op) {
  const Operand &source = op.operands[0];
  if (!checkTiling(v, op, source, op.operands[1]))
    return false;
  if (ArrayRef<Operand> padding = op.group("padding_value"); !padding.empty())
    return !differ(padding[0].type, source.type.element()) ||
           reject(v, Code::InvalidType, typeRangeOf(padding[0]), "expected padding_value has",
                  "the padding must be ", source.type.element(), ", but it is ", padding[0].type);
  ArrayRef<int64_t> order = outerOrderOf(op);
  const Operand *value = op.group("inner_tiles").begin();
  for (auto [dimension, tile] :
       llvm::zip(op.attribute(kTiledDimensions).values(), op.attribute(kTiles).values())) {
    int64_t size = source.type.shape()[dimension];
    int64_t divisor = tile == kDynamic ? v.facts(*value++).integer().value_or(kDynamic) : tile;
    // Where the size of the tiles is not known, their number may be.
    if (divisor == kDynamic)
      divisor =
          op.operands[1].type.shape()[order.empty() ? dimension
                                                    : llvm::find(order, dimension) - order.begin()];
    if (size != kDynamic && divisor > 0 && size % divisor != 0)
      return reject(v, Code::InvalidOperation, op.rangeOf(kTiles),
                    "invalid tile factor or output size provided. Only full tiles are supported "
                    "when padding_value is not set",
                    "dimension ", dimension, " of ", source.spelling(), " has the size ", size,
                    ", which ", divisor, " does not divide, so it needs a `padding_value`");
  }
  return true;
}

bool verifyUnpack(Verifier &v, const Operation &op) {
  return checkTiling(v, op, op.operands[1], op.operands[0]);
}

bool verifySoftmax(Verifier &v, const Operation &op) {
  Type input = op.operands[0].type;
  const Operand &output = op.operands[1];
  int64_t dimension = op.attribute("dimension").integer();
  if (!checkDestinations(v, op, output) || !input.isRanked() || !output.type.isRanked())
    return false;
  if (!haveCompatibleShapes(input, output.type))
    return reject(v, Code::InvalidType, typeRangeOf(output), "incompatible output shape", input,
                  " and ", output.type, " must have one shape");
  return areDistinctDimensions(dimension, input.rank()) ||
         reject(v, Code::InvalidAttribute, op.rangeOf("dimension"), "incorrect dimension specified",
                input, " has no dimension ", dimension);
}

Effects softmaxEffects(const Operation &op) {
  Effects effects;
  for (auto [kind, operand] :
       llvm::zip(std::array{EffectKind::Read, EffectKind::Write}, op.operands))
    if (operand.type.isMemRef())
      effects.memory.push_back({kind, &operand, /*coversAll=*/true});
  return effects;
}

/// F(m, r) computes m outputs of a filter of r taps, from tiles of m + r - 1 inputs.
struct Winograd {
  int64_t outputs = 0;
  int64_t taps = 0;

  explicit Winograd(const Operation &op) {
    constexpr std::pair<int64_t, int64_t> kVariants[] = {{2, 3}, {4, 3}, {2, 5}};
    if (auto variant = static_cast<uint64_t>(op.attribute("fmr").integer());
        variant < std::size(kVariants))
      std::tie(outputs, taps) = kVariants[variant];
  }
  int64_t tile() const { return outputs + taps - 1; }
};

bool checkTransformed(Verifier &v, const Operation &op, ArrayRef<int64_t> wanted) {
  const Operand &output = op.operands[1];
  if (llvm::all_of_zip(wanted, output.type.shape(), mayBeEqual))
    return checkDestinations(v, op, output);
  return reject(v, Code::InvalidType, typeRangeOf(output), "the output shape is not expected",
                "the output must have the shape ", bracketed(wanted));
}

bool verifyFilterTransform(Verifier &v, const Operation &op) {
  Winograd method(op);
  ArrayRef<int64_t> filter = op.operands[0].type.shape();
  if (method.taps == 0 || filter.size() != 4)
    return false;
  auto [height, width] = std::pair(filter[1], filter[2]);
  if ((height != method.taps && height != 1) || (width != method.taps && width != 1) ||
      (height == 1 && width == 1))
    return reject(v, Code::InvalidType, typeRangeOf(op.operands[0]), "either equals to r or 1",
                  "the filter's height and width must be ", method.taps, ", or one of them 1");
  return checkTransformed(
      v, op,
      {height == 1 ? 1 : method.tile(), width == 1 ? 1 : method.tile(), filter[3], filter[0]});
}

bool verifyInputTransform(Verifier &v, const Operation &op) {
  Winograd method(op);
  ArrayRef<int64_t> input = op.operands[0].type.shape();
  ArrayRef<int64_t> output = op.operands[1].type.shape();
  if (method.taps == 0 || input.size() != 4 || output.size() != 6)
    return false;
  SmallVector<int64_t> wanted{method.tile(), method.tile(), kDynamic, kDynamic, input[0], input[3]};
  for (size_t axis : {0, 1}) {
    int64_t size = input[axis + 1];
    if (size == kDynamic)
      continue;
    bool isTransformed = output[axis] != 1;
    wanted[axis] = isTransformed ? method.tile() : 1;
    wanted[axis + 2] = isTransformed ? (size - (method.taps - 1)) / method.outputs : size;
  }
  return checkTransformed(v, op, wanted);
}

bool verifyOutputTransform(Verifier &v, const Operation &op) {
  Winograd method(op);
  ArrayRef<int64_t> value = op.operands[0].type.shape();
  if (method.taps == 0 || value.size() != 6)
    return false;
  SmallVector<int64_t> wanted{value[4], kDynamic, kDynamic, value[5]};
  for (size_t axis : {0, 1}) {
    if (value[axis] == kDynamic || value[axis + 2] == kDynamic)
      continue;
    if (value[axis] != 1 && value[axis] != method.tile())
      return reject(v, Code::InvalidType, typeRangeOf(op.operands[0]), "equals to input tile size",
                    "dimension ", axis, " must have the size of a tile, ", method.tile(), ", or 1");
    wanted[axis + 1] = sizeProduct(value[axis] == 1 ? 1 : method.outputs, value[axis + 2]);
  }
  return checkTransformed(v, op, wanted);
}

constexpr NamedVerifier kRelayoutVerifiers[] = {
    {"linalg.pack", verifyPack},
    {"linalg.unpack", verifyUnpack},
    {"linalg.winograd_filter_transform", verifyFilterTransform},
    {"linalg.winograd_input_transform", verifyInputTransform},
    {"linalg.winograd_output_transform", verifyOutputTransform},
};

} // namespace

void addLinalgRelayout(Registry &registry) {
  addVerifiers(registry, kRelayoutVerifiers);
  registry.refine("linalg.softmax", [](OpDefinition &d) {
    setVerifier(d, verifySoftmax);
    d.means.effects = softmaxEffects;
  });
}

} // namespace alsp::dialects
