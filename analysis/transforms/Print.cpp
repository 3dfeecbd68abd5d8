#include "transforms/Module.h"

#include "ir/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace alsp::transforms {

using namespace ir;

namespace {

/// Opaque text may use aliases too, so they are sought in the output and not in the IR.
void findAliasUses(StringRef text, llvm::StringSet<> &used) {
  for (char sigil : {'#', '!'})
    for (size_t at = text.find(sigil); at != StringRef::npos; at = text.find(sigil, at + 1)) {
      StringRef name = text.substr(at + 1).take_while(
          [](char c) { return llvm::isAlnum(c) || StringRef("_$.-").contains(c); });
      used.insert(text.substr(at, name.size() + 1));
    }
}

std::string definitionsUsedBy(StringRef body, const Module::Section &section) {
  if (section.aliases.empty())
    return {};
  llvm::StringSet<> used;
  findAliasUses(body, used);
  std::vector<std::string> definitions;
  std::string text;
  Speller speller(text);
  for (auto [name, value] : section.aliases) {
    text = say(name, " = ");
    speller.write(value);
    definitions.push_back(std::move(text += '\n'));
    speller.useAlias(nodeOf(name, value), name.text());
  }
  for (auto [alias, definition] : llvm::reverse(llvm::zip(section.aliases, definitions))) {
    if (used.contains(alias.first.text()))
      findAliasUses(definition, used);
    else
      definition.clear();
  }
  return llvm::join(definitions, "");
}

std::string printPlain(const Module::Section &section) {
  Printer printer;
  printer.statements(section.statements, section.defaultDialect);
  return std::move(printer.text());
}

/// `#map`, `#map1`, and so on, then the sets. Text that is kept as written still uses the user's
/// aliases, so their names are skipped.
class InventedAliases {
public:
  InventedAliases(Context &context, const Module::Section &section, StringRef plain)
      : context(context) {
    findAliasUses(definitionsUsedBy(plain, section), taken);
  }

  StringRef add(Attribute value) {
    bool isMap = value.is(AttributeKind::AffineMap);
    auto &[count, text] = isMap ? maps : sets;
    Name name;
    for (; !name || taken.contains(name.text()); ++count)
      name = context.name(say(isMap ? "#map" : "#set", count == 0 ? "" : std::to_string(count)));
    text += say(name, " = ");
    Speller(text).write(value);
    text += '\n';
    return name.text();
  }
  std::string definitions() const { return maps.second + sets.second; }

private:
  Context &context;
  llvm::StringSet<> taken;
  std::pair<size_t, std::string> maps;
  std::pair<size_t, std::string> sets;
};

} // namespace

Printed print(const Module &module) {
  Printed printed;
  for (const Module::Section &section : module.sections) {
    Printer printer;
    // A first printing, with no alias, shows which of the user's the kept text needs.
    std::string plain =
        module.hasCanonicalNames && !section.aliases.empty() ? printPlain(section) : "";
    InventedAliases invented(module.context, section, plain);
    if (module.hasCanonicalNames) {
      printer.mimicMlir();
      printer.spell().inventAliases([&](Attribute value) { return invented.add(value); });
    } else {
      for (auto [name, value] : section.aliases)
        printer.spell().useAlias(nodeOf(name, value), name.text());
    }
    printer.statements(section.statements, section.defaultDialect);
    if (!section.statements.empty())
      printer.newline();

    // mlir-opt cannot split a file that starts with the marker.
    if (!section.heading.empty())
      printed.text += say("\n", section.heading, "\n");
    // The output that ends a dump is a section with no heading.
    else if (&section != &module.sections.front())
      printed.text += "\n// -----\n";
    printed.text += definitionsUsedBy(module.hasCanonicalNames ? plain : printer.text(), section);
    printed.text += invented.definitions();
    for (Mapping mapping : printer.mappings())
      printed.mappings.push_back({mapping.source, mapping.output.shifted(printed.text.size())});
    printed.text += printer.text();
  }
  return printed;
}

} // namespace alsp::transforms
