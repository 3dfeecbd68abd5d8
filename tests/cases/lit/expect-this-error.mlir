// The action expects the error and its note, in mlir-opt's words. It is not offered for the second
// error, which mlir-opt never gets to.
// Apply: $0 Expect this error
// Actions: $1
// RUN: mlir-opt %s -verify-diagnostics
func.func @twice() -> i8 {
  %a = arith.constant 0 : i8
  $0%a = arith.constant 1 : i8
  return $1%gone : i8
}

//=== Expected output, written by `./dev test --update`.
//| > Apply: $0 Expect this error
//| func.func @twice() -> i8 {
//|   // expected-note@below {{previously defined here}}
//|   %a = arith.constant 0 : i8
//|   // expected-error@below {{redefinition of SSA value '%a'}}
//|   %a = arith.constant 1 : i8
//|   return %gone : i8
//| }
//|
//| > Actions: $1
//| quickfix: Remove %a
