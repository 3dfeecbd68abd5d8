#include "ide/dumps/Dump.h"

#include "document/Cancellation.h"
#include "ide/query/SymbolTables.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

namespace alsp::ide {

using namespace ir;
using document::LocatedOp;

namespace {

/// Reads "After CSE (cse)", and "After CSEPass: cse{option=1}" as newer releases write it.
DumpSection readHeading(const text::Text &text, const LocatedOp &statement) {
  StringRef heading = viewOf(text, statement.nameRange());
  if (!syntax::isDumpHeading(heading))
    return {statement, DumpSection::Kind::NoHeading, "Output"};
  DumpSection section{statement, DumpSection::Kind::AfterPass, document::nameOfSection(heading)};
  auto [when, rest] = StringRef(section.title).split(" ('").first.split(' ');
  if (when == "Before")
    section.kind = DumpSection::Kind::BeforePass;
  StringRef beforeOptions = rest.split('{').first;
  section.hasFailed = beforeOptions.contains(" Failed");
  StringRef flag = beforeOptions.contains(": ")   ? beforeOptions.split(": ").second
                   : beforeOptions.contains(" (") ? beforeOptions.rsplit(" (").second
                                                  : beforeOptions;
  section.pass = flag.take_until([](char c) { return c == ')' || c == ' '; }).str();
  return section;
}

bool holdsSymbols(const Operation &op) {
  return op.hasKnownTraits ? op.has(trait::kSymbolTable) == Proof::Yes
                           : op.name.text().ends_with(".module");
}

void addUnits(const LocatedOp &owner, const std::string &prefix, std::vector<DumpUnit> &units) {
  DumpUnit rest{prefix + "::"};
  bool isSection = owner.op->form == Form::Section;
  size_t restPlace = units.size();
  size_t unnamedCount = 0;
  for (const document::LocatedRegion &body : owner.bodies()) {
    if (!isSection)
      rest.ranges.push_back({owner.range().begin, body.range().begin});
    body.forEach([&](const LocatedOp &each) {
      const Operation &op = *each.op;
      bool isSymbol = definesSymbol(*owner.op, op);
      auto within = [&](const std::string &name) {
        return prefix.empty() || name.empty() ? prefix + name : say(prefix, "::", name);
      };
      if (!op.isOperation())
        return;
      if (holdsSymbols(op))
        addUnits(each,
                 within(isSymbol                           ? spellSymbol(op.symbol)
                        : unnamedCount++ == 0 && isSection ? ""
                                                           : say("module#", unnamedCount)),
                 units);
      else if (isSymbol)
        units.push_back({within(spellSymbol(op.symbol)), 0, each, {each.range()}});
      else
        rest.ranges.push_back(each.range());
    });
  }
  if (!rest.ranges.empty())
    units.insert(units.begin() + static_cast<ptrdiff_t>(restPlace), std::move(rest));
}

/// A section shows the operation that its pass ran on, and none of the modules around that.
bool mayBeSameSymbol(StringRef a, StringRef b) {
  return a == b || a.ends_with(say("::", b)) || b.ends_with(say("::", a));
}

/// Returns the length of the shortest list of which `titles` is a whole number of copies.
size_t periodOf(ArrayRef<StringRef> titles) {
  for (size_t period = 1; 2 * period <= titles.size(); ++period)
    if (titles.size() % period == 0 && titles.drop_front(period) == titles.drop_back(period))
      return period;
  return titles.size();
}

} // namespace

class Dump::Reader {
public:
  explicit Reader(Dump &dump) : dump(dump) {}

  void read(const LocatedOp &statement) {
    document::pollCancellation();
    const text::Text &text = dump.snapshot.text();
    size_t index = dump.sections.size();
    dump.sections.push_back(readHeading(text, statement));
    // What follows a plain `// -----` is another program.
    if (dump.sections.back().kind == DumpSection::Kind::NoHeading && !statement.nameRange().empty())
      latest.clear();

    std::vector<DumpUnit> own = unitsOf(statement);
    size_t earlierSteps = dump.steps.size();
    // A module's own unit comes before those of its symbols.
    const DumpUnit *oldModule = nullptr;
    std::optional<std::string> shownModule;
    for (DumpUnit &each : own) {
      each.section = index;
      const DumpUnit &unit = dump.units.emplace_back(std::move(each));
      const DumpUnit *previous = follow(unit);
      if (!unit.symbol && !shownModule) {
        oldModule = previous;
        shownModule = StringRef(previous ? previous->name : unit.name).drop_back(2);
      }
      if (previous || oldModule)
        addStep(previous, &unit, previous ? previous->section : oldModule->section);
    }
    if (oldModule)
      addRemovals(*shownModule, index);
    dump.sections.back().isFirst = !own.empty() && dump.steps.size() == earlierSteps;
  }

private:
  struct Track {
    const DumpUnit *unit = nullptr;
    /// The longest name that it has been seen with.
    std::string name;
    size_t history = 0;
  };

