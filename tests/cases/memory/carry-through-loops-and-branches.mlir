// Several accumulators pass through inner loops and affine.if, beside reads of other elements of their buffer.
// Passes: --affine-scalrep
// Keeps: the buffers
func.func @jammed(%A: memref<12x12xi32>, %S: memref<12xi32>) {
  affine.for %i = 2 to 12 step 2 {
    affine.for %k = 0 to affine_map<(d0) -> (d0)>(%i) {
      %x = affine.load %A[%k, 0] : memref<12x12xi32>
      %a = affine.load %A[%i, 0] : memref<12x12xi32>
      %a_less = arith.subi %a, %x : i32
      affine.store %a_less, %A[%i, 0] : memref<12x12xi32>
      %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
      %b = affine.load %A[%i_1, 0] : memref<12x12xi32>
      %b_less = arith.subi %b, %x : i32
      affine.store %b_less, %A[%i_1, 0] : memref<12x12xi32>
    }
  }
  affine.for %i = 0 to 12 {
    affine.for %j = 0 to 12 {
      affine.if affine_set<(d0, d1) : (d0 - d1 - 1 >= 0)>(%i, %j) {
        %a = affine.load %A[%i, %j] : memref<12x12xi32>
        %sum = affine.load %S[0] : memref<12xi32>
        %more = arith.addi %sum, %a : i32
        affine.store %more, %S[0] : memref<12xi32>
      }
    }
  }
  affine.for %i = 0 to 12 {
    affine.for %k = 0 to 12 {
      affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%i) {
        %a = affine.load %A[%i, %k] : memref<12x12xi32>
        %row = affine.load %S[%i - 1] : memref<12xi32>
        %more = arith.addi %row, %a : i32
        affine.store %more, %S[%i - 1] : memref<12xi32>
      }
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-scalrep
//| func.func @jammed(%A: memref<12x12xi32>, %S: memref<12xi32>) {
//|   affine.for %i = 2 to 12 step 2 {
//|     %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
//|     %a_init = affine.load %A[%i, 0] : memref<12x12xi32>
//|     %b_init = affine.load %A[%i_1, 0] : memref<12x12xi32>
//|     %a_final, %b_final = affine.for %k = 0 to affine_map<(d0) -> (d0)>(%i) iter_args(%a = %a_init, %b = %b_init) -> (i32, i32) {
//|       %x = affine.load %A[%k, 0] : memref<12x12xi32>
//|       %a_less = arith.subi %a, %x : i32
//|       %b_less = arith.subi %b, %x : i32
//|       affine.yield %a_less, %b_less : i32, i32
//|     }
//|     affine.store %a_final, %A[%i, 0] : memref<12x12xi32>
//|     affine.store %b_final, %A[%i_1, 0] : memref<12x12xi32>
//|   }
//|   %sum_init = affine.load %S[0] : memref<12xi32>
//|   %sum_final = affine.for %i = 0 to 12 iter_args(%sum_i = %sum_init) -> (i32) {
//|     %sum_next = affine.for %j = 0 to 12 iter_args(%sum = %sum_i) -> (i32) {
//|       %sum_next_1 = affine.if affine_set<(d0, d1) : (d0 - d1 - 1 >= 0)>(%i, %j) -> i32 {
//|         %a = affine.load %A[%i, %j] : memref<12x12xi32>
//|         %more = arith.addi %sum, %a : i32
//|         affine.yield %more : i32
//|       } else {
//|         affine.yield %sum : i32
//|       }
//|       affine.yield %sum_next_1 : i32
//|     }
//|     affine.yield %sum_next : i32
//|   }
//|   affine.store %sum_final, %S[0] : memref<12xi32>
//|   affine.for %i = 0 to 12 {
//|     affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%i) {
//|       %row_init = affine.load %S[%i - 1] : memref<12xi32>
//|       %row_final = affine.for %k = 0 to 12 iter_args(%row = %row_init) -> (i32) {
//|         %a = affine.load %A[%i, %k] : memref<12x12xi32>
//|         %more = arith.addi %row, %a : i32
//|         affine.yield %more : i32
//|       }
//|       affine.store %row_final, %S[%i - 1] : memref<12xi32>
//|     }
//|   }
//|   return
//| }
//| [status 0]
