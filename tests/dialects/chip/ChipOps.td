// A dialect for the tests that is written as those for hardware are: most of its syntax is C++.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"

def Chip_Dialect : Dialect {
  let name = "chip";
  let cppNamespace = "::chip";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

// Its parser gives `i8` for `!chip.bits<8>`.
def Chip_Bits : TypeDef<Chip_Dialect, "Bits"> {
  let mnemonic = "bits";
  let parameters = (ins "::mlir::Attribute":$width);
  let hasCustomAssemblyFormat = 1;
}

def Chip_Clock : TypeDef<Chip_Dialect, "Clock"> {
  let mnemonic = "clock";
}

// Its parser adds the terms up, and so gives an integer.
def Chip_Sum : AttrDef<Chip_Dialect, "Sum"> {
  let mnemonic = "param.sum";
  let parameters = (ins "::mlir::ArrayAttr":$terms);
  let hasCustomAssemblyFormat = 1;
}

class Chip_Op<string mnemonic, list<Trait> traits = []> : Op<Chip_Dialect, mnemonic, traits>;

// These have the names of MLIR's traits, and meanings of their own.
class Chip_Trait<string name> : NativeOpTrait<name> {
  let cppNamespace = "::chip::traits";
}

def Chip_InModule : ParamNativeOpTrait<"HasParent", "ModuleOp"> {
  let cppNamespace = "::chip::traits";
}

def Chip_ResizeOp : Chip_Op<"resize", [Chip_Trait<"SameOperandsAndResultType">,
                                       Chip_Trait<"IsTerminator">, Chip_InModule]> {
  let arguments = (ins AnySignlessInteger:$input);
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "$input attr-dict `:` type($input) `->` type($result)";
}

def Chip_DelayOp : Chip_Op<"delay", [AllTypesMatch<["input", "result"]>]> {
  let arguments = (ins I8:$input, APIntAttr:$cycles);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input `by` $cycles attr-dict `:` type($input) `->` type($result)";
}

def Chip_WarnOp : Chip_Op<"warn"> {
  let arguments = (ins OptionalAttr<StrAttr>:$message, Variadic<AnyType>:$values);
  let assemblyFormat = "($message^ (`(` $values^ `)` `:` type($values))?)? attr-dict";
}

def Chip_WhenOp : Chip_Op<"when", [SingleBlock, NoTerminator]> {
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$then, AnyRegion:$otherwise);
  let assemblyFormat = "$condition $then (`else` $otherwise^)? attr-dict";
}

let hasCustomAssemblyFormat = 1 in {
def Chip_ModuleOp : Chip_Op<"module", [IsolatedFromAbove, Symbol, RegionKindInterface]> {
  let regions = (region SizedRegion<1>:$body);
}

// It names its ports, but is no symbol of MLIR's.
def Chip_ExternOp : Chip_Op<"extern"> {
  let arguments = (ins SymbolNameAttr:$inner_sym);
}

def Chip_InstanceOp : Chip_Op<"instance"> {
  let arguments = (ins FlatSymbolRefAttr:$target, Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
}

def Chip_PrintOp : Chip_Op<"print"> {
  let arguments = (ins StrAttr:$format, Variadic<AnyType>:$values);
}

def Chip_MatchOp : Chip_Op<"match"> {
  let arguments = (ins AnyType:$input);
  let regions = (region VariadicRegion<AnyRegion>:$cases);
}
}
