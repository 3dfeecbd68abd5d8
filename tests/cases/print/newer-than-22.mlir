// Spellings that were merged after MLIR 22 are printed back, and so are the older ones beside them.
// Run: affine-lsp opt %s
memref.global "private" constant @table : memref<2xf32> = dense<1.0> alignment = 64
func.func private @callee(i8) -> i8
func.func @buffers(%i: index) {
  %new = memref.alloc() alignment = 64 : memref<8xi64>
  %old = memref.alloca() {alignment = 64} : memref<8xi64>
  %a = memref.load %new[%i] nontemporal(true) alignment(16) invariant(true) {tag} : memref<8xi64>
  %b = memref.load %old[%i] {nontemporal = true} : memref<8xi64>
  %c = "memref.load"(%new, %i) <{alignment = 8}> : (memref<8xi64>, index) -> i64
  %d = "memref.load"(%new, %i) <{alignment = 8, invariant = true}> : (memref<8xi64>, index) -> i64
  memref.store %a, %new[%i] alignment(8) : memref<8xi64>
  return
}
func.func @numbers(%n: i8, %x: f32, %h: f16, %v: vector<4xindex>) {
  %a = arith.extui %n nneg : i8 to i32
  %b = arith.extui %n {nonNeg} : i8 to i32
  %c = arith.addf %x, %x to_nearest_even fastmath<fast> : f32
  %d = math.fma %x, %x, %x downward : f32
  %e = math.isnan %x fastmath<ninf> : f32
  %f = arith.convertf %h upward : f16 to bf16
  %g = arith.flush_denormals %x : f32
  %j = arith.maximumnumf %x, %x : f32
  %k:2 = arith.subui_extended %n, %n : i8, i1
  %l:2 = affine.delinearize_index %v into (4, 8) : vector<4xindex>, vector<4xindex>
  %m = affine.linearize_index [%l#0, %l#1] by (4, 8) : vector<4xindex>
  %o = arith.constant 1.125 : f8E5M3FNU
  %p = arith.constant dense<[0.5, 1.125]> : vector<2xf8E5M3FNU>
  %q = arith.constant dense<tensor<2xi8> : [1 : i8, 2 : i8]>
  %r = call @callee(%n) <no_inline> : (i8) -> i8
  %t = "acme.start"() : () -> token
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp opt %s
//| memref.global "private" constant @table : memref<2xf32> = dense<1.000000e+00> alignment = 64
//| func.func private @callee(i8) -> i8
//| func.func @buffers(%i: index) {
//|   %new = memref.alloc() alignment = 64 : memref<8xi64>
//|   %old = memref.alloca() {alignment = 64 : i64} : memref<8xi64>
//|   %a = memref.load %new[%i] alignment(16) nontemporal(true) invariant(true) {tag} : memref<8xi64>
//|   %b = memref.load %old[%i] {nontemporal = true} : memref<8xi64>
//|   %c = memref.load %new[%i] {alignment = 8 : i64} : memref<8xi64>
//|   %d = memref.load %new[%i] alignment(8) invariant(true) : memref<8xi64>
//|   memref.store %a, %new[%i] alignment(8) : memref<8xi64>
//|   return
//| }
//| func.func @numbers(%n: i8, %x: f32, %h: f16, %v: vector<4xindex>) {
//|   %a = arith.extui %n nneg : i8 to i32
//|   %b = arith.extui %n {nonNeg} : i8 to i32
//|   %c = arith.addf %x, %x to_nearest_even fastmath<fast> : f32
//|   %d = math.fma %x, %x, %x downward : f32
//|   %e = math.isnan %x fastmath<ninf> : f32
//|   %f = arith.convertf %h upward : f16 to bf16
//|   %g = arith.flush_denormals %x : f32
//|   %j = arith.maximumnumf %x, %x : f32
//|   %k:2 = arith.subui_extended %n, %n : i8, i1
//|   %l:2 = affine.delinearize_index %v into (4, 8) : vector<4xindex>, vector<4xindex>
//|   %m = affine.linearize_index [%l#0, %l#1] by (4, 8) : vector<4xindex>
//|   %o = arith.constant 1.125 : f8E5M3FNU
//|   %p = arith.constant dense<[0.5, 1.125]> : vector<2xf8E5M3FNU>
//|   %q = arith.constant dense<tensor<2xi8> : [1 : i8, 2 : i8]>
//|   %r = call @callee(%n) <no_inline> : (i8) -> i8
//|   %t = "acme.start"() : () -> token
//|   return
//| }
//| [status 0]
