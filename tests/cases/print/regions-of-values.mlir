// A masked result is used, though nothing names it again. The layout is already right.
// Run: affine-lsp check --hints %s
// Run: affine-lsp format - | diff %s -
func.func @regions(%k: vector<8xi1>, %v: vector<8xf32>) -> tensor<2xf32> {
  %sum = vector.mask %k {
    %within = vector.reduction <add>, %v : vector<8xf32> into f32
  } : vector<8xi1> -> f32
  %all = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %sum : f32
  } : tensor<2xf32>
  return %all : tensor<2xf32>
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check --hints %s
//| checked 1 file: no errors, no warnings
//| [status 0]
//|
//| > Run: affine-lsp format - | diff %s -
//| [status 0]
