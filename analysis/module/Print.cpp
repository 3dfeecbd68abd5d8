#include "module/Print.h"

#include "module/InlineMaps.h"
#include "module/ModulePrinter.h"
#include "module/Names.h"
#include "module/SourceText.h"
#include "text/Lines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace alsp::module {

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

std::string definitionsUsedBy(StringRef body, const Section &section, StringRef rest = {}) {
  if (section.aliases.empty())
    return {};
  llvm::StringSet<> used;
  findAliasUses(body, used);
  findAliasUses(rest, used);
  std::vector<std::string> definitions;
  std::string text;
  Speller speller(text);
  for (const Alias &alias : section.aliases) {
    text = say(alias.name, " = ");
    speller.write(alias.value);
    definitions.push_back(std::move(text += '\n'));
    speller.useAlias(alias.node(), alias.name.text());
  }
  for (auto [alias, definition] : llvm::reverse(llvm::zip(section.aliases, definitions))) {
    if (used.contains(alias.name.text()))
      findAliasUses(definition, used);
    else
      definition.clear();
  }
  return llvm::join(definitions, "");
}

/// `#map`, `#map1`, and so on, then the sets. Text that is kept as written still uses the user's
/// aliases, so their names are skipped.
class InventedAliases {
public:
  InventedAliases(Context &context, const Section &section, StringRef plain) : context(context) {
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

/// The comments of `range` that are in none of the `copied` ranges.
std::vector<Range> commentsLeftOut(const text::Text &text, Range range, std::vector<Range> copied) {
  std::ranges::sort(copied, {}, &Range::begin);
  copied.push_back(Range::at(range.end));
  std::vector<Range> comments;
  Offset done = range.begin;
  for (Range each : copied) {
    if (each.begin > done)
      llvm::append_range(comments, commentsIn(text, {done, each.begin}));
    done = std::max(done, each.end);
  }
  return comments;
}

struct Replacement {
  text::Edit edit;
  SourceMap sourceMap;
  bool isRun = false;
};

Replacement printRun(const Module &module, const Section &section, const Run &run) {
  const text::Text &text = module.snapshot.text();
  Range range = run.body->range;
  std::vector<Range> strayComments;
  // The first printing shows which comments went with text that was not copied.
  for (bool isFinal = false;; isFinal = true) {
    ModulePrinter printer(module, {.keepsSource = true, .strayComments = strayComments});
    for (const Alias &alias : section.aliases)
      if (alias.offset < range.begin)
        printer.spell().useAlias(alias.node(), alias.name.text());
    printer.print(run);
    if (!isFinal)
      strayComments = commentsLeftOut(text, range, std::move(printer.copied));
    if (isFinal || strayComments.empty())
      return {
          {printer.text().empty() ? withItsLines(text, range) : range, std::move(printer.text())},
          std::move(printer.sourceMap),
          /*isRun=*/true};
  }
}

/// Leaves out the lines that the old and the new text share at either end, so that cursors there
/// stay, and so that the next snapshot can reuse them.
text::Edit narrowed(const text::Text &text, text::Edit edit) {
  std::string old = text.slice(edit.range);
  StringRef rest = old;
  StringRef replacement = edit.text;
  auto nextLine = [](StringRef each) { return each.take_front(each.find('\n') + 1); };
  for (StringRef line; !(line = nextLine(rest)).empty() && replacement.consume_front(line);) {
    rest = rest.drop_front(line.size());
    edit.range.begin += line.size();
  }
  for (size_t at; (at = rest.rfind('\n')) != StringRef::npos;) {
    StringRef line = rest.drop_front(at > 0 && rest[at - 1] == '\r' ? at - 1 : at);
    if (!replacement.consume_back(line))
      break;
    rest = rest.drop_back(line.size());
    edit.range.end -= line.size();
  }
  return rest == replacement ? text::Edit() : text::Edit{edit.range, replacement.str()};
}

} // namespace

Excerpt printExcerpt(Module &module, const Section &section, unsigned depth,
                     const DefaultLocation &defaultLocation) {
  prepareInlineMaps(module, /*onlyChanged=*/false);
  ModulePrinter printer(module, {.defaultLocation = defaultLocation, .depth = depth});
  for (const Alias &alias : section.aliases)
    printer.spell().useAlias(alias.node(), alias.name.text());
  const Run &run = module.sections.front().runs.front();
  printer.print(run);
  std::string definitions = definitionsUsedBy(printer.text(), section);
  return {run.body->range.begin,
          std::move(definitions),
          {std::move(printer.text()), std::move(printer.mappings)}};
}

Printed print(Module &module, const DefaultLocation &defaultLocation) {
  PrintedOutline whole = printOutline(module, defaultLocation, {});
  return {std::move(whole.text), std::move(whole.mappings)};
}

PrintedOutline printOutline(Module &module, const DefaultLocation &defaultLocation,
                            ArrayRef<Excerpt> excerpts) {
  if (prepareInlineMaps(module, /*onlyChanged=*/false) && module.hasCanonicalNames)
    useCanonicalNames(module);
  PrintedOutline printed;
  for (const Section &section : module.sections) {
    auto printWith = [&](ModulePrinter &printer) {
      for (const Run &run : section.runs)
        printer.print(run);
      if (!printer.text().empty())
        printer.text() += '\n';
    };
    // A first printing, with no alias, shows which of the user's the kept text needs.
    ModulePrinter plain(module, {.defaultLocation = defaultLocation});
    if (module.hasCanonicalNames && !section.aliases.empty())
      printWith(plain);
    InventedAliases invented(module.context, section, plain.text());
    ModulePrinter printer(module, {.defaultLocation = defaultLocation, .excerpts = excerpts});
    if (module.hasCanonicalNames) {
      printer.mimicMlir();
      printer.spell().inventAliases([&](Attribute value) { return invented.add(value); });
    } else {
      for (const Alias &alias : section.aliases)
        printer.spell().useAlias(alias.node(), alias.name.text());
    }
    printWith(printer);

    // mlir-opt cannot split a file that starts with the marker. The output that ends a dump is a
    // section with no heading.
    if (!section.heading.empty())
      printed.text += say("\n", section.heading, "\n");
    else if (&section != &module.sections.front())
      printed.text += "\n// -----\n";
    printed.text += definitionsUsedBy((module.hasCanonicalNames ? plain : printer).text(), section,
                                      printer.excerptDefinitions);
    printed.text += invented.definitions();
    for (Mapping &mapping : printer.mappings)
      mapping.output = mapping.output.shifted(printed.text.size());
    for (Offset gap : printer.gaps)
      printed.gaps.push_back(printed.text.size() + gap);
    // A large document most often has one section, whose memory is then taken over.
    if (module.sections.size() == 1)
      return {{std::move(printer.text().insert(0, printed.text)), std::move(printer.mappings)},
              std::move(printed.gaps)};
    llvm::append_range(printed.mappings, printer.mappings);
    printed.text += printer.text();
  }
  return printed;
}

Changes printInPlace(Module &module) {
  prepareInlineMaps(module, /*onlyChanged=*/true);
  const text::Text &text = module.snapshot.text();
  std::vector<Replacement> replacements;
  for (const Section &section : module.sections)
    for (const Run &run : section.runs)
      replacements.push_back(printRun(module, section, run));
  for (const Operand &use : module.outerUses) {
    if (isSpelledAs(text.slice(unmoved(use.range)), use))
      continue;
    replacements.push_back({{unmoved(use.range), Printer::nameOf(use)}});
    replacements.back().sourceMap.add(0, unmoved(use.range), /*isCopy=*/false);
  }
  std::ranges::sort(replacements, {},
                    [](const Replacement &each) { return each.edit.range.begin; });

  Changes changes;
  std::optional<Range> statements;
  Offset done = 0;
  Offset size = 0;
  for (Replacement &each : replacements) {
    changes.sourceMap.add(size, {done, each.edit.range.begin}, /*isCopy=*/true);
    size += each.edit.range.begin - done;
    changes.sourceMap.add(size, each.sourceMap);
    Range output{size, static_cast<Offset>(size + each.edit.text.size())};
    if (each.isRun)
      statements = statements.value_or(output).through(output);
    size = output.end;
    done = each.edit.range.end;
    if (text::Edit edit = narrowed(text, std::move(each.edit));
        !edit.range.empty() || !edit.text.empty())
      changes.edits.push_back(std::move(edit));
  }
  changes.sourceMap.add(size, {done, text.size()}, /*isCopy=*/true);
  changes.statements = statements.value_or(Range());
  return changes;
}

} // namespace alsp::module
