// Branches, switches, calls and every kind of loop. mlir-runner confirms the result.
// Run: affine-lsp run %s
// Returns: 5511104541
func.func @fibonacci(%n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  cf.br ^loop(%n, %c0, %c1 : i64, i64, i64)
^done:
  return %a : i64
^loop(%left: i64, %a: i64, %b: i64):
  %sum = arith.addi %a, %b : i64
  %less = arith.subi %left, %c1 : i64
  cf.switch %left : i64, [default: ^loop(%less, %b, %sum : i64, i64, i64), 0: ^done]
}
func.func @collatz(%n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %r:2 = scf.while (%x = %n, %count = %c0) : (i64, i64) -> (i64, i64) {
    %goes = arith.cmpi ne, %x, %c1 : i64
    scf.condition(%goes) %x, %count : i64, i64
  } do {
  ^bb0(%x: i64, %count: i64):
    %low = arith.andi %x, %c1 : i64
    %parity = arith.index_cast %low : i64 to index
    %next = scf.index_switch %parity -> i64
    case 0 {
      %half = arith.shrui %x, %c1 : i64
      scf.yield %half : i64
    }
    default {
      %triple = arith.muli %x, %c3 : i64
      %more = arith.addi %triple, %c1 : i64
      scf.yield %more : i64
    }
    %counted = arith.addi %count, %c1 : i64
    scf.yield %next, %counted : i64, i64
  }
  return %r#1 : i64
}
func.func @append(%digits: i64, %two: i64, %base: i64) -> i64 {
  %shifted = arith.muli %digits, %base : i64
  %sum = arith.addi %shifted, %two : i64
  return %sum : i64
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %four = arith.constant 4 : i64
  %ten = arith.constant 10 : i64
  %start = arith.constant 27 : i64
  %thousand = arith.constant 1000 : i64
  %f = func.constant @fibonacci : (i64) -> i64
  %fibonacci = call_indirect %f(%ten) : (i64) -> i64
  %collatz = call @collatz(%start) : (i64) -> i64
  %sum = scf.parallel (%i) = (%c0) to (%c10) step (%c1) init (%zero) -> i64 {
    %v = arith.index_cast %i : index to i64
    scf.reduce(%v : i64) {
    ^bb0(%a: i64, %b: i64):
      %s = arith.addi %a, %b : i64
      scf.reduce.return %s : i64
    }
  }
  %swapped:2 = affine.for %i = 0 to 3 iter_args(%a = %one, %b = %four) -> (i64, i64) {
    affine.yield %b, %a : i64, i64
  }
  %0 = call @append(%fibonacci, %collatz, %thousand) : (i64, i64, i64) -> i64
  %1 = call @append(%0, %sum, %thousand) : (i64, i64, i64) -> i64
  %2 = call @append(%1, %swapped#0, %ten) : (i64, i64, i64) -> i64
  %3 = call @append(%2, %swapped#1, %ten) : (i64, i64, i64) -> i64
  return %3 : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp run %s
//| 5511104541
//| [status 0]
