#include "execution/machine/Memory.h"

namespace alsp::execution {

namespace {

constexpr Handle kHandleMask = (Handle{1} << kByteViewBit) - 1;
/// A freed buffer keeps its handle with this bit, which no register has.
constexpr Handle kFreedBit = Handle{1} << 63;

} // namespace

Memory::Memory(uint64_t megabytes)
    : buffers(1), mostBytes(llvm::SaturatingMultiply(megabytes, uint64_t{1} << 20)) {
  buffers[0].handle = kFreedBit;
}

void Memory::charge(uint64_t bytes) {
  if (bytes > mostBytes - usedBytes)
    throw OutOfMemory();
  usedBytes += bytes;
}

Handle Memory::allocate(uint64_t cellCount, Storage storage) {
  charge(llvm::SaturatingMultiplyAdd<uint64_t>(cellCount, sizeof(Cell), 2 * sizeof(Buffer)));
  if (freePlaces.empty()) {
    if (buffers.size() > kPlaceMask)
      throw OutOfMemory();
    freePlaces.push_back(buffers.size());
    buffers.push_back({buffers.size()});
  }
  Buffer &buffer = buffers[freePlaces.back()];
  freePlaces.pop_back();
  buffer.handle = (buffer.handle & kHandleMask) + kPlaceMask + 1;
  buffer.storage = storage;
  buffer.cells.assign(cellCount, {0, Tag::Unwritten});
  buffer.data = buffer.cells.data();
  buffer.readable = cellCount;
  buffer.writable = storage == Storage::Constant ? 0 : cellCount;
  return buffer.handle;
}

void Memory::release(Buffer &buffer) {
  refund((buffer.cells.size() * sizeof(Cell)) + (buffer.stamps.size() * sizeof(Stamps)) +
         (2 * sizeof(Buffer)));
  // A place is given up once it has had as many buffers as a handle can count.
  if ((buffer.handle | kPlaceMask) != kHandleMask)
    freePlaces.push_back(buffer.handle & kPlaceMask);
  buffer = {buffer.handle | kFreedBit};
}

Buffer *Memory::find(Handle handle) {
  Buffer &buffer = buffers[handle & kPlaceMask];
  return buffer.handle == (handle & kHandleMask) ? &buffer : nullptr;
}

std::optional<Handle> Memory::viewOf(Handle handle, uint64_t shift) {
  uint64_t start = startOf(handle) + shift;
  Handle number = viewNumbers.lookup(start);
  if (number == 0) {
    if (viewStarts.size() == kFreedBit >> kByteViewBit)
      return std::nullopt;
    number = viewNumbers[start] = viewStarts.size();
    viewStarts.push_back(start);
  }
  return (handle & kHandleMask) | (number << kByteViewBit);
}

bool RaceDetector::isConcurrent(uint32_t time) const {
  return llvm::any_of(
      loops, [&](const Loop &loop) { return loop.start <= time && time < loop.iterationStart; });
}

RaceDetector::Conflict RaceDetector::touch(Stamps &stamps, bool writes, bool isAtomic) {
  if (isConcurrent(stamps.written) || (!isAtomic && isConcurrent(stamps.updated)))
    return Conflict::WithWrite;
  if (writes && isConcurrent(stamps.read))
    return Conflict::WithRead;
  // An access that is concurrent with this one stays so with all that this one will be.
  uint32_t &own = isAtomic ? stamps.updated : writes ? stamps.written : stamps.read;
  if (!isConcurrent(own))
    own = clock;
  return Conflict::None;
}

} // namespace alsp::execution
