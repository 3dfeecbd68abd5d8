// Taken vector by vector, the terms would change their order, so the rows run in turn.
// Run: affine-lsp opt --distinct-arguments --linalg-vectorize='vector-sizes=2,4 reassociate' %s | grep vector.multi
// Passes: --linalg-vectorize=vector-sizes=2,4
// Keeps: the sum, to the last bit
func.func @total(%A: memref<4x10xf32>, %S: memref<f32>) {
  linalg.reduce { arith.addf } ins(%A : memref<4x10xf32>) outs(%S : memref<f32>) dimensions = [0, 1]
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --linalg-vectorize=vector-sizes=2,4
//| func.func @total(%A: memref<4x10xf32>, %S: memref<f32>) {
//|   %S_element = memref.load %S[] : memref<f32>
//|   %c10 = arith.constant 10 : index
//|   %pad = arith.constant 0.000000e+00 : f32
//|   %S_total_next = affine.for %d0 = 0 to 4 iter_args(%S_total = %S_element) -> (f32) {
//|     %S_total_next_1 = affine.for %d1 = 0 to 10 step 4 iter_args(%S_total_1 = %S_total) -> (f32) {
//|       %d1_left = arith.subi %c10, %d1 : index
//|       %mask = vector.create_mask %d1_left : vector<4xi1>
//|       %A_vec = vector.transfer_read %A[%d0, %d1], %pad, %mask {in_bounds = [true]} : memref<4x10xf32>, vector<4xf32>
//|       %identity = arith.constant dense<-0.000000e+00> : vector<4xf32>
//|       %terms = arith.select %mask, %A_vec, %identity : vector<4xi1>, vector<4xf32>
//|       %total = vector.reduction <add>, %terms, %S_total_1 : vector<4xf32> into f32
//|       affine.yield %total : f32
//|     }
//|     affine.yield %S_total_next_1 : f32
//|   }
//|   memref.store %S_total_next, %S[] : memref<f32>
//|   return
//| }
//| [stderr]
//| case.mlir:6:3: remark: in this linalg.reduce, d0 cannot run as lanes, since the floats in %S would be combined in another order, which needs the option reassociate
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --linalg-vectorize='vector-sizes=2,4 reassociate' %s | grep vector.multi
//|       %total = vector.multi_reduction <add>, %terms, %S_total_1 [0, 1] : vector<2x4xf32> to f32
//| [status 0]
