#include "ir/Operation.h"

#include "ir/OpDefinition.h"

#include <numeric>

namespace alsp::ir {
namespace {

/// Without recorded sizes, the groups of varying size share what the others leave.
template <typename T>
ArrayRef<T> evenGroup(ArrayRef<T> items, ArrayRef<ValueGroup> groups, size_t index) {
  auto varies = [](const ValueGroup &group) { return group.arity != Arity::One; };
  if (llvm::none_of(groups.take_front(index + 1), varies))
    return items.slice(index, 1);
  size_t varying = llvm::count_if(groups, varies);
  size_t each = varying == 0 ? 0 : (items.size() - (groups.size() - varying)) / varying;
  size_t varyingBefore = llvm::count_if(groups.take_front(index), varies);
  return items.slice(index - varyingBefore + (varyingBefore * each),
                     varies(groups[index]) ? each : 1);
}

template <typename T>
ArrayRef<T> recordedGroup(ArrayRef<T> items, Attribute segments, size_t index) {
  ArrayRef<int64_t> sizes = segments.values();
  return items.slice(std::reduce(sizes.begin(), sizes.begin() + index), sizes[index]);
}

bool isBefore(const NamedAttribute &a, const NamedAttribute &b) {
  if (!a.name().empty() && !b.name().empty() && a.name()[0] != b.name()[0])
    return a.name().bytes_begin()[0] < b.name().bytes_begin()[0];
  int order = a.name().compare(b.name());
  return order != 0 ? order < 0 : a.range.begin < b.range.begin;
}

CompactArray<const NamedAttribute> stored(ArrayRef<NamedAttribute> list, Arena &arena,
                                          RecentAttributes *recent) {
  auto isWritten = [](const NamedAttribute &entry) { return !entry.range.empty(); };
  if (!recent || list.empty() || llvm::any_of(list, isWritten))
    return copyInto(arena, list);
  uint32_t hash = 0;
  for (const NamedAttribute &entry : list)
    hash += entry.value ? entry.value.get()->hash : 0;
  CompactArray<const NamedAttribute> &known = (*recent)[hash % recent->size()];
  if (!llvm::equal(known, list))
    known = copyInto(arena, list);
  return known;
}

} // namespace

LocalRange Operand::typeRange() const {
  Offset begin = range.begin + typeDistance;
  return typeSize == 0 ? LocalRange() : LocalRange{begin, begin + typeSize};
}

void Operand::setTypeRange(LocalRange where) {
  typeDistance = static_cast<int32_t>(where.begin - range.begin);
  typeSize = where.size();
  if (range.begin + typeDistance != where.begin || typeSize != where.size())
    typeSize = 0;
}

std::string Operand::spelling() const {
  return number == 0 ? name.str() : name.str() + "#" + std::to_string(number);
}

const NamedAttribute *Operation::findAttribute(StringRef wanted) const {
  for (const NamedAttribute &entry : attributes)
    // Most often the two are the same literal, or differ in their first byte.
    if (entry.name().size() == wanted.size() &&
        (entry.name().data() == wanted.data() || wanted.empty() ||
         (entry.name()[0] == wanted[0] && entry.name() == wanted)))
      return &entry;
  return nullptr;
}

Attribute Operation::attribute(StringRef wanted) const {
  const NamedAttribute *entry = findAttribute(wanted);
  return entry ? entry->value : Attribute();
}

ArrayRef<Operand> Operation::group(StringRef wanted) const {
  return group(definition->slotOf(wanted));
}

ArrayRef<Operand> Operation::group(size_t index) const {
  return definition->hasSegments()
             ? recordedGroup<Operand>(operands, attribute(kSegmentSizes), index)
             : evenGroup<Operand>(operands, definition->operands, index);
}

ArrayRef<Value> Operation::resultGroup(size_t index) const {
  return definition->recordsResultSizes
             ? recordedGroup<Value>(results, attribute(kResultSegmentSizes), index)
             : evenGroup<Value>(results, definition->results, index);
}

SmallVector<Type> Operation::resultTypes() const { return typesOf(results); }

LocalRange Operation::part(PartKind kind, uint32_t index) const {
  auto found = llvm::partition_point(parts, [&](const Part &each) {
    return std::pair(each.kind, each.index) < std::pair(kind, index);
  });
  Part next = found == parts.end() ? Part() : *found;
  return next.kind == kind && next.index == index ? next.range : LocalRange();
}

LocalRange Operation::rangeOf(StringRef attributeName) const {
  const NamedAttribute *entry = findAttribute(attributeName);
  return entry ? entry->range.orElse(nameRange) : nameRange;
}

void OperationDraft::define(Context &context, const OpDefinition &modelled) {
  definition = declaration = &modelled;
  name = context.name(modelled.name);
  traits = modelled.traits;
  hasKnownTraits = true;
}

void OperationDraft::set(StringRef attributeName, Attribute value, LocalRange where) {
  attributes.push_back({attributeName, value, where});
}

void OperationDraft::setSegments(Context &context, ArrayRef<int64_t> sizes, StringRef attribute) {
  set(attribute, Attribute::denseArray(context, Type::integer(context, 32), sizes));
}

Operation *OperationDraft::create(Arena &arena, RecentAttributes *recent) {
  if (attributes.size() > 1)
    std::sort(attributes.begin(), attributes.end(), isBefore);
  return new (arena) Operation{*this,
                               copyInto<Value>(arena, results),
                               copyInto<Operand>(arena, operands),
                               stored(attributes, arena, recent),
                               copyInto<Region>(arena, regions),
                               copyInto<Successor>(arena, successors),
                               PartList(arena, parts)};
}

} // namespace alsp::ir
