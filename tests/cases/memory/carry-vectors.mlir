// Vectors are carried too. Lanes that a mask leaves out may hold anything, since none is stored.
// Passes: --affine-scalrep
// Keeps: the buffers
func.func @columns(%A: memref<8x10xi32>, %S: memref<10xi32>) {
  %zero = arith.constant 0 : i32
  affine.for %j = 0 to 10 step 4 {
    affine.for %i = 0 to 8 {
      %left = affine.apply affine_map<(d0) -> (10 - d0)>(%j)
      %mask = vector.create_mask %left : vector<4xi1>
      %a = vector.transfer_read %A[%i, %j], %zero, %mask : memref<8x10xi32>, vector<4xi32>
      %sum = vector.transfer_read %S[%j], %zero, %mask : memref<10xi32>, vector<4xi32>
      %more = arith.addi %sum, %a : vector<4xi32>
      vector.transfer_write %more, %S[%j], %mask : vector<4xi32>, memref<10xi32>
    }
  }
  %c2 = arith.constant 2 : index
  affine.for %i = 0 to 8 {
    %a = affine.vector_load %A[%i, 0] : memref<8x10xi32>, vector<4xi32>
    %sum = vector.load %S[%c2] : memref<10xi32>, vector<4xi32>
    %more = arith.muli %sum, %a : vector<4xi32>
    affine.vector_store %more, %S[2] : memref<10xi32>, vector<4xi32>
  }
  return
}

func.func @past_the_end(%A: memref<8x3xf32>, %S: memref<3xf32>, %pad: f32) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 8 {
    %a = vector.transfer_read %A[%i, %c0], %pad : memref<8x3xf32>, vector<4xf32>
    %sum = vector.transfer_read %S[%c0], %pad : memref<3xf32>, vector<4xf32>
    %more = vector.fma %a, %a, %sum : vector<4xf32>
    vector.transfer_write %more, %S[%c0] : vector<4xf32>, memref<3xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-scalrep
//| func.func @columns(%A: memref<8x10xi32>, %S: memref<10xi32>) {
//|   %zero = arith.constant 0 : i32
//|   affine.for %j = 0 to 10 step 4 {
//|     %left = affine.apply affine_map<(d0) -> (-d0 + 10)>(%j)
//|     %mask = vector.create_mask %left : vector<4xi1>
//|     %sum_init = vector.transfer_read %S[%j], %zero, %mask : memref<10xi32>, vector<4xi32>
//|     %sum_final = affine.for %i = 0 to 8 iter_args(%sum = %sum_init) -> (vector<4xi32>) {
//|       %a = vector.transfer_read %A[%i, %j], %zero, %mask : memref<8x10xi32>, vector<4xi32>
//|       %more = arith.addi %sum, %a : vector<4xi32>
//|       affine.yield %more : vector<4xi32>
//|     }
//|     vector.transfer_write %sum_final, %S[%j], %mask : vector<4xi32>, memref<10xi32>
//|   }
//|   %c2 = arith.constant 2 : index
//|   %sum_init = vector.load %S[%c2] : memref<10xi32>, vector<4xi32>
//|   %sum_final = affine.for %i = 0 to 8 iter_args(%sum = %sum_init) -> (vector<4xi32>) {
//|     %a = affine.vector_load %A[%i, 0] : memref<8x10xi32>, vector<4xi32>
//|     %more = arith.muli %sum, %a : vector<4xi32>
//|     affine.yield %more : vector<4xi32>
//|   }
//|   affine.vector_store %sum_final, %S[2] : memref<10xi32>, vector<4xi32>
//|   return
//| }
//| func.func @past_the_end(%A: memref<8x3xf32>, %S: memref<3xf32>, %pad: f32) {
//|   %c0 = arith.constant 0 : index
//|   %sum_init = vector.transfer_read %S[%c0], %pad : memref<3xf32>, vector<4xf32>
//|   %sum_final = affine.for %i = 0 to 8 iter_args(%sum = %sum_init) -> (vector<4xf32>) {
//|     %a = vector.transfer_read %A[%i, %c0], %pad : memref<8x3xf32>, vector<4xf32>
//|     %more = vector.fma %a, %a, %sum : vector<4xf32>
//|     affine.yield %more : vector<4xf32>
//|   }
//|   vector.transfer_write %sum_final, %S[%c0] : vector<4xf32>, memref<3xf32>
//|   return
//| }
//| [status 0]
