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
    for (; undo.size() > outerNames; undo.pop_back())
      visible[undo.back().first] = undo.back().second;
  }

  /// Keeps later values from getting any name that has been given.
  void reserveNames() { module.takenNames.insert_range(llvm::make_first_range(visible)); }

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
    Name name = number == 0 ? plain : numbered(plain, number);
    while (module.takenNames.contains(name) || (number > 0 && visible.lookup(name) != 0))
      name = numbered(plain, ++number);
    take(plain, number + 1);
    if (name != plain)
      take(name, 1);
    return name;
  }

  Name numbered(Name plain, unsigned number) {
    Name &name = numberedNames[{plain, number}];
    if (!name)
      name = module.context.name(say(plain, "_", number));
    return name;
  }

  void take(Name name, unsigned next) {
    undo.emplace_back(name, std::exchange(visible[name], next));
  }

  Module &module;
  /// For each new name in the regions around here, the next number to try after it. A name has zero
  /// once its region is left.
  llvm::DenseMap<Name, unsigned> visible;
  /// How to restore `visible` on leaving a region.
  std::vector<std::pair<Name, unsigned>> undo;
  /// Each function has much the same names, and spelling one takes longer than finding it here.
  llvm::DenseMap<std::pair<Name, unsigned>, Name> numberedNames;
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
        namer.reserveNames();
    }
  }
  namer.reserveNames();
}

} // namespace alsp::module
