#include "execution/compare/Trial.h"

#include "execution/Execution.h"
#include "execution/Numbers.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

namespace alsp::execution {

using namespace ir;
using Outcome = Trial::Outcome;

namespace {

Side otherThan(Side side) { return side == Side::Before ? Side::After : Side::Before; }

const Global *globalNamed(const Program &program, StringRef name) {
  auto found = std::ranges::find(program.globals, name, &Global::name);
  return found == program.globals.end() ? nullptr : &*found;
}

bool haveSameFirstValue(const Global &a, const WideNumbers &wideOfA, const Global &b,
                        const WideNumbers &wideOfB) {
  if (a.startsUnwritten || a.contents.empty() || b.contents.empty())
    return a.startsUnwritten || (a.contents.empty() && b.contents.empty() && !b.startsUnwritten);
  unsigned width = scalarTypeOf(a.type).width();
  for (size_t i = 0; i < std::max(a.contents.size(), b.contents.size()); ++i)
    if (wideOfA.bitsOf(a.contents[i % a.contents.size()], width) !=
        wideOfB.bitsOf(b.contents[i % b.contents.size()], width))
      return false;
  return true;
}

/// Fast-math flags let a result move by a little, and leave it open where it is not finite.
bool isWithinFastMath(double a, double b) {
  constexpr double kTolerance = 1e-3;
  return !std::isfinite(a) || !std::isfinite(b) ||
         std::abs(a - b) <= kTolerance * std::max({std::abs(a), std::abs(b), 1.0});
}

} // namespace

/// Carries out one trial.
class Pair::Runner {
public:
  Runner(const Pair &pair, const Inputs &inputs, MachineOptions options)
      : pair(pair), inputs(inputs), options(std::move(options)) {
    this->options.findsRaces = true;
  }

  Trial run() {
    if (execute(Side::Before) && execute(Side::After))
      judge();
    if (trial.outcome == Outcome::Unequal && executions[0]->machine.race)
      trial = {.outcome = Outcome::Undefined,
               .message = "the first version has a race",
               .steps = trial.steps};
    if (trial.outcome == Outcome::Undefined && executions[0]->machine.race)
      explainRace(Side::Before);
    if (trial.outcome == Outcome::Unequal && !options.fingerprints)
      trial.message += describeInputs();
    return std::move(trial);
  }

private:
  Execution &executionOf(Side side) { return *executions[static_cast<size_t>(side)]; }

  MachineOptions optionsOf(Side side) const {
    MachineOptions own = options;
    // The second may drop a promise of the first, but may not make a new one.
    own.laws.ignoresPromises = side == Side::Before && !pair.programOf(Side::After).hasPromises;
    own.laws.ignoredFastMath = own.laws.regroupsFloats ? pair.programOf(Side::Before).promises : 0;
    return own;
  }

  /// Returns false if the version stops, and then the trial says why.
  bool execute(Side side) {
    Execution &execution = executions[static_cast<size_t>(side)].emplace(pair.programOf(side),
                                                                         inputs, optionsOf(side));
    uint64_t earlierSteps = trial.steps;
    trial.steps += execution.machine.steps;
    if (!execution.stop)
      return true;
    const Stop &stop = *execution.stop;
    const char *version = side == Side::Before ? "the first version" : "the second version";
    std::string problem = stop.message + stop.moment.when();
    switch (stop.kind) {
    case Stop::Kind::Fault:
      trial.outcome = side == Side::Before ? Outcome::Undefined : Outcome::Unequal;
      trial.message = say(side == Side::Before ? "" : "only ", version, " faults: ", problem);
      note(side, stop.moment, "it stops here");
      if (side == Side::After)
        explainUndefined(stop.undefined);
      break;
    case Stop::Kind::NeedsNumbers:
      trial.outcome = Outcome::NeedsNumbers;
      trial.message = stop.message;
      break;
    case Stop::Kind::Unsupported:
      trial.outcome = Outcome::Unsupported;
      trial.message = stop.message;
      trial.notes.push_back({side, stop.moment.range, say("this is in ", version)});
      break;
    default:
      constexpr uint64_t kMostSlowdown = 1000;
      trial.outcome = Outcome::Limited;
      trial.message = say("in ", version, ", ", stop.message);
      trial.mayNotReturn = side == Side::After && stop.kind != Stop::Kind::MemoryLimit &&
                           execution.machine.steps / kMostSlowdown > earlierSteps;
    }
    return false;
  }

