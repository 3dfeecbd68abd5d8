// Right result: an mlfunc is a function, and its named arguments are values throughout its body.
// The only error is the use of a name that is no argument.
mlfunc @scale(%gain : f16, %taps : i8) {
  %wide = "widen"(%gain, %taps) : (f16, i8) -> f32
  // expected-error@+1 {{}}
  "emit"(%wide, %offset) : (f32, i8) -> ()
  return
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:3:1: warning: this file is spelled as in an older MLIR [legacy-syntax]
//|     3 | mlfunc @scale(%gain : f16, %taps : i8) {
//|       | ^~~~~~
//|       = fix: Upgrade the file to today's syntax (with --fix)
//| case.mlir:6:17: error: %offset is not defined here [undefined-value]
//|     6 |   "emit"(%wide, %offset) : (f32, i8) -> ()
//|       |                 ^~~~~~~
//| checked 1 file: 1 error, 1 warning
//| [status 1]
