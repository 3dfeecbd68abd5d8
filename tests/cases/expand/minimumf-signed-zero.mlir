// Right result: minimumf orders -0.0 below +0.0, so the result is -0.0. Returns the sign bit.
// Returns: 1
// Passes: --arith-expand
// Lacks: arith\.minimumf
func.func @least(%a: f64, %b: f64) -> f64 {
  %m = arith.minimumf %a, %b : f64
  return %m : f64
}
func.func @main() -> i64 {
  %nz = arith.constant -0.0 : f64
  %pz = arith.constant 0.0 : f64
  %c63 = arith.constant 63 : i64
  %m = call @least(%nz, %pz) : (f64, f64) -> f64
  %bits = arith.bitcast %m : f64 to i64
  %sign = arith.shrui %bits, %c63 : i64
  return %sign : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --arith-expand
//| func.func @least(%a: f64, %b: f64) -> f64 {
//|   %cmp = arith.cmpf ult, %a, %b : f64
//|   %sel = arith.select %cmp, %a, %b : f64
//|   %cmp_1 = arith.cmpf uno, %b, %b : f64
//|   %sel_1 = arith.select %cmp_1, %b, %sel : f64
//|   %bits_1 = arith.bitcast %a : f64 to i64
//|   %bits_2 = arith.bitcast %b : f64 to i64
//|   %ori = arith.ori %bits_1, %bits_2 : i64
//|   %cmp_2 = arith.cmpf oeq, %a, %b : f64
//|   %bits_3 = arith.bitcast %ori : i64 to f64
//|   %m = arith.select %cmp_2, %bits_3, %sel_1 : f64
//|   return %m : f64
//| }
//| func.func @main() -> i64 {
//|   %nz = arith.constant -0.000000e+00 : f64
//|   %pz = arith.constant 0.000000e+00 : f64
//|   %c63 = arith.constant 63 : i64
//|   %m = call @least(%nz, %pz) : (f64, f64) -> f64
//|   %bits = arith.bitcast %m : f64 to i64
//|   %sign = arith.shrui %bits, %c63 : i64
//|   return %sign : i64
//| }
//| [status 0]
