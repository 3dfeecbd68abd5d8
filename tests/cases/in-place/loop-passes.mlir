// Comments and locations last through a pipeline, and moved text is indented as the file is.
// Run: affine-lsp opt -i --affine-loop-tile=tile-size=4 --affine-loop-unroll=unroll-factor=2 --affine-parallelize %s && sed 1,3d %s
// Run: affine-lsp opt -i --affine-loop-permute=permutation-map=1,0 %s && sed 1,3d %s
func.func @f(%A: memref<8x4xf32>, %x: f32) {
	// Rows.
	affine.for %i = 0 to 8 {
		%row = affine.apply affine_map<(d0) -> (7 - d0)>(%i) // Reversed.
		// Columns.
		affine.for %j = 0 to 4 {
			affine.store %x, %A[%row,
			                    %j] : memref<8x4xf32> loc("a.c":3:5) // The store.
		} loc("a.c":2:3)
	} loc("a.c":1:1) // Done.
	return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp opt -i --affine-loop-tile=tile-size=4 --affine-loop-unroll=unroll-factor=2 --affine-parallelize %s && sed 1,3d %s
//| func.func @f(%A: memref<8x4xf32>, %x: f32) {
//| 	// Rows.
//| 	affine.parallel (%i_tile) = (0) to (8) step (4) {
//| 		affine.parallel (%j_tile) = (0) to (4) step (4) {
//| 			affine.parallel (%i) = (%i_tile) to (%i_tile + 4) {
//| 				%row = affine.apply affine_map<(d0) -> (7 - d0)>(%i) // Reversed.
//| 				// Columns.
//| 				affine.parallel (%j) = (%j_tile) to (%j_tile + 4) step (2) {
//| 					affine.store %x, %A[%row,
//| 					                    %j] : memref<8x4xf32> loc("a.c":3:5) // The store.
//| 					%j_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%j) loc("a.c":2:3)
//| 					affine.store %x, %A[%row,
//| 					                    %j_1] : memref<8x4xf32> loc("a.c":3:5) // The store.
//| 				} loc("a.c":2:3)
//| 			} loc("a.c":1:1)
//| 		} loc("a.c":1:1)
//| 	} loc("a.c":1:1) // Done.
//| 	return
//| }
//| [status 0]
//|
//| > Run: affine-lsp opt -i --affine-loop-permute=permutation-map=1,0 %s && sed 1,3d %s
//| func.func @f(%A: memref<8x4xf32>, %x: f32) {
//| 	// Rows.
//| 	affine.for %j = 0 to 4 {
//| 		// Columns.
//| 		affine.for %i = 0 to 8 {
//| 			%row = affine.apply affine_map<(d0) -> (7 - d0)>(%i) // Reversed.
//| 			affine.store %x, %A[%row,
//| 			                    %j] : memref<8x4xf32> loc("a.c":3:5) // The store.
//| 		} loc("a.c":1:1)
//| 	} loc("a.c":2:3) // Done.
//| 	return
//| }
//| [status 0]