  void note(Side side, const Moment &moment, const std::string &what) {
    trial.notes.push_back({side, moment.range, what + moment.when()});
    for (const Note &call : moment.calls)
      trial.notes.push_back({side, call.range, call.message});
  }

  /// Executes a version again, to see where something came from.
  Probe probe(Side side, Probe wanted) {
    if (options.fingerprints)
      return {};
    MachineOptions own = optionsOf(side);
    own.probe = std::move(wanted);
    Execution again(pair.programOf(side), inputs, own);
    bool isCutShort = again.stop && again.stop->kind == Stop::Kind::TimeLimit;
    return isCutShort ? Probe() : again.machine.options.probe;
  }

  void explainUndefined(std::optional<uint64_t> undefined) {
    if (Probe found = undefined ? probe(Side::After, {undefined}) : Probe(); found.origin)
      note(Side::After, *found.origin, found.cause);
  }

  void explainRace(Side side) {
    const Race &race = *executionOf(side).machine.race;
    note(side, race.moment, say("this touches ", race.element));
    Probe found = probe(side, {.address = race.address});
    if (const std::optional<Moment> &other = race.isWithWrite ? found.lastStore : found.lastLoad)
      note(side, *other,
           say("and another iteration ", race.isWithWrite ? "writes" : "reads", " it"));
  }

  void differ(std::string message) {
    trial.outcome = Outcome::Unequal;
    trial.message = std::move(message);
  }

  void judge() {
    Machine &before = executionOf(Side::Before).machine;
    Machine &after = executionOf(Side::After).machine;
    trial.mayHavePoison = after.mayHavePoison;
    if (after.race && !before.race) {
      differ(say("only the second version has a race, on ", after.race->element));
      return explainRace(Side::After);
    }
    if (before.race)
      trial.doubt = "the first version has a race, so both were run in order";
    for (const Output &first : executionOf(Side::Before).outputs) {
      const Output *second = partnerOf(first);
      if (!second)
        trial.doubt = say("the second version has no ", first.name, " of that type to write to");
      else if (!compareOutputs(first, *second))
        return;
    }
    if (before.printed != after.printed)
      return differ(describePrinting(before.printed, after.printed));
    if (!llvm::all_of(after.assumptions,
                      [&](uint64_t each) { return before.assumptions.contains(each); }))
      differ("the second version may fault on other data");
  }

  const Output *partnerOf(const Output &first) {
    ArrayRef<Output> seconds = executionOf(Side::After).outputs;
    if (first.kind != Output::Kind::Global)
      return &seconds[&first - executionOf(Side::Before).outputs.data()];
    const Output *found = std::ranges::find(seconds, first.name, &Output::name);
    return found == seconds.end() || say(found->type) != say(first.type) ? nullptr : found;
  }

  /// Which output's buffer a returned memref shares, if any but its own, and where in it it lies.
  std::string sharingOf(Side side, const Output &output) {
    ArrayRef<Output> all = executionOf(side).outputs;
    for (auto [i, other] : llvm::enumerate(all))
      if (&other != &output && other.buffer == output.buffer)
        return say(other.kind == Output::Kind::Global ? other.name : say(i), output.offset,
                   bracketed(output.strides));
    // A constant is no output, and the caller may not write to it.
    const Buffer *buffer = executionOf(side).machine.memory.find(output.buffer);
    return buffer && buffer->storage == Storage::Constant ? "a constant" : "";
  }

