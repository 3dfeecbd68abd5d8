// The search behind `compare`: which inputs to try, in which order, and what they add up to.

#include "execution/Compare.h"

#include "dialects/memref/Layout.h"
#include "execution/Hashing.h"
#include "execution/compare/Identity.h"
#include "execution/compare/Sizes.h"
#include "execution/compare/Trial.h"
#include "ir/Interfaces.h"
#include "ir/Spelling.h"

#include "llvm/Support/xxhash.h"

namespace alsp::execution {

using namespace ir;

namespace {

/// No further input is tried after this many steps. So a verdict seldom depends on the clock.
constexpr uint64_t kEnoughSteps = 150'000'000;
/// How many sets of data are tried without sizes, and at each size.
constexpr uint64_t kSeedsWithoutSizes = 64;
constexpr uint64_t kSeedsAtEachSize = 4;
/// Where each argument is one scalar, a set of data hits few of the extremes. So a function that
/// takes few steps gets more sets.
constexpr uint64_t kSeedsIfQuick = 512;
constexpr uint64_t kQuickSteps = 3'000'000;
/// How many inputs are tried whose sizes are not all equal.
constexpr uint64_t kMixedInputs = 128;

/// Which scalar arguments are given numbers in turn. The others are data.
enum class Counted : uint8_t { None, Indices, Integers };

bool hasOpenLayout(Type type) {
  std::optional<dialects::Strides> layout = type.isMemRef() && !dialects::hasIdentityLayout(type)
                                                ? dialects::stridesOf(type)
                                                : std::nullopt;
  return layout && (layout->offset == kDynamic || llvm::is_contained(layout->strides, kDynamic));
}

std::string signatureOf(const Version &version) {
  std::string spelling;
  if (Attribute type = version.function.op->attribute("function_type"))
    Speller(spelling).write(type);
  return spelling;
}

class Search {
public:
  Search(const Version &before, const Version &after, const CompareOptions &options, uint64_t seed)
      : pair(before, after, options.limits), fingerprints(seed), options(options),
        parameters(parametersOf(before.function)) {
    for (const SizeChoice &choice : options.sizes)
      if (!applyChoice(choice, parameters, chosen))
        applyChoice(choice, parametersOf(after.function), chosen);
    for (Side side : {Side::Before, Side::After}) {
      const Program &program = pair.programOf(side);
      landmarks.insert(program.landmarks.begin(), program.landmarks.end());
      llvm::append_range(constants, program.constants);
    }
    for (const Parameter &each : parameters) {
      isPadded |= hasOpenLayout(each.type);
      if (each.type.isMemRef())
        for (int64_t size : each.type.shape())
          landmarks.insert(std::clamp<int64_t>(size, 0, INT32_MAX));
    }
  }

  Comparison run() {
    for (Counted each : {Counted::None, Counted::Indices, Counted::Integers}) {
      counted = each;
      if (each != Counted::None && countedPositions(each) == countedPositions(previous(each)))
        continue;
      tally = {};
      tryAllSizes();
      if (!tally.wantsMoreCounted)
        break;
    }
    return conclude();
  }

private:
  /// What the inputs so far have shown.
  struct Tally {
    std::optional<Trial> difference;
    /// The first trial of each kind that gave no answer.
    std::optional<Trial> unsupported;
    std::optional<Trial> limited;
    std::optional<Trial> undefined;
    TriedSizes sizes;
    size_t proved = 0;
    size_t onNumbers = 0;
    /// A tally gets one trial even if an earlier one has used up the steps.
    bool hasTrial = false;
    bool rounds = false;
    bool wantsMoreCounted = false;
    /// Why some input was not proved.
    std::string doubt;
  };

  static Counted previous(Counted level) {
    return level == Counted::Integers ? Counted::Indices : Counted::None;
  }

  SmallVector<size_t> countedPositions(Counted level) const {
    SmallVector<size_t> positions;
    for (auto [i, each] : llvm::enumerate(parameters))
      if (!chosen.scalars.contains(i) &&
          (each.type.isIndex() ? level >= Counted::Indices
                               : each.type.isInteger() && level == Counted::Integers))
        positions.push_back(i);
    return positions;
  }

