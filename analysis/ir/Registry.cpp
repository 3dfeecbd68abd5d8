#include "ir/Registry.h"

namespace alsp::ir {

void Registry::add(OpDefinition definition) {
  std::string name = definition.name;
  modelledDialects.insert(dialectOf(name));
  allNames.push_back(definitions.try_emplace(name, std::move(definition)).first->first());
}

const OpDefinition *Registry::find(StringRef name) const {
  auto found = definitions.find(name);
  return found == definitions.end() ? nullptr : &found->second;
}

const OldSpelling *Registry::findOldSpelling(StringRef name) const {
  auto found = oldSpellings.find(name);
  return found == oldSpellings.end() ? nullptr : &found->second;
}

} // namespace alsp::ir
