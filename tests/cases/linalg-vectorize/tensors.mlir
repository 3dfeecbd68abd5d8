// Each operand is read as the vector that hover shows, and comments stay. A tile that is known to
// fit in the vector needs no loop.
// Hover: $0
// Run: affine-lsp opt --linalg-vectorize=vector-sizes=1,12,197,8 -i %s && cat %s
// Passes: --linalg-vectorize
// Accepted: by mlir-opt
func.func @row_sums(%A: tensor<1x12x197x197xf32>, %S: tensor<1x12x197x1xf32>) -> tensor<1x12x197x1xf32> {
  // The last subscript of the output is always 0.
  %sums = $0linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>,
                                           affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>],
                          iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%A : tensor<1x12x197x197xf32>) outs(%S : tensor<1x12x197x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    // Only the magnitude counts.
    %size = math.absf %in : f32
    %sum = arith.addf %size, %out : f32
    linalg.yield %sum : f32
  } -> tensor<1x12x197x1xf32>
  return %sums : tensor<1x12x197x1xf32>
}
func.func @tile(%A: tensor<1x?xf32>, %left: index, %k: f32) -> tensor<1x?xf32> {
  %n = affine.min affine_map<()[s] -> (s, 12)>()[%left]
  %part = tensor.extract_slice %A[0, 0] [1, %n] [1, 1] : tensor<1x?xf32> to tensor<1x?xf32>
  %filled = linalg.fill ins(%k : f32) outs(%part : tensor<1x?xf32>) -> tensor<1x?xf32>
  return %filled : tensor<1x?xf32>
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --linalg-vectorize
//| func.func @row_sums(%A: tensor<1x12x197x197xf32>, %S: tensor<1x12x197x1xf32>) -> tensor<1x12x197x1xf32> {
//|   %c0 = arith.constant 0 : index
//|   %pad = arith.constant 0.000000e+00 : f32
//|   %in = vector.transfer_read %A[%c0, %c0, %c0, %c0], %pad {in_bounds = [true, true, true, true]} : tensor<1x12x197x197xf32>, vector<1x12x197x197xf32>
//|   %out = vector.transfer_read %S[%c0, %c0, %c0, %c0], %pad {in_bounds = [true, true, true], permutation_map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>} : tensor<1x12x197x1xf32>, vector<1x12x197xf32>
//|   %size = math.absf %in : vector<1x12x197x197xf32>
//|   %sum = vector.multi_reduction <add>, %size, %out [3] : vector<1x12x197x197xf32> to vector<1x12x197xf32>
//|   %sums = vector.transfer_write %sum, %S[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true], permutation_map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>} : vector<1x12x197xf32>, tensor<1x12x197x1xf32>
//|   return %sums : tensor<1x12x197x1xf32>
//| }
//| func.func @tile(%A: tensor<1x?xf32>, %left: index, %k: f32) -> tensor<1x?xf32> {
//|   %n = affine.min affine_map<()[s0] -> (s0, 12)>()[%left]
//|   %part = tensor.extract_slice %A[0, 0] [1, %n] [1, 1] : tensor<1x?xf32> to tensor<1x?xf32>
//|   %filled = linalg.fill ins(%k : f32) outs(%part : tensor<1x?xf32>) -> tensor<1x?xf32>
//|   return %filled : tensor<1x?xf32>
//| }
//| [stderr]
//| case.mlir:24:13: remark: this linalg.fill is not vectorized: its loop d1 has no fixed range, so it needs an entry in vector-sizes
//| [status 0]
//|
//| > Hover: $0
//| **linalg.generic**
//|
//| A perfect loop nest. Each operand has a map from the loops to its subscripts, and the body combines one element of each.
//|
//| ```mlir
//| loop ranges 1x12x197x197
//| d0 < 1, parallel, from dimension 0 of %A
//| d1 < 12, parallel, from dimension 1 of %A
//| d2 < 197, parallel, from dimension 2 of %A
//| d3 < 197, reduction, from dimension 3 of %A
//| ```
//|
//| Vectorizing it needs:
//|
//| ```mlir
//| %A: vector<1x12x197x197xf32>, mask vector<1x12x197x197xi1>
//| %S: vector<1x12x197xf32>, mask vector<1x12x197xi1>
//| ```
//|
//| ```mlir
//| linalg.generic {indexing_maps = [], iterator_types = []} outs(%outs : outs-types) { ... }
//| %results = linalg.generic {indexing_maps = [], iterator_types = []} ins(%ins : ins-types) outs(%outs : outs-types) { ... } -> results-types
//| ```
//|
//| > Run: affine-lsp opt --linalg-vectorize=vector-sizes=1,12,197,8 -i %s && cat %s
//| // Each operand is read as the vector that hover shows, and comments stay. A tile that is known to
//| // fit in the vector needs no loop.
//| // Hover: $0
//| // Run: affine-lsp opt --linalg-vectorize=vector-sizes=1,12,197,8 -i %s && cat %s
//| // Passes: --linalg-vectorize
//| // Accepted: by mlir-opt
//| func.func @row_sums(%A: tensor<1x12x197x197xf32>, %S: tensor<1x12x197x1xf32>) -> tensor<1x12x197x1xf32> {
//|   // The last subscript of the output is always 0.
//|   %c0 = arith.constant 0 : index
//|   %pad = arith.constant 0.000000e+00 : f32
//|   %S_tile = vector.transfer_read %S[%c0, %c0, %c0, %c0], %pad {in_bounds = [true, true, true], permutation_map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>} : tensor<1x12x197x1xf32>, vector<1x12x197xf32>
//|   %c197 = arith.constant 197 : index
//|   %c8 = arith.constant 8 : index
//|   %c1 = arith.constant 1 : index
//|   %c12 = arith.constant 12 : index
//|   %S_total_next = scf.for %d3 = %c0 to %c197 step %c8 iter_args(%S_total = %S_tile) -> (vector<1x12x197xf32>) {
//|     %d3_left = arith.subi %c197, %d3 : index
//|     %mask = vector.create_mask %c1, %c12, %c197, %d3_left : vector<1x12x197x8xi1>
//|     %in = vector.transfer_read %A[%c0, %c0, %c0, %d3], %pad, %mask {in_bounds = [true, true, true, true]} : tensor<1x12x197x197xf32>, vector<1x12x197x8xf32>
//|     // Only the magnitude counts.
//|     %size = math.absf %in : vector<1x12x197x8xf32>
//|     %identity = arith.constant dense<-0.000000e+00> : vector<1x12x197x8xf32>
//|     %terms = arith.select %mask, %size, %identity : vector<1x12x197x8xi1>, vector<1x12x197x8xf32>
//|     %sum = vector.multi_reduction <add>, %terms, %S_total [3] : vector<1x12x197x8xf32> to vector<1x12x197xf32>
//|     scf.yield %sum : vector<1x12x197xf32>
//|   }
//|   %sums = vector.transfer_write %S_total_next, %S[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true], permutation_map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>} : vector<1x12x197xf32>, tensor<1x12x197x1xf32>
//|   return %sums : tensor<1x12x197x1xf32>
//| }
//| func.func @tile(%A: tensor<1x?xf32>, %left: index, %k: f32) -> tensor<1x?xf32> {
//|   %n = affine.min affine_map<()[s] -> (s, 12)>()[%left]
//|   %part = tensor.extract_slice %A[0, 0] [1, %n] [1, 1] : tensor<1x?xf32> to tensor<1x?xf32>
//|   %k_all = vector.broadcast %k : f32 to vector<1x12xf32>
//|   %c0 = arith.constant 0 : index
//|   %c1 = arith.constant 1 : index
//|   %d1_size = tensor.dim %part, %c1 : tensor<1x?xf32>
//|   %mask = vector.create_mask %c1, %d1_size : vector<1x12xi1>
//|   %filled = vector.transfer_write %k_all, %part[%c0, %c0], %mask {in_bounds = [true, true]} : vector<1x12xf32>, tensor<1x?xf32>
//|   return %filled : tensor<1x?xf32>
//| }
//| [stderr]
//| case.mlir:24:13: remark: in this linalg.fill, it has only 2 loops, so it takes only the first of the sizes
//| [status 0]