  bool isOver() const {
    return tally.difference || tally.wantsMoreCounted ||
           (tally.hasTrial && steps >= std::min(kEnoughSteps, options.limits.steps)) ||
           (tally.limited &&
            (tally.limited->mayNotReturn || Clock::now() > options.limits.deadline));
  }

  Inputs inputsWith(llvm::function_ref<int64_t()> scalar, llvm::function_ref<int64_t(Type)> size) {
    Inputs inputs = chosen;
    for (size_t position : countedPositions(counted))
      inputs.scalars[position] =
          llvm::APInt(64, scalar()).sextOrTrunc(parameters[position].type.width());
    completeSizes(parameters, inputs, size);
    return inputs;
  }

  void tryAllSizes() {
    size_t scalarCount = 0;
    size_t sizeCount = 0;
    Inputs only = inputsWith([&] { return ++scalarCount; }, [&](Type) { return ++sizeCount; });
    if (scalarCount + sizeCount == 0) {
      tryInputs(only, kSeedsIfQuick);
      return;
    }
    std::vector<int64_t> sizes = sizesAround(landmarks);
    auto tryEqual = [&](int64_t size) {
      if (!isOver() && (size >= 0 || scalarCount > 0))
        tryWithRoom([&] { return size; }, size, scalarCount > 0 && sizeCount > 0);
    };
    constexpr size_t kSmallSizes = 14;
    llvm::for_each(ArrayRef(sizes).take_front(kSmallSizes), tryEqual);
    for (uint64_t round = 0; round < kMixedInputs && scalarCount + sizeCount > 1 && !isOver();
         ++round) {
      // With few different sizes, those that must match have a good chance to.
      uint64_t draws = 0;
      auto pick = [&] {
        uint64_t which = hashOf(round, ++draws) % (2 + (round % 2));
        return sizes[hashOf(round, ~which) % kSmallSizes];
      };
      if (scalarCount > 0 && sizeCount > 0 && round % 2 == 0)
        tryWithRoom(pick, sizes[kSmallSizes], /*mayGrow=*/true);
      else
        tryInputs(inputsWith(pick, [&](Type) { return std::abs(pick()); }), kSeedsAtEachSize);
    }
    llvm::for_each(ArrayRef(sizes).drop_front(kSmallSizes), tryEqual);
  }

  /// Gives the memrefs more room until the first version stays within them.
  void tryWithRoom(llvm::function_ref<int64_t()> scalar, int64_t size, bool mayGrow) {
    constexpr int64_t kMostRoom = 1024;
    size = std::max<int64_t>(size, 0);
    int64_t largest = std::min(landmarks.empty() ? 0 : *landmarks.rbegin(), kMostRoom);
    for (int64_t room : {size, size + 2, (2 * size) + 8, size + largest + 1}) {
      // A flat buffer often holds a matrix.
      auto sizeOf = [&](Type type) {
        return type.rank() == 1 && room > size + 2 ? room * room : room;
      };
      if (tryInputs(inputsWith(scalar, sizeOf), kSeedsAtEachSize) || !mayGrow || isOver())
        return;
    }
  }

  /// Returns false if the first version is undefined for them.
  bool tryInputs(Inputs inputs, uint64_t seedCount) {
    bool isDefined = tryLayout(inputs, seedCount);
    inputs.padding = 1;
    if (isPadded && isDefined && !isOver())
      tryLayout(inputs, seedCount);
    return isDefined;
  }

