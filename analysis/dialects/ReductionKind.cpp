#include "dialects/ReductionKind.h"

#include "llvm/ADT/APFloat.h"

namespace alsp::dialects {

using namespace ir;

namespace {

llvm::APInt floatIdentity(ReductionKind kind, const llvm::fltSemantics &semantics) {
  using enum ReductionKind;
  using llvm::APFloat;
  bool isMaximum = kind == MaximumF || kind == MaxNumF;
  if (kind == AddF || kind == MulF)
    return APFloat(semantics, kind == AddF ? 0 : 1).bitcastToAPInt();
  if ((kind == MaxNumF || kind == MinNumF) && APFloat::semanticsHasNaN(semantics))
    return APFloat::getNaN(semantics, isMaximum).bitcastToAPInt();
  return (APFloat::semanticsHasInf(semantics) ? APFloat::getInf(semantics, isMaximum)
                                              : APFloat::getLargest(semantics, isMaximum))
      .bitcastToAPInt();
}

llvm::APInt integerIdentity(ReductionKind kind, unsigned width) {
  using enum ReductionKind;
  using llvm::APInt;
  return kind == MulI                   ? APInt(width, 1)
         : kind == MaxS                 ? APInt::getSignedMinValue(width)
         : kind == MinS                 ? APInt::getSignedMaxValue(width)
         : kind == AndI || kind == MinU ? APInt::getAllOnes(width)
                                        : APInt::getZero(width);
}

} // namespace

StringRef combinerOf(ReductionKind kind) {
  switch (kind) {
  case ReductionKind::Assign:
    return {};
  case ReductionKind::MaxS:
    return "maxsi";
  case ReductionKind::MaxU:
    return "maxui";
  case ReductionKind::MinS:
    return "minsi";
  case ReductionKind::MinU:
    return "minui";
  default:
    return keywordOf(kind);
  }
}

std::optional<ReductionKind> reductionKindCombinedBy(const Operation &op) {
  StringRef name = op.name.text();
  // In another order, a sum that promises not to overflow may do so. A reduction has no way to name
  // a rounding mode.
  if (!op.isModelled() || !name.consume_front("arith.") || op.attribute("overflowFlags") ||
      op.attribute("roundingmode"))
    return std::nullopt;
  for (size_t i = 0; i < std::size(kReductionKeywords); ++i)
    if (auto kind = static_cast<ReductionKind>(i); combinerOf(kind) == name)
      return kind;
  return std::nullopt;
}

bool isAcceptedByMlir(ReductionKind kind) {
  using enum ReductionKind;
  return llvm::is_contained({AddF, MulF, MaximumF, MinimumF, AddI, MulI, AndI, OrI, Assign}, kind);
}

Attribute identityOf(Context &context, ReductionKind kind, Type type) {
  bool hasArithmetic = type.hasFloatSemantics()
                           ? llvm::APFloat::semanticsHasSignedRepr(type.floatSemantics())
                           : type.isSignless() && type.width() > 0;
  if (kind == ReductionKind::Assign || !hasArithmetic)
    return {};
  return Attribute::number(context, type,
                           type.isFloat() ? floatIdentity(kind, type.floatSemantics())
                                          : integerIdentity(kind, type.width()));
}

} // namespace alsp::dialects
