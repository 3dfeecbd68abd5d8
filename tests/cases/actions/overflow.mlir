// A product is not multiplied out where its terms may overflow, and a sum that overflows is not folded.
// Apply: $0 Fold
// Apply: $1 Compose
// Actions: $2
// Apply: $3 Fold
// Accepted: by mlir-opt
func.func @f(%limit: index, %start: index) -> (index, index, index) {
  %big = arith.constant 2305843009213693952 : index
  %most = arith.constant 9223372036854775807 : index
  %least = arith.constant -9223372036854775808 : index
  %a = $0affine.apply affine_map<(d0)[s0] -> ((d0 - s0) * 2)>(%limit)[%big]
  %left = affine.apply affine_map<(d0, d1) -> (d0 - d1)>(%limit, %start)
  %b = $1affine.apply affine_map<(d0) -> (d0 * 4)>(%left)
  %c = $2affine.apply affine_map<()[s0] -> (s0 + 1)>()[%most]
  $3affine.for %i = %least to %most {
  }
  return %a, %b, %c : index, index, index
}

//=== Expected output, written by `./dev test --update`.
//| > Apply: $0 Fold
//| func.func @f(%limit: index, %start: index) -> (index, index, index) {
//|   %big = arith.constant 2305843009213693952 : index
//|   %most = arith.constant 9223372036854775807 : index
//|   %least = arith.constant -9223372036854775808 : index
//|   %a = affine.apply affine_map<(d0) -> ((d0 - 2305843009213693952) * 2)>(%limit)
//|   %left = affine.apply affine_map<(d0, d1) -> (d0 - d1)>(%limit, %start)
//|   %b = affine.apply affine_map<(d0) -> (d0 * 4)>(%left)
//|   %c = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%most]
//|   affine.for %i = %least to %most {
//|   }
//|   return %a, %b, %c : index, index, index
//| }
//|
//| > Apply: $1 Compose
//| func.func @f(%limit: index, %start: index) -> (index, index, index) {
//|   %big = arith.constant 2305843009213693952 : index
//|   %most = arith.constant 9223372036854775807 : index
//|   %least = arith.constant -9223372036854775808 : index
//|   %a = affine.apply affine_map<(d0)[s0] -> ((d0 - s0) * 2)>(%limit)[%big]
//|   %left = affine.apply affine_map<(d0, d1) -> (d0 - d1)>(%limit, %start)
//|   %b = affine.apply affine_map<(d0, d1) -> ((d0 - d1) * 4)>(%limit, %start)
//|   %c = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%most]
//|   affine.for %i = %least to %most {
//|   }
//|   return %a, %b, %c : index, index, index
//| }
//|
//| > Actions: $2
//| refactor.rewrite: Lower this affine.apply
//|
//| > Apply: $3 Fold
//| func.func @f(%limit: index, %start: index) -> (index, index, index) {
//|   %big = arith.constant 2305843009213693952 : index
//|   %most = arith.constant 9223372036854775807 : index
//|   %least = arith.constant -9223372036854775808 : index
//|   %a = affine.apply affine_map<(d0)[s0] -> ((d0 - s0) * 2)>(%limit)[%big]
//|   %left = affine.apply affine_map<(d0, d1) -> (d0 - d1)>(%limit, %start)
//|   %b = affine.apply affine_map<(d0) -> (d0 * 4)>(%left)
//|   %c = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%most]
//|   affine.for %i = -9223372036854775808 to 9223372036854775807 {
//|   }
//|   return %a, %b, %c : index, index, index
//| }