  bool tryLayout(const Inputs &inputs, uint64_t seedCount) {
    using enum Trial::Outcome;
    Trial trial = count(pair.trySymbolic(inputs, fingerprints, /*regroupsFloats=*/false));
    if (trial.outcome == Unequal && combinesFloats())
      if (Trial regrouped = count(pair.trySymbolic(inputs, fingerprints, /*regroupsFloats=*/true));
          regrouped.outcome == Equal) {
        trial = std::move(regrouped);
        tally.rounds = true;
      }
    if (trial.outcome == Equal && !pair.haveOtherFirstValues) {
      accept(trial, inputs, tally.proved);
      return true;
    }
    if (trial.outcome == Undefined || trial.outcome == Limited) {
      record(trial);
      return trial.outcome != Undefined;
    }
    // A witness is smallest, and loops end, if the arguments that steer are small numbers.
    Counted wanted = trial.outcome == NeedsNumbers ? Counted::Integers : Counted::Indices;
    tally.wantsMoreCounted =
        counted < wanted && countedPositions(wanted) != countedPositions(counted);
    if (tally.wantsMoreCounted)
      return true;
    if (trial.outcome == Unsupported)
      record(trial);
    if (tally.doubt.empty())
      tally.doubt = trial.outcome == NeedsNumbers ? trial.message
                    : trial.outcome == Equal      ? "a global has another first value"
                                                  : "the two compute by different terms";
    return tryData(inputs, trial.outcome == Unsupported ? 1 : seedCount);
  }

  bool tryData(Inputs inputs, uint64_t seedCount) {
    // Data that bounds a loop could otherwise take all of the time.
    constexpr uint64_t kLeastSteps = 1'000'000;
    constexpr uint64_t kMostGrowth = 8;
    uint64_t mostSteps = UINT64_MAX;
    bool isDefined = false;
    for (uint64_t i = 0; i < seedCount && (i == 0 || !isOver()); ++i) {
      if (i >= kSeedsWithoutSizes && steps >= kQuickSteps)
        break;
      // The first seed is the one that `run` takes by default. The others move on at each size.
      inputs.seed = i == 0 ? 0 : i + (kKindsOfData * (tally.onNumbers / kSeedsWithoutSizes));
      inputs.seedsGlobals = i > 0 && pair.shareGlobals;
      bool isExtreme = inputs.seed % kKindsOfData == kKindsOfData - 1;
      inputs.constants =
          isExtreme && inputs.seed > kKindsOfData ? ArrayRef(constants) : ArrayRef<Attribute>();
      Trial trial = count(pair.tryNumbers(inputs, mostSteps));
      isDefined |= trial.outcome != Trial::Outcome::Undefined;
      if (i == 0)
        mostSteps = kLeastSteps + (kMostGrowth * trial.steps);
      if (trial.outcome == Trial::Outcome::Equal)
        accept(trial, inputs, tally.onNumbers);
      else
        record(trial);
    }
    return isDefined;
  }

  Trial count(Trial trial) {
    // Setting a trial up costs about this much.
    constexpr uint64_t kOverhead = 5000;
    steps += trial.steps + kOverhead;
    tally.hasTrial = true;
    return trial;
  }

  void accept(const Trial &trial, const Inputs &inputs, size_t &counter) {
    ++counter;
    tally.sizes.add(inputs);
    if (!trial.doubt.empty())
      tally.doubt = trial.doubt;
  }

  void record(const Trial &trial) {
    using enum Trial::Outcome;
    std::optional<Trial> &first = trial.outcome == Unequal     ? tally.difference
                                  : trial.outcome == Undefined ? tally.undefined
                                  : trial.outcome == Limited   ? tally.limited
                                                               : tally.unsupported;
    if (!first || trial.mayNotReturn)
      first = trial;
  }

  bool combinesFloats() const {
    return llvm::any_of(std::array{Side::Before, Side::After}, [&](Side side) {
      return llvm::any_of(pair.programOf(side).functions, [](const Function &function) {
        return llvm::any_of(function.scalars, [](const CompiledScalar &op) {
          return op.primitive >= dialects::Primitive::AddF;
        });
      });
    });
  }

