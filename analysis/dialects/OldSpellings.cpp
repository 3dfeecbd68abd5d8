// The names that operations had in older releases of MLIR.

#include "dialects/core/Func.h"

namespace alsp::dialects {
namespace {

/// The operations of `std` that kept their names when it was split up.
constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> kMoved[] = {
    {"arith",
     "addf addi bitcast cmpf cmpi divf fptosi fptoui index_cast mulf muli negf remf select "
     "sitofp subf subi trunci uitofp"},
    {"math", "absf atan atan2 copysign cos exp exp2 expm1 log log10 log1p log2 powf rsqrt sin sqrt "
             "tanh"},
    {"memref",
     "alloc alloca assume_alignment atomic_rmw atomic_yield dealloc dim dma_start dma_wait "
     "generic_atomic_rmw load prefetch store subview transpose view"},
    {"cf", "assert br cond_br switch"},
    {"func", "call call_indirect constant return"},
    {"builtin", "module unrealized_conversion_cast"},
};

/// Old and new names. Those that we don't model are read as opaque.
constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> kRenamed[] = {
    {"and", "arith.andi"},
    {"or", "arith.ori"},
    {"xor", "arith.xori"},
    {"divi_signed", "arith.divsi"},
    {"divi_unsigned", "arith.divui"},
    {"remi_signed", "arith.remsi"},
    {"remi_unsigned", "arith.remui"},
    {"ceildivi_signed", "arith.ceildivsi"},
    {"floordivi_signed", "arith.floordivsi"},
    {"shift_left", "arith.shli"},
    {"shift_right_signed", "arith.shrsi"},
    {"shift_right_unsigned", "arith.shrui"},
    {"sexti", "arith.extsi"},
    {"zexti", "arith.extui"},
    {"fpext", "arith.extf"},
    {"fptrunc", "arith.truncf"},
    {"ceilf", "math.ceil"},
    {"floorf", "math.floor"},
    {"fmaf", "math.fma"},
    {"memref_cast", "memref.cast"},
    {"memref_reshape", "memref.reshape"},
    {"memref_reinterpret_cast", "memref.reinterpret_cast"},
    {"global_memref", "memref.global"},
    {"get_global_memref", "memref.get_global"},
    {"arith.maxf", "arith.maximumf"},
    {"arith.minf", "arith.minimumf"},
    {"math.abs", "math.absf"},

    {"splat", "vector.broadcast"},
    {"extract_element", "tensor.extract"},
    {"tensor_cast", "tensor.cast"},
    {"tensor_from_elements", "tensor.from_elements"},
    {"subtensor", "tensor.extract_slice"},
    {"subtensor_insert", "tensor.insert_slice"},
    {"tensor_load", "bufferization.to_tensor"},
    {"tensor_store", "bufferization.materialize_in_destination"},
    {"tensor_to_memref", "bufferization.to_buffer"},
    {"memref.tensor_load", "bufferization.to_tensor"},
    {"memref.tensor_store", "bufferization.materialize_in_destination"},
    {"memref.buffer_cast", "bufferization.to_buffer"},
    {"memref.clone", "bufferization.clone"},
};

/// These were also written as calls.
constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> kExtrema[] = {
    {"maxf", "arith.maximumf"}, {"minf", "arith.minimumf"}, {"maxsi", "arith.maxsi"},
    {"minsi", "arith.minsi"},   {"maxui", "arith.maxui"},   {"minui", "arith.minui"},
};

/// `(%a, %b) : (type, type) -> type`, or today's form.
void parseExtremum(OpParser &p) {
  if (!p.at("(")) {
    p.op().definition->parse(p);
    return;
  }
  LocalRange open{p.op().nameRange.end, p.token().end()};
  Operands operands = p.operands("(", ")");
  Offset close = p.since(open.begin).end - 1;
  p.attributes();
  p.expect(":");
  Offset start = p.offset();
  auto [inputs, results] = p.functionType();
  if (operands.size() != 2 || results.size() != 1 ||
      llvm::count(inputs.types, results.types[0]) != 2) {
    p.fail(Code::InvalidType, p.since(open.begin),
           say(p.op().name, " takes two operands of the type of its one result"));
    return;
  }
  p.add(operands, inputs);
  p.addResults(results);
  p.legacy(open, " ");
  p.legacy({close, close + 1}, "");
  p.legacy(p.since(start),
           results.ranges[0].empty() ? toString(results.types[0]) : p.spelling(results.ranges[0]));
}

/// It measured tensors too.
void parseRank(OpParser &p) {
  p.op().definition->parse(p);
  if (p.ok() && p.op().operands[0].type.is(TypeKind::Tensor))
    p.parseAsOpaque("tensor.rank");
}

NamedAttribute *findEntry(OpParser &p, StringRef name) {
  NamedAttribute *found = llvm::find_if(
      p.op().attributes, [&](const NamedAttribute &each) { return each.name() == name; });
  return found == p.op().attributes.end() ? nullptr : found;
}

/// Where the entry's name is written. Only its value's place is recorded.
LocalRange keyOf(OpParser &p, const NamedAttribute &entry) {
  constexpr Offset kLongestKey = 64;
  Offset from = entry.range.begin - std::min(kLongestKey, entry.range.begin - p.op().nameRange.end);
  size_t at = p.spelling({from, entry.range.begin}).rfind(entry.name());
  return at == std::string::npos
             ? LocalRange()
             : asLocal(Range{0, static_cast<Offset>(entry.name().size())}.shifted(from + at));
}

/// `before` is any further entries to write in front of it.
void rename(OpParser &p, NamedAttribute &entry, StringRef modern, const std::string &before = {}) {
  if (LocalRange key = keyOf(p, entry); !key.empty())
    p.legacy(key, say(before, modern));
  entry.rename(modern);
}

void upgradeSegmentSizes(OpParser &p, NamedAttribute &entry) {
  SmallVector<int64_t> sizes(entry.value.values());
  if (sizes.size() == 1)
    sizes.resize(p.op().definition->operands.size(), sizes[0]);
  rename(p, entry, kSegmentSizes);
  entry.value = Attribute::denseArray(p.context(), Type::integer(p.context(), 32), sizes);
  p.legacy(entry.range, toString(entry.value));
}

/// The maps once told how the operands divide.
void upgradeFor(OpParser &p, NamedAttribute &lower, NamedAttribute &upper) {
  int64_t lowerCount = lower.value.map().inputCount();
  int64_t upperCount = upper.value.map().inputCount();
  Attribute sizes = Attribute::denseArray(
      p.context(), Type::integer(p.context(), 32),
      {lowerCount, upperCount,
       static_cast<int64_t>(p.op().operands.size()) - lowerCount - upperCount});
  rename(p, lower, "lowerBoundMap", say(kSegmentSizes, " = ", sizes, ", "));
  rename(p, upper, "upperBoundMap");
  p.op().set(kSegmentSizes, sizes);
}

void upgradeGeneric(OpParser &p) {
  NamedAttribute *sizes = findEntry(p, "operand_segment_sizes");
  if (sizes &&
      (sizes->value.is(AttributeKind::Dense) || sizes->value.is(AttributeKind::DenseArray)))
    upgradeSegmentSizes(p, *sizes);
  const OperationDraft &op = p.op();
  if (op.is("affine.for")) {
    NamedAttribute *lower = findEntry(p, "lower_bound");
    NamedAttribute *upper = findEntry(p, "upper_bound");
    if (lower && upper && kMap.accepts(lower->value) && kMap.accepts(upper->value))
      upgradeFor(p, *lower, *upper);
  } else if (op.is("func.func") && !findEntry(p, "function_type")) {
    if (NamedAttribute *type = findEntry(p, "type"))
      rename(p, *type, "function_type");
  } else if (op.is("func.constant") && p.spelling(op.nameRange) == R"("std.constant")") {
    if (NamedAttribute *value = findEntry(p, "value");
        value && !value->value.is(AttributeKind::Symbol))
      p.redefine("arith.constant");
  } else if (op.is("scf.yield") && op.operands.empty() && p.at("}") &&
             p.wantedTerminator() == "scf.reduce") {
    p.redefine("scf.reduce");
  }
}

void refuseOldLoop(OpParser &p) {
  p.fail(Code::UnknownOperation, p.op().nameRange,
         "a bare `for` is a loop of 2018, whose upper bound may be inclusive; write `affine.for`, "
         "which stops before its upper bound, and add 1 to the bound if this one reaches it")
      .inMlir("custom op 'for' is unknown");
}

} // namespace

void addOldSpellings(Registry &registry) {
  auto add = [&](StringRef name, const OldSpelling &meaning) {
    registry.addOldSpelling(name, meaning);
    if (!name.contains('.'))
      registry.addOldSpelling(say("std.", name), meaning);
  };
  for (auto [dialect, names] : kMoved)
    for (StringRef name : words(names))
      add(name, {say(dialect, ".", name)});
  for (auto [old, modern] : kRenamed)
    add(old, {modern.str()});
  for (auto [old, modern] : kExtrema)
    add(old, {modern.str(), parseExtremum});
  add("rank", {"memref.rank", parseRank});
  registry.upgradeGeneric = upgradeGeneric;
  for (StringRef name : {"func", "builtin.func", "mlfunc", "extfunc", "cfgfunc"})
    registry.addOldSpelling(name, {"func.func", parseOldFunction});
  registry.addOldSpelling("for", {"", refuseOldLoop});
}

} // namespace alsp::dialects
