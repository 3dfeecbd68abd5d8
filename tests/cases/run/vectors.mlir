// The vector dialect, and linalg's named operations. mlir-runner confirms the hash of all results.
// Run: affine-lsp run %s
// Returns: 9210567546928981503
memref.global "private" @grid : memref<3x4xi32> = dense<[[3, -1, 4, 1], [5, 9, -2, 6], [70000, 8, 97, 93]]>
func.func @stir(%H: memref<i64>, %lanes: memref<12xi32>) {
  %factor = arith.constant 1000003 : i64
  affine.for %i = 0 to 12 {
    %lane = affine.load %lanes[%i] : memref<12xi32>
    %wide = arith.extsi %lane : i32 to i64
    %old = affine.load %H[] : memref<i64>
    %sum = arith.addi %old, %wide : i64
    %new = arith.muli %sum, %factor : i64
    affine.store %new, %H[] : memref<i64>
  }
  return
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant 11 : i32
  %start = arith.constant 1 : i64
  %pair = arith.constant dense<[7, -3]> : vector<2xi32>
  %gaps = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %mask = vector.create_mask %c3 : vector<4xi1>
  %G = memref.get_global @grid : memref<3x4xi32>
  %H = memref.alloca() : memref<i64>
  %L = memref.alloca() : memref<12xi32>
  affine.store %start, %H[] : memref<i64>
  linalg.fill ins(%pad : i32) outs(%L : memref<12xi32>)
  %m = vector.transfer_read %G[%c1, %c0], %pad : memref<3x4xi32>, vector<2x4xi32>
  %row = vector.extract %m[1] : vector<4xi32> from vector<2x4xi32>
  %other = vector.load %G[%c0, %c0] : memref<3x4xi32>, vector<4xi32>

  %r0 = vector.broadcast %row : vector<4xi32> to vector<2x4xi32>
  %flat0 = vector.shape_cast %r0 : vector<2x4xi32> to vector<8xi32>
  vector.store %flat0, %L[%c0] : memref<12xi32>, vector<8xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %r1 = vector.transpose %m, [1, 0] : vector<2x4xi32> to vector<4x2xi32>
  %flat1 = vector.shape_cast %r1 : vector<4x2xi32> to vector<8xi32>
  vector.store %flat1, %L[%c0] : memref<12xi32>, vector<8xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %r2 = vector.shuffle %row, %other [5, 0, 3] : vector<4xi32>, vector<4xi32>
  vector.store %r2, %L[%c0] : memref<12xi32>, vector<3xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %r3 = vector.interleave %row, %other : vector<4xi32> -> vector<8xi32>
  vector.store %r3, %L[%c0] : memref<12xi32>, vector<8xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %even, %r4 = vector.deinterleave %row : vector<4xi32> -> vector<2xi32>
  vector.store %r4, %L[%c0] : memref<12xi32>, vector<2xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %r5 = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x4xi32> to vector<2x2xi32>
  %flat5 = vector.shape_cast %r5 : vector<2x2xi32> to vector<4xi32>
  vector.store %flat5, %L[%c0] : memref<12xi32>, vector<4xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %r6 = vector.insert_strided_slice %pair, %m {offsets = [1, 2], strides = [1]} : vector<2xi32> into vector<2x4xi32>
  %flat6 = vector.shape_cast %r6 : vector<2x4xi32> to vector<8xi32>
  vector.store %flat6, %L[%c0] : memref<12xi32>, vector<8xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %e7 = vector.extract %other[%c3] : i32 from vector<4xi32>
  %r7 = vector.insert %e7, %row[%c1] : i32 into vector<4xi32>
  vector.store %r7, %L[%c0] : memref<12xi32>, vector<4xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %h8 = vector.bitcast %row : vector<4xi32> to vector<8xi16>
  %r8 = arith.extsi %h8 : vector<8xi16> to vector<8xi32>
  vector.store %r8, %L[%c0] : memref<12xi32>, vector<8xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %s9 = vector.step : vector<4xindex>
  %r9 = arith.index_cast %s9 : vector<4xindex> to vector<4xi32>
  vector.store %r9, %L[%c0] : memref<12xi32>, vector<4xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %s10 = vector.reduction <xor>, %row, %pad : vector<4xi32> into i32
  %t10 = vector.reduction <minsi>, %other : vector<4xi32> into i32
  %r10 = vector.from_elements %s10, %t10 : vector<2xi32>
  vector.store %r10, %L[%c0] : memref<12xi32>, vector<2xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %r11 = vector.outerproduct %pair, %row, %m : vector<2xi32>, vector<4xi32>
  %flat11 = vector.shape_cast %r11 : vector<2x4xi32> to vector<8xi32>
  vector.store %flat11, %L[%c0] : memref<12xi32>, vector<8xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %r12 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
                        iterator_types = ["parallel", "reduction"]} %m, %other, %pair : vector<2x4xi32>, vector<4xi32> into vector<2xi32>
  vector.store %r12, %L[%c0] : memref<12xi32>, vector<2xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %r13 = vector.transfer_read %G[%c1, %c3], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xi32>, vector<2x3xi32>
  %flat13 = vector.shape_cast %r13 : vector<2x3xi32> to vector<6xi32>
  vector.store %flat13, %L[%c0] : memref<12xi32>, vector<6xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %r14 = vector.transfer_read %G[%c1, %c0], %pad, %mask {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (0, j)>} : memref<3x4xi32>, vector<2x4xi32>
  %flat14 = vector.shape_cast %r14 : vector<2x4xi32> to vector<8xi32>
  vector.store %flat14, %L[%c0] : memref<12xi32>, vector<8xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %r15 = vector.maskedload %G[%c1, %c1], %mask, %other : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.store %r15, %L[%c0] : memref<12xi32>, vector<4xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %r16 = vector.expandload %G[%c1, %c1], %gaps, %other : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.store %r16, %L[%c0] : memref<12xi32>, vector<4xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %at = arith.constant dense<[5, 0, 2, 1]> : vector<4xi32>
  %r17 = vector.gather %G[%c1, %c0][%at], %gaps, %row : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.store %r17, %L[%c0] : memref<12xi32>, vector<4xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  vector.transfer_write %row, %G[%c1, %c3] {permutation_map = affine_map<(i, j) -> (i)>} : vector<4xi32>, memref<3x4xi32>
  vector.compressstore %G[%c0, %c1], %gaps, %other : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  vector.maskedstore %G[%c1, %c0], %gaps, %row : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  %r18 = vector.transfer_read %G[%c0, %c0], %pad : memref<3x4xi32>, vector<3x4xi32>
  %flat18 = vector.shape_cast %r18 : vector<3x4xi32> to vector<12xi32>
  vector.store %flat18, %L[%c0] : memref<12xi32>, vector<12xi32>
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()

  %T = memref.alloca() : memref<4x3xi32>
  %P = memref.reinterpret_cast %L to offset: [0], sizes: [3, 3], strides: [3, 1] : memref<12xi32> to memref<3x3xi32>
  %S = memref.alloca() : memref<4xi32>
  linalg.transpose ins(%G : memref<3x4xi32>) outs(%T : memref<4x3xi32>) permutation = [1, 0]
  linalg.matmul ins(%G, %T : memref<3x4xi32>, memref<4x3xi32>) outs(%P : memref<3x3xi32>)
  linalg.fill ins(%pad : i32) outs(%S : memref<4xi32>)
  linalg.reduce { arith.maxsi } ins(%G : memref<3x4xi32>) outs(%S : memref<4xi32>) dimensions = [0]
  %O = memref.subview %L[0] [9] [1] : memref<12xi32> to memref<9xi32, strided<[1]>>
  %K = memref.alloca() : memref<12xi32>
  linalg.copy ins(%L : memref<12xi32>) outs(%K : memref<12xi32>)
  linalg.conv_1d ins(%K, %S : memref<12xi32>, memref<4xi32>) outs(%O : memref<9xi32, strided<[1]>>)
  call @stir(%H, %L) : (memref<i64>, memref<12xi32>) -> ()
  %hash = affine.load %H[] : memref<i64>
  return %hash : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp run %s
//| 9210567546928981503
//| [status 0]
