#include "transforms/Batches.h"

#include "document/Walk.h"
#include "module/Import.h"
#include "text/Parallel.h"
#include "transforms/Verify.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/raw_ostream.h"

namespace alsp::transforms {

using namespace ir;

namespace {

constexpr Offset kBatchSize = 32 << 10;
constexpr Offset kLeastBatchedText = 8 * kBatchSize;
constexpr Offset kLargestExcerptPiece = 32 * kBatchSize;

/// Neighbouring operations that share no value with any other.
struct Batch {
  Range range;
  size_t section = 0;
  /// How many modules stand around it.
  unsigned depth = 0;
};

/// Looks into sections and large modules, and no deeper.
class BatchFinder final : public document::Visitor {
public:
  bool wants(Range) override { return !isWithinStatement; }

  void enter(const document::Visit &visit) override {
    const Operation &op = *visit.op;
    Range range = visit.range();
    sectionCount += op.form == Form::Section ? 1 : 0;
    hasOuterValues |= !op.results.empty();
    bool isIsolated =
        op.isModelled() && op.has(trait::kIsolatedFromAbove) == Proof::Yes && op.operands.empty();
    isWithinStatement = op.form != Form::Section &&
                        !(isIsolated && op.form == Form::Custom && range.size() > kBatchSize &&
                          op.has(trait::kSymbolTable) == Proof::Yes && op.regions.size() == 1 &&
                          op.regions[0].arguments.empty());
    if (!isWithinStatement || !isIsolated) {
      isOpen = false;
    } else if (isOpen && range.end - batches.back().range.begin <= kBatchSize) {
      batches.back().range.end = range.end;
    } else {
      // The scope also has a frame for the file, and one for the section.
      batches.push_back({range, sectionCount - 1, visit.scope.depth() - 1});
      isOpen = true;
    }
  }

  void leave(const Operation &) override { isOpen &= std::exchange(isWithinStatement, false); }

