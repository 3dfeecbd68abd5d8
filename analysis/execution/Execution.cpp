#include "execution/Execution.h"

#include "dialects/memref/Layout.h"
#include "execution/Numbers.h"

#include "llvm/Support/xxhash.h"

#include <new>

namespace alsp::execution {

using namespace ir;

namespace {

/// Makes the lanes of the elements a last dimension. Until then, strides count elements.
void addLanes(Output &output, Type element) {
  if (!element.is(TypeKind::Vector))
    return;
  int64_t lanes = laneCountOf(element).value_or(1);
  output.offset *= lanes;
  for (int64_t &stride : output.strides)
    stride *= lanes;
  for (int64_t size : element.shape()) {
    output.sizes.push_back(size);
    output.strides.push_back(lanes /= size);
  }
}

/// Chooses the strides and the offset that the layout leaves open. Returns the buffer's elements.
uint64_t layOut(Output &output, dialects::Strides layout, int64_t padding) {
  uint64_t extent = 1;
  for (size_t i = output.sizes.size(); i-- > 0;) {
    if (layout.strides[i] == kDynamic)
      layout.strides[i] = static_cast<int64_t>(std::min<uint64_t>(extent, INT32_MAX)) + padding;
    extent = llvm::SaturatingMultiplyAdd<uint64_t>(std::max<int64_t>(output.sizes[i] - 1, 0),
                                                   layout.strides[i], extent);
  }
  output.strides = layout.strides;
  output.offset = layout.offset == kDynamic ? padding : layout.offset;
  return llvm::is_contained(output.sizes, 0) ? 0
                                             : llvm::SaturatingAdd<uint64_t>(extent, output.offset);
}

dialects::Strides openLayoutOf(size_t rank) { return {SmallVector<int64_t>(rank, kDynamic)}; }

} // namespace

uint64_t Output::placeOf(ArrayRef<int64_t> indices) const {
  uint64_t place = offset;
  for (auto [index, stride] : llvm::zip(indices, strides))
    place += static_cast<uint64_t>(index) * stride;
  return place;
}

void Output::forEachElement(llvm::function_ref<bool(ArrayRef<int64_t>, uint64_t)> visit) const {
  if (llvm::any_of(sizes, [](int64_t size) { return size <= 0; }))
    return;
  SmallVector<int64_t> indices(sizes.size());
  for (size_t moved = 1; moved > 0 && visit(indices, placeOf(indices));)
    for (moved = sizes.size(); moved > 0 && ++indices[moved - 1] == sizes[moved - 1]; --moved)
      indices[moved - 1] = 0;
}

std::string Output::nameOf(ArrayRef<int64_t> indices) const {
  return type.isShaped() ? say(name, bracketed(indices)) : name;
}

Execution::Execution(const Program &program, const Inputs &inputs, MachineOptions options)
    : machine(program, std::move(options)), inputs(inputs) {
  auto runOutOfMemory = [&] {
    stop = {Stop::Kind::MemoryLimit,
            say("it needs more than ", machine.options.limits.megabytes, " MB"), machine.now()};
  };
  try {
    const Function &entry = program.functions[0];
    if (entry.frame.empty() && entry.code[0].opcode == Opcode::Refuse)
      throw Stop{Stop::Kind::Unsupported, entry.texts[0], {entry.origins[0].range}};
    for (auto [position, parameter] : llvm::enumerate(parametersOf(entry.statement)))
      parameter.type.isMemRef() ? addMemRef(position, parameter) : addScalar(position, parameter);
    for (const Global &global : program.globals)
      addGlobal(global);
    machine.call(arguments);
    addResults();
  } catch (Stop &reason) {
    stop = std::move(reason);
  } catch (const OutOfMemory &) {
    runOutOfMemory();
  } catch (const std::bad_alloc &) {
    runOutOfMemory();
  }
}

void Execution::refuse(const std::string &message) const {
  throw Stop{Stop::Kind::Unsupported, message, machine.now()};
}

std::string Execution::spell(const Output &output, Cell cell) const {
  Type type = scalarTypeOf(output.type);
  return cell.isNumber() ? spellNumber(machine.wide.bitsOf(cell, type.width()), type) : "undefined";
}

void Execution::fill(Handle buffer, uint64_t source, Type type) {
  const Fingerprints *fingerprints = machine.options.fingerprints;
  std::optional<DataSource> data;
  if (!fingerprints)
    data.emplace(inputs, source, type);
  for (auto [i, cell] : llvm::enumerate(machine.memory.find(buffer)->cells)) {
    machine.spend(1);
    cell = data ? machine.wide.cellOf(data->at(i))
                : Cell{static_cast<int64_t>(fingerprints->ofInput(source, i)), Tag::Symbolic};
    if (cell.tag == Tag::Wide)
      machine.memory.charge(type.width() / 8);
  }
}

void Execution::addMemRef(size_t position, const Parameter &parameter) {
  Type type = parameter.type;
  bool isDense = dialects::hasIdentityLayout(type);
  std::optional<dialects::Strides> layout =
      isDense ? openLayoutOf(type.rank()) : dialects::stridesOf(type);
  auto isNegative = [](int64_t number) { return number < 0 && number != kDynamic; };
  if (!layout || isNegative(layout->offset) || llvm::any_of(layout->strides, isNegative))
    refuse(say("we cannot make a buffer with the layout of ", type));
  Output output{Output::Kind::Argument, parameter.name, type};
  output.sizes = shapeOf(position, type, inputs);
  uint64_t count = layOut(output, *layout, isDense ? 0 : inputs.padding);
  output.buffer = machine.memory.allocate(
      llvm::SaturatingMultiply<uint64_t>(count, laneCountOf(type.element()).value_or(1)),
      Storage::Argument);
  fill(output.buffer, position, scalarTypeOf(type));
  arguments.insert(arguments.end(), {{static_cast<int64_t>(output.buffer)}, {output.offset}});
  for (int64_t number : llvm::concat<int64_t>(output.sizes, output.strides))
    arguments.push_back({number});
  addLanes(output, type.element());
  outputs.push_back(std::move(output));
}

void Execution::addScalar(size_t position, const Parameter &parameter) {
  std::optional<int64_t> lanes = laneCountOf(parameter.type);
  if (!lanes)
    refuse(say("we cannot make an argument of type ", parameter.type));
  if (auto given = inputs.scalars.find(position); given != inputs.scalars.end()) {
    arguments.push_back(machine.wide.cellOf(given->second));
  } else {
    Handle data = machine.memory.allocate(*lanes, Storage::Heap);
    fill(data, position, scalarTypeOf(parameter.type));
    llvm::append_range(arguments, machine.memory.find(data)->cells);
  }
  if (!parameter.type.isShaped() && arguments.back().isNumber())
    scalars.push_back(
        say(parameter.name, " = ", spell({.type = parameter.type}, arguments.back())));
}

void Execution::addGlobal(const Global &global) {
  Output output{Output::Kind::Global, global.name, global.type};
  output.sizes.assign(global.type.shape().begin(), global.type.shape().end());
  uint64_t count = layOut(output, openLayoutOf(output.sizes.size()), 0);
  output.buffer = machine.memory.allocate(
      llvm::SaturatingMultiply<uint64_t>(count, laneCountOf(global.type.element()).value_or(1)),
      global.isConstant ? Storage::Constant : Storage::Global);
  bool hasFirstValue = global.startsUnwritten || !global.contents.empty();
  if (!hasFirstValue || (inputs.seedsGlobals && !global.isConstant)) {
    fill(output.buffer, llvm::xxh3_64bits(global.name), scalarTypeOf(global.type));
  } else if (!global.contents.empty()) {
    machine.spend(count);
    for (auto [i, cell] : llvm::enumerate(machine.memory.find(output.buffer)->cells))
      cell = global.contents[i % global.contents.size()];
  }
  machine.globals.push_back(output.buffer);
  addLanes(output, global.type.element());
  if (!global.isConstant)
    outputs.push_back(std::move(output));
}

void Execution::addResults() {
  SmallVector<Type> types =
      machine.program.functions[0].statement.op->attribute("function_type").type().results();
  ArrayRef<Cell> rest = machine.results;
  auto takeNumber = [&]() -> int64_t {
    Cell cell = rest.consume_front();
    if (cell.tag == Tag::Symbolic)
      throw Stop{Stop::Kind::NeedsNumbers, "a returned memref depends on the data", machine.now()};
    if (cell.isUndefined())
      throw Stop{Stop::Kind::Fault, "a returned memref is undefined", machine.now(),
                 uint64_t(cell.bits)};
    return cell.bits;
  };
  for (auto [i, type] : llvm::enumerate(types)) {
    Output output{Output::Kind::Result, types.size() == 1 ? "the result" : say("result ", i), type};
    if (std::optional<int64_t> lanes = laneCountOf(type)) {
      output.buffer = machine.memory.allocate(*lanes, Storage::Stack);
      llvm::copy(rest.take_front(*lanes), machine.memory.find(output.buffer)->data);
      rest = rest.drop_front(*lanes);
    } else if (type.isMemRef() && type.isRanked() &&
               (rest[0].bits >> kByteViewBit == 0 || !rest[0].isNumber())) {
      output.buffer = takeNumber();
      output.offset = takeNumber();
      for (SmallVector<int64_t> *list : {&output.sizes, &output.strides})
        for (size_t d = 0; d < type.rank(); ++d)
          list->push_back(takeNumber());
    } else {
      refuse(say("we cannot read a result of type ", type,
                 type.isRanked() ? " that views bytes" : ""));
    }
    addLanes(output, type.isMemRef() ? type.element() : type);
    const Buffer *buffer = machine.memory.find(output.buffer);
    if (!buffer)
      throw Stop{Stop::Kind::Fault, say(output.name, " is memory that was freed"), machine.now()};
    output.forEachElement([&](ArrayRef<int64_t> indices, uint64_t place) {
      machine.spend(1);
      if (place >= buffer->cells.size())
        throw Stop{Stop::Kind::Fault, say(output.nameOf(indices), " lies outside its buffer"),
                   machine.now()};
      return true;
    });
    outputs.insert(outputs.begin() + static_cast<ptrdiff_t>(i), std::move(output));
  }
}

} // namespace alsp::execution
