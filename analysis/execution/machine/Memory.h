#pragma once

// The buffers of one execution. A register names a buffer by a handle, which tells a freed buffer
// from a later one that took its place.

#include "execution/Program.h"

#include "llvm/ADT/DenseMap.h"

namespace alsp::execution {

using Handle = uint64_t;

enum class Storage : uint8_t { Heap, Stack, Argument, Global, Constant };

/// When a cell was last touched within a parallel loop, on the clock of the `RaceDetector`.
struct Stamps {
  uint32_t written = 0;
  uint32_t read = 0;
  uint32_t updated = 0;
};

struct Buffer {
  Handle handle = 0;
  /// These mirror `cells` for the fast paths. Nothing is writable in a constant.
  Cell *data = nullptr;
  uint64_t readable = 0;
  uint64_t writable = 0;

  Storage storage = Storage::Heap;
  std::vector<Cell> cells;
  /// It is empty until a parallel loop touches the buffer.
  std::vector<Stamps> stamps;
};

/// Is thrown when the memory that an execution may use is spent.
struct OutOfMemory {};

class Memory {
public:
  /// A handle's low bits are its buffer's place. Those above count the buffers that were there.
  static constexpr unsigned kPlaceBits = 24;
  static constexpr Handle kPlaceMask = (Handle{1} << kPlaceBits) - 1;

  explicit Memory(uint64_t megabytes);

  /// Each cell starts unwritten.
  Handle allocate(uint64_t cellCount, Storage storage);
  void release(Buffer &buffer);
  /// Returns null if the buffer was freed. Any marks of a byte view are ignored.
  Buffer *find(Handle handle);
  /// Returns a handle that starts `shift` bytes further on, or nothing if there are too many.
  std::optional<Handle> viewOf(Handle handle, uint64_t shift);
  /// The byte of its buffer at which a handle starts.
  uint64_t startOf(Handle handle) const { return viewStarts[handle >> kByteViewBit]; }
  /// Counts bytes that are held elsewhere against the limit.
  void charge(uint64_t bytes);
  void refund(uint64_t bytes) { usedBytes -= bytes; }

  /// The first place holds no buffer, so that any stale register leads to a slow path.
  std::vector<Buffer> buffers;

private:
  std::vector<uint32_t> freePlaces;
  /// The first stands for a handle that is no view.
  std::vector<uint64_t> viewStarts{0};
  llvm::DenseMap<uint64_t, Handle> viewNumbers;
  uint64_t usedBytes = 0;
  uint64_t mostBytes;
};

/// Finds two accesses to one cell, from different iterations of a parallel loop, of which one
/// writes. Iterations run in order, so it is enough to know when each loop and iteration began.
class RaceDetector {
public:
  void beginLoop() { loops.push_back({++clock, clock}); }
  void nextIteration() { loops.back().iterationStart = ++clock; }
  void endLoop() { loops.pop_back(); }
  bool isInLoop() const { return !loops.empty(); }
  bool isWornOut() const { return clock > UINT32_MAX / 2; }

  enum class Conflict : uint8_t { None, WithWrite, WithRead };
  /// Records an access, and says what it races with.
  Conflict touch(Stamps &stamps, bool writes, bool isAtomic);

private:
  bool isConcurrent(uint32_t time) const;

  struct Loop {
    uint32_t start = 0;
    uint32_t iterationStart = 0;
  };
  std::vector<Loop> loops;
  uint32_t clock = 0;
};

} // namespace alsp::execution