  /// Returns false if they differ.
  bool compareOutputs(const Output &first, const Output &second) {
    const Buffer *old = executionOf(Side::Before).machine.memory.find(first.buffer);
    const Buffer *made = executionOf(Side::After).machine.memory.find(second.buffer);
    if (old && !made)
      differ(say("only the second version frees ", first.name));
    else if (old && first.sizes != second.sizes)
      differ(say(first.name, " has the sizes ", bracketed(first.sizes), " before and ",
                 bracketed(second.sizes), " after"));
    if (!old || trial.outcome != Outcome::Equal)
      return !old;
    if (first.kind == Output::Kind::Result &&
        sharingOf(Side::Before, first) != sharingOf(Side::After, second))
      trial.doubt = say(first.name, " shares its memory in another way");

    uint64_t visited = 0;
    first.forEachElement([&](ArrayRef<int64_t> indices, uint64_t place) {
      ++visited;
      if (!areEqual(first.type, old->cells[place], made->cells[second.placeOf(indices)]))
        witness(first, second, indices);
      return trial.outcome == Outcome::Equal;
    });
    // The caller may use what lies between the elements of a strided argument.
    if (first.kind == Output::Kind::Argument && visited != old->cells.size())
      for (size_t i = 0; i < old->cells.size() && trial.outcome == Outcome::Equal; ++i)
        if (!areEqual(first.type, old->cells[i], made->cells[i]))
          differ(say("the buffer of ", first.name, " differs at ", i, ", outside its elements"));
    trial.steps += visited;
    return trial.outcome == Outcome::Equal;
  }

  bool areEqual(Type outputType, Cell a, Cell b) {
    if (a.isUndefined() || b.isUndefined())
      return a.isUndefined();
    if (a.tag == b.tag && a.tag != Tag::Wide && a.bits == b.bits)
      return true;
    const WideNumbers &wideOfA = executionOf(Side::Before).machine.wide;
    const WideNumbers &wideOfB = executionOf(Side::After).machine.wide;
    if (!a.isNumber() || !b.isNumber())
      return options.fingerprints->of(a, wideOfA) == options.fingerprints->of(b, wideOfB);
    Type type = scalarTypeOf(outputType);
    llvm::APInt x = wideOfA.bitsOf(a, type.width());
    llvm::APInt y = wideOfB.bitsOf(b, type.width());
    if (x == y || !type.isFloat())
      return x == y;
    // MLIR leaves the bits of a NaN open.
    if (std::isnan(approximate(x, type)) && std::isnan(approximate(y, type)))
      return true;
    if (pair.programOf(Side::Before).hasOpenZeros && approximate(x, type) == 0 &&
        approximate(y, type) == 0) {
      trial.doubt = "zeros differ in their sign, which the first version may leave open";
      return true;
    }
    if (!pair.programOf(Side::Before).hasFastMath ||
        !isWithinFastMath(approximate(x, type), approximate(y, type)))
      return false;
    trial.doubt = "floats differ by no more than fast-math flags allow";
    return true;
  }

  void witness(const Output &first, const Output &second, ArrayRef<int64_t> indices) {
    std::array<std::string, 2> values;
    std::optional<uint64_t> undefined;
    for (auto [side, output] : {std::pair(Side::Before, &first), {Side::After, &second}}) {
      Execution &execution = executionOf(side);
      CellAddress address{output->buffer, output->placeOf(indices)};
      Cell cell = execution.machine.memory.find(address.buffer)->cells[address.cell];
      std::string &value = values[static_cast<size_t>(side)] = execution.spell(*output, cell);
      const char *when = side == Side::Before ? "before, " : "after, ";
      if (cell.tag == Tag::Undefined)
        undefined = uint64_t(cell.bits);
      if (!output->type.isMemRef())
        continue;
      if (Probe found = probe(side, {.address = address}); found.lastStore)
        note(side, *found.lastStore,
             say(when, "this stores ", cell.isNumber() ? value : "an undefined value"));
      else if (found.address)
        trial.notes.push_back({side, pair.versionOf(side).function.nameRange(),
                               say(when, "nothing stores to ", first.nameOf(indices))});
    }
    explainUndefined(undefined);
    differ(say(first.nameOf(indices), " is ", values[0], " before and ", values[1], " after"));
  }

