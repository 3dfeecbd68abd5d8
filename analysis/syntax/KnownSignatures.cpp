#include "syntax/KnownSignatures.h"

#include "affine/Interning.h"

namespace alsp::syntax {

using namespace ir;

namespace {

/// In a file whose operations all differ, more would only take memory.
constexpr size_t kMostSignatures = 4096;

/// A definition that is written by hand is checked as quickly as it is looked up.
bool isWorthRemembering(const Operation &op) {
  return op.definition->description && op.successors.empty() &&
         llvm::all_of(op.regions, [](const Region &region) {
           return region.range.empty() && region.blockCount == 0 && region.arguments.empty();
         });
}

/// The name of an attribute outlives the parse, so its address can stand for it.
SmallVector<uintptr_t, 32> signatureKeyOf(const Operation &op) {
  auto word = [](const void *pointer) { return reinterpret_cast<uintptr_t>(pointer); };
  SmallVector<uintptr_t, 32> key{word(op.definition), static_cast<uintptr_t>(op.form),
                                 op.regions.size(), op.operands.size(), op.results.size()};
  for (const Operand &operand : op.operands)
    key.push_back(word(operand.type.get()));
  for (const Value &result : op.results)
    key.push_back(word(result.type.get()));
  for (const NamedAttribute &entry : op.attributes)
    key.append({word(entry.name().data()), entry.name().size(), word(entry.value.get())});
  return key;
}

} // namespace

bool KnownSignatures::checkStructure(Context &context, Reporter &reporter,
                                     const std::vector<LocalDiagnostic> &reports, Operation &op) {
  if (!isWorthRemembering(op))
    return ir::checkStructure(context, reporter, op);
  SmallVector<uintptr_t, 32> key = signatureKeyOf(op);
  uint64_t hash = 0;
  for (uintptr_t word : key)
    hash = affine::mix(hash, word);
  auto isWanted = [&](const Signature &each) { return each.key == ArrayRef(key); };
  if (const Signature *known = sound.find(hash, isWanted)) {
    const Type *type = known->types.begin();
    for (Operand &operand : op.operands)
      operand.type = *type++;
    for (Value &result : op.results)
      result.type = *type++;
    return true;
  }

  size_t reported = reports.size();
  bool isSound = ir::checkStructure(context, reporter, op);
  if (isSound && reports.size() == reported && count.load() < kMostSignatures) {
    ++count;
    SmallVector<Type> types = typesOf(op.operands);
    types.append(op.resultTypes());
    sound.findOrMake(hash, isWanted, [&](Arena &arena) {
      return new (arena) Signature{ArrayRef(key).copy(arena), ArrayRef(types).copy(arena),
                                   static_cast<uint32_t>(hash)};
    });
  }
  return isSound;
}

} // namespace alsp::syntax
