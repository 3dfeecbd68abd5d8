#include "syntax/AliasScope.h"

namespace alsp::syntax {

AliasBinding AliasScope::find(ir::Name name) const {
  if (count == 0)
    return {name};
  auto found = current->positions.find(name);
  bool isDefined = found != current->positions.end() && found->second < count;
  return isDefined ? current->bindings[found->second] : AliasBinding{name};
}

ArrayRef<AliasBinding> AliasScope::bindings() const {
  return count == 0 ? ArrayRef<AliasBinding>() : ArrayRef(current->bindings).take_front(count);
}

void AliasScope::append(AliasBinding binding) {
  owned->states.push_back(llvm::hash_combine(state(), binding.name.get(), binding.value));
  owned->bindings.push_back(binding);
  owned->positions[binding.name] = count++;
}

bool AliasScope::skipTo(uint64_t wanted, size_t definitions) {
  if (definitions == 0)
    return true;
  size_t end = count + definitions;
  if (!current || end > current->states.size() || current->states[end - 1] != wanted)
    return false;
  count = end;
  return true;
}

void AliasScope::define(AliasBinding binding) {
  if (!owned) {
    if (current && count < current->bindings.size() && current->bindings[count] == binding) {
      ++count;
      return;
    }
    std::vector<AliasBinding> agreed = bindings();
    auto table = std::make_shared<AliasTable>();
    owned = table.get();
    current = std::move(table);
    count = 0;
    for (const AliasBinding &each : agreed)
      append(each);
  }
  append(binding);
}

} // namespace alsp::syntax
