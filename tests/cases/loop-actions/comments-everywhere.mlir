// No action loses a comment, wherever it stands.
// Apply: $0 Normalize
// Apply: $1 Normalize
// Apply: $0 Unroll by
// Apply: $0 Lower this
// Accepted: by mlir-opt
#m = affine_map<(d0)[s0] -> (d0 + s0, // in map
   7)>
#s = affine_set<(d0)[s0] : (d0 - s0 >= 0, // in set
  d0 * 2 - 2 >= 0)>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : i64
  %c3 = arith.constant 3 : index
  %cm = arith.constant -2 : index
  %k3 = arith.constant 3 : i64
  %unused = arith.addi %k3, // why
     %k3 : i64
  %A = memref.alloca() : memref<16x16xi64>
  %r:2 = $0affine.for %i = -3 to 6 step 2 // header comment
      iter_args(%a = %c0, // first
                %b = %k3) -> (i64, i64) { // open
    // inside
    %t:2 = $1affine.for %j = max affine_map<(d0) -> (d0, // lo
        -1)>(%i) to min #m(%i)[%c3] iter_args(%x = %a, %y = %b) -> (i64, i64) {
      %p = affine.apply affine_map<(d0, d1)[s0] -> (d0 * 2 + d1 mod 3 - s0)>(%i, %j)[%cm] // ap
      %q = affine.apply affine_map<(d0) -> (d0 floordiv 2 + 6)>(%p)
      %v = arith.index_cast %q : index to i64
      affine.store %v, %A[%j + 1 + 0, // row
                          %q - symbol(%cm) * 0] : memref<16x16xi64>
      %w = affine.if #s(%j)[%cm] -> i64 { // then
        affine.yield %v : i64 // y1
      } // between
      else {
        affine.yield %k3 : i64 // y2
      }
      %x2 = arith.addi %x, // acc
            %w : i64 // acc2
      %y2 = arith.addi %v, %y : i64
      affine.yield %x2, %y2 : i64, i64 // inner yield
      // after yield
    }
    affine.yield %t#0, %t#1 : i64, i64 // outer yield
  } {tag = "keep"} // close
  %m = arith.muli %r#0, %k3 : i64
  %s = arith.addi %m, %r#1 : i64
  return %s : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Apply: $0 Normalize
