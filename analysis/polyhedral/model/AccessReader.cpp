#include "polyhedral/model/AccessReader.h"

#include "affine/Print.h"
#include "dialects/linalg/Payload.h"
#include "dialects/linalg/Structured.h"

namespace alsp::polyhedral {

using namespace ir;

namespace {

Access::Kind accessKindOf(EffectKind kind) {
  return kind == EffectKind::Read     ? Access::Kind::Read
         : kind == EffectKind::Update ? Access::Kind::Atomic
                                      : Access::Kind::Write;
}

/// A region that is split into pieces is not searched.
Proof isUsedIn(const Region &region, Name name) {
  Proof verdict = region.isSplit ? Proof::Unknown : Proof::No;
  for (const Operation *statement : region.statements) {
    if (llvm::is_contained(llvm::map_range(statement->operands, std::mem_fn(&Operand::name)), name))
      return Proof::Yes;
    for (const Region &inner : statement->regions)
      if (Proof within = isUsedIn(inner, name); within != Proof::No && verdict != Proof::Yes)
        verdict = within;
  }
  return verdict;
}

/// An input is read only if the body uses its element.
Proof isTouched(const Operation &op, const dialects::Structured &structured, size_t operand) {
  if (operand >= structured.inputCount)
    return Proof::Yes;
  if (!dialects::hasWrittenBody(op))
    return proved(&op.operands[operand] != structured.shapeOnly);
  const Region &body = op.regions[0];
  return operand < body.arguments.size() ? isUsedIn(body, body.arguments[operand].name)
                                         : Proof::Unknown;
}

/// The dimensions of the memref along which a vector runs, in order, each with that of the vector.
SmallVector<std::pair<size_t, size_t>, 4> directionsOf(const ElementAccess &element) {
  SmallVector<std::pair<size_t, size_t>, 4> directions;
  if (!element.permutation) {
    size_t first = element.memref->type.rank() - element.vector.rank();
    for (size_t i = 0; i < element.vector.rank(); ++i)
      directions.emplace_back(first + i, i);
    return directions;
  }
  for (auto [i, result] : llvm::enumerate(element.permutation.results()))
    if (!result.constant())
      directions.emplace_back(result.position(), i);
  llvm::sort(directions);
  return directions;
}

/// Records the lane that a form is, unless it is the constant 0 of a single one.
LinearForm noteLane(SmallVectorImpl<Id> &lanes, LinearForm lane) {
  if (!lane.terms.empty())
    lanes.push_back(lane.terms[0].id);
  return lane;
}

} // namespace

bool AccessReader::readElement(const ElementAccess &element) {
  Access access{.kind = accessKindOf(element.kind),
                .range = current().inDocument(element.memref->range)};
  if (!readSubscripts(access, element) || (element.vector && !addLanes(access, element)))
    return false;
  add(std::move(access), *element.memref);
  return true;
}

bool AccessReader::readSubscripts(Access &access, const ElementAccess &element) {
  const Operation &op = *current().op;
  ArrayRef<Operand> indices = element.indices;
  std::optional<std::vector<LinearForm>> subscripts;
  if (element.map) {
    dialects::MapUse use{element.map->value.map(), indices};
    subscripts = values.resultsOf(use);
    if (!subscripts)
      return false;
    for (affine::Expr expr : use.map.results())
      access.spellings.push_back(abbreviate(use.spell(expr)));
    if (op.form == Form::Custom)
      access.range = access.range.through(current().rangeOf("map"));
  } else {
    subscripts = values.indicesOf(indices);
    for (const Operand &index : indices)
      access.spellings.push_back(index.spelling());
    if (op.form == Form::Custom && !indices.empty())
      access.range.end = current().inDocument(indices.back().range).end + 1;
  }
  access.subscripts.assign(subscripts->begin(), subscripts->end());
  return subscripts->size() == element.memref->type.rank();
}

std::optional<std::vector<LinearForm>> AccessReader::extentsOf(const Operand &mask) {
  const Operation *definer = values.originOf(mask).definer;
  if (!definer)
    return std::nullopt;
  if (std::optional<MixedList> sizes = maskSizesOf(*definer))
    return values.formsOf(*sizes);
  Attribute lanes = definer->attribute("value");
  if (definer->has(trait::kConstant) != Proof::Yes || !lanes.is(AttributeKind::Dense) ||
      llvm::is_contained(lanes.values(), 0))
    return std::nullopt;
  return std::vector<LinearForm>(lanes.type().shape().begin(), lanes.type().shape().end());
}

bool AccessReader::addLanes(Access &access, const ElementAccess &element) {
  Type vector = element.vector;
  if (!element.permutation && vector.rank() > access.subscripts.size())
    return false;
  SmallVector<std::pair<size_t, size_t>, 4> directions = directionsOf(element);

  SmallVector<const Operand *, 2> masks;
  if (element.mask)
    masks.push_back(element.mask);
  if (Index parent = current().parent;
      parent != kNone && controlOf(*nest.statements[parent].op) == Control::Masked)
    masks.push_back(nest.statements[parent].op->operands.data());
  SmallVector<std::vector<LinearForm>, 2> extents;
  for (const Operand *mask : masks) {
    std::optional<std::vector<LinearForm>> known = extentsOf(*mask);
    if (known && known->size() == directions.size())
      extents.push_back(std::move(*known));
    else
      access.doubt = say("it is not known which lanes ", mask->spelling(), " sets");
  }

  for (auto [i, direction] : llvm::enumerate(directions)) {
    auto [dimension, own] = direction;
    LinearForm &subscript = access.subscripts[dimension];
    std::vector<LinearForm> counts;
    // A scalable mask's extents may be multiples too, so they are no limit.
    if (vector.scalableFlags()[own] != 0) {
      access.doubt = say("the length of ", vector, " depends on the target");
      counts.push_back(values.variables.free("the vector's length", kInnermost));
    } else {
      counts.emplace_back(vector.shape()[own]);
      for (const std::vector<LinearForm> &mask : extents)
        counts.push_back(mask[i]);
    }
    if (!element.stopsAtEnd.empty() && element.stopsAtEnd[own])
      counts.push_back(
          values.variables.usable(values.sizeOf(*element.memref, dimension) - subscript));
    subscript = subscript + noteLane(access.lanes, values.variables.lane(counts));
  }
  return true;
}

bool AccessReader::readStructured() {
  const Operation &op = *current().op;
  if (llvm::none_of(op.operands, [](const Operand &each) { return each.type.isMemRef(); }))
    return false;
  // Sizes that do not fit are an error already.
  std::optional<dialects::Structured> structured = dialects::asStructured(context, op);
  if (!structured || !hasFittingSizes(op, *structured))
    return false;
  SmallVector<Id, 2> lanes;
  std::vector<LinearForm> point;
  for (auto [i, loop] : llvm::enumerate(structured->loops))
    point.push_back(noteLane(
        lanes, values.variables.lane(values.sizeOf(op.operands[loop.operand], loop.dimension),
                                     say("d", i))));
  for (auto [i, operand, map] : llvm::enumerate(op.operands, structured->maps)) {
    Proof isUsed = operand.type.isMemRef() ? isTouched(op, *structured, i) : Proof::No;
    if (isUsed == Proof::No)
      continue;
    Access access{.kind = i < structured->inputCount ? Access::Kind::Read : Access::Kind::Write,
                  .range = current().inDocument(operand.range),
                  .lanes = lanes};
    if (isUsed == Proof::Unknown)
      access.doubt = say("it is not known whether the ", op.name, " reads ", operand.spelling());
    llvm::append_range(access.subscripts, values.variables.apply(map, point));
    for (affine::Expr subscript : map.results())
      access.spellings.push_back(abbreviate(affine::toString(subscript)));
    add(std::move(access), operand);
  }
  return true;
}

bool AccessReader::readWhole(const Effect &effect) {
  const Operand &memref = *effect.memref;
  if (!memref.type.isMemRef() || !memref.type.isRanked())
    return false;
  Access access{.kind = accessKindOf(effect.kind), .range = current().inDocument(memref.range)};
  if (!effect.coversAll)
    access.doubt = say("it is not known which elements of ", memref.spelling(), " the ",
                       current().op->name, " touches");
  for (size_t i = 0; i < memref.type.rank(); ++i)
    access.subscripts.push_back(values.variables.lane(values.sizeOf(memref, i)));
  add(std::move(access), memref);
  if (effect.kind == EffectKind::Free)
    buffers.widenToBuffer(nest.accesses.back(), memref);
  return true;
}

void AccessReader::add(Access access, const Operand &memref) {
  access.statement = nest.statements.size() - 1;
  access.memref = memref.spelling();
  access.type = memref.type;
  for (size_t i = 0; i < memref.type.rank(); ++i)
    access.sizes.push_back(values.sizeOf(memref, i));
  buffers.locate(access, memref);
  nest.accesses.push_back(std::move(access));
}

} // namespace alsp::polyhedral
