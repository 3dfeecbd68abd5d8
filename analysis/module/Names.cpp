#include "module/Names.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

namespace alsp::module {

using namespace ir;

namespace {

class Namer {
public:
  explicit Namer(Module &module) : module(module) {}

  void name(const Body &body, MutableArrayRef<Value> arguments = {}) {
    size_t outerNames = undo.size();
    name(arguments);
    for (Block *block : body.blocks) {
      for (Op &op : block->ops) {
        name(op.results);
        for (auto [inner, region] : llvm::zip(op.bodies, op.regions))
          name(*inner, region.arguments);
      }
    }
    for (; undo.size() > outerNames; undo.pop_back()) {
      auto [old, next] = undo.back();
      if (next == 0)
        visible.erase(old);
      else
        visible[old] = next;
    }
  }

  llvm::DenseSet<Name> given;

private:
  void name(MutableArrayRef<Value> values) {
    for (auto [i, value] : llvm::enumerate(values)) {
      if (value.isTentative)
        value.name = value.number > 0 ? values[i - 1].name : unique(value.name);
      value.isTentative = false;
    }
  }

  Name unique(Name plain) {
    unsigned number = visible.lookup(plain);
    auto numbered = [&] {
      return number == 0 ? plain : module.context.name(say(plain, "_", number));
    };
    Name name = numbered();
    while (module.takenNames.contains(name) || visible.contains(name)) {
      ++number;
      name = numbered();
    }
    take(plain, number + 1);
    if (name != plain)
      take(name, 1);
    given.insert(name);
    return name;
  }

  void take(Name name, unsigned next) {
    undo.emplace_back(name, std::exchange(visible[name], next));
  }

  Module &module;
  /// The new names in the regions around here, each with the next number to try after it.
  llvm::DenseMap<Name, unsigned> visible;
  /// How to restore `visible` on leaving a region. Zero stands for a name that was absent.
  std::vector<std::pair<Name, unsigned>> undo;
};

} // namespace

// No imported definition is tentative, so the flag is free to mark the names that are not final.
void suggestName(Context &context, Value &value, StringRef stem) {
  value.name = context.name(llvm::SmallString<32>{"%", stem});
  value.isTentative = true;
}

std::string stemOf(Name base, StringRef suffix) {
  // A name that starts with a digit can have only digits.
  StringRef text = base.text().substr(1);
  return say(text.empty() || llvm::isDigit(text[0]) ? "v" : "", text, "_", suffix);
}

void nameNewValues(Module &module) {
  Namer namer(module);
  for (const Section &section : module.sections) {
    for (const Run &run : section.runs) {
      namer.name(*run.body);
      // One run of a section may see the values of another.
      if (section.runs.size() > 1)
        module.takenNames.insert(namer.given.begin(), namer.given.end());
    }
  }
  module.takenNames.insert(namer.given.begin(), namer.given.end());
}

} // namespace alsp::module
