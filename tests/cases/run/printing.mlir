// Masks, reductions and scans, and what `vector.print` writes.
// Run: affine-lsp run %s
func.func @main() {
  %m = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 0.1]]> : vector<2x3xf32>
  %zero = arith.constant dense<0.0> : vector<2xf32>
  %mask = vector.constant_mask [2, 2] : vector<2x3xi1>
  %sums = vector.mask %mask {
    vector.multi_reduction <add>, %m, %zero [1] : vector<2x3xf32> to vector<2xf32>
  } : vector<2x3xi1> -> vector<2xf32>
  vector.print %sums : vector<2xf32>
  %scan:2 = vector.scan <add>, %m, %zero {inclusive = true, reduction_dim = 1 : i64} : vector<2x3xf32>, vector<2xf32>
  vector.print %scan#0 : vector<2x3xf32>
  vector.print str "and "
  %first = vector.extract %scan#1[0] : f32 from vector<2xf32>
  vector.print %first : f32 punctuation <comma>
  %poison = vector.shuffle %zero, %zero [-1] : vector<2xf32>, vector<2xf32>
  vector.print %poison : vector<1xf32>
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp run %s
//| ( 3, 9 )
//| ( ( 1, 3, 6 ), ( 4, 9, 9.1 ) )
//| and 6, ( 
//| [stderr]
//| case.mlir:16:13: error: the shuffle leaves this lane poison
//|    16 |   %poison = vector.shuffle %zero, %zero [-1] : vector<2xf32>, vector<2xf32>
//|       |             ^~~~~~~~~~~~~~
//| case.mlir:17:3: note: so the printed value is undefined
//|    17 |   vector.print %poison : vector<1xf32>
//|       |   ^~~~~~~~~~~~
//| [status 1]
