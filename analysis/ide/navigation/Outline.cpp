#include "ide/navigation/Outline.h"

#include "ide/dumps/PassChanges.h"
#include "ide/query/SymbolTables.h"
#include "ir/OpDefinition.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using namespace ir;
using document::LocatedOp;
using document::LocatedRegion;

namespace {

constexpr size_t kLongestOutlineLabel = 100;

/// A loop stays in the outline while its header is being edited.
bool isLoop(const Operation &op) {
  return op.definition && !op.regions.empty() &&
         (op.definition->means.loop || op.definition->loopCount ||
          op.definition->means.control == Control::Repeat);
}

/// The statement's text from `start` to its first region.
std::string headerFrom(const text::Text &text, const LocatedOp &statement, Offset start) {
  SmallVector<LocatedRegion, 2> bodies = statement.bodies();
  Offset end = bodies.empty() ? statement.range().end : bodies[0].range().begin;
  return excerpt(text, {start, std::max(start, end)}, kLongestOutlineLabel);
}

OutlineItem describeLoop(const text::Text &text, const LocatedOp &statement) {
  const Operation &op = *statement.op;
  SmallVector<std::string> variables;
  for (const Value &variable : inductionVariablesOf(op))
    variables.push_back(variable.name.str());
  std::string header = headerFrom(text, statement, statement.nameRange().end);
  return {OutlineItem::Kind::Loop,
          abbreviate(say(op.name, variables.empty() ? "" : " ", llvm::join(variables, ", ")),
                     kLongestOutlineLabel),
          op.form != Form::Custom ? ""
          : variables.empty()     ? header
                                  : StringRef(header).split('=').second.trim().str(),
          statement.range(), statement.nameRange()};
}

class Outliner {
public:
  Outliner(const text::Text &text, OutlineDepth depth) : text(text), depth(depth) {}

  void addContents(const LocatedOp &owner, std::vector<OutlineItem> &items) {
    for (const LocatedRegion &body : owner.bodies())
      body.forEach([&](const LocatedOp &statement) { add(body, statement, items); });
  }

private:
  void add(const LocatedRegion &body, const LocatedOp &statement, std::vector<OutlineItem> &items) {
    const Operation &op = *statement.op;
    if (op.form == Form::Alias) {
      std::string value = headerFrom(text, statement, statement.nameRange().end);
      items.push_back({op.name.text()[0] == '!' ? OutlineItem::Kind::TypeAlias
                                                : OutlineItem::Kind::AttributeAlias,
                       op.name.str(), StringRef(value).ltrim("= ").str(), statement.range(),
                       statement.nameRange()});
    } else if (definesSymbol(*body.owner, op)) {
      OutlineItem &item = items.emplace_back(describeSymbol(text, statement));
      if (depth == OutlineDepth::Loops || !isFunction(op))
        addContents(statement, item.children);
    } else if (op.definition && op.has(trait::kSymbolTable) == Proof::Yes) {
      items.push_back(
          {OutlineItem::Kind::Module, "module", "", statement.range(), statement.nameRange()});
      addContents(statement, items.back().children);
    } else if (depth == OutlineDepth::Loops && isLoop(op)) {
      addContents(statement, items.emplace_back(describeLoop(text, statement)).children);
    } else if (!op.regions.empty()) {
      addContents(statement, items);
    }
  }

  const text::Text &text;
  OutlineDepth depth;
};

} // namespace

OutlineItem describeSymbol(const text::Text &text, const LocatedOp &statement) {
  const Operation &op = *statement.op;
  Range name = symbolRangeOf(text, statement);
  OutlineItem::Kind kind = isCallable(op) ? OutlineItem::Kind::Function
                           : op.regions.empty() || op.name.text().ends_with(".global")
                               ? OutlineItem::Kind::Global
                               : OutlineItem::Kind::Module;
  Type type = document::typeOfSymbol(op);
  return {kind,
          spellSymbol(op.symbol),
          type            ? abbreviate(say(type), kLongestOutlineLabel)
          : op.definition ? ""
                          : abbreviate(op.name.text(), kLongestOutlineLabel),
          statement.range(),
          name,
          !statement.bodies().empty()};
}

std::vector<OutlineItem> outline(const document::Snapshot &snapshot, OutlineDepth depth) {
  const text::Text &text = snapshot.text();
  std::vector<OutlineItem> sections;
  bool hasBreak = false;
  fileOf(snapshot).forEach([&](const LocatedOp &section) {
    StringRef heading = viewOf(text, section.nameRange());
    bool hasMessages = !section.toolOutput().empty();
    hasBreak |= !heading.empty() || hasMessages;
    // Sections meet, but the items of an outline should not share a line.
    std::optional<LocatedOp> last =
        section.bodies().empty() ? std::nullopt : section.bodies()[0].last();
    Range range{section.range().begin, last ? last->range().end : section.nameRange().end};
    std::string name = say("Section ", sections.size() + 1);
    if (syntax::isDumpHeading(heading))
      name = document::nameOfSection(heading);
    else if (heading.empty() && (hasMessages || !sections.empty()))
      name = last ? "Output" : "Messages";
    sections.push_back({OutlineItem::Kind::Section, name, "", range, section.nameRange()});
    Outliner(text, depth).addContents(section, sections.back().children);
    auto symbol = llvm::find_if(sections.back().children,
                                [](const OutlineItem &item) { return item.name.starts_with("@"); });
    if (symbol != sections.back().children.end())
      sections.back().detail = symbol->name;
  });
  if (depth == OutlineDepth::Loops && isDump(snapshot))
    for (auto [section, size] : llvm::zip(sections, changeSizesOf(Dump(snapshot))))
      if (size)
        section.detail += say(section.detail.empty() ? "" : ", ", size->describe());
  return hasBreak || sections.empty() ? std::move(sections) : std::move(sections[0].children);
}

} // namespace alsp::ide
