#include "ir/Registry.h"
#include "ir/Wording.h"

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

const OpDefinition *Registry::findWithMisspeltDialect(StringRef name) const {
  auto [written, rest] = name.split('.');
  if (hasOperationsOf(written) || isUpstream(written))
    return nullptr;
  const OpDefinition *meant = nullptr;
  for (StringRef dialect : modelledDialects.keys()) {
    const OpDefinition *found =
        slipsBetween(written, dialect, 1) == 1 ? find(say(dialect, ".", rest)) : nullptr;
    if (found && (!meant || found->name < meant->name))
      meant = found;
  }
  return meant;
}

const OldSpelling *Registry::findOldSpelling(StringRef name) const {
  auto found = oldSpellings.find(name);
  return found == oldSpellings.end() ? nullptr : &found->second;
}

} // namespace alsp::ir
