// A layout is simplified in every type of its section, however it is spelled there. The equal map
// of the apply is in no type, and stays. Within a dialect's type no alias is extracted.
// Apply: $0 Simplify the map
// Actions: $1
// Accepted: by mlir-opt
#layout = affine_map<(i) -> ((i floordiv 4) * 4 + i mod 4 + 1)>
func.func @g(%A: memref<8xf32, $0affine_map<(d0) -> ((d0 floordiv 4) * 4 + d0 mod 4 + 1)>>, %n: index,
             %t: !acme.tile<$1affine_map<(d0) -> (d0)>>) -> f32 {
  %k = affine.apply affine_map<(d0) -> ((d0 floordiv 4) * 4 + d0 mod 4 + 1)>(%n)
  %v = affine.load %A[%k] : memref<8xf32, #layout>
  "acme.use"(%A) : (memref<8xf32, affine_map<(d0) -> ((d0 floordiv 4) * 4 + d0 mod 4 + 1)>>) -> ()
  return %v : f32
}

//=== Expected output, written by `./dev test --update`.
//| > Apply: $0 Simplify the map
//| #layout = affine_map<(i) -> (i + 1)>
//| func.func @g(%A: memref<8xf32, affine_map<(d0) -> (d0 + 1)>>, %n: index,
//|              %t: !acme.tile<affine_map<(d0) -> (d0)>>) -> f32 {
//|   %k = affine.apply affine_map<(d0) -> ((d0 floordiv 4) * 4 + d0 mod 4 + 1)>(%n)
//|   %v = affine.load %A[%k] : memref<8xf32, #layout>
//|   "acme.use"(%A) : (memref<8xf32, affine_map<(d0) -> (d0 + 1)>>) -> ()
//|   return %v : f32
//| }
//|
//| > Actions: $1
//| no actions
