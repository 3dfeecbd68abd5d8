// A negative power of zero divides by zero, so a lane that is masked off gets the exponent 1.
// Run: affine-lsp opt --distinct-arguments --affine-super-vectorize=virtual-vector-size=4 %s -o new.mlir && affine-lsp compare %s new.mlir | grep -c differs; grep -B1 ipowi new.mlir
func.func @power(%A: memref<16xi32>, %B: memref<16xi32>) {
  %z = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %m = arith.constant -1 : i32
  affine.for %i = 0 to 16 {
    %a0 = affine.load %A[%i] : memref<16xi32>
    %a = arith.andi %a0, %c3 : i32
    %c = arith.cmpi ne, %a, %z : i32
    scf.if %c {
      %q = math.ipowi %a, %m : i32
      affine.store %q, %B[%i] : memref<16xi32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp opt --distinct-arguments --affine-super-vectorize=virtual-vector-size=4 %s -o new.mlir && affine-lsp compare %s new.mlir | grep -c differs; grep -B1 ipowi new.mlir
//| 0
//|     %divisor = arith.select %c, %m_vec, %one : vector<4xi1>, vector<4xi32>
//|     %q = math.ipowi %a, %divisor : vector<4xi32>
//| [status 0]