  /// Records a version, and returns the one before it if that is beyond doubt.
  const DumpUnit *follow(const DumpUnit &unit) {
    SmallVector<Track, 1> &tracks = latest[unit.symbol ? unit.symbol.op->symbol.text() : "::"];
    SmallVector<Track *> fitting;
    for (Track &track : tracks)
      if (track.unit->section != unit.section && mayBeSameSymbol(track.name, unit.name))
        fitting.push_back(&track);
    bool isWithinModule = unit.section == moduleSection || !unit.symbol;
    moduleSection = unit.symbol ? moduleSection : unit.section;
    if (fitting.size() > 1 && isWithinModule)
      llvm::erase_if(fitting, [&](const Track *track) { return track->name != unit.name; });
    if (fitting.size() > 1) {
      // It may be a version of any of them, so their histories start again.
      llvm::erase_if(tracks,
                     [&](const Track &each) { return mayBeSameSymbol(each.name, unit.name); });
      tracks.append(2, {&unit, unit.name});
      return nullptr;
    }
    Track &track = fitting.empty() ? tracks.emplace_back() : *fitting[0];
    if (unit.symbol) {
      auto &histories = dump.histories[unit.symbol.op->symbol];
      if (!track.unit) {
        track.history = histories.size();
        histories.emplace_back();
      }
      histories[track.history].push_back(&unit);
    }
    if (unit.name.size() > track.name.size())
      track.name = unit.name;
    return std::exchange(track.unit, &unit);
  }

  void addRemovals(StringRef module, size_t section) {
    std::vector<const DumpUnit *> gone;
    for (auto &entry : latest)
      llvm::erase_if(entry.second, [&](const Track &track) {
        bool isGone = track.unit->section != section &&
                      (module.empty() || StringRef(track.name).starts_with(say(module, "::")));
        if (isGone)
          gone.push_back(track.unit);
        return isGone;
      });
    std::ranges::sort(gone, {}, [](const DumpUnit *unit) { return unit->ranges[0].begin; });
    for (const DumpUnit *unit : gone)
      addStep(unit, nullptr, unit->section);
  }

  void addStep(const DumpUnit *before, const DumpUnit *after, size_t earlierSection) {
    using enum DumpSection::Kind;
    size_t section = dump.sections.size() - 1;
    bool followsPass = dump.sections[section].kind == AfterPass;
    bool isAnnounced = !followsPass && dump.sections[earlierSection].kind == BeforePass;
    dump.steps.push_back({before, after, section, isAnnounced ? earlierSection : section,
                          !followsPass && !isAnnounced});
  }

  Dump &dump;
  llvm::StringMap<SmallVector<Track, 1>> latest;
  size_t moduleSection = SIZE_MAX;
};

Dump::Dump(const document::Snapshot &snapshot) : snapshot(snapshot) {
  Reader reader(*this);
  fileOf(snapshot).forEach([&](const LocatedOp &section) { reader.read(section); });
  std::ranges::stable_sort(steps, {}, &DumpStep::heading);
  markRestarts();
}

void Dump::markRestarts() {
  llvm::DenseSet<const DumpUnit *> restarts;
  for (const auto &[name, ofName] : histories) {
    for (ArrayRef<const DumpUnit *> history : ofName) {
      // The compiler's own output comes last, and starts with the first chunk again.
      SmallVector<StringRef> titles;
      for (const DumpUnit *unit : history)
        if (sections[unit->section].kind != DumpSection::Kind::NoHeading)
          titles.push_back(sections[unit->section].title);
      size_t period = periodOf(titles);
      for (size_t i = period; period < titles.size() && i < history.size(); i += period)
        restarts.insert(history[i]);
    }
  }
  for (DumpStep &step : steps)
    step.mayBeUnrelated = restarts.contains(step.after);
}

LocatedOp Dump::findSymbol(Name name, size_t end) const {
  auto found = histories.find(name);
  if (found == histories.end() || found->second.size() != 1)
    return {};
  ArrayRef<const DumpUnit *> versions = found->second[0];
  const auto *later =
      llvm::partition_point(versions, [&](const DumpUnit *each) { return each->section < end; });
  return (later == versions.begin() ? *later : later[-1])->symbol;
}

size_t Dump::sectionAt(Offset offset) const {
  auto later = llvm::partition_point(
      sections, [&](const DumpSection &each) { return each.statement.range().begin <= offset; });
  return later == sections.begin() ? 0 : later - sections.begin() - 1;
}

bool isDump(const document::Snapshot &snapshot) {
  bool hasHeading = false;
  fileOf(snapshot).forEach([&](const LocatedOp &section) {
    hasHeading = hasHeading || syntax::isDumpHeading(viewOf(snapshot.text(), section.nameRange()));
  });
  return hasHeading;
}

std::vector<DumpUnit> unitsOf(const LocatedOp &section) {
  std::vector<DumpUnit> units;
  addUnits(section, "", units);
  return units;
}

} // namespace alsp::ide
