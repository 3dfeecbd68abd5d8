// Each loop stays, for a reason of its own.
// Run: affine-lsp opt --affine-super-vectorize=virtual-vector-size=0 %s
// Callers: unknown
// Passes: --affine-super-vectorize=virtual-vector-size=4
// Refused: all of them
func.func private @log(f32)
func.func @refusals(%A: memref<20xf32>, %B: memref<20xf32>, %Z: memref<20xcomplex<f32>>, %k: f32) {
  affine.for %near = 0 to 16 {
    %x = affine.load %A[%near] : memref<20xf32>
    affine.store %x, %A[%near + 3] : memref<20xf32>
  }
  affine.for %short = 0 to 3 {
    affine.store %k, %A[%short] : memref<20xf32>
  }
  affine.for %empty = 0 to 16 {
  }
  affine.for %calls = 0 to 16 {
    %x = affine.load %A[%calls] : memref<20xf32>
    func.call @log(%x) : (f32) -> ()
  }
  affine.for %allocates = 0 to 16 {
    %T = memref.alloca() : memref<f32>
    affine.store %k, %A[%allocates] : memref<20xf32>
  }
  affine.for %complex = 0 to 16 {
    %z = affine.load %Z[%complex] : memref<20xcomplex<f32>>
    affine.store %z, %Z[%complex] : memref<20xcomplex<f32>>
  }
  %r = affine.for %recurs = 0 to 16 iter_args(%before = %k) -> f32 {
    %x = affine.load %A[%recurs] : memref<20xf32>
    %next = arith.subf %x, %before : f32
    affine.yield %next : f32
  }
  affine.for %overlaps = 0 to 16 {
    %x = affine.load %A[%overlaps] : memref<20xf32>
    affine.store %x, %B[%overlaps] : memref<20xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-super-vectorize=virtual-vector-size=4
//| func.func private @log(f32)
//| func.func @refusals(%A: memref<20xf32>, %B: memref<20xf32>, %Z: memref<20xcomplex<f32>>, %k: f32) {
//|   affine.for %near = 0 to 16 {
//|     %x = affine.load %A[%near] : memref<20xf32>
//|     affine.store %x, %A[%near + 3] : memref<20xf32>
//|   }
//|   affine.for %short = 0 to 3 {
//|     affine.store %k, %A[%short] : memref<20xf32>
//|   }
//|   affine.for %empty = 0 to 16 {
//|   }
//|   affine.for %calls = 0 to 16 {
//|     %x = affine.load %A[%calls] : memref<20xf32>
//|     func.call @log(%x) : (f32) -> ()
//|   }
//|   affine.for %allocates = 0 to 16 {
//|     %T = memref.alloca() : memref<f32>
//|     affine.store %k, %A[%allocates] : memref<20xf32>
//|   }
//|   affine.for %complex = 0 to 16 {
//|     %z = affine.load %Z[%complex] : memref<20xcomplex<f32>>
//|     affine.store %z, %Z[%complex] : memref<20xcomplex<f32>>
//|   }
//|   %r = affine.for %recurs = 0 to 16 iter_args(%before = %k) -> (f32) {
//|     %x = affine.load %A[%recurs] : memref<20xf32>
//|     %next = arith.subf %x, %before : f32
//|     affine.yield %next : f32
//|   }
//|   affine.for %overlaps = 0 to 16 {
//|     %x = affine.load %A[%overlaps] : memref<20xf32>
//|     affine.store %x, %B[%overlaps] : memref<20xf32>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:8:3: remark: this loop is not vectorized: %A[3] is written when %near = 0 and read when %near = 3; the distance is 3
//| case.mlir:12:3: remark: this loop is not vectorized: it has only 3 iterations, and a vector has 4 lanes
//| case.mlir:15:3: remark: this loop is not vectorized: nothing in it could be done on whole vectors
//| case.mlir:17:3: remark: this loop is not vectorized: the func.call in it has no vector form
//| case.mlir:21:3: remark: this loop is not vectorized: each lane would need a buffer of its own from the memref.alloca in it
//| case.mlir:25:3: remark: this loop is not vectorized: %z differs in each iteration, and no vector can hold complex<f32>
//| case.mlir:29:8: remark: this loop is not vectorized: %before passes from each iteration to the next, and is no reduction
//| case.mlir:34:3: remark: this loop is not vectorized: that is safe only if %A and %B are distinct; pass --distinct-arguments, or mark %A and %B llvm.noalias
//| [status 0]
//|
//| > Run: affine-lsp opt --affine-super-vectorize=virtual-vector-size=0 %s
//| [stderr]
//| affine-lsp: error: affine-super-vectorize: virtual-vector-size must be from 1 to 4096
//| [status 2]