  /// We run parallel iterations and transfers in one order, and the second version may allow more
  /// orders than the first.
  void weighOrders() {
    auto total = [&](Side side, size_t OrderDependence::*kind) {
      const Program &program = pair.programOf(side);
      return program.reductions.*kind + (program.hasParallelLoop ? program.atomics.*kind : 0);
    };
    auto grows = [&](size_t OrderDependence::*kind) {
      return total(Side::After, kind) > total(Side::Before, kind);
    };
    tally.rounds |= grows(&OrderDependence::inRounding);
    if (grows(&OrderDependence::inValue))
      tally.doubt = "the result may depend on the order of parallel iterations";
    if (pair.programOf(Side::After).hasAsynchronousCopy)
      tally.doubt = "each transfer was completed when it started";
  }

  Comparison conclude() {
    auto unknown = [](Trial &trial) {
      return Comparison{Verdict::Unknown, std::move(trial.message), std::move(trial.notes)};
    };
    if (tally.difference && !pair.undeclaredGlobal.empty())
      return {Verdict::Unknown, say("they differ for some contents of ", pair.undeclaredGlobal,
                                    ", but its declaration is missing, and it may be a constant")};
    if (tally.difference)
      return {Verdict::Differs, tally.difference->message, tally.difference->notes};
    if (tally.unsupported)
      return unknown(*tally.unsupported);
    if (tally.limited && (tally.limited->mayNotReturn || tally.proved + tally.onNumbers == 0))
      return unknown(*tally.limited);
    if (tally.proved + tally.onNumbers == 0)
      return unknown(*tally.undefined);
    weighOrders();
    std::string sizes = tally.sizes.describe(parameters);
    if (isPadded)
      sizes += say(sizes.empty() ? "" : "; ", "two choices of dynamic strides and offsets");
    if (sizes.empty() && tally.doubt.empty())
      return tally.rounds
                 ? Comparison{Verdict::Rounding, "sums or products of floats are formed "
                                                 "differently, but are equal in exact arithmetic"}
                 : Comparison{Verdict::Same, "proved for all data"};
    return {Verdict::Agrees,
            say("no difference", tally.rounds ? " but in rounding" : "",
                tally.onNumbers == 0 ? " for any data"
                                     : say(" on ", ir::counted(tally.onNumbers, "input")),
                sizes.empty() ? "" : " with ", sizes,
                tally.doubt.empty() ? "" : "; there is no proof, as ", tally.doubt)};
  }

  Pair pair;
  Fingerprints fingerprints;
  const CompareOptions &options;
  std::vector<Parameter> parameters;
  /// The sizes that the user chose.
  Inputs chosen;
  std::set<int64_t> landmarks;
  std::vector<Attribute> constants;
  bool isPadded = false;

  Counted counted = Counted::None;
  Tally tally;
  uint64_t steps = 0;
};

} // namespace

StringRef spellingOf(Verdict verdict) {
  constexpr std::array kSpellings{"same", "rounding", "agrees", "differs", "unknown"};
  return kSpellings[static_cast<size_t>(verdict)];
}

Comparison compare(const Version &before, const Version &after, const CompareOptions &options) {
  Identity first = identityOf(before);
  Identity second = identityOf(after);
  if (first.isComplete && second.isComplete && first.text == second.text)
    return {Verdict::Same, "it is unchanged"};
  for (auto [side, version] : {std::pair(Side::Before, &before), {Side::After, &after}}) {
    const document::LocatedOp &function = version->function;
    const char *which = side == Side::Before ? "the first version" : "the second version";
    if (const Diagnostic *error = version->source->errorIn(function.range()))
      return {
          Verdict::Unknown, say(which, " has an error"), {{side, error->range, error->message}}};
    if (!isFunction(*function.op))
      return {Verdict::Unknown, say(function.op->name, " cannot be executed")};
    if (function.bodies().empty())
      return {Verdict::Unknown, say(which, " has no body")};
  }
  if (signatureOf(before) != signatureOf(after))
    return {Verdict::Unknown, say("its type changes from ", abbreviate(signatureOf(before)), " to ",
                                  abbreviate(signatureOf(after)))};
  uint64_t seed = hashOf(llvm::xxh3_64bits(first.text), llvm::xxh3_64bits(second.text));
  return Search(before, after, options, seed).run();
}

} // namespace alsp::execution
