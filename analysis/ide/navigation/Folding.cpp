#include "ide/navigation/Folding.h"

#include "ide/query/Tokens.h"

namespace alsp::ide {

using namespace ir;
using document::LocatedOp;
using document::LocatedRegion;

namespace {

class Folder {
public:
  explicit Folder(const text::Text &text) : text(text) {}

  void addSection(const LocatedOp &section, bool hasOthers) {
    if (Range messages = section.toolOutput(); !messages.empty() && !section.op->regions[0].last)
      add(text.lineOf(messages.begin), text.lineOf(messages.end - 1), Fold::Kind::Section);
    for (const LocatedRegion &body : section.bodies()) {
      if (std::optional<LocatedOp> last = body.last(); last && hasOthers)
        add(text.lineOf(section.range().begin), text.lineOf(last->range().end),
            Fold::Kind::Section);
      std::optional<Range> aliases;
      auto endAliases = [&] {
        if (std::optional<Range> run = std::exchange(aliases, {}))
          add(text.lineOf(run->begin), text.lineOf(run->end), Fold::Kind::Aliases);
      };
      body.forEach([&](const LocatedOp &statement) {
        if (statement.op->form == Form::Alias) {
          aliases = aliases.value_or(statement.range()).through(statement.range());
        } else {
          endAliases();
          addStatement(statement);
        }
      });
      endAliases();
    }
  }

  void addComments() {
    std::optional<Fold> run;
    for (Offset slashes : findAll(text, {0, text.size()}, "//")) {
      uint32_t line = text.lineOf(slashes);
      Range whole = text.lineRange(line);
      StringRef comment = viewOf(text, whole);
      comment.consume_front(text::kByteOrderMark);
      comment = comment.ltrim(" \t");
      if (whole.end - comment.size() != slashes || syntax::isSectionBreak(comment))
        continue;
      if (run && run->lastLine + 1 != line)
        add(run->firstLine, run->lastLine, Fold::Kind::Comment), run.reset();
      run = Fold{run ? run->firstLine : line, line};
    }
    if (run)
      add(run->firstLine, run->lastLine, Fold::Kind::Comment);
  }

  std::vector<Fold> all;

private:
  void add(uint32_t first, uint32_t last, Fold::Kind kind) {
    if (first < last)
      all.push_back({first, last, kind});
  }

  void addStatement(const LocatedOp &statement) {
    if (statement.op->regions.empty())
      add(text.lineOf(statement.range().begin), text.lineOf(statement.range().end),
          Fold::Kind::Code);
    for (const LocatedRegion &body : statement.bodies()) {
      // The `}` stays in sight, since an `else` may follow it.
      uint32_t last = text.lineOf(body.range().end);
      bool endsWithCode = body.last() && text.lineOf(body.last()->range().end) == last;
      if (uint32_t first = text.lineOf(body.range().begin); first < last)
        add(first, endsWithCode ? last : last - 1, Fold::Kind::Code);
      body.forEach([&](const LocatedOp &inner) { addStatement(inner); });
    }
  }

  const text::Text &text;
};

} // namespace

std::vector<Fold> folds(const document::Snapshot &snapshot, size_t most) {
  Folder folder(snapshot.text());
  bool hasSections = snapshot.sections().size() > 1;
  fileOf(snapshot).forEach(
      [&](const LocatedOp &section) { folder.addSection(section, hasSections); });
  folder.addComments();
  std::vector<Fold> &all = folder.all;
  if (all.size() > most) {
    std::ranges::stable_sort(all, std::greater(),
                             [](const Fold &each) { return each.lastLine - each.firstLine; });
    all.resize(most);
  }
  std::ranges::stable_sort(all, {}, &Fold::firstLine);
  return std::move(all);
}

} // namespace alsp::ide
