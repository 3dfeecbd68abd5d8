#include "diagnostics/Lints.h"

#include "diagnostics/Unused.h"
#include "polyhedral/Lint.h"
#include "polyhedral/model/Context.h"
#include "polyhedral/model/Extract.h"
#include "text/Parallel.h"

#include "llvm/ADT/Hashing.h"

#include <atomic>
#include <map>
#include <unordered_map>

namespace alsp::diagnostics {

using namespace ir;

namespace {

constexpr Offset kFocusReach = 8 << 10;

/// A nest's diagnostics, as if it started the document.
using Verdicts = std::shared_ptr<const std::vector<Diagnostic>>;

/// All that is kept of a piece, with offsets that count from its start.
struct PieceRecord {
  /// Keeps the key from being used again.
  std::shared_ptr<const document::CheckedPiece> checked;
  polyhedral::Reads reads;
  std::string doubt;
  std::vector<std::pair<Range, Verdicts>> nests;
  /// Where the statements start after which the program may not go on.
  std::vector<Offset> stops;
  Usage usage;
  uint64_t lastSeen = 0;
};

} // namespace

struct Linter::Memory {
  /// Owns the names in the records.
  std::optional<document::Snapshot> snapshot;
  uint64_t calls = 0;
  std::unordered_map<const document::CheckedPiece *, PieceRecord> pieces;
  /// The key is a hash of a nest's text and surroundings, so the other nests of an edited piece are
  /// not analysed again.
  std::unordered_map<uint64_t, Verdicts> nests;
  /// Keeps the verdicts on the nests that were read in their context, which no piece holds.
  std::vector<Verdicts> inContext;
};

/// Records each piece that has no split region, or is one nest. It looks inside the others.
class Linter::Walker final : public polyhedral::NestFinder {
public:
  Walker(const document::Snapshot &snapshot, Memory &memory, Range wanted,
         llvm::function_ref<bool()> shouldStop)
      : NestFinder(snapshot, polyhedral::kAnySize), memory(memory), wanted(wanted),
        shouldStop(shouldStop) {}

  /// Makes it leave a piece that starts before its range to another walker.
  bool sharesDocument = false;

  bool wants(Range range) override { return open || range.touches(wanted); }

  bool enterPiece(const document::CheckedSlot &slot, document::Scope &scope) override {
    if (open) {
      ++innerPieces;
      return true;
    }
    piece = scope.top().pieceRange();
    if (!slot.checked->regions.empty() && !startsNest(*slot.piece->statements[0]))
      return true;
    if (sharesDocument && !wanted.contains(piece.begin))
      return false;
    std::string doubt = polyhedral::doubtAbout(scope);
    if (auto known = memory.pieces.find(slot.checked.get());
        known != memory.pieces.end() && known->second.doubt == doubt &&
        llvm::all_of(known->second.reads, [&](const auto &read) {
          return polyhedral::meaningOf(scope, read.first) == read.second;
        })) {
      gather(known->second, scope);
      return false;
    }
    // Each walk reads at least one new piece, so that calls come to an end.
    hasStopped = hasStopped || (openScope && shouldStop && shouldStop());
    if (hasStopped)
      return false;
    open.emplace().checked = slot.checked;
    open->doubt = std::move(doubt);
    reads = &open->reads;
    scope.reader.depth = scope.depth();
    uses.emplace(piece.begin);
    openScope = &scope;
    return true;
  }

  void leavePiece() override {
    if (innerPieces > 0) {
      --innerPieces;
    } else if (open) {
      open->usage = uses->finish();
      PieceRecord &record = memory.pieces[open->checked.get()];
      gather(record = *std::exchange(open, std::nullopt), *openScope);
      reads = nullptr;
    }
  }

  void enter(const document::Visit &visit) override {
    NestFinder::enter(visit);
    if (polyhedral::mayStop(*visit.op))
      open ? open->stops.push_back(visit.range().begin - piece.begin)
           : stops.push_back(visit.range().begin);
    open ? uses->read(visit) : unused.add(visit);
  }

  size_t analysedNests() const { return result.analysedNests; }

  Result finish(Offset focus, size_t mostUnused) {
    addFaultsInContext();
    if (!hasStopped)
      llvm::append_range(result.diagnostics, unused.finish(snapshot, focus, mostUnused));
    std::ranges::stable_sort(result.diagnostics, {},
                             [](const Diagnostic &each) { return each.range.begin; });
    result.isComplete = !hasStopped;
    return std::move(result);
  }

private:
  Verdicts verdictsOn(const polyhedral::Nest &nest) {
    Range range = nest.statements[0].range();
    Verdicts &verdicts =
        memory.nests[llvm::hash_combine(snapshot.text().slice(range), nest.fingerprint())];
    if (!verdicts) {
      std::vector<Diagnostic> diagnostics = polyhedral::lint(nest, snapshot.text());
      for (Diagnostic &each : diagnostics)
        each = each.shifted(-range.begin);
      verdicts = std::make_shared<const std::vector<Diagnostic>>(std::move(diagnostics));
      ++result.analysedNests;
    }
    return verdicts;
  }

