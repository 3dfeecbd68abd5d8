// A dialect for the tests that uses each part of `assemblyFormat`, and the common traits.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Forms_Dialect : Dialect {
  let name = "forms";
  let cppNamespace = "::forms";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Forms_Box : TypeDef<Forms_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$element);
  let assemblyFormat = "`<` $element `>`";
}

def Forms_Wire : TypeDef<Forms_Dialect, "Wire"> {
  let mnemonic = "wire";
  let parameters = (ins "unsigned":$width);
  let hasCustomAssemblyFormat = 1;
}

def Forms_Tile : AttrDef<Forms_Dialect, "Tile"> {
  let mnemonic = "tile";
  let parameters = (ins "int64_t":$rows, "int64_t":$columns, OptionalParameter<"::mlir::StringAttr">:$label);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Forms_Typed : AttrDef<Forms_Dialect, "Typed"> {
  let mnemonic = "typed";
  let parameters = (ins "int64_t":$value, "::mlir::Type":$type);
  let assemblyFormat = "`<` $value `>` `:` $type";
}

def Forms_Mode : I32EnumAttr<"Mode", "a mode",
    [I32EnumAttrCase<"Fast", 0, "fast">, I32EnumAttrCase<"Exact", 1, "exact">]>;
def Forms_Lanes : I32BitEnumAttr<"Lanes", "some lanes",
    [I32BitEnumAttrCaseBit<"Low", 0, "low">, I32BitEnumAttrCaseBit<"High", 1, "high">]>;

class Forms_Op<string mnemonic, list<Trait> traits = []> : Op<Forms_Dialect, mnemonic, traits>;

def Forms_AddOp : Forms_Op<"add", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnySignlessInteger:$lhs, AnySignlessInteger:$rhs, UnitAttr:$saturates);
  let results = (outs AnySignlessInteger:$sum);
  let assemblyFormat = "(`saturating` $saturates^) : (`wrapping`)? operands attr-dict `:` type($sum)";
}

def Forms_CountOp : Forms_Op<"count", [Pure]> {
  let arguments = (ins Index:$from, I64Attr:$by, Forms_Mode:$mode, OptionalAttr<Forms_Lanes>:$lanes);
  let results = (outs Index:$result);
  let assemblyFormat = "$mode $from `by` $by (`on` $lanes^)? attr-dict";
}

def Forms_OpenOp : Forms_Op<"open", [Pure, TypesMatchWith<"the result is what the box holds",
    "box", "result", "::llvm::cast<::forms::BoxType>($_self).getElement()">]> {
  let arguments = (ins Forms_Box:$box);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$box attr-dict `:` type($box)";
}

def Forms_ProbeOp : Forms_Op<"probe"> {
  let arguments = (ins Forms_Wire:$wire, Forms_Box:$box, Forms_Tile:$tile);
  let assemblyFormat = "$wire `,` $box $tile attr-dict `:` type($wire) `,` qualified(type($box))";
}

def Forms_SendOp : Forms_Op<"send", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<AnyType>:$values, Optional<I32>:$delay, UnitAttr:$urgent);
  let assemblyFormat = [{
    oilist(`values` `(` $values `:` type($values) `)` | `after` $delay | `urgent` $urgent) attr-dict
  }];
}

def Forms_SliceOp : Forms_Op<"slice", [Pure]> {
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$sizes, DenseI64ArrayAttr:$static_sizes,
                       DenseI32ArrayAttr:$order);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    $source `` custom<DynamicIndexList>($sizes, $static_sizes) `order` $order attr-dict
    `:` functional-type($source, results)
  }];
}

def Forms_GroupsOp : Forms_Op<"groups"> {
  let arguments = (ins VariadicOfVariadic<AnyType, "sizes">:$lists, DenseI32ArrayAttr:$sizes);
  let assemblyFormat = "$lists attr-dict `:` type($lists)";
}

def Forms_TuneOp : Forms_Op<"tune"> {
  let arguments = (ins I64Prop:$depth, I64Prop:$hidden);
  let assemblyFormat = "`depth` $depth prop-dict attr-dict";
}

def Forms_CopyOp : Forms_Op<"copy"> {
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$source, Arg<AnyMemRef, "", [MemWrite]>:$target);
  let assemblyFormat = "$source `to` $target attr-dict `:` type($source) `,` type($target)";
}

def Forms_DoneOp : Forms_Op<"done", [Terminator, HasParent<"WhenOp">]> {
  let assemblyFormat = "attr-dict";
}

def Forms_WhenOp : Forms_Op<"when", [SingleBlockImplicitTerminator<"DoneOp">]> {
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$then, AnyRegion:$otherwise);
  let assemblyFormat = "$condition $then (`else` $otherwise^)? attr-dict-with-keyword";
}

def Forms_ForkOp : Forms_Op<"fork", [Terminator]> {
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
  let assemblyFormat = "`[` $targets `]` attr-dict";
}

def Forms_CircuitOp : Forms_Op<"circuit", [IsolatedFromAbove, NoTerminator, RegionKindInterface, Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$sym_name attr-dict-with-keyword $body";
}

// Only C++ can read these.
def Forms_UnitOp : Forms_Op<"unit", [IsolatedFromAbove, Symbol]> {
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}

def Forms_MixOp : Forms_Op<"mix", [Pure]> {
  let arguments = (ins AnyType:$input, OptionalAttr<AnyAttr>:$recipe);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $input (`with` custom<Recipe>($recipe)^)? attr-dict `:` functional-type($input, $result)
  }];
}
