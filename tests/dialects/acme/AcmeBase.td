// A small dialect for the tests: its types, attributes and enums.

#ifndef ACME_BASE
#define ACME_BASE

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Acme_Dialect : Dialect {
  let name = "acme";
  let cppNamespace = "::acme";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Acme_Queue : TypeDef<Acme_Dialect, "Queue"> {
  let mnemonic = "queue";
  let summary = "A bounded queue";
  let parameters = (ins "::mlir::Type":$element, "unsigned":$depth);
  let assemblyFormat = "`<` $element `,` $depth `>`";
}

def Acme_Token : TypeDef<Acme_Dialect, "Token"> {
  let mnemonic = "token";
}

def Acme_Rounding : I32EnumAttr<"Rounding", "a way to round",
    [I32EnumAttrCase<"Up", 0, "up">, I32EnumAttrCase<"Down", 1, "down">]> {
  let cppNamespace = "::acme";
  let genSpecializedAttr = 0;
}

def Acme_RoundingAttr : EnumAttr<Acme_Dialect, Acme_Rounding, "rounding">;

def Acme_TileAttr : AttrDef<Acme_Dialect, "Tile"> {
  let mnemonic = "tile";
  let parameters = (ins "int":$rows, "int":$columns);
  let assemblyFormat = "`<` struct(params) `>`";
}

class Acme_Op<string mnemonic, list<Trait> traits = []> : Op<Acme_Dialect, mnemonic, traits>;

#endif