  void found(polyhedral::Nest nest) override {
    Range range = nest.statements[0].range();
    if (open)
      open->nests.emplace_back(range.shifted(-piece.begin), verdictsOn(nest));
    else
      add(verdictsOn(nest), range);
  }

  void add(const Verdicts &verdicts, Range nest) {
    if (llvm::any_of(*verdicts, polyhedral::dependsOnContext))
      faulty.emplace_back(nest, verdicts);
    else
      show(verdicts, nest.begin);
  }

  void show(const Verdicts &verdicts, Offset start) {
    for (const Diagnostic &each : *verdicts)
      result.diagnostics.push_back(each.shifted(start));
  }

  void gather(PieceRecord &record, document::Scope &scope) {
    record.lastSeen = memory.calls;
    for (const auto &[range, verdicts] : record.nests)
      add(verdicts, range.shifted(piece.begin));
    for (Offset stop : record.stops)
      stops.push_back(piece.begin + stop);
    unused.add(record.usage, scope);
  }

  /// Reads a faulty nest again if its callers, or what runs before it, may rule the fault out.
  void addFaultsInContext() {
    std::map<std::pair<Offset, Offset>, std::vector<Offset>> startsByFunction;
    for (const auto &[nest, verdicts] : faulty) {
      auto [function, isPrivate] = polyhedral::enclosureOf(snapshot, nest);
      auto stop = llvm::lower_bound(stops, function.begin);
      // A walk that was stopped may have passed over a stop.
      if (isPrivate || hasStopped || (stop != stops.end() && *stop < nest.end))
        startsByFunction[{function.begin, function.end}].push_back(nest.begin);
      else
        show(verdicts, nest.begin);
    }
    std::vector<Verdicts> kept;
    for (const auto &[function, starts] : startsByFunction)
      polyhedral::forEachNestInContext(
          snapshot, {function.first, function.second}, starts,
          [&](const polyhedral::Nest &nest) {
            show(kept.emplace_back(verdictsOn(nest)), nest.statements[0].range().begin);
          },
          polyhedral::kAnySize);
    memory.inContext = std::move(kept);
  }

  Memory &memory;
  Range wanted;
  llvm::function_ref<bool()> shouldStop;
  bool hasStopped = false;
  Result result;
  UnusedFinder unused;
  /// Both are in the order of the text.
  std::vector<Offset> stops;
  std::vector<std::pair<Range, Verdicts>> faulty;

  std::optional<PieceRecord> open;
  std::optional<UsageReader> uses;
  document::Scope *openScope = nullptr;
  /// The piece that is being recorded or gathered.
  Range piece;
  unsigned innerPieces = 0;
};

Linter::Linter(size_t mostUnused) : mostUnused(mostUnused), memory(std::make_unique<Memory>()) {}

Linter::~Linter() = default;

/// Records the pieces for the walk over the whole document to find. Returns how many nests it read.
size_t Linter::recordInParallel(const document::Snapshot &snapshot) {
  constexpr Offset kLeastShare = 64 << 10;
  constexpr Offset kMostShares = 256;
  Range whole{0, snapshot.text().size()};
  Offset share = std::max(kLeastShare, whole.size() / kMostShares);
  if (whole.size() < 2 * share)
    return 0;
  std::vector<Memory> parts(llvm::divideCeil(whole.size(), share));
  std::atomic<size_t> analysed = 0;
  forEachInParallel(parts.size(), [&](size_t index) {
    Walker walker(snapshot, parts[index], Range{0, share}.shifted(index * share), {});
    walker.sharesDocument = true;
    snapshot.walk(whole, walker);
    analysed += walker.analysedNests();
  });
  for (Memory &part : parts) {
    memory->pieces.merge(part.pieces);
    memory->nests.merge(part.nests);
  }
  return analysed;
}

Linter::Result Linter::lint(const document::Snapshot &snapshot, Offset focus,
                            llvm::function_ref<bool()> shouldStop) {
  if (memory->snapshot && &memory->snapshot->context() != &snapshot.context())
    *memory = {};
  memory->snapshot = snapshot;
  ++memory->calls;

  size_t analysedFirst = 0;
  Range whole{0, snapshot.text().size()};
  if (shouldStop) {
    Range near{focus - std::min(focus, kFocusReach), focus + kFocusReach};
    Walker first(snapshot, *memory, near, shouldStop);
    snapshot.walk(whole, first);
    analysedFirst = first.analysedNests();
  } else if (memory->pieces.empty()) {
    analysedFirst = recordInParallel(snapshot);
  }
  Walker walker(snapshot, *memory, whole, shouldStop);
  snapshot.walk(whole, walker);
  Result result = walker.finish(focus, mostUnused);
  result.analysedNests += analysedFirst;

  std::erase_if(memory->pieces,
                [&](const auto &entry) { return entry.second.lastSeen != memory->calls; });
  std::erase_if(memory->nests, [](const auto &entry) { return entry.second.use_count() < 2; });
  return result;
}

} // namespace alsp::diagnostics
