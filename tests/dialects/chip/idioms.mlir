chip.extern @Pad(in %enable : i1, out %level : i1)

chip.module @Top<depth: i4 = 2>(in %clock : !chip.clock, in %a : i8, in %go : i1, out b : i8) {
  %late.q = chip.instance "u0" sym @u0 @Pad<p: i4 = #chip.param.sum<1, 2>>(x: %wide: i16)
      { @Fpga -> @Pad } (q: i8)
  %wide = chip.resize %late.q : i8 -> i16
  chip.print %clock, %go,
    "%d"(%a) : i8
  chip.print
    "a is %d"(%a) : i8
  chip.warn
    "%d"(%a) : i8
  chip.when %go {} else { chip.warn }
  chip.match %a : !chip.bits<8> {
    case Some(%held) {
      chip.print "%d"(%held) : i8
    }
  }
  chip.match %a : i8
  case b0000001x: {
    chip.warn "low"
  }
  default: {
  }
}

!byte = !chip.bits<8>

func.func @bytes(%i: !byte, %m: memref<4x!chip.bits<8>>, %z: complex<!chip<bits<8>>>) -> i8 {
  %0 = arith.addi %i, %i : i8
  %1 = arith.addi %0, %0 : !byte
  %2 = arith.constant 3 : !chip.bits<8>
  %3 = affine.load %m[0] : memref<4xi8>
  %4 = memref.cast %m : memref<4x!chip.bits<8>> to memref<?xi8>
  %5 = call @bytes(%3, %m, %z) : (i8, memref<4xi8>, complex<i8>) -> !byte
  %6 = chip.resize %5 : !byte -> i16
  %7 = chip.delay %i by #chip.param.sum<1, 2> : i4 {} : !byte -> i8
  %8 = arith.constant dense<1> : vector<2x!byte>
  %9 = scf.execute_region -> i8 {
    scf.yield %i : !byte
  }
  cf.br ^last(%i : !byte)
^last(%r: i8):
  return %r : !byte
}
