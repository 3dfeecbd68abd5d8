// The operations of the tests' dialect.

include "acme/AcmeBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Acme_RoundOp : Acme_Op<"round", [Pure, AllTypesMatch<["input", "result"]>]> {
  let summary = "Rounds a float";
  let description = [{
    The result is a `whole`
    [number](https://example.org).

    It keeps its type.
  }];
  let arguments = (ins AnyFloat:$input, Acme_Rounding:$mode);
  let results = (outs AnyFloat:$result);
  let assemblyFormat = "$mode $input attr-dict `:` type($input)";
}

def Acme_FillOp : Acme_Op<"fill", [HasParent<"::mlir::func::FuncOp">]> {
  let arguments = (ins Arg<AnyMemRef, "the buffer", [MemWrite]>:$buffer, Optional<Index>:$count);
  let assemblyFormat = "$buffer (`first` $count^)? attr-dict `:` type($buffer)";
}

def Acme_StageOp : Acme_Op<"stage", [SingleBlockImplicitTerminator<"DoneOp">]> {
  let summary = "A step of a pipeline";
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    static StringRef getDefaultDialect() { return "acme"; }
  }];
}

def Acme_DoneOp : Acme_Op<"done", [Terminator, HasParent<"StageOp">]> {
  let assemblyFormat = "attr-dict";
}

include "AcmeQueueOps.td"
