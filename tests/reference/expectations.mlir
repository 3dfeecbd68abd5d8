// Each section is a lit test, and says what mlir-opt makes of it with --verify-diagnostics.

// Passes: the words are a part of the message.
func.func @f(%n: index) {
  // expected-error@+1 {{dimension and symbol}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Passes: the message has its prefix.
func.func @f(%n: index) {
  // expected-error@+1 {{'affine.apply' op operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: that is the prefix of a parse error.
func.func @f(%n: index) {
  // expected-error@+1 {{custom op 'affine.apply' operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: a parse error has no such prefix.
func.func @f(%n: index) {
  // expected-error@+1 {{'arith.addi' op use of undeclared SSA value name}}
  %u = arith.addi %nope, %n : index
  return
}
// -----
// Fails: those are our words.
func.func @f(%n: index) {
  // expected-error@+1 {{%nope is not defined here}}
  %u = arith.addi %nope, %n : index
  return
}
// -----
// Passes: no words suit any error.
func.func @f(%n: index) {
  // expected-error@+1 {{}}
  %u = arith.addi %nope, %n : index
  return
}
// -----
// Fails: an offset needs its sign.
func.func @f(%n: index) {
  // expected-error@1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: no blank may follow the @.
func.func @f(%n: index) {
  // expected-error@ +1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: a tab is no space.
func.func @f(%n: index) {
  // expected-error	@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: nothing may follow the braces.
func.func @f(%n: index) {
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}} // why
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Passes: the marker may be mentioned first.
func.func @f(%n: index) {
  // an expected-looking expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: a leading zero makes the offset octal.
func.func @f(%n: index) {
  // expected-error@+010 {{operand count and affine map dimension and symbol count must match}}
  // -
  // -
  // -
  // -
  // -
  // -
  // -
  // -
  // -
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: the error has a location.
func.func @f(%n: index) {
  // expected-error@unknown {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Passes: the error has no location.
func.func @f(%n: index) {
  // expected-error@unknown {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index loc(unknown)
  return
}
// -----
// Fails: the location is unknown, and so not on that line.
func.func @f(%n: index) {
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index loc(unknown)
  return
}
// -----
// Fails: the location is in another file.
func.func @f(%n: index) {
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index loc("a.py":3:1)
  return
}
// -----
// Fails: another file is not an unknown location.
func.func @f(%n: index) {
  // expected-error@unknown {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index loc("a.py":3:1)
  return
}
// -----
// Passes: a parse error stays at its token.
func.func @f(%n: index) {
  // expected-error@+1 {{use of undeclared SSA value name}}
  %u = arith.addi %nope, %n : index loc("a.py":3:1)
  return
}
// -----
// Fails: one error meets one expectation.
func.func @f(%n: index) {
  // expected-error@+2 {{operand count and affine map dimension and symbol count must match}}
  // expected-error@+1 {{must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Passes: two errors may meet one expectation.
func.func @f(%n: index) {
  // expected-error@+1 {{use of undeclared SSA value name}}
  %u = arith.addi %nope, %gone : index
  return
}
// -----
// Fails: the kind differs.
func.func @f(%n: index) {
  // expected-warning@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: mlir-opt has no lints.
func.func @f(%n: index) {
  // expected-warning@+1 {{}}
  affine.for %i = 4 to 0 {
  }
  return
}
// -----
// Passes: a pattern matches.
func.func @f(%n: index) {
  // expected-error-re@+1 {{count {{[a-z]+}} affine}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: a pattern is not closed.
func.func @f(%n: index) {
  // expected-error-re@+1 {{count {{[a-z]+}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: a verifier reports on the line of the name.
func.func @f(%n: index) {
  %r = "affine.apply"(
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
    %n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: an undefined value comes before the expected error.
func.func @g(%n: index) {
  %u = arith.addi %nope, %n : index
  return
}
func.func @f(%n: index) {
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: the parser also finds a later undefined value first.
func.func @f(%n: index) {
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  %u = arith.addi %nope, %n : index
  return
}
// -----
// Fails: the verifier never runs after a syntax error.
func.func @f(%n: index) {
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  // expected-error@+1 {{}}
  %x = arith.addi %n, : index
  return
}
// -----
// Passes: a syntax error hides the verifier's errors above it.
func.func @f(%n: index) {
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  // expected-error@+1 {{expected SSA operand}}
  %x = arith.addi %n, : index
  return
}
// -----
// Fails: the parser stops at its first error.
func.func @f(%n: index) {
  // expected-error@+1 {{}}
  %x = arith.addi %n, : index
  // expected-error@+1 {{}}
  %y = arith.addi %n, : index
  return
}
// -----
// Fails: an earlier error of the function is not expected.
func.func @f(%n: index) {
  %s = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Passes: the verifier stops at the first error of a function.
func.func @f(%n: index) {
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  %s = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: the second error of a function is never reported.
func.func @f(%n: index) {
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %s = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: each function is verified.
func.func @f(%n: index) {
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
func.func @g(%n: index) {
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Passes: each function has its error.
func.func @f(%n: index) {
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
func.func @g(%n: index) {
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Passes: calls are checked only once every function has passed.
func.func @g(%n: index) {
  call @gone() : () -> ()
  return
}
func.func @f(%n: index) {
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Fails: the note is not expected.
func.func @f(%n: index) {
  %a = arith.constant 0 : i8
  // expected-error@+1 {{redefinition of SSA value}}
  %a = arith.constant 1 : i8
  return
}
// -----
// Passes: the note is expected.
func.func @f(%n: index) {
  // expected-note@+1 {{previously defined here}}
  %a = arith.constant 0 : i8
  // expected-error@+1 {{redefinition of SSA value}}
  %a = arith.constant 1 : i8
  return
}
// -----
// Fails: the note is expected on the wrong line.
func.func @f(%n: index) {
  %a = arith.constant 0 : i8
  // expected-note@below {{previously defined here}}
  // expected-error@below {{redefinition of SSA value}}
  %a = arith.constant 1 : i8
  return
}
// -----
// Fails: this error has no note.
func.func @f(%n: index) {
  // expected-note@below {{any}}
  // expected-error@below {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}
// -----
// Passes: a use comes before its definition.
func.func @f(%n: index) {
  // expected-error@+1 {{operand #0 does not dominate this use}}
  %a = arith.addi %b, %n : index
  // expected-note@+1 {{operand defined here (op in the same block)}}
  %b = arith.constant 1 : index
  return
}
// -----
// Fails: mlir-opt verifies a division by zero.
func.func @f(%n: index) {
  // expected-error@+1 {{}}
  %r = affine.apply affine_map<(d0) -> (d0 floordiv 0)>(%n)
  return
}
