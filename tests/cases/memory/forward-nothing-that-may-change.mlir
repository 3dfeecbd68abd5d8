// No value passes a branch, a view, a vector, a call or an unknown region that may change it.
// Passes: --affine-scalrep
// Refused: each element may change or be read
func.func private @touch(memref<8xi32>)

func.func @branch(%A: memref<8xi32>, %N: index, %x: i32, %y: i32) -> i32 {
  affine.store %x, %A[0] : memref<8xi32>
  affine.if affine_set<()[s0] : (s0 >= 0)>()[%N] {
    affine.store %y, %A[0] : memref<8xi32>
  }
  %v = affine.load %A[0] : memref<8xi32>
  return %v : i32
}

func.func @symbol(%A: memref<8xi32>, %N: index, %x: i32, %y: i32) -> i32 {
  affine.store %x, %A[0] : memref<8xi32>
  affine.store %y, %A[symbol(%N)] : memref<8xi32>
  %v = affine.load %A[0] : memref<8xi32>
  return %v : i32
}

func.func @either(%A: memref<8xi32>, %B: memref<8xi32>, %c: i1, %x: i32, %y: i32) -> i32 {
  %either = arith.select %c, %A, %B : memref<8xi32>
  affine.store %x, %A[0] : memref<8xi32>
  affine.store %y, %either[0] : memref<8xi32>
  %v = affine.load %A[0] : memref<8xi32>
  return %v : i32
}

func.func @lengths(%A: memref<8xi32>, %wide: vector<4xi32>, %narrow: vector<2xi32>) -> vector<4xi32> {
  affine.vector_store %wide, %A[0] : memref<8xi32>, vector<4xi32>
  affine.vector_store %narrow, %A[3] : memref<8xi32>, vector<2xi32>
  %v = affine.vector_load %A[0] : memref<8xi32>, vector<4xi32>
  return %v : vector<4xi32>
}

func.func @padding(%A: memref<8xi32>, %x: vector<4xi32>, %mask: vector<4xi1>, %pad: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  vector.transfer_write %x, %A[%c0], %mask : vector<4xi32>, memref<8xi32>
  %v = vector.transfer_read %A[%c0], %pad, %mask : memref<8xi32>, vector<4xi32>
  return %v : vector<4xi32>
}

func.func @escapes(%x: i32, %y: i32) -> i32 {
  %T = memref.alloca() : memref<8xi32>
  affine.store %x, %T[0] : memref<8xi32>
  func.call @touch(%T) : (memref<8xi32>) -> ()
  %v = affine.load %T[0] : memref<8xi32>
  affine.store %y, %T[0] : memref<8xi32>
  return %v : i32
}

func.func @deferred(%x: i32, %y: i32) -> i32 {
  %T = memref.alloca() : memref<i32>
  %task = "acme.task"() ({
    affine.store %y, %T[] : memref<i32>
    "acme.done"() : () -> ()
  }) : () -> !acme.task
  affine.store %x, %T[] : memref<i32>
  "acme.run"(%task) : (!acme.task) -> ()
  %v = affine.load %T[] : memref<i32>
  return %v : i32
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-scalrep
//| func.func private @touch(memref<8xi32>)
//| func.func @branch(%A: memref<8xi32>, %N: index, %x: i32, %y: i32) -> i32 {
//|   affine.store %x, %A[0] : memref<8xi32>
//|   affine.if affine_set<()[s0] : (s0 >= 0)>()[%N] {
//|     affine.store %y, %A[0] : memref<8xi32>
//|   }
//|   %v = affine.load %A[0] : memref<8xi32>
//|   return %v : i32
//| }
//| func.func @symbol(%A: memref<8xi32>, %N: index, %x: i32, %y: i32) -> i32 {
//|   affine.store %x, %A[0] : memref<8xi32>
//|   affine.store %y, %A[symbol(%N)] : memref<8xi32>
//|   %v = affine.load %A[0] : memref<8xi32>
//|   return %v : i32
//| }
//| func.func @either(%A: memref<8xi32>, %B: memref<8xi32>, %c: i1, %x: i32, %y: i32) -> i32 {
//|   %either = arith.select %c, %A, %B : memref<8xi32>
//|   affine.store %x, %A[0] : memref<8xi32>
//|   affine.store %y, %either[0] : memref<8xi32>
//|   %v = affine.load %A[0] : memref<8xi32>
//|   return %v : i32
//| }
//| func.func @lengths(%A: memref<8xi32>, %wide: vector<4xi32>, %narrow: vector<2xi32>) -> vector<4xi32> {
//|   affine.vector_store %wide, %A[0] : memref<8xi32>, vector<4xi32>
//|   affine.vector_store %narrow, %A[3] : memref<8xi32>, vector<2xi32>
//|   %v = affine.vector_load %A[0] : memref<8xi32>, vector<4xi32>
//|   return %v : vector<4xi32>
//| }
//| func.func @padding(%A: memref<8xi32>, %x: vector<4xi32>, %mask: vector<4xi1>, %pad: i32) -> vector<4xi32> {
//|   %c0 = arith.constant 0 : index
//|   vector.transfer_write %x, %A[%c0], %mask : vector<4xi32>, memref<8xi32>
//|   %v = vector.transfer_read %A[%c0], %pad, %mask : memref<8xi32>, vector<4xi32>
//|   return %v : vector<4xi32>
//| }
//| func.func @escapes(%x: i32, %y: i32) -> i32 {
//|   %T = memref.alloca() : memref<8xi32>
//|   affine.store %x, %T[0] : memref<8xi32>
//|   call @touch(%T) : (memref<8xi32>) -> ()
//|   %v = affine.load %T[0] : memref<8xi32>
//|   affine.store %y, %T[0] : memref<8xi32>
//|   return %v : i32
//| }
//| func.func @deferred(%x: i32, %y: i32) -> i32 {
//|   %T = memref.alloca() : memref<i32>
//|   %task = "acme.task"() ({
//|     affine.store %y, %T[] : memref<i32>
//|     "acme.done"() : () -> ()
//|   }) : () -> !acme.task
//|   affine.store %x, %T[] : memref<i32>
//|   "acme.run"(%task) : (!acme.task) -> ()
//|   %v = affine.load %T[] : memref<i32>
//|   return %v : i32
//| }
//| [stderr]
//| case.mlir:1:1: remark: --affine-scalrep changed nothing: there is no load or store that a value could replace
//| [status 0]
