// The slow paths of memory: faults, races, probes, conditional stores and views of bytes.

#include "execution/machine/Machine.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::execution {

using ir::say;

std::string Machine::nameOfElement(const Instruction &instruction) {
  SmallVector<int64_t> indices;
  for (size_t i = 0; i < instruction.b; ++i)
    indices.push_back(registers()[function().lists[instruction.a + 2 + (3 * i)]].bits);
  return say(function().accesses[instruction.extra].memref, ir::bracketed(indices));
}

Cell &Machine::touch(const Instruction &instruction, Buffer &buffer, uint64_t cell) {
  bool writes = instruction.opcode == Opcode::Store;
  if (races.isInLoop() && !race) {
    if (buffer.stamps.empty()) {
      memory.charge(buffer.cells.size() * sizeof(Stamps));
      buffer.stamps.resize(buffer.cells.size());
    }
    RaceDetector::Conflict conflict =
        races.touch(buffer.stamps[cell], writes, function().accesses[instruction.extra].isAtomic);
    if (conflict != RaceDetector::Conflict::None) {
      race = {nameOfElement(instruction),
              {buffer.handle, cell},
              now(),
              conflict == RaceDetector::Conflict::WithWrite};
      updateCare();
    }
  }
  if (options.probe.address == CellAddress{buffer.handle, cell} && !race)
    (writes ? options.probe.lastStore : options.probe.lastLoad) = now();
  return buffer.cells[cell];
}

void Machine::write(Cell &target, Cell value) {
  mayHavePoison |= !guards.empty() && value.isUndefined() != target.isUndefined();
  for (const Guard &guard : llvm::reverse(guards))
    if (!value.isUndefined() || !target.isUndefined())
      value = {static_cast<int64_t>(
                   options.fingerprints->select(guard.condition, printOf(value), printOf(target))),
               Tag::Symbolic};
  target = value;
}

Cell Machine::byteOf(Cell whole, size_t index, size_t size) const {
  if (whole.isUndefined() || size == 1)
    return whole;
  if (whole.tag == Tag::Symbolic)
    return {static_cast<int64_t>(options.fingerprints->byteOf(whole.bits, index, size)),
            Tag::Symbolic};
  return {wide.bitsOf(whole, size * 8).extractBits(8, index * 8).getSExtValue()};
}

Cell Machine::joinBytes(ArrayRef<Cell> bytes, unsigned width) {
  if (const Cell *undefined = llvm::find_if(bytes, std::mem_fn(&Cell::isUndefined));
      undefined != bytes.end())
    return *undefined;
  if (llvm::all_of(bytes, std::mem_fn(&Cell::isNumber))) {
    llvm::APInt bits(bytes.size() * 8, 0);
    for (auto [i, byte] : llvm::enumerate(bytes))
      bits.insertBits(static_cast<uint8_t>(byte.bits), i * 8, 8);
    return wide.cellOf(bits.zextOrTrunc(width));
  }
  SmallVector<uint64_t, 8> prints;
  for (Cell byte : bytes)
    prints.push_back(printOf(byte));
  return {
      static_cast<int64_t>(bytes.size() == 1 ? prints[0] : options.fingerprints->ofBytes(prints)),
      Tag::Symbolic};
}

void Machine::access(const Instruction &instruction) {
  Cell *r = registers();
  const uint32_t *list = &function().lists[instruction.a];
  const CompiledAccess &access = function().accesses[instruction.extra];
  bool writes = instruction.opcode == Opcode::Store;
  auto fault = [&](const std::string &problem) {
    stop(Stop::Kind::Fault,
         say(writes ? "the store to " : "the load of ", nameOfElement(instruction), problem));
  };
  Handle handle = numberIn(r[list[0]], "the memref");
  uint64_t element = numberIn(r[list[1]], "the memref's offset");
  for (size_t i = 0; i < instruction.b; ++i) {
    const uint32_t *dimension = list + 2 + (3 * i);
    int64_t index = numberIn(r[dimension[0]], "a subscript");
    int64_t size = numberIn(r[dimension[1]], "the memref's size");
    if (index < 0 || index >= size)
      fault(say(" is out of bounds, as dimension ", i, " has ", ir::counted(size, "element")));
    element += static_cast<uint64_t>(index) * numberIn(r[dimension[2]], "the memref's stride");
  }
  Buffer *buffer = memory.find(handle);
  if (!buffer)
    fault(" uses memory that was freed");
  if (writes && buffer->storage == Storage::Constant)
    fault(" writes a constant");

  bool isOfBytes = buffer->handle != handle;
  uint64_t size = isOfBytes ? storageBytesOf(access.width) : 1;
  uint64_t first =
      (((element * instruction.lanes) + instruction.c) * size) + memory.startOf(handle);
  if (first >= buffer->cells.size() || size > buffer->cells.size() - first)
    fault(" is out of bounds of the buffer that it views");
  Cell &value = r[instruction.result];
  SmallVector<Cell, 8> loaded;
  for (size_t i = 0; i < size; ++i) {
    Cell &cell = touch(instruction, *buffer, first + i);
    if (writes)
      write(cell, byteOf(value, i, size));
    else
      loaded.push_back(cell);
  }
  if (writes)
    return;
  value = isOfBytes ? joinBytes(loaded, access.width) : loaded[0];
  if (value.tag == Tag::Unwritten)
    value = makeUndefined([&] {
      return say("the load of ", nameOfElement(instruction),
                 " reads memory that was never written");
    });
}

void Machine::allocate(const Instruction &instruction) {
  uint64_t count = instruction.extra;
  for (Register size : ArrayRef(function().lists).slice(instruction.a, instruction.b))
    count = llvm::SaturatingMultiply<uint64_t>(count, numberIn(registers()[size], "a size"));
  bool isOnStack = instruction.opcode == Opcode::StackAllocate;
  Handle handle = memory.allocate(count, isOnStack ? Storage::Stack : Storage::Heap);
  if (isOnStack)
    stackBuffers.push_back(handle);
  registers()[instruction.result] = {static_cast<int64_t>(handle)};
  spend(count / 4);
}

void Machine::deallocate(const Instruction &instruction) {
  const std::string &name = function().texts[instruction.extra];
  if (!guards.empty())
    stop(Stop::Kind::NeedsNumbers, say("whether ", name, " is freed depends on the data"));
  Buffer *buffer = memory.find(numberIn(registers()[instruction.a], "the memref"));
  if (!buffer)
    stop(Stop::Kind::Fault, say(name, " was freed before"));
  if (buffer->storage != Storage::Heap && buffer->storage != Storage::Argument)
    stop(Stop::Kind::Fault, say(name, " cannot be freed, as it is ",
                                buffer->storage == Storage::Stack ? "on the stack" : "a global"));
  memory.release(*buffer);
}

void Machine::viewBytes(const Instruction &instruction) {
  Cell *r = registers();
  std::optional<Handle> view = memory.viewOf(numberIn(r[instruction.a], "the memref"),
                                             numberIn(r[instruction.b], "the start of a view"));
  if (!view)
    stop(Stop::Kind::Unsupported, "its views start at more bytes than we can tell apart");
  r[instruction.result] = {static_cast<int64_t>(*view)};
}

void Machine::releaseStack(size_t mark) {
  for (; stackBuffers.size() > mark; stackBuffers.pop_back())
    memory.release(*memory.find(stackBuffers.back()));
}

} // namespace alsp::execution
