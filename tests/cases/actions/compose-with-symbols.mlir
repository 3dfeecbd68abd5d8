// The first mention of %n decides whether it is a symbol, so it is written as one throughout.
// Apply: $0 Compose
// Apply: $1 Compose
// Keeps: the same stores
func.func @f(%A: memref<512xf32>, %n: index, %x: f32) {
  affine.for %i = 1 to 16 {
    %u = affine.apply affine_map<(a)[s] -> (a * (s + 1))>(%i)[%n]
    affine.store %x, %A[$0%n + %u + 1] : memref<512xf32>
    $1affine.parallel (%j) = (0) to (min(%n + %u, 8)) {
      affine.store %x, %A[%j + 500] : memref<512xf32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Apply: $0 Compose
//| func.func @f(%A: memref<512xf32>, %n: index, %x: f32) {
//|   affine.for %i = 1 to 16 {
//|     %u = affine.apply affine_map<(a)[s] -> (a * (s + 1))>(%i)[%n]
//|     affine.store %x, %A[symbol(%n) + %i * (symbol(%n) + 1) + 1] : memref<512xf32>
//|     affine.parallel (%j) = (0) to (min(%n + %u, 8)) {
//|       affine.store %x, %A[%j + 500] : memref<512xf32>
//|     }
//|   }
//|   return
//| }
//|
//| > Apply: $1 Compose
//| func.func @f(%A: memref<512xf32>, %n: index, %x: f32) {
//|   affine.for %i = 1 to 16 {
//|     %u = affine.apply affine_map<(a)[s] -> (a * (s + 1))>(%i)[%n]
//|     affine.store %x, %A[%n + %u + 1] : memref<512xf32>
//|     affine.parallel (%j) = (0) to (min(symbol(%n) + %i * (symbol(%n) + 1), 8)) {
//|       affine.store %x, %A[%j + 500] : memref<512xf32>
//|     }
//|   }
//|   return
//| }
