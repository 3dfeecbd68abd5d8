#include "ide/navigation/Functions.h"

#include "ide/navigation/Outline.h"
#include "ir/Wording.h"

#include "llvm/ADT/StringMap.h"

namespace alsp::ide {

namespace {

void addFunctions(ArrayRef<OutlineItem> items, const std::string &prefix,
                  std::vector<NamedFunction> &functions) {
  for (const OutlineItem &item : items) {
    if (item.kind == OutlineItem::Kind::Function)
      functions.push_back({prefix + item.name, item.range, item.nameRange, item.hasBody});
    bool isSymbol = item.name.starts_with("@");
    addFunctions(item.children, isSymbol ? ir::say(prefix, item.name, "::") : prefix, functions);
  }
}

} // namespace

std::vector<NamedFunction> functionsOf(const document::Snapshot &snapshot) {
  std::vector<NamedFunction> functions;
  addFunctions(outline(snapshot, OutlineDepth::Definitions), "", functions);
  llvm::StringMap<size_t> counts;
  for (NamedFunction &function : functions)
    if (size_t count = ++counts[function.name]; count > 1)
      function.name += ir::say("#", count);
  return functions;
}

} // namespace alsp::ide
