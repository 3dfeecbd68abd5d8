#include "ir/Interfaces.h"

#include "ir/OpDefinition.h"

namespace alsp::ir {

namespace {

const Interfaces &interfacesOf(const Operation &op) {
  static const Interfaces kNone;
  return op.isModelled() ? op.definition->means : kNone;
}

template <typename Answer, typename... Rest>
std::optional<Answer> ask(Answer (*interface)(const Operation &, Rest...), const Operation &op,
                          Rest... rest) {
  return interface ? std::optional(interface(op, rest...)) : std::nullopt;
}

} // namespace

Effects declaredEffectsOf(const Operation &op) {
  if (std::optional<Effects> effects = ask(interfacesOf(op).effects, op))
    return std::move(*effects);
  if (std::optional<ElementAccess> access = elementAccessOf(op))
    return {.memory = {{access->kind, access->memref}}};
  // A terminator only hands values on, unless its definition says otherwise.
  bool isInert = !op.isOperation() || (!op.isBroken && op.has(trait::kPure) == Proof::Yes) ||
                 (!op.isBroken && !op.definition && op.has(trait::kMayTrap) == Proof::Yes) ||
                 (op.isModelled() && op.has(trait::kTerminator) == Proof::Yes);
  return isInert ? Effects() : kUnknownEffects;
}

std::optional<ElementAccess> elementAccessOf(const Operation &op) {
  std::optional<ElementAccess> access = ask(interfacesOf(op).access, op);
  return access && access->memref ? access : std::nullopt;
}

std::optional<Provenance> provenanceOf(const Operation &op, size_t result) {
  return result < op.results.size() && op.results[result].type.isMemRef()
             ? ask(interfacesOf(op).provenance, op, result)
             : std::nullopt;
}

std::optional<LoopParts> loopPartsOf(const Operation &op) { return ask(interfacesOf(op).loop, op); }

std::optional<Call> callOf(const Operation &op) { return ask(interfacesOf(op).call, op); }

std::optional<Comparison> comparisonOf(const Operation &op) {
  return ask(interfacesOf(op).comparison, op);
}

std::optional<Indexing> indexingOf(Context &context, const Operation &op) {
  return isStructured(op) ? interfacesOf(op).indexing(context, op) : std::nullopt;
}

std::optional<MixedList> maskSizesOf(const Operation &op) {
  return ask(interfacesOf(op).maskSizes, op);
}

Control controlOf(const Operation &op) { return interfacesOf(op).control; }

Computation computationOf(const Operation &op) { return interfacesOf(op).computation; }

ArrayRef<Value> inductionVariablesOf(const Operation &op) {
  return loopPartsOf(op).value_or(LoopParts()).variables;
}

bool isStructured(const Operation &op) { return interfacesOf(op).indexing != nullptr; }

bool isAffineLoop(const Operation &op) { return loopPartsOf(op).value_or(LoopParts()).isAffine; }

bool isSequentialAffineLoop(const Operation &op) {
  std::optional<LoopParts> loop = loopPartsOf(op);
  return loop && loop->isAffine && !loop->isParallel;
}

bool appliesMap(const Operation &op) {
  return computationOf(op) == Computation::MapValue || !extremumKeywordOf(op).empty();
}

StringRef extremumKeywordOf(const Operation &op) {
  Computation computation = computationOf(op);
  return computation == Computation::MapMin   ? "min"
         : computation == Computation::MapMax ? "max"
                                              : "";
}

bool isFunction(const Operation &op) {
  return op.isModelled() && op.has(trait::kFunction) == Proof::Yes;
}

bool isSpeculatable(const Operation &op) {
  return op.regions.empty() && op.has(trait::kPure) == Proof::Yes &&
         declaredEffectsOf(op).isEmpty();
}

} // namespace alsp::ir
