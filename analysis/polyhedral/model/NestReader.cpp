#include "polyhedral/model/NestReader.h"

namespace alsp::polyhedral {

using namespace ir;

namespace {

constexpr size_t kMostLoops = 32;

bool isOneOf(const Operation &op, std::initializer_list<StringRef> names) {
  return op.isModelled() && llvm::is_contained(names, op.name.text());
}

} // namespace

bool isAccess(const Operation &op) {
  return isOneOf(op,
                 {"affine.load", "affine.store", "affine.vector_load", "affine.vector_store",
                  "memref.load", "memref.store", "memref.atomic_rmw", "memref.generic_atomic_rmw"});
}

std::string doubtWithin(const Operation &owner) {
  return say("it is not known when the ", owner.name ? owner.name.text() : "operation",
             " around it runs its body");
}

NestReader::NestReader(const document::Snapshot &snapshot, document::Scope &scope, Reads *reads,
                       std::string doubt)
    : text(snapshot.text()), values(nest, scope, reads), buffers(nest, values, snapshot.context()) {
  nest.places.push_back({.doubt = std::move(doubt)});
  const document::Frame &frame = scope.at(std::max(scope.top().isolatedDepth, 1U));
  nest.function = frame.owner->range.shifted(frame.ownerShift);
}

void NestReader::enter(const document::Visit &visit) {
  const Operation &op = visit.op;
  Statement statement{.op = &op, .shift = visit.shift, .parent = open, .place = place};
  for (auto [operand, binding] : llvm::zip(op.operands, visit.operands)) {
    ArrayRef<Value> pack = binding.definition.values;
    statement.uses.push_back(
        {pack.empty() ? nullptr : &pack[std::min<size_t>(operand.number, pack.size() - 1)],
         binding.facts.constant, binding.facts.isSymbol == Proof::Yes});
  }
  for (size_t i = 0; i < op.regions.size(); ++i) {
    statement.bodies.push_back(nest.places.size());
    nest.places.push_back({.parent = place, .depth = nest.places[place].depth});
  }
  open = nest.statements.size();
  nest.statements.push_back(std::move(statement));

  if (op.is("affine.apply"))
    values.prepare(op);
  if (isOneOf(op, {"affine.min", "affine.max"}) &&
      op.attribute("map").map().results().size() <= kMostEntries)
    current().extremum = values.resultsOf({op.attribute("map").map(), op.operands})
                             .value_or(std::vector<LinearForm>());
  current().isUnderstood = readLoop(op) || readCountedLoop(op) || readCondition(op);
  if (current().isUnderstood)
    return;
  for (size_t i = 0; i < op.regions.size(); ++i)
    if (!isOneOf(op, {"scf.execute_region", "memref.alloca_scope"}) || op.regions[i].blockCount > 1)
      body(i).doubt = doubtWithin(op);
  if (!readEffects(op))
    nest.obstacles.push_back(open);
}

void NestReader::enterRegion(const Region &region) {
  place = current().bodies[&region - current().op->regions.data()];
  values.enterRegion(nest.places[place].depth);
}

void NestReader::leaveRegion() {
  place = current().place;
  values.leaveRegion();
}

std::optional<Nest> NestReader::leave() {
  current().end = nest.statements.size();
  open = current().parent;
  return open == kNone ? std::optional(std::move(nest)) : std::nullopt;
}

void NestReader::addVariable(const Value &value, std::vector<LinearForm> lower,
                             std::vector<LinearForm> upper, int64_t step) {
  Id id = values.variables.loop(value.name.str(), ++body(0).depth, std::move(lower),
                                std::move(upper), step);
  body(0).variables.push_back(id);
  values.bind(value, LinearForm::of(id));
}

bool NestReader::readLoop(const Operation &op) {
  std::optional<dialects::Loop> loop = dialects::asLoop(op);
  if (!loop)
    return false;
  size_t count = loop->variables.size();
  auto isFit = [&](ArrayRef<int64_t> numbers, int64_t most) {
    return numbers.size() == count &&
           llvm::all_of(numbers, [&](int64_t each) { return each >= 1 && each <= most; });
  };
  if (body(0).depth + count > kMostLoops || !isFit(loop->steps, INT64_MAX) ||
      !isFit(loop->lower.groupSizes, kMostEntries) || !isFit(loop->upper.groupSizes, kMostEntries))
    return false;
  std::vector<LinearForm> lower = *values.resultsOf(loop->lower);
  std::vector<LinearForm> upper = *values.resultsOf(loop->upper);
  for (size_t i = 0; i < count; ++i)
    addVariable(loop->variables[i],
                ArrayRef(lower).slice(loop->lower.groupStarts[i], loop->lower.groupSizes[i]),
                ArrayRef(upper).slice(loop->upper.groupStarts[i], loop->upper.groupSizes[i]),
                loop->steps[i]);
  return true;
}

bool NestReader::readCountedLoop(const Operation &op) {
  if (!op.is("scf.for") || !op.operands[0].type.isIndex() || op.attribute("unsignedCmp") ||
      op.regions[0].arguments.empty() || body(0).depth >= kMostLoops)
    return false;
  std::vector<LinearForm> range = values.indicesOf(op.operands.take_front(3));
  if (range[2].asConstant().value_or(0) < 1)
    return false;
  addVariable(op.regions[0].arguments[0], {range[0]}, {range[1]}, range[2].constant);
  return true;
}

bool NestReader::readCondition(const Operation &op) {
  if (!op.is("affine.if"))
    return false;
  affine::IntegerSet set = op.attribute("condition").set();
  std::optional<std::vector<LinearForm>> forms = values.resultsOf({set.constraints, op.operands});
  if (!forms || forms->size() > kMostEntries)
    return false;
  SmallVector<Constraint> all;
  for (auto [form, isEquality] : llvm::zip(*forms, set.isEquality))
    body(0).guards.push_back({all.emplace_back(Constraint{form, isEquality})});
  body(1).guards.push_back(negationOf(all));
  return true;
}

/// These dialects work on values, unless an operation spells the type of a memref.
bool NestReader::isForeignArithmetic(const Operation &op) {
  constexpr Offset kLongest = 4096;
  if (op.isBroken || !op.regions.empty() || op.range.size() > kLongest ||
      !llvm::is_contained({"vector", "tensor", "complex"}, dialectOf(op.name.text())) ||
      op.name.text() == "vector.print")
    return false;
  std::string source = text.slice(current().range());
  return !StringRef(source).contains("memref") && !StringRef(source).contains('!');
}

bool NestReader::readEffects(const Operation &op) {
  if (isAccess(op))
    return readAccess(op);
  if (op.is("memref.copy"))
    return addWholeAccess(Access::Kind::Read, op.operands[0]) &&
           addWholeAccess(Access::Kind::Write, op.operands[1]);
  if (op.is("memref.dealloc"))
    return addWholeAccess(Access::Kind::Write, op.operands[0]);
  // The effects of an operation with regions are those of the statements in them.
  return !op.isOperation() || op.has(trait::kPure | trait::kSometimesPure) == Proof::Yes ||
         (op.isModelled() && op.has(trait::kTerminator) == Proof::Yes) ||
         isOneOf(op,
                 {"memref.alloc", "memref.alloca", "affine.prefetch", "memref.prefetch", "scf.if",
                  "scf.for", "scf.parallel", "scf.index_switch", "scf.execute_region"}) ||
         isForeignArithmetic(op);
}

bool NestReader::readAccess(const Operation &op) {
  const Operand &memref = op.group("memref")[0];
  ArrayRef<Operand> indices(&memref + 1, op.operands.end());
  Access access{.kind = op.name.text().ends_with("load")    ? Access::Kind::Read
                        : op.name.text().ends_with("store") ? Access::Kind::Write
                                                            : Access::Kind::Atomic,
                .range = memref.range};
  std::optional<std::vector<LinearForm>> subscripts;
  if (dialectOf(op.name.text()) == "affine") {
    dialects::MapUse use{op.attribute("map").map(), indices};
    subscripts = values.resultsOf(use);
    if (!subscripts)
      return false;
    for (affine::Expr expr : use.map.results())
      access.spellings.push_back(abbreviate(use.spell(expr)));
    if (op.form == Form::Custom)
      access.range = access.range.through(op.rangeOf("map"));
  } else {
    subscripts = values.indicesOf(indices);
    for (const Operand &index : indices)
      access.spellings.push_back(index.spelling());
    if (op.form == Form::Custom && !indices.empty())
      access.range.end = indices.back().range.end + 1;
  }
  if (subscripts->size() != memref.type.rank())
    return false;
  access.subscripts.assign(subscripts->begin(), subscripts->end());

  if (op.name.text().contains("vector")) {
    Type vector = access.writes() ? op.operands[0].type : op.results[0].type;
    if (vector.rank() > memref.type.rank() || llvm::is_contained(vector.scalableFlags(), 1))
      return false;
    for (auto [subscript, size] :
         llvm::zip(llvm::reverse(access.subscripts), llvm::reverse(vector.shape())))
      subscript = subscript + values.variables.lane(size);
  }
  addAccess(std::move(access), memref);
  return true;
}

bool NestReader::addWholeAccess(Access::Kind kind, const Operand &memref) {
  if (!memref.type.isRanked())
    return false;
  Access access{.kind = kind, .range = memref.range};
  for (size_t i = 0; i < memref.type.rank(); ++i)
    access.subscripts.push_back(values.variables.lane(values.sizeOf(memref, i)));
  addAccess(std::move(access), memref);
  return true;
}

void NestReader::addAccess(Access access, const Operand &memref) {
  access.statement = open;
  access.range = access.range.shifted(current().shift);
  access.memref = memref.spelling();
  access.type = memref.type;
  for (size_t i = 0; i < memref.type.rank(); ++i)
    access.sizes.push_back(values.sizeOf(memref, i));
  buffers.locate(access, memref);
  nest.accesses.push_back(std::move(access));
}

} // namespace alsp::polyhedral
