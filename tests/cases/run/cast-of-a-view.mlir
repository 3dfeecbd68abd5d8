// A view of bytes has its own base and the offset 0, so a cast of it keeps its shift.
// Run: affine-lsp run %s
// Returns: 6
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %bytes = memref.alloc() : memref<32xi8>
  %low = memref.view %bytes[%c0][] : memref<32xi8> to memref<4xi32>
  %high = memref.view %bytes[%c16][] : memref<32xi8> to memref<4xi32>
  memref.store %one, %low[%c0] : memref<4xi32>
  memref.store %two, %high[%c0] : memref<4xi32>
  %square = memref.reinterpret_cast %high to offset: [0], sizes: [2, 2], strides: [2, 1] : memref<4xi32> to memref<2x2xi32>
  %a = memref.load %square[%c0, %c0] : memref<2x2xi32>
  %dynamic = memref.cast %high : memref<4xi32> to memref<?xi32>
  %b = memref.load %dynamic[%c0] : memref<?xi32>
  %half = memref.view %bytes[%c16][] : memref<32xi8> to memref<16xi8>
  %again = memref.view %half[%c0][] : memref<16xi8> to memref<4xi32>
  %c = memref.load %again[%c0] : memref<4xi32>
  %sum = arith.addi %a, %b : i32
  %all = arith.addi %sum, %c : i32
  %wide = arith.extsi %all : i32 to i64
  return %wide : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp run %s
//| 6
//| [status 0]
