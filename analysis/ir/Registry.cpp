#include "ir/Registry.h"
#include "ir/Wording.h"

namespace alsp::ir {

void Registry::add(OpDefinition definition, void (*finish)(OpDefinition &)) {
  auto &[name, entry] = *tables->definitions.try_emplace(definition.name).first;
  entry.definition = std::move(definition);
  entry.finish = finish;
  tables->modelledDialects.insert(dialectOf(name));
  tables->allNames.push_back(name);
}

void Registry::refine(StringRef name, Refinement refinement) {
  tables->refinements[name].push_back(std::move(refinement));
}

ArrayRef<Registry::Refinement> Registry::refinementsOf(StringRef name) const {
  auto found = tables->refinements.find(name);
  if (found == tables->refinements.end())
    return {};
  return found->second;
}

const OpDefinition *Registry::findHandWritten(StringRef name) const {
  auto found = tables->definitions.find(name);
  if (found == tables->definitions.end())
    return nullptr;
  Entry &entry = found->second;
  std::call_once(entry.isFinished, entry.finish, entry.definition);
  return &entry.definition;
}

std::vector<StringRef> Registry::operationsOf(StringRef dialect) const {
  std::vector<StringRef> found;
  llvm::copy_if(names(), std::back_inserter(found),
                [&](StringRef name) { return dialectOf(name) == dialect; });
  llvm::sort(found);
  return found;
}

const OpDefinition *Registry::findWithMisspeltDialect(StringRef name) const {
  auto [written, rest] = name.split('.');
  if (coverageOf(written) != Coverage::None || isUpstream(written))
    return nullptr;
  const OpDefinition *meant = nullptr;
  for (StringRef dialect : tables->modelledDialects.keys()) {
    const OpDefinition *found =
        slipsBetween(written, dialect, 1) == 1 ? findHandWritten(say(dialect, ".", rest)) : nullptr;
    if (found && (!meant || found->name < meant->name))
      meant = found;
  }
  return meant;
}

const OldSpelling *Registry::findOldSpelling(StringRef name) const {
  auto found = tables->oldSpellings.find(name);
  return found == tables->oldSpellings.end() ? nullptr : &found->second;
}

} // namespace alsp::ir
