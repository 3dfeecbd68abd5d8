#include "execution/Run.h"

#include "execution/Execution.h"
#include "execution/Hashing.h"
#include "execution/Numbers.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::execution {

using namespace ir;

namespace {

/// A memref with more elements than this is summarised.
constexpr size_t kMostElementsShown = 16;

bool isScalar(const Parameter &parameter) { return dialects::formatOf(parameter.type).has_value(); }

llvm::Expected<Inputs> inputsFor(const document::LocatedOp &function, const RunOptions &options) {
  std::vector<Parameter> parameters = parametersOf(function);
  SmallVector<std::string> wanted;
  for (const Parameter &each : scalarParametersOf(function))
    wanted.push_back(say(each.name, ": ", each.type));
  Inputs inputs{options.seed};
  for (const SizeChoice &choice : options.sizes)
    if (!applyChoice(choice, parameters, inputs))
      return llvm::createStringError(
          say(function.op->symbol, " has no size `", choice.name, "` that can be ", choice.value));
  bool skipsChosen = wanted.size() != options.arguments.size();
  if (skipsChosen && wanted.size() - inputs.scalars.size() != options.arguments.size())
    return llvm::createStringError(say(function.op->symbol, " takes ",
                                       counted(wanted.size(), "scalar argument"),
                                       wanted.empty() ? "" : say(" (", listed(wanted), ")"),
                                       ", but is given ", options.arguments.size()));
  ArrayRef<std::string> given = options.arguments;
  for (auto [position, parameter] : llvm::enumerate(parameters)) {
    if (!isScalar(parameter) || (skipsChosen && inputs.scalars.contains(position)))
      continue;
    const std::string &text = given.consume_front();
    std::optional<llvm::APInt> bits = parseNumber(text, parameter.type);
    if (!bits)
      return llvm::createStringError(say("`", abbreviate(text), "` is no value for ",
                                         parameter.name, ", whose type is ", parameter.type));
    if (inputs.scalars.try_emplace(position, *bits).first->second != *bits)
      return llvm::createStringError(
          say(parameter.name, " is given as ", abbreviate(text), ", and --size says otherwise"));
  }
  std::optional<int64_t> largest;
  for (const auto &[position, bits] : inputs.scalars)
    if (parameters[position].type.isIndex())
      largest = std::max(largest.value_or(0), bits.getSExtValue());
  completeSizes(parameters, inputs, [&](Type) { return largest.value_or(kDefaultSize); });
  return inputs;
}

/// Writes a scalar as it is, and anything else as the list of its elements.
std::string describeOutput(Execution &execution, const Output &output) {
  const Buffer *buffer = execution.machine.memory.find(output.buffer);
  if (!buffer)
    return "freed";
  SmallVector<std::string> first;
  uint64_t count = 0;
  uint64_t hash = 0;
  output.forEachElement([&](ArrayRef<int64_t>, uint64_t place) {
    Cell cell = buffer->cells[place];
    if (++count <= kMostElementsShown || !output.type.isMemRef())
      first.push_back(execution.spell(output, cell));
    hash = hashOf(hash, cell.tag == Tag::Wide
                            ? execution.machine.wide.numbers[cell.bits].urem(kMixFactor)
                            : cell.bits);
    return true;
  });
  if (!output.type.isShaped())
    return first[0];
  if (count == first.size())
    return say("[", llvm::join(first, ", "), "]");
  return say("[", llvm::join(first, ", "), ", ...] (", count, " elements, hash ",
             llvm::utohexstr(hash >> 32, /*LowerCase=*/true, 8), ")");
}

/// To hand an undefined value to the caller is to use it. A returned buffer may be unwritten.
std::optional<Stop> findUndefinedOutput(Execution &execution) {
  std::optional<Stop> found;
  for (const Output &output : execution.outputs) {
    const Buffer *buffer = execution.machine.memory.find(output.buffer);
    if (!buffer || found || output.kind == Output::Kind::Global)
      continue;
    output.forEachElement([&](ArrayRef<int64_t> indices, uint64_t place) {
      if (Cell cell = buffer->cells[place]; cell.tag == Tag::Undefined)
        found = {Stop::Kind::Fault, say(output.nameOf(indices), " is undefined"),
                 execution.machine.now(), uint64_t(cell.bits)};
      return !found;
    });
  }
  return found;
}

} // namespace

std::vector<Parameter> scalarParametersOf(const document::LocatedOp &function) {
  std::vector<Parameter> parameters = parametersOf(function);
  llvm::erase_if(parameters, std::not_fn(isScalar));
  return parameters;
}

llvm::Expected<RunResult> run(const Version &version, const RunOptions &options,
                              const std::function<void(StringRef)> &print) {
  // The parameters of a function that has an error may be missing.
  bool hasError = version.source->errorIn(version.function.range()) != nullptr;
  llvm::Expected<Inputs> inputs = hasError ? Inputs() : inputsFor(version.function, options);
  if (!inputs)
    return inputs.takeError();
  Program program = compile(version);
  std::optional<Execution> execution(std::in_place, program, *inputs,
                                     MachineOptions{.limits = options.limits, .print = print});
  std::optional<Stop> stop = execution->stop ? execution->stop : findUndefinedOutput(*execution);
  RunResult result{.steps = execution->machine.steps};
  if (!stop) {
    for (const Output &output : execution->outputs)
      if (output.kind != Output::Kind::Global)
        print(say(output.kind == Output::Kind::Argument ? say(output.name, " = ") : "",
                  describeOutput(*execution, output), "\n"));
    return result;
  }
  result.cause = stop->kind;
  result.failure = {stop->moment.range, stop->message + stop->moment.when(), stop->moment.calls};
  if (stop->undefined) {
    execution.emplace(program, *inputs,
                      MachineOptions{.limits = options.limits,
                                     .probe = {stop->undefined},
                                     .print = [](StringRef) {}});
    if (const Probe &probe = execution->machine.options.probe; probe.origin) {
      Note use{result.failure->range, say("so ", result.failure->message)};
      result.failure = {probe.origin->range, probe.cause + probe.origin->when(),
                        probe.origin->calls};
      result.failure->notes.push_back(use);
    }
  }
  return result;
}

} // namespace alsp::execution
