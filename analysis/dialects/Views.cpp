#include "dialects/Views.h"

#include "llvm/ADT/StringSwitch.h"

namespace alsp::dialects {

SmallVector<ReductionKind> ParallelOp::reductions() const {
  return SmallVector<ReductionKind>(
      llvm::map_range(op.attribute("reductions").elements(), reductionKindOf));
}

std::optional<Extremum> asExtremum(const ir::Operation &op) {
  using Of = Extremum::Of;
  StringRef name = op.isModelled() ? op.name.text() : "";
  bool isMax = name.consume_front("arith.max");
  if (!isMax && !name.consume_front("arith.min"))
    return std::nullopt;
  return Extremum{isMax, llvm::StringSwitch<Of>(name)
                             .Case("si", Of::Signed)
                             .Case("ui", Of::Unsigned)
                             .Case("numf", Of::FloatsWithoutNaN)
                             .Default(Of::FloatsWithNaN)};
}

std::optional<RoundingDivision> asRoundingDivision(const ir::Operation &op) {
  if (op.is("arith.floordivsi"))
    return RoundingDivision{.roundsUp = false, .isSigned = true};
  if (op.is("arith.ceildivsi") || op.is("arith.ceildivui"))
    return RoundingDivision{.roundsUp = true, .isSigned = op.is("arith.ceildivsi")};
  return std::nullopt;
}

} // namespace alsp::dialects
