// Each kind of access has its vector form, and names and comments stay.
// Run: affine-lsp opt --distinct-arguments --affine-super-vectorize=virtual-vector-size=2 -i %s && cat %s
// Passes: --affine-super-vectorize=virtual-vector-size=2
// Keeps: the buffers
func.func @accesses(%A: memref<16x16xi32>, %B: memref<16xi32>, %F: memref<16xi1>, %C: memref<16xi32>, %last: memref<i32>) {
  %seven = arith.constant 7 : i32
  // The size divides the trip count.
  affine.for %i = 0 to 8 {
    %row = affine.load %A[3, %i] : memref<16x16xi32>  // contiguous
    // Down a column.
    %column = affine.load %A[%i, 3] : memref<16x16xi32>
    %back = affine.load %B[15 - %i] : memref<16xi32>
    %even = affine.load %B[%i * 2] : memref<16xi32>
    %first = affine.load %B[0] : memref<16xi32>
    %flag = affine.load %F[%i] : memref<16xi1>
    %low = arith.andi %row, %seven : i32
    %at = arith.index_cast %low : i32 to index
    %found = memref.load %B[%at] : memref<16xi32>
    %n = arith.index_cast %i : index to i32
    %a = arith.select %flag, %column, %back : i32
    %b = arith.addi %a, %even : i32
    %c = arith.muli %b, %first : i32
    %d = arith.xori %c, %found : i32
    %e = arith.addi %d, %n : i32
    affine.store %e, %C[9 - %i] : memref<16xi32>
    affine.store %e, %last[] : memref<i32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-super-vectorize=virtual-vector-size=2
//| func.func @accesses(%A: memref<16x16xi32>, %B: memref<16xi32>, %F: memref<16xi1>, %C: memref<16xi32>, %last: memref<i32>) {
//|   %seven = arith.constant 7 : i32
//|   %c3 = arith.constant 3 : index
//|   %pad = arith.constant 0 : i32
//|   %seven_vec = vector.broadcast %seven : i32 to vector<2xi32>
//|   %c0 = arith.constant 0 : index
//|   %all = arith.constant dense<true> : vector<2xi1>
//|   %pad_vec = vector.broadcast %pad : i32 to vector<2xi32>
//|   %offsets = arith.constant dense<[0, 1]> : vector<2xindex>
//|   affine.for %i = 0 to 8 step 2 {
//|     %i_first = vector.broadcast %i : index to vector<2xindex>
//|     %i_vec = arith.addi %i_first, %offsets : vector<2xindex>
//|     %row = affine.vector_load %A[3, %i] : memref<16x16xi32>, vector<2xi32>
//|     %column = vector.transfer_read %A[%i, %c3], %pad {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : memref<16x16xi32>, vector<2xi32>
//|     %back_reversed = affine.vector_load %B[-%i + 14] : memref<16xi32>, vector<2xi32>
//|     %back = vector.shuffle %back_reversed, %back_reversed [1, 0] : vector<2xi32>, vector<2xi32>
//|     %even_0 = affine.load %B[%i * 2] : memref<16xi32>
//|     %even_1 = affine.load %B[%i * 2 + 2] : memref<16xi32>
//|     %even = vector.from_elements %even_0, %even_1 : vector<2xi32>
//|     %first = affine.load %B[0] : memref<16xi32>
//|     %first_vec = vector.broadcast %first : i32 to vector<2xi32>
//|     %flag_0 = affine.load %F[%i] : memref<16xi1>
//|     %flag_1 = affine.load %F[%i + 1] : memref<16xi1>
//|     %flag = vector.from_elements %flag_0, %flag_1 : vector<2xi1>
//|     %low = arith.andi %row, %seven_vec : vector<2xi32>
//|     %at = arith.index_cast %low : vector<2xi32> to vector<2xindex>
//|     %found = vector.gather %B[%c0] [%at], %all, %pad_vec : memref<16xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
//|     %n = arith.index_cast %i_vec : vector<2xindex> to vector<2xi32>
//|     %a = arith.select %flag, %column, %back : vector<2xi1>, vector<2xi32>
//|     %b = arith.addi %a, %even : vector<2xi32>
//|     %c = arith.muli %b, %first_vec : vector<2xi32>
//|     %d = arith.xori %c, %found : vector<2xi32>
//|     %e = arith.addi %d, %n : vector<2xi32>
//|     %e_reversed = vector.shuffle %e, %e [1, 0] : vector<2xi32>, vector<2xi32>
//|     affine.vector_store %e_reversed, %C[-%i + 8] : memref<16xi32>, vector<2xi32>
//|     %e_1 = vector.extract %e[1] : i32 from vector<2xi32>
//|     affine.store %e_1, %last[] : memref<i32>
//|   }
//|   return
//| }
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --affine-super-vectorize=virtual-vector-size=2 -i %s && cat %s
//| // Each kind of access has its vector form, and names and comments stay.
//| // Run: affine-lsp opt --distinct-arguments --affine-super-vectorize=virtual-vector-size=2 -i %s && cat %s
//| // Passes: --affine-super-vectorize=virtual-vector-size=2
//| // Keeps: the buffers
//| func.func @accesses(%A: memref<16x16xi32>, %B: memref<16xi32>, %F: memref<16xi1>, %C: memref<16xi32>, %last: memref<i32>) {
//|   %seven = arith.constant 7 : i32
//|   // The size divides the trip count.
//|   %c3 = arith.constant 3 : index
//|   %pad = arith.constant 0 : i32
//|   %seven_vec = vector.broadcast %seven : i32 to vector<2xi32>
//|   %c0 = arith.constant 0 : index
//|   %all = arith.constant dense<true> : vector<2xi1>
//|   %pad_vec = vector.broadcast %pad : i32 to vector<2xi32>
//|   %offsets = arith.constant dense<[0, 1]> : vector<2xindex>
//|   affine.for %i = 0 to 8 step 2 {
//|     %i_first = vector.broadcast %i : index to vector<2xindex>
//|     %i_vec = arith.addi %i_first, %offsets : vector<2xindex>
//|     %row = affine.vector_load %A[3, %i] : memref<16x16xi32>, vector<2xi32>  // contiguous
//|     // Down a column.
//|     %column = vector.transfer_read %A[%i, %c3], %pad {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : memref<16x16xi32>, vector<2xi32>
//|     %back_reversed = affine.vector_load %B[-%i + 14] : memref<16xi32>, vector<2xi32>
//|     %back = vector.shuffle %back_reversed, %back_reversed [1, 0] : vector<2xi32>, vector<2xi32>
//|     %even_0 = affine.load %B[%i * 2] : memref<16xi32>
//|     %even_1 = affine.load %B[%i * 2 + 2] : memref<16xi32>
//|     %even = vector.from_elements %even_0, %even_1 : vector<2xi32>
//|     %first = affine.load %B[0] : memref<16xi32>
//|     %first_vec = vector.broadcast %first : i32 to vector<2xi32>
//|     %flag_0 = affine.load %F[%i] : memref<16xi1>
//|     %flag_1 = affine.load %F[%i + 1] : memref<16xi1>
//|     %flag = vector.from_elements %flag_0, %flag_1 : vector<2xi1>
//|     %low = arith.andi %row, %seven_vec : vector<2xi32>
//|     %at = arith.index_cast %low : vector<2xi32> to vector<2xindex>
//|     %found = vector.gather %B[%c0] [%at], %all, %pad_vec : memref<16xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
//|     %n = arith.index_cast %i_vec : vector<2xindex> to vector<2xi32>
//|     %a = arith.select %flag, %column, %back : vector<2xi1>, vector<2xi32>
//|     %b = arith.addi %a, %even : vector<2xi32>
//|     %c = arith.muli %b, %first_vec : vector<2xi32>
//|     %d = arith.xori %c, %found : vector<2xi32>
//|     %e = arith.addi %d, %n : vector<2xi32>
//|     %e_reversed = vector.shuffle %e, %e [1, 0] : vector<2xi32>, vector<2xi32>
//|     affine.vector_store %e_reversed, %C[-%i + 8] : memref<16xi32>, vector<2xi32>
//|     %e_1 = vector.extract %e[1] : i32 from vector<2xi32>
//|     affine.store %e_1, %last[] : memref<i32>
//|   }
//|   return
//| }
//| [status 0]
