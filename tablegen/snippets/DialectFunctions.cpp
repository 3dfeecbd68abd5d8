#include "tablegen/snippets/DialectFunctions.h"

#include "llvm/ADT/StringSwitch.h"

namespace alsp::tablegen {

namespace {

StringRef withinMlir(StringRef name) {
  name.consume_front("::");
  name.consume_front("mlir::");
  return name;
}

} // namespace

StringRef bodyOfFunction(StringRef function) {
  return llvm::StringSwitch<StringRef>(withinMlir(function))
      .Case("LLVM::isCompatibleFloatingPointType",
            "isa<BFloat16Type, Float16Type, Float32Type, Float64Type, Float80Type, Float128Type,"
            "    ::mlir::LLVM::LLVMPPCFP128Type>($_self)")
      .Case("LLVM::isCompatibleVectorType",
            "isa<VectorType>($_self) && $_self.getRank() == 1 &&"
            "LLVM::isCompatibleOuterType($_self.getElementType()) && unknown")
      .Cases({"LLVM::isCompatibleOuterType", "LLVM::isCompatibleType", "LLVM::isLoadableType"},
             "!isa<IndexType, NoneType, ComplexType, TupleType, FunctionType, RankedTensorType,"
             "     UnrankedTensorType, MemRefType, UnrankedMemRefType>($_self) &&"
             "!$_self.isSignedInteger() && !$_self.isUnsignedInteger() &&"
             "(!isa<VectorType>($_self) || $_self.getRank() == 1) && unknown")
      .Case("tosa::isa_tosa_shape_type", "isa<::mlir::tosa::shapeType>($_self)")
      .Default("");
}

StringRef dialectOfClass(StringRef cppClass) {
  auto [dialect, name] = withinMlir(cppClass).split("::");
  bool isKnown = ((dialect == "gpu" || dialect == "quant") && name.ends_with("Type")) ||
                 (dialect == "spirv" &&
                  llvm::is_contained<StringRef>({"ArrayType", "CooperativeMatrixType", "ImageType",
                                                 "MatrixType", "PointerType", "RuntimeArrayType",
                                                 "SampledImageType", "StructType"},
                                                name));
  return isKnown ? dialect : "";
}

} // namespace alsp::tablegen
