// Right result: accepted: "maxnumf" is a reduction kind and f64 suits it. The largest of -9..-5 is -5.
// Returns: -5
func.func @main() -> i64 {
  %m = affine.parallel (%i) = (-9) to (-4) reduce ("maxnumf") -> f64 {
    %n = arith.index_cast %i : index to i64
    %x = arith.sitofp %n : i64 to f64
    affine.yield %x : f64
  }
  %r = arith.fptosi %m : f64 to i64
  return %r : i64
}

//=== Expected output, written by `./dev test --update`.
//| > lower
//| func.func @main() -> i64 {
//|   %c-9 = arith.constant -9 : index
//|   %c-4 = arith.constant -4 : index
//|   %c1 = arith.constant 1 : index
//|   %identity = arith.constant 0xFFF8000000000000 : f64
//|   %m = scf.parallel (%i) = (%c-9) to (%c-4) step (%c1) init (%identity) -> f64 {
//|     %n = arith.index_cast %i : index to i64
//|     %x = arith.sitofp %n : i64 to f64
//|     scf.reduce(%x : f64) {
//|     ^bb0(%lhs: f64, %rhs: f64):
//|       %max = arith.maxnumf %lhs, %rhs : f64
//|       scf.reduce.return %max : f64
//|     }
//|   }
//|   %r = arith.fptosi %m : f64 to i64
//|   return %r : i64
//| }
//| [status 0]
