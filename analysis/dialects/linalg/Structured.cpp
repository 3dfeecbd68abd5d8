#include "dialects/linalg/Structured.h"

#include "affine/Compose.h"
#include "affine/Fold.h"
#include "affine/Print.h"
#include "dialects/linalg/Shared.h"

namespace alsp::dialects {
namespace {

bool checkMaps(const Operation &op, const Indexing &indexing, Reporter *faults) {
  size_t loopCount = indexing.isReduction.size();
  if (indexing.maps.size() != op.operands.size())
    return faults && reject(*faults, Code::OperandCountMismatch, op.rangeOf(kIndexingMaps),
                            say("expected the number of indexing_map (", indexing.maps.size(),
                                ") to be equal to the number of input/output operands (",
                                op.operands.size(), ")"),
                            counted(op.operands.size(), "operand"), " but ",
                            counted(indexing.maps.size(), "indexing map"));
  bool isValid = true;
  for (auto [i, operand, map] : llvm::enumerate(op.operands, indexing.maps)) {
    size_t rank = rankOfOperand(operand.type);
    if (map.symbolCount() == 0 && map.dimCount() == loopCount && map.results().size() == rank)
      continue;
    if (!faults)
      return false;
    isValid = false;
    std::string subject = say("the map of ", operand.spelling());
    std::string rankInMlir =
        say("expected operand rank (", rank, ") to match the result rank of indexing_map #", i,
            " (", map.results().size(), ")");
    if (map.symbolCount() != 0)
      reject(*faults, Code::InvalidAttribute, operand.range,
             say("unexpected symbols in indexing_map #", i), subject, " cannot have symbols");
    // One wrong list of iterator types would fault every map.
    else if (map.dimCount() != loopCount)
      return reject(*faults, Code::RankMismatch, operand.range,
                    say("expected indexing_map #", i, " to have ", loopCount,
                        " dim(s) to match the number of loops"),
                    subject, " has ", counted(map.dimCount(), "dimension"), ", but there ",
                    loopCount == 1 ? "is " : "are ",
                    counted(loopCount, op.attribute(kIteratorTypes) ? "iterator type" : "loop"));
    else if (op.attribute(kIndexingMaps))
      reject(*faults, Code::RankMismatch, operand.range, rankInMlir, subject, " has ",
             counted(map.results().size(), "result"), ", but ", operand.spelling(), " has rank ",
             rank);
    else
      return reject(*faults, Code::RankMismatch, operand.range, rankInMlir, op.name, " needs rank ",
                    map.results().size(), " here, but ", operand.spelling(), " has rank ", rank);
  }
  return isValid;
}

} // namespace

std::optional<Structured> asStructured(Context &context, const Operation &op, Reporter *faults) {
  bool hasRanks = llvm::all_of(op.operands, [](const Operand &each) {
    return each.type && (!isIndexed(each.type) || each.type.isRanked());
  });
  std::optional<Indexing> indexing = hasRanks ? indexingOf(context, op) : std::nullopt;
  if (!indexing || !checkMaps(op, *indexing, faults) || indexing->maps.empty())
    return std::nullopt;
  affine::Map all = concat(context.affine(), indexing->maps);
  std::optional<affine::Map> inverse = inversePermutation(all);
  if (!inverse) {
    if (faults)
      reject(*faults, Code::InvalidAttribute, op.rangeOf(kIndexingMaps),
             "invalid indexing maps are non-invertible", "loop d", missingDims(all)[0],
             " has no range, as no map has it as a result on its own");
    return std::nullopt;
  }
  SmallVector<Structured::Loop, 16> dimensions;
  for (auto [i, operand] : llvm::enumerate(op.operands))
    for (size_t dimension = 0; dimension < rankOfOperand(operand.type); ++dimension)
      dimensions.push_back({i, dimension, operand.type.shape()[dimension]});
  Structured structured{std::move(*indexing)};
  for (auto [source, isReduction] : llvm::zip(inverse->results(), structured.isReduction))
    structured.loops.emplace_back(dimensions[source.position()]).isReduction = isReduction;
  return structured;
}

bool hasFittingSizes(const Operation &op, const Structured &structured, Reporter *faults) {
  SmallVector<std::optional<int64_t>> first(structured.loops.size(), 0);
  SmallVector<std::optional<int64_t>> last;
  for (const Structured::Loop &loop : structured.loops) {
    if (loop.range == kDynamic)
      return true;
    last.emplace_back(loop.range - 1);
  }
  bool fits = true;
  for (auto [position, operand, map] : llvm::enumerate(op.operands, structured.maps)) {
    auto atFirst = foldWholly(map, first);
    auto atLast = foldWholly(map, last);
    for (size_t i = 0; atFirst && atLast && i < map.results().size(); ++i) {
      int64_t size = operand.type.shape()[i];
      auto [low, high] = std::minmax((*atFirst)[i], (*atLast)[i]);
      affine::Expr subscript = map.results()[i];
      bool isExact = subscript.kind() == affine::ExprKind::Dim;
      if (size == kDynamic || size == 0 || (low >= 0 && (isExact ? high == size - 1 : high < size)))
        continue;
      if (!faults)
        return false;
      std::string inMlir =
          low < 0 ? "unexpected result less than 0"
                  : say("inferred input/output operand #", position, " has shape's dimension #", i,
                        " to be ", isExact ? "" : "greater than or equal to ", high + uint64_t{1},
                        ", but found ", size);
      std::string found = say("dimension ", i, " of ", operand.spelling(), " has size ", size);
      // The user of a named operation has not seen its loops.
      if (isExact && !op.attribute(kIndexingMaps)) {
        const Structured::Loop &loop = structured.loops[subscript.position()];
        return reject(*faults, Code::InvalidType, operand.range, inMlir, found,
                      ", but it goes with dimension ", loop.dimension, " of ",
                      op.operands[loop.operand].spelling(), ", which has size ", loop.range);
      }
      fits = reject(*faults, Code::InvalidType, operand.range, inMlir, found, ", but ",
                    affine::toString(subscript), " runs from ", low, " to ", high);
      break;
    }
  }
  return fits;
}

} // namespace alsp::dialects
