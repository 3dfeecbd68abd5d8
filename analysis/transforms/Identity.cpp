#include "transforms/Identity.h"

#include "llvm/ADT/APFloat.h"

namespace alsp::transforms {

using namespace ir;

namespace {

llvm::APInt floatIdentity(StringRef kind, const llvm::fltSemantics &semantics) {
  using llvm::APFloat;
  bool isMaximum = kind.starts_with("max");
  if (kind == "addf" || kind == "mulf")
    return APFloat(semantics, kind == "addf" ? 0 : 1).bitcastToAPInt();
  if (kind.ends_with("numf") && APFloat::semanticsHasNaN(semantics))
    return APFloat::getNaN(semantics, isMaximum).bitcastToAPInt();
  return (APFloat::semanticsHasInf(semantics) ? APFloat::getInf(semantics, isMaximum)
                                              : APFloat::getLargest(semantics, isMaximum))
      .bitcastToAPInt();
}

llvm::APInt integerIdentity(StringRef kind, unsigned width) {
  using llvm::APInt;
  return kind == "muli"                     ? APInt(width, 1)
         : kind == "maxs"                   ? APInt::getSignedMinValue(width)
         : kind == "mins"                   ? APInt::getSignedMaxValue(width)
         : kind == "andi" || kind == "minu" ? APInt::getAllOnes(width)
                                            : APInt::getZero(width);
}

} // namespace

Attribute identityOf(Context &context, StringRef kind, Type type) {
  bool hasArithmetic = type.hasFloatSemantics()
                           ? llvm::APFloat::semanticsHasSignedRepr(type.floatSemantics())
                           : type.isSignless() && type.width() > 0;
  if (kind == "assign" || !hasArithmetic)
    return {};
  return Attribute::number(context, type,
                           type.isFloat() ? floatIdentity(kind, type.floatSemantics())
                                          : integerIdentity(kind, type.width()));
}

} // namespace alsp::transforms
