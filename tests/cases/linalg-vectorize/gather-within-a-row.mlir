// A slice may have any strides once it is bufferized, so a gather stays within one row of a tensor that is no constant.
// Passes: --linalg-vectorize
#id = affine_map<(i, j) -> (i, j)>
func.func @rows(%T: tensor<4x4xi32>, %E: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %r = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"]} outs(%E : tensor<2x4xi32>) {
  ^bb0(%o: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %e = tensor.extract %T[%i, %j] : tensor<4x4xi32>
    linalg.yield %e : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

func.func @every_other(%all: tensor<4xi32>, %E: tensor<2xi32>) -> tensor<2xi32> {
  %T = tensor.extract_slice %all[0] [2] [2] : tensor<4xi32> to tensor<2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%E : tensor<2xi32>) {
  ^bb0(%o: i32):
    %i = linalg.index 0 : index
    %e = tensor.extract %T[%i] : tensor<2xi32>
    linalg.yield %e : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --linalg-vectorize
//| func.func @rows(%T: tensor<4x4xi32>, %E: tensor<2x4xi32>) -> tensor<2x4xi32> {
//|   %c0 = arith.constant 0 : index
//|   %c2 = arith.constant 2 : index
//|   %c1 = arith.constant 1 : index
//|   %pad = arith.constant 0 : i32
//|   %r = scf.for %d0 = %c0 to %c2 step %c1 iter_args(%E_part = %E) -> (tensor<2x4xi32>) {
//|     %j = vector.step : vector<4xindex>
//|     %all_1 = arith.constant dense<true> : vector<4xi1>
//|     %pad_all = vector.broadcast %pad : i32 to vector<4xi32>
//|     %e = vector.gather %T[%d0, %c0] [%j], %all_1, %pad_all : tensor<4x4xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32>
//|     %E_written = vector.transfer_write %e, %E_part[%d0, %c0] {in_bounds = [true]} : vector<4xi32>, tensor<2x4xi32>
//|     scf.yield %E_written : tensor<2x4xi32>
//|   }
//|   return %r : tensor<2x4xi32>
//| }
//| func.func @every_other(%all: tensor<4xi32>, %E: tensor<2xi32>) -> tensor<2xi32> {
//|   %T = tensor.extract_slice %all[0] [2] [2] : tensor<4xi32> to tensor<2xi32>
//|   %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%E : tensor<2xi32>) {
//|   ^bb0(%o: i32):
//|     %i = linalg.index 0 : index
//|     %e = tensor.extract %T[%i] : tensor<2xi32>
//|     linalg.yield %e : i32
//|   } -> tensor<2xi32>
//|   return %r : tensor<2xi32>
//| }
//| [stderr]
//| case.mlir:17:8: remark: this linalg.generic is not vectorized: d0 cannot run as lanes, since the elements that it takes from %T may not lie in one row
//| [status 0]
