// The operations that combine lanes: contractions, outer products, reductions and scans.

#include "affine/MapKinds.h"
#include "affine/Print.h"
#include "dialects/linalg/Shared.h"
#include "dialects/vector/Shared.h"

namespace alsp::dialects {
namespace {

constexpr std::array<StringRef, 3> kContractionTraits{kIndexingMaps, kIteratorTypes, "kind"};

/// traits lhs `,` rhs `,` accumulator dictionary? `:` type `,` type `into` type
void parseContraction(OpParser &p) {
  parseTraits(p);
  Operand lhs = p.operand();
  p.expect(",");
  Operand rhs = p.operand();
  p.expect(",");
  Operand accumulator = p.operand();
  p.attributes();
  readIteratorNames(p, "vector");
  p.add(lhs, p.colonType());
  p.expect(",");
  p.add(rhs, p.writtenType());
  // MLIR reads any number of types here, and ignores the rest.
  while (p.accept(","))
    p.type();
  p.expect("into");
  WrittenType result = p.writtenType();
  p.add(accumulator, result);
  p.addResult(result);
}

void printContraction(Printer &out, const Operation &op) {
  printTraits(out, op, kContractionTraits);
  (out << " ").list(op.operands);
  out.attributes(op, kContractionTraits);
  out << " : " << op.operands[0].type << ", " << op.operands[1].type << " into "
      << op.results[0].type;
}

bool checkContractionMaps(Reporter *faults, const Operation &op, ArrayRef<affine::Map> maps) {
  auto fail = [&](StringRef inMlir, const auto &...words) {
    return faults &&
           reject(*faults, Code::InvalidAttribute, op.rangeOf(kIndexingMaps), inMlir, words...);
  };
  if (maps.size() != 3)
    return fail("expected an indexing map for each vector operand", "3 operands but ",
                counted(maps.size(), "indexing map"));
  size_t loopCount = op.attribute(kIteratorTypes).elements().size();
  for (auto [i, operand, map] : llvm::enumerate(op.operands, maps)) {
    size_t rank = lengthsOf(operand.type).size();
    if (map.dimCount() != loopCount)
      return fail(say("expected indexing map ", i, " to have ", loopCount, " number of inputs"),
                  "the map of ", operand.spelling(), " has ", counted(map.dimCount(), "dimension"),
                  ", for ", counted(loopCount, "iterator type"));
    if (map.results().size() != rank)
      return fail(say("expected indexing map ", i, " to have ", rank, " number of outputs"),
                  "the map of ", operand.spelling(), " has ",
                  counted(map.results().size(), "result"), ", but ", operand.spelling(),
                  " has rank ", rank);
    if (!isProjectedPermutation(map))
      return fail(say("expected indexing map ", i, " to be a projected permutation of its inputs"),
                  "the subscripts of ", operand.spelling(),
                  " must be distinct loops, but its map is ", affine::toString(map));
  }
  return true;
}

/// The length of the operand in the dimension that the loop runs along, if there is one.
std::optional<Length> lengthAlong(const Operand &operand, affine::Map map, size_t loop) {
  for (auto [length, result] : llvm::zip(lengthsOf(operand.type), map.results()))
    if (result.position() == loop)
      return length;
  return std::nullopt;
}

bool verifyContraction(Verifier &v, const Operation &op) {
  std::optional<SmallVector<affine::Map>> maps = mapsIn(op.attribute(kIndexingMaps));
  if (!maps || !checkContractionMaps(&v, op, *maps))
    return false;
  const Operand &lhs = op.operands[0];
  const Operand &rhs = op.operands[1];
  if (lhs.type.element().isInteger() && !lhs.type.element().isSignless())
    return reject(v, Code::OtherRelease, typeRangeOf(lhs), "only supports signless integer types",
                  "in MLIR 22, the integers of vector.contract must be signless");
  bool contracts = false;
  bool keepsLoop = false;
  for (auto [loop, iterator] : llvm::enumerate(op.attribute(kIteratorTypes).elements())) {
    std::optional<Length> left = lengthAlong(lhs, (*maps)[0], loop);
    std::optional<Length> right = lengthAlong(rhs, (*maps)[1], loop);
    if (left && right && left->size != right->size)
      return reject(v, Code::InvalidType, typeRangeOf(rhs),
                    isReductionIterator(iterator) ? "invalid contracting dimension map"
                                                  : "invalid batch dimension map",
                    "loop d", loop, " has ", counted(left->size, "lane"), " in ", lhs.spelling(),
                    ", and ", right->size, " in ", rhs.spelling());
    bool isContracted = left && right && isReductionIterator(iterator);
    contracts |= isContracted;
    keepsLoop |= (left || right) && !isContracted;
  }
  if (!contracts)
    return reject(v, Code::InvalidAttribute, op.rangeOf(kIteratorTypes),
                  "expected at least one contracting dimension pair",
                  "a contraction needs a reduction that runs along both of its inputs");
  Type result = op.results[0].type;
  std::optional<Lengths> loops = loopLengthsOf(op);
  if (keepsLoop && !loops)
    return reject(v, Code::InvalidAttribute, op.rangeOf(kIndexingMaps),
                  "expected all input dimensions to be used by either the LHS or the RHS",
                  "each loop must run along one of the inputs");
  Type wanted = result.elementOrSelf();
  if (keepsLoop) {
    Lengths lengths;
    for (affine::Expr subscript : (*maps)[2].results())
      lengths.push_back((*loops)[subscript.position()]);
    wanted = vectorOf(v.context(), lengths, wanted);
  }
  // MLIR does not compare which dimensions are scalable.
  bool hasShape = keepsLoop && result.is(TypeKind::Vector) && result.shape() == wanted.shape();
  return (hasShape || checkResultIs(v, op, wanted, "invalid accumulator/result vector shape")) &&
         checkCombiningKind(v, op, result.elementOrSelf(), "unsupported contraction type");
}

/// lhs `,` rhs (`,` accumulator)? dictionary? `:` type `,` type
void parseOuterProduct(OpParser &p) {
  Operand lhs = p.operand();
  p.expect(",");
  Operand rhs = p.operand();
  Operands accumulator;
  if (p.accept(","))
    accumulator.push_back(p.operand());
  p.attributes();
  WrittenType left = p.colonType();
  p.expect(",");
  WrittenType right = p.writtenType();
  if (p.ok() && lengthsOf(left.type).empty())
    p.fail(Code::InvalidType, left.range, say("expected a vector, found ", left.type))
        .inMlir("expected vector type for operand #1");
  if (!p.ok())
    return;
  Lengths lengths{lengthsOf(left.type)[0]};
  llvm::append_range(lengths, ArrayRef<Length>(lengthsOf(right.type)).take_front());
  WrittenType result{vectorOf(p.context(), lengths, left.type.element())};
  p.add(lhs, left);
  p.add(rhs, right);
  p.add(accumulator, result);
  p.addResult(result);
}

void printOuterProduct(Printer &out, const Operation &op) {
  (out << " ").list(op.operands);
  out.attributes(op, {});
  out << " : " << op.operands[0].type << ", " << op.operands[1].type;
}

bool verifyOuterProduct(Verifier &v, const Operation &op) {
  Lengths lengths;
  for (auto [i, factor] : llvm::enumerate(op.operands.take_front(2))) {
    if (factor.type.is(TypeKind::Vector) && factor.type.rank() != 1)
      return reject(v, Code::RankMismatch, typeRangeOf(factor),
                    say("expected 1-d vector for operand #", i + 1),
                    "a factor must have rank 1, but this is ", factor.type);
    llvm::append_range(lengths, lengthsOf(factor.type));
  }
  if (lengths.size() == 2 && lengths[0].isScalable && !lengths[1].isScalable)
    return reject(v, Code::OtherRelease, typeRangeOf(op.operands[0]),
                  "expected either both or only #2 operand dim to be scalable",
                  "in MLIR 22, the first factor can be scalable only if the second is");
  Type wanted = vectorOf(v.context(), lengths, op.operands[0].type.element());
  if (op.operands.size() == 3 && differ(op.operands[2].type, wanted))
    return reject(v, Code::InvalidType, typeRangeOf(op.operands[2]),
                  "expected operand #3 of same type as result type", "the accumulator must be ",
                  wanted, ", but it is ", op.operands[2].type);
  return checkResultIs(v, op, wanted, "expected 2-d vector result") &&
         checkCombiningKind(v, op, wanted.element(), "unsupported outerproduct type");
}

bool verifyReduction(Verifier &v, const Operation &op) {
  const Operand &source = op.operands[0];
  if (source.type.rank() > 1)
    return reject(v, Code::RankMismatch, typeRangeOf(source), "unsupported reduction rank",
                  "vector.reduction takes one dimension; vector.multi_reduction takes more");
  return checkResultIs(v, op, source.type.element(), "unsupported reduction type") &&
         checkCombiningKind(v, op, source.type.element(), "unsupported reduction type");
}

Lengths lengthsWithout(Type vector, ArrayRef<int64_t> dimensions) {
  Lengths kept;
  for (auto [i, length] : llvm::enumerate(lengthsOf(vector)))
    if (!llvm::is_contained(dimensions, static_cast<int64_t>(i)))
      kept.push_back(length);
  return kept;
}

bool verifyMultiReduction(Verifier &v, const Operation &op) {
  Type source = op.operands[0].type;
  Lengths kept = lengthsWithout(source, op.attribute("reduction_dims").values());
  return checkResultIs(v, op, vectorOrScalarOf(v.context(), kept, source.element()),
                       "is incompatible with source type");
}

bool verifyScan(Verifier &v, const Operation &op) {
  Type source = op.operands[0].type;
  const Operand &initial = op.operands[1];
  int64_t dimension = op.attribute("reduction_dim").integer();
  if (!areDistinctDimensions(dimension, source.rank()))
    return reject(v, Code::InvalidAttribute, op.rangeOf("reduction_dim"), "has to be less than",
                  source, " has no dimension ", dimension);
  Type wanted = vectorOf(v.context(), lengthsWithout(source, dimension), initial.type.element());
  if (wanted.shape() != initial.type.shape())
    return reject(v, Code::InvalidType, typeRangeOf(initial),
                  "incompatible input/initial value shapes", "the initial value must be ", wanted,
                  ", but it is ", initial.type);
  return checkCombiningKind(v, op, source.element(), "unsupported reduction type");
}

constexpr NamedVerifier kReductionVerifiers[] = {
    {"vector.multi_reduction", verifyMultiReduction},
    {"vector.scan", verifyScan},
};

} // namespace

std::optional<Lengths> loopLengthsOf(const Operation &contraction) {
  std::optional<SmallVector<affine::Map>> maps = mapsIn(contraction.attribute(kIndexingMaps));
  if (!maps || !checkContractionMaps(nullptr, contraction, *maps))
    return std::nullopt;
  Lengths lengths;
  for (size_t loop = 0; loop < maps->front().dimCount(); ++loop) {
    std::optional<Length> length = lengthAlong(contraction.operands[0], (*maps)[0], loop);
    length = length ? length : lengthAlong(contraction.operands[1], (*maps)[1], loop);
    if (!length)
      return std::nullopt;
    lengths.push_back(*length);
  }
  return lengths;
}

void addVectorReductions(Registry &registry) {
  addVerifiers(registry, kReductionVerifiers);
  registry.refine("vector.reduction", [](OpDefinition &d) {
    setVerifier(d, verifyReduction);
    d.inferTypes = [](Context &, Operation &op) {
      for (Operand &accumulator : op.operands.drop_front())
        accumulator.type = op.results[0].type;
    };
  });
  registry.refine("vector.contract", [](OpDefinition &d) {
    d.syntax = "custom<Example>(`{indexing_maps = [], iterator_types = []}`) $lhs `,` $rhs `,` "
               "$acc attr-dict `:` type($lhs) `,` type($rhs) `into` type($acc)";
    d.parse = parseContraction;
    d.print = printContraction;
    setVerifier(d, verifyContraction);
  });
  registry.refine("vector.outerproduct", [](OpDefinition &d) {
    d.syntax = "$lhs `,` $rhs (`,` $acc^)? attr-dict `:` type($lhs) `,` type($rhs)";
    d.parse = parseOuterProduct;
    d.print = printOuterProduct;
    setVerifier(d, verifyOuterProduct);
  });
}

} // namespace alsp::dialects