//| #m = affine_map<(d0)[s0] -> (d0 + s0, // in map
//|    7)>
//| #s = affine_set<(d0)[s0] : (d0 - s0 >= 0, // in set
//|   d0 * 2 - 2 >= 0)>
//| func.func @main() -> i64 {
//|   %c0 = arith.constant 0 : i64
//|   %c3 = arith.constant 3 : index
//|   %cm = arith.constant -2 : index
//|   %k3 = arith.constant 3 : i64
//|   %unused = arith.addi %k3, // why
//|      %k3 : i64
//|   %A = memref.alloca() : memref<16x16xi64>
//|   // header comment
//|   // first
//|   %r:2 = affine.for %i_n = 0 to 5 iter_args(%a = %c0, %b = %k3) -> (i64, i64) { // open
//|     %i = affine.apply affine_map<(d0) -> (d0 * 2 - 3)>(%i_n)
//|     // inside
//|     %t:2 = affine.for %j = max affine_map<(d0) -> (d0, // lo
//|         -1)>(%i) to min #m(%i)[%c3] iter_args(%x = %a, %y = %b) -> (i64, i64) {
//|       %p = affine.apply affine_map<(d0, d1)[s0] -> (d0 * 2 + d1 mod 3 - s0)>(%i, %j)[%cm] // ap
//|       %q = affine.apply affine_map<(d0) -> (d0 floordiv 2 + 6)>(%p)
//|       %v = arith.index_cast %q : index to i64
//|       affine.store %v, %A[%j + 1 + 0, // row
//|                           %q - symbol(%cm) * 0] : memref<16x16xi64>
//|       %w = affine.if #s(%j)[%cm] -> i64 { // then
//|         affine.yield %v : i64 // y1
//|       } // between
//|       else {
//|         affine.yield %k3 : i64 // y2
//|       }
//|       %x2 = arith.addi %x, // acc
//|             %w : i64 // acc2
//|       %y2 = arith.addi %v, %y : i64
//|       affine.yield %x2, %y2 : i64, i64 // inner yield
//|       // after yield
//|     }
//|     affine.yield %t#0, %t#1 : i64, i64 // outer yield
//|   } {tag = "keep"} // close
//|   %m = arith.muli %r#0, %k3 : i64
//|   %s = arith.addi %m, %r#1 : i64
//|   return %s : i64
//| }
//|
//| > Apply: $1 Normalize
//| #m = affine_map<(d0)[s0] -> (d0 + s0, // in map
//|    7)>
//| #s = affine_set<(d0)[s0] : (d0 - s0 >= 0, // in set
//|   d0 * 2 - 2 >= 0)>
//| func.func @main() -> i64 {
//|   %c0 = arith.constant 0 : i64
//|   %c3 = arith.constant 3 : index
//|   %cm = arith.constant -2 : index
//|   %k3 = arith.constant 3 : i64
//|   %unused = arith.addi %k3, // why
//|      %k3 : i64
//|   %A = memref.alloca() : memref<16x16xi64>
//|   %r:2 = affine.for %i = -3 to 6 step 2 // header comment
//|       iter_args(%a = %c0, // first
//|                 %b = %k3) -> (i64, i64) { // open
//|     // inside
//|     // lo
//|     %t:2 = affine.if affine_set<(d0) : (d0 + 1 >= 0)>(%i) -> (i64, i64) {
//|       %t_part:2 = affine.for %j_n = 0 to min affine_map<(d0)[s0] -> (s0, -d0 + 7)>(%i)[%c3] iter_args(%x = %a, %y = %b) -> (i64, i64) {
//|         %j = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j_n)
//|         %p = affine.apply affine_map<(d0, d1)[s0] -> (d0 * 2 + d1 mod 3 - s0)>(%i, %j)[%cm] // ap
//|         %q = affine.apply affine_map<(d0) -> (d0 floordiv 2 + 6)>(%p)
//|         %v = arith.index_cast %q : index to i64
//|         affine.store %v, %A[%j + 1 + 0, // row
//|                             %q - symbol(%cm) * 0] : memref<16x16xi64>
//|         %w = affine.if #s(%j)[%cm] -> i64 { // then
//|           affine.yield %v : i64 // y1
//|         } // between
//|         else {
//|           affine.yield %k3 : i64 // y2
//|         }
//|         %x2 = arith.addi %x, // acc
//|               %w : i64 // acc2
//|         %y2 = arith.addi %v, %y : i64
//|         affine.yield %x2, %y2 : i64, i64 // inner yield
//|         // after yield
//|       }
//|       affine.yield %t_part#0, %t_part#1 : i64, i64
//|     } else {
//|       %t_part:2 = affine.for %j_n = 0 to min affine_map<(d0)[s0] -> (d0 + s0 + 1, 8)>(%i)[%c3] iter_args(%x = %a, %y = %b) -> (i64, i64) {
//|         %j = affine.apply affine_map<(d0) -> (d0 - 1)>(%j_n)
//|         %p = affine.apply affine_map<(d0, d1)[s0] -> (d0 * 2 + d1 mod 3 - s0)>(%i, %j)[%cm] // ap
//|         %q = affine.apply affine_map<(d0) -> (d0 floordiv 2 + 6)>(%p)
//|         %v = arith.index_cast %q : index to i64
//|         affine.store %v, %A[%j + 1 + 0, // row
//|                             %q - symbol(%cm) * 0] : memref<16x16xi64>
//|         %w = affine.if #s(%j)[%cm] -> i64 { // then
//|           affine.yield %v : i64 // y1
//|         } // between
//|         else {
//|           affine.yield %k3 : i64 // y2
//|         }
//|         %x2 = arith.addi %x, // acc
//|               %w : i64 // acc2
//|         %y2 = arith.addi %v, %y : i64
//|         affine.yield %x2, %y2 : i64, i64 // inner yield
//|         // after yield
//|       }
//|       affine.yield %t_part#0, %t_part#1 : i64, i64
//|     }
//|     affine.yield %t#0, %t#1 : i64, i64 // outer yield
//|   } {tag = "keep"} // close
//|   %m = arith.muli %r#0, %k3 : i64
//|   %s = arith.addi %m, %r#1 : i64
//|   return %s : i64
//| }
//|
//| > Apply: $0 Unroll by
//| #m = affine_map<(d0)[s0] -> (d0 + s0, // in map
//|    7)>
//| #s = affine_set<(d0)[s0] : (d0 - s0 >= 0, // in set
//|   d0 * 2 - 2 >= 0)>
//| func.func @main() -> i64 {
//|   %c0 = arith.constant 0 : i64
//|   %c3 = arith.constant 3 : index
//|   %cm = arith.constant -2 : index
//|   %k3 = arith.constant 3 : i64
//|   %unused = arith.addi %k3, // why
//|      %k3 : i64
//|   %A = memref.alloca() : memref<16x16xi64>
//|   // header comment
//|   // first
//|   %r_part:2 = affine.for %i = -3 to 5 step 8 iter_args(%a = %c0, %b = %k3) -> (i64, i64) { // open
//|     // inside
//|     %t:2 = affine.for %j = max affine_map<(d0) -> (d0, // lo
//|         -1)>(%i) to min #m(%i)[%c3] iter_args(%x = %a, %y = %b) -> (i64, i64) {
//|       %p = affine.apply affine_map<(d0, d1)[s0] -> (d0 * 2 + d1 mod 3 - s0)>(%i, %j)[%cm] // ap
//|       %q = affine.apply affine_map<(d0) -> (d0 floordiv 2 + 6)>(%p)
//|       %v = arith.index_cast %q : index to i64
//|       affine.store %v, %A[%j + 1 + 0, // row
//|                           %q - symbol(%cm) * 0] : memref<16x16xi64>
//|       %w = affine.if #s(%j)[%cm] -> i64 { // then
//|         affine.yield %v : i64 // y1
//|       } // between
//|       else {
//|         affine.yield %k3 : i64 // y2
//|       }
//|       %x2 = arith.addi %x, // acc
//|             %w : i64 // acc2
//|       %y2 = arith.addi %v, %y : i64
//|       affine.yield %x2, %y2 : i64, i64 // inner yield
//|       // after yield
//|     }
//|     %i_1 = affine.apply affine_map<(d0) -> (d0 + 2)>(%i)
//|     // inside
//|     %t_1:2 = affine.for %j = max affine_map<(d0) -> (d0, // lo
//|         -1)>(%i_1) to min #m(%i_1)[%c3] iter_args(%x = %t#0, %y = %t#1) -> (i64, i64) {
//|       %p = affine.apply affine_map<(d0, d1)[s0] -> (d0 * 2 + d1 mod 3 - s0)>(%i_1, %j)[%cm] // ap
//|       %q = affine.apply affine_map<(d0) -> (d0 floordiv 2 + 6)>(%p)
//|       %v = arith.index_cast %q : index to i64
//|       affine.store %v, %A[%j + 1 + 0, // row
//|                           %q - symbol(%cm) * 0] : memref<16x16xi64>
//|       %w = affine.if #s(%j)[%cm] -> i64 { // then
//|         affine.yield %v : i64 // y1
//|       } // between
//|       else {
//|         affine.yield %k3 : i64 // y2
//|       }
//|       %x2 = arith.addi %x, // acc
//|             %w : i64 // acc2
//|       %y2 = arith.addi %v, %y : i64
//|       affine.yield %x2, %y2 : i64, i64 // inner yield
//|       // after yield
//|     }
//|     %i_2 = affine.apply affine_map<(d0) -> (d0 + 4)>(%i)
//|     // inside
//|     %t_2:2 = affine.for %j = max affine_map<(d0) -> (d0, // lo
//|         -1)>(%i_2) to min #m(%i_2)[%c3] iter_args(%x = %t_1#0, %y = %t_1#1) -> (i64, i64) {
//|       %p = affine.apply affine_map<(d0, d1)[s0] -> (d0 * 2 + d1 mod 3 - s0)>(%i_2, %j)[%cm] // ap
//|       %q = affine.apply affine_map<(d0) -> (d0 floordiv 2 + 6)>(%p)
//|       %v = arith.index_cast %q : index to i64
//|       affine.store %v, %A[%j + 1 + 0, // row
//|                           %q - symbol(%cm) * 0] : memref<16x16xi64>
//|       %w = affine.if #s(%j)[%cm] -> i64 { // then
//|         affine.yield %v : i64 // y1
//|       } // between
//|       else {
//|         affine.yield %k3 : i64 // y2
//|       }
//|       %x2 = arith.addi %x, // acc
//|             %w : i64 // acc2
//|       %y2 = arith.addi %v, %y : i64
//|       affine.yield %x2, %y2 : i64, i64 // inner yield
//|       // after yield
//|     }
//|     %i_3 = affine.apply affine_map<(d0) -> (d0 + 6)>(%i)
//|     // inside
//|     %t_3:2 = affine.for %j = max affine_map<(d0) -> (d0, // lo
//|         -1)>(%i_3) to min #m(%i_3)[%c3] iter_args(%x = %t_2#0, %y = %t_2#1) -> (i64, i64) {
//|       %p = affine.apply affine_map<(d0, d1)[s0] -> (d0 * 2 + d1 mod 3 - s0)>(%i_3, %j)[%cm] // ap
//|       %q = affine.apply affine_map<(d0) -> (d0 floordiv 2 + 6)>(%p)
//|       %v = arith.index_cast %q : index to i64
//|       affine.store %v, %A[%j + 1 + 0, // row
//|                           %q - symbol(%cm) * 0] : memref<16x16xi64>
//|       %w = affine.if #s(%j)[%cm] -> i64 { // then
//|         affine.yield %v : i64 // y1
//|       } // between
//|       else {
//|         affine.yield %k3 : i64 // y2
//|       }
//|       %x2 = arith.addi %x, // acc
//|             %w : i64 // acc2
//|       %y2 = arith.addi %v, %y : i64
//|       affine.yield %x2, %y2 : i64, i64 // inner yield
//|       // after yield
//|     }
//|     affine.yield %t_3#0, %t_3#1 : i64, i64 // outer yield
//|   } {tag = "keep"}
//|   %r:2 = affine.for %i = 5 to 6 step 2 iter_args(%a = %r_part#0, %b = %r_part#1) -> (i64, i64) { // open
//|     // inside
//|     %t:2 = affine.for %j = max affine_map<(d0) -> (d0, // lo
//|         -1)>(%i) to min #m(%i)[%c3] iter_args(%x = %a, %y = %b) -> (i64, i64) {
//|       %p = affine.apply affine_map<(d0, d1)[s0] -> (d0 * 2 + d1 mod 3 - s0)>(%i, %j)[%cm] // ap
//|       %q = affine.apply affine_map<(d0) -> (d0 floordiv 2 + 6)>(%p)
//|       %v = arith.index_cast %q : index to i64
//|       affine.store %v, %A[%j + 1 + 0, // row
//|                           %q - symbol(%cm) * 0] : memref<16x16xi64>
//|       %w = affine.if #s(%j)[%cm] -> i64 { // then
//|         affine.yield %v : i64 // y1
//|       } // between
//|       else {
//|         affine.yield %k3 : i64 // y2
//|       }
//|       %x2 = arith.addi %x, // acc
//|             %w : i64 // acc2
//|       %y2 = arith.addi %v, %y : i64
//|       affine.yield %x2, %y2 : i64, i64 // inner yield
//|       // after yield
//|     }
//|     affine.yield %t#0, %t#1 : i64, i64 // outer yield
//|   } {tag = "keep"} // close
//|   %m = arith.muli %r#0, %k3 : i64
//|   %s = arith.addi %m, %r#1 : i64
//|   return %s : i64
//| }
//|
//| > Apply: $0 Lower this
//| #m = affine_map<(d0)[s0] -> (d0 + s0, // in map
//|    7)>
//| #s = affine_set<(d0)[s0] : (d0 - s0 >= 0, // in set
//|   d0 * 2 - 2 >= 0)>
//| func.func @main() -> i64 {
//|   %c0 = arith.constant 0 : i64
//|   %c3 = arith.constant 3 : index
//|   %cm = arith.constant -2 : index
//|   %k3 = arith.constant 3 : i64
//|   %unused = arith.addi %k3, // why
//|      %k3 : i64
//|   %A = memref.alloca() : memref<16x16xi64>
//|   // header comment
//|   // first
//|   %c-3 = arith.constant -3 : index
//|   %c6 = arith.constant 6 : index
//|   %c2 = arith.constant 2 : index
//|   %r:2 = scf.for %i = %c-3 to %c6 step %c2 iter_args(%a = %c0, %b = %k3) -> (i64, i64) { // open
//|     // inside
//|     // lo
//|     %c-1 = arith.constant -1 : index
//|     %j_lb = arith.maxsi %i, %c-1 : index
//|     %add = arith.addi %i, %c3 : index
//|     %c7 = arith.constant 7 : index
//|     %j_ub = arith.minsi %add, %c7 : index
//|     %c1 = arith.constant 1 : index
//|     %t:2 = scf.for %j = %j_lb to %j_ub step %c1 iter_args(%x = %a, %y = %b) -> (i64, i64) {
//|       %c2_1 = arith.constant 2 : index
//|       %mul = arith.muli %i, %c2_1 overflow<nsw> : index
//|       %c3_1 = arith.constant 3 : index
//|       %rem = arith.remsi %j, %c3_1 : index
//|       %c0_1 = arith.constant 0 : index
//|       %cmp = arith.cmpi slt, %rem, %c0_1 : index
//|       %add_1 = arith.addi %rem, %c3_1 : index
//|       %sel = arith.select %cmp, %add_1, %rem : index
//|       %add_2 = arith.addi %mul, %sel : index
//|       %c-1_1 = arith.constant -1 : index
//|       %mul_1 = arith.muli %cm, %c-1_1 overflow<nsw> : index
//|       %p = arith.addi %add_2, %mul_1 : index // ap
//|       %c2_2 = arith.constant 2 : index
//|       %c0_2 = arith.constant 0 : index
//|       %c-1_2 = arith.constant -1 : index
//|       %cmp_1 = arith.cmpi slt, %p, %c0_2 : index
//|       %sub = arith.subi %c-1_2, %p : index
//|       %sel_1 = arith.select %cmp_1, %sub, %p : index
//|       %div = arith.divsi %sel_1, %c2_2 : index
//|       %sub_1 = arith.subi %c-1_2, %div : index
//|       %sel_2 = arith.select %cmp_1, %sub_1, %div : index
//|       %c6_1 = arith.constant 6 : index
//|       %q = arith.addi %sel_2, %c6_1 : index
//|       %v = arith.index_cast %q : index to i64
//|       // row
//|       %c1_1 = arith.constant 1 : index
//|       %index = arith.addi %j, %c1_1 : index
//|       memref.store %v, %A[%index, %q] : memref<16x16xi64>
//|       %c0_3 = arith.constant 0 : index
//|       %c-1_3 = arith.constant -1 : index
//|       %mul_2 = arith.muli %cm, %c-1_3 overflow<nsw> : index
//|       %add_3 = arith.addi %j, %mul_2 : index
//|       %cmp_2 = arith.cmpi sge, %add_3, %c0_3 : index
//|       %c2_3 = arith.constant 2 : index
//|       %mul_3 = arith.muli %j, %c2_3 overflow<nsw> : index
//|       %c-2 = arith.constant -2 : index
//|       %add_4 = arith.addi %mul_3, %c-2 : index
//|       %cmp_3 = arith.cmpi sge, %add_4, %c0_3 : index
//|       %cond = arith.andi %cmp_2, %cmp_3 : i1
//|       %w = scf.if %cond -> (i64) { // then
//|         scf.yield %v : i64 // y1
//|       } else {
//|         // between
//|         scf.yield %k3 : i64 // y2
//|       }
//|       %x2 = arith.addi %x, // acc
//|             %w : i64 // acc2
//|       %y2 = arith.addi %v, %y : i64
//|       scf.yield %x2, %y2 : i64, i64 // inner yield
//|       // after yield
//|     }
//|     scf.yield %t#0, %t#1 : i64, i64 // outer yield
//|   } {tag = "keep"} // close
//|   %m = arith.muli %r#0, %k3 : i64
//|   %s = arith.addi %m, %r#1 : i64
//|   return %s : i64
//| }