  std::vector<Batch> batches;
  /// A new value in a function could take the name of one of these.
  bool hasOuterValues = false;

private:
  size_t sectionCount = 0;
  bool isWithinStatement = false;
  /// The last batch ends with the statement before this one.
  bool isOpen = false;
};

/// What the passes did to one module.
struct Effects {
  /// For each pass, whether it changed or remarked on anything.
  SmallVector<bool> wasBusy;
  std::vector<Note> remarks;
  bool hasFailed = false;
};

Effects runOnModule(module::Module &module, ArrayRef<Pass> passes) {
  Effects effects;
  for (const Pass &pass : passes) {
    size_t remarksBefore = module.remarks.size();
    bool hasChanged = module.errors.empty() && pass.run(module);
    effects.wasBusy.push_back(hasChanged || module.remarks.size() > remarksBefore);
  }
  effects.remarks = std::move(module.remarks);
  effects.hasFailed = !module.errors.empty();
  return effects;
}

/// Under the heading of a dump, it is no error that a symbol or a parent is out of sight.
bool isSoundExcerpt(const llvm::Twine &text, const document::Options &options) {
  llvm::SmallString<0> dump;
  ("// -----// IR Dump //----- //\n" + text).toVector(dump);
  return !findFault(document::Snapshot(text::Text(), options),
                    document::Snapshot(text::Text(dump), options));
}

void writeJoined(llvm::raw_ostream &out, const module::PrintedOutline &outline,
                 ArrayRef<module::Excerpt> excerpts) {
  StringRef text = outline.text;
  Offset done = 0;
  for (auto [gap, excerpt] : llvm::zip(outline.gaps, excerpts))
    out << text.slice(std::exchange(done, gap + 1), gap) << excerpt.printed.text;
  out << text.substr(done);
}

/// Returns the mappings of the text that `writeJoined` writes, in its order.
std::vector<module::Mapping> joinedMappings(const module::PrintedOutline &outline,
                                            ArrayRef<module::Excerpt> excerpts) {
  std::vector<Offset> growthBefore{0};
  std::vector<module::Mapping> mappings;
  for (auto [gap, excerpt] : llvm::zip(outline.gaps, excerpts)) {
    for (module::Mapping each : excerpt.printed.mappings)
      mappings.push_back({each.source, each.output.shifted(gap + growthBefore.back())});
    growthBefore.push_back(growthBefore.back() + excerpt.printed.text.size() - 1);
  }
  auto moved = [&](Offset offset) {
    return offset + growthBefore[llvm::lower_bound(outline.gaps, offset) - outline.gaps.begin()];
  };
  auto inner = static_cast<ptrdiff_t>(mappings.size());
  for (module::Mapping each : outline.mappings)
    mappings.push_back({each.source, {moved(each.output.begin), moved(each.output.end)}});
  std::ranges::inplace_merge(mappings, mappings.begin() + inner, {},
                             [](const module::Mapping &each) { return each.output.begin; });
  return mappings;
}

} // namespace

std::optional<Outcome> runInBatches(const document::Snapshot &snapshot, ArrayRef<Pass> passes,
                                    const module::DefaultLocation &defaultLocation,
                                    llvm::raw_ostream *stream) {
  Range whole{0, snapshot.text().size()};
  if (whole.size() < kLeastBatchedText || !llvm::all_of(passes, std::mem_fn(&Pass::run)))
    return std::nullopt;
  BatchFinder finder;
  snapshot.walk(whole, finder);
  ArrayRef<Batch> batches = finder.batches;
  if (finder.hasOuterValues || batches.size() < 2)
    return std::nullopt;

  module::Module outline(snapshot);
  importAllBut(outline, llvm::to_vector(llvm::map_range(batches, std::mem_fn(&Batch::range))));
  // Each batch goes through all the aliases of its section, and locations may have one for each
  // line.
  constexpr size_t kBytesPerAlias = 64;
  size_t aliasesToRead = 0;
  for (const Batch &batch : batches)
    aliasesToRead += outline.sections[batch.section].aliases.size();
  if (aliasesToRead * kBytesPerAlias > whole.size())
    return std::nullopt;

  document::Options options = snapshot.options();
  // An excerpt is never edited, so it need not be cut into pieces.
  options.pieceSize = kLargestExcerptPiece;
  std::vector<Effects> effects(batches.size());
  std::vector<module::Excerpt> excerpts(batches.size());
  forEachInParallel(batches.size(), [&](size_t index) {
    const Batch &batch = batches[index];
    module::Module module(snapshot);
    import(module, batch.range, module::Surroundings::Skip);
    effects[index] = runOnModule(module, passes);
    if (effects[index].hasFailed)
      return;
    module::Excerpt &excerpt = excerpts[index] =
        printExcerpt(module, outline.sections[batch.section], batch.depth, defaultLocation);
    effects[index].hasFailed =
        !isSoundExcerpt(llvm::Twine(excerpt.definitions) + excerpt.printed.text, options);
    if (stream)
      excerpt.printed.mappings = std::vector<module::Mapping>();
  });
  effects.push_back(runOnModule(outline, passes));
  if (llvm::any_of(effects, std::mem_fn(&Effects::hasFailed)))
    return std::nullopt;

  module::PrintedOutline printed = printOutline(outline, defaultLocation, excerpts);
  if (printed.gaps.size() != excerpts.size() || !isSoundExcerpt(printed.text, options))
    return std::nullopt;

  Outcome outcome;
  if (stream) {
    writeJoined(*stream, printed, excerpts);
  } else {
    llvm::raw_string_ostream text(outcome.printed.text);
    writeJoined(text, printed, excerpts);
    outcome.printed.mappings = joinedMappings(printed, excerpts);
  }
  for (size_t pass = 0; pass < passes.size(); ++pass)
    if (llvm::none_of(effects, [&](const Effects &each) { return each.wasBusy[pass]; }) &&
        !passes[pass].whyIdle.empty())
      outcome.remarks.push_back({{}, passes[pass].whyIdle});
  for (const Effects &each : effects)
    llvm::append_range(outcome.remarks, each.remarks);
  return outcome;
}

} // namespace alsp::transforms
