// Only what is lowered changes. Standard output has no comments, even within an opaque operation.
// Run: affine-lsp lower -i %s && sed 1,3d %s
// Run: affine-lsp lower %s
#next = affine_map<(d0) -> (d0+1)>   // Spelled tightly.

func.func   @f(%A: memref<9xf32> loc("a.c":1:8), %x: f32) {
    // Before the loop.
    affine.for %i = 0 to 8 { // After the brace.

        %same = affine.apply affine_map<(d0) -> (d0)>(%i) // This one folds away.
        %k = affine.apply #next(%same) loc(#index)
        affine.store %x, %A[%k] // Within the store.
            : memref<9xf32>
          acme.use %same, // Within an opaque operation.
                   %k   loc("a.c":4:5)
        // At the end.
    } loc("a.c":2:3) // After the loop.
    return
}
#index = loc("a.c":3:7)

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp lower -i %s && sed 1,3d %s
//| #next = affine_map<(d0) -> (d0+1)>   // Spelled tightly.
//|
//| func.func   @f(%A: memref<9xf32> loc("a.c":1:8), %x: f32) {
//|     // Before the loop.
//|     %c0 = arith.constant 0 : index loc("a.c":2:3)
//|     %c8 = arith.constant 8 : index loc("a.c":2:3)
//|     %c1 = arith.constant 1 : index loc("a.c":2:3)
//|     scf.for %i = %c0 to %c8 step %c1 { // After the brace.
//|         // This one folds away.
//|         %c1_1 = arith.constant 1 : index loc(#index)
//|         %k = arith.addi %i, %c1_1 : index loc(#index)
//|         // Within the store.
//|         memref.store %x, %A[%k] : memref<9xf32>
//|           acme.use %i, // Within an opaque operation.
//|                    %k   loc("a.c":4:5)
//|         // At the end.
//|     } loc("a.c":2:3) // After the loop.
//|     return
//| }
//| #index = loc("a.c":3:7)
//| [status 0]
//|
//| > Run: affine-lsp lower %s
//| func.func @f(%A: memref<9xf32>, %x: f32) {
//|   %c0 = arith.constant 0 : index
//|   %c8 = arith.constant 8 : index
//|   %c1 = arith.constant 1 : index
//|   scf.for %i = %c0 to %c8 step %c1 {
//|     %c1_1 = arith.constant 1 : index
//|     %k = arith.addi %i, %c1_1 : index
//|     memref.store %x, %A[%k] : memref<9xf32>
//|     acme.use %i,
//|                    %k   loc("a.c":4:5)
//|   }
//|   return
//| }
//| [status 0]