  static std::string describePrinting(StringRef before, StringRef after) {
    size_t line = 1;
    for (; before.contains('\n') && after.contains('\n') &&
           before.split('\n').first == after.split('\n').first;
         ++line) {
      before = before.split('\n').second;
      after = after.split('\n').second;
    }
    return say("printed line ", line, " is `", abbreviate(before.split('\n').first),
               "` before and `", abbreviate(after.split('\n').first), "` after");
  }

  /// Says enough to make the same call again.
  std::string describeInputs() {
    Execution &execution = executionOf(Side::Before);
    SmallVector<std::string> parts = execution.scalars;
    bool hasData = false;
    for (const Output &output : execution.outputs) {
      hasData |= output.kind == Output::Kind::Argument;
      if (output.kind == Output::Kind::Argument && !output.type.hasStaticShape())
        parts.push_back(say(output.name, " of size ", bracketed(output.sizes)));
      if (output.kind == Output::Kind::Global && inputs.seedsGlobals)
        parts.push_back(say("other contents in ", output.name));
    }
    if (inputs.padding != 0)
      parts.push_back(say("dynamic strides and offsets padded by ", inputs.padding));
    if (hasData && inputs.seed != 0)
      parts.push_back(say("the data of seed ", inputs.seed,
                          inputs.constants.empty() ? "" : " among the function's constants"));
    return parts.empty() ? "" : say(", with ", llvm::join(parts, ", "));
  }

  const Pair &pair;
  const Inputs &inputs;
  MachineOptions options;
  std::array<std::optional<Execution>, 2> executions;
  Trial trial;
};

Pair::Pair(const Version &before, const Version &after, Limits limits)
    : versions{&before, &after}, programs{compile(before), compile(after)}, limits(limits) {
  addGlobalsOfOther(Side::Before);
  addGlobalsOfOther(Side::After);
  for (Side side : {Side::Before, Side::After}) {
    const Program &others = programOf(otherThan(side));
    for (const Global &global : programOf(side).globals) {
      const Global *other = globalNamed(others, global.name);
      bool isShared = other && !other->isConstant && say(other->type) == say(global.type);
      shareGlobals &= global.isConstant || isShared;
      if (side == Side::Before && !global.isConstant && isShared)
        haveOtherFirstValues |= !haveSameFirstValue(global, programs[0].wide, *other, others.wide);
      if (!global.statement)
        undeclaredGlobal = global.name;
    }
  }
}

/// A version that no longer touches a global must still be seen to leave it as it was.
void Pair::addGlobalsOfOther(Side side) {
  Program &program = programs[static_cast<size_t>(side)];
  const Version &version = versionOf(side);
  for (const Global &wanted : programOf(otherThan(side)).globals) {
    if (wanted.isConstant || globalNamed(program, wanted.name))
      continue;
    document::LocatedOp own =
        version.lookUp(version.function, version.source->snapshot.context().name(wanted.name));
    std::optional<Global> global = own ? readGlobal(own, program.wide) : std::nullopt;
    if (global || !wanted.statement)
      program.globals.push_back(global.value_or(wanted));
  }
}

Trial Pair::trySymbolic(Inputs inputs, const Fingerprints &fingerprints,
                        bool regroupsFloats) const {
  inputs.seedsGlobals = true;
  MachineOptions options{limits, &fingerprints, {regroupsFloats}};
  Trial trial = Runner(*this, inputs, options).run();
  if (trial.outcome != Outcome::Equal || !trial.mayHavePoison)
    return trial;
  options.laws.keepsPoison = true;
  Trial stricter = Runner(*this, inputs, options).run();
  stricter.steps += trial.steps;
  return stricter;
}

Trial Pair::tryNumbers(const Inputs &inputs, uint64_t mostSteps) const {
  Limits own = limits;
  own.steps = std::min(own.steps, mostSteps);
  return Runner(*this, inputs, {own}).run();
}

} // namespace alsp::execution
