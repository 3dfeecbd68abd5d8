#include "document/Outline.h"

namespace alsp::document {

using namespace ir;

namespace {

SequenceHash hashOfOne(Name label, bool isDefinition) {
  constexpr uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;
  return {llvm::hash_combine(label.get(), isDefinition), kOddMultiplier};
}

} // namespace

Outline::Outline(ArrayRef<Operation *> statements) {
  uint32_t block = 0;
  sorted.reserve(statements.size());
  for (uint32_t index = 0; index < statements.size(); ++index) {
    const Operation &op = *statements[index];
    if (op.form == Form::Label) {
      ++block;
      flow.append(hashOfOne(op.name, /*isDefinition=*/true));
    }
    if (Name named = op.form == Form::Label || op.form == Form::Alias ? op.name : op.symbol)
      sorted.push_back({named, index, 0, 0, block});
    for (const Successor &successor : op.successors)
      flow.append(hashOfOne(successor.label, /*isDefinition=*/false));
    addValues(op.results, index, block);
  }
  sort();
}

Outline::Outline(ArrayRef<Value> arguments) {
  addValues(arguments, 0, 0);
  sort();
}

void Outline::addValues(ArrayRef<Value> defined, uint32_t statement, uint32_t block) {
  for (uint32_t i = 0; i < defined.size(); ++i, ++values)
    if (defined[i].name && defined[i].number == 0)
      sorted.emplace_back(defined[i].name, statement, i, values, block);
}

void Outline::sort() {
  for (const Entry &entry : sorted)
    nameBits[bitOf(entry.name)] = true;
  std::sort(sorted.begin(), sorted.end(), [](const Entry &a, const Entry &b) {
    return a.name != b.name ? a.name < b.name : a.position() < b.position();
  });
}

const Entry *Outline::lowerBound(Name name, Position position) const {
  return llvm::partition_point(sorted, [&](const Entry &entry) {
    return entry.name != name ? entry.name < name : entry.position() < position;
  });
}

const Entry *Outline::firstFrom(Name name, Position position) const {
  const Entry *next = lowerBound(name, position);
  return next != sorted.end() && next->name == name ? next : nullptr;
}

} // namespace alsp::document
