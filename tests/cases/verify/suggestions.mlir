// A name is suggested only if it is near to what was typed.
// Run: affine-lsp check --no-lints --format=github %s
// Actions: $0
// Actions: $1
func.func private @copy()
func.func @f(%x: f32) {
  oops %x
  %a = arith.oops %x, %x : f32
  %b = arith.adf %x, %x : f32
  %c = math.addf %x, %x : f32
  %d = arith.addf %x, %x fastmath<fats> : f32
  scf.fi
  call $0@oops() : () -> ()
  call $1@cpoy() : () -> ()
  retrun
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check --no-lints --format=github %s
//| ::error file=case.mlir,line=7,endLine=7,col=3,endColumn=7,title=unknown-operation::there is no operation `oops`
//| ::error file=case.mlir,line=8,endLine=8,col=8,endColumn=18,title=unknown-operation::there is no operation `arith.oops`
//| ::error file=case.mlir,line=9,endLine=9,col=8,endColumn=17,title=unknown-operation::there is no operation `arith.adf`; did you mean `arith.addf`?
//| ::error file=case.mlir,line=10,endLine=10,col=8,endColumn=17,title=unknown-operation::there is no operation `math.addf`; did you mean `arith.addf`?
//| ::error file=case.mlir,line=11,endLine=11,col=35,endColumn=39,title=invalid-attribute::`fats` is not a fast-math flag; did you mean `fast`?
//| ::error file=case.mlir,line=12,endLine=12,col=3,endColumn=9,title=unknown-operation::there is no operation `scf.fi`; did you mean `scf.if`?
//| ::error file=case.mlir,line=13,endLine=13,col=8,endColumn=13,title=undefined-symbol::there is no function @oops in this module
//| ::error file=case.mlir,line=14,endLine=14,col=8,endColumn=13,title=undefined-symbol::there is no function @cpoy in this module
//| ::error file=case.mlir,line=15,endLine=15,col=3,endColumn=9,title=unknown-operation::there is no operation `retrun`; did you mean `func.return`?
//| [stderr]
//| checked 1 file: 9 errors, no warnings
//| [status 1]
//|
//| > Actions: $0
//| no actions
//|
//| > Actions: $1
//| quickfix: Change to @copy
