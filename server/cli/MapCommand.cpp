// `affine-lsp map`: a calculator for affine maps. Each verb is a function and a row of `kVerbs`.

#include "affine/Compose.h"
#include "affine/Describe.h"
#include "affine/Fold.h"
#include "affine/MapInputs.h"
#include "affine/MapResults.h"
#include "affine/Print.h"
#include "affine/Simplify.h"
#include "affine/Walk.h"
#include "server/cli/Commands.h"
#include "syntax/ParseMap.h"
#include "text/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <utility>

namespace alsp::server {

using namespace ir;
using affine::Map;

namespace {

/// Each map of a chain can double the size of the composition.
constexpr size_t kMaxComposedSize = 1'000'000;

struct Arguments {
  SmallVector<Map> maps;
  SmallVector<std::optional<int64_t>> numbers;
};

Status reject(StringRef message) {
  complain(message);
  return Status::BadInput;
}

Status print(Map map) {
  llvm::outs() << toString(map) << "\n";
  return Status::Fine;
}

Status runInfo(const Arguments &arguments) {
  for (const std::string &line : describe(arguments.maps.front()))
    llvm::outs() << line << "\n";
  return Status::Fine;
}

Status runSimplify(const Arguments &arguments) { return print(simplify(arguments.maps.front())); }

Status runCompose(const Arguments &arguments) {
  Map result = arguments.maps.front();
  for (size_t index = 1; index < arguments.maps.size(); ++index) {
    Map inner = arguments.maps[index];
    if (result.dimCount() != inner.results().size())
      return reject(say("the maps do not compose: map ", index, " has ",
                        counted(result.dimCount(), "dimension"), ", but map ", index + 1, " has ",
                        counted(inner.results().size(), "result")));
    result = compose(result, inner);
    if (sizeOf(result.results(), kMaxComposedSize) > kMaxComposedSize)
      return reject(say("the composition has more than ", kMaxComposedSize,
                        " operators and operands, which is too many to print"));
  }
  return print(result);
}

Status runInverse(const Arguments &arguments) {
  Map map = arguments.maps.front();
  std::optional<Map> inverse = inversePermutation(map);
  return inverse ? print(*inverse) : reject("the map has no inverse: " + whyNoInverse(map));
}

Status runConcat(const Arguments &arguments) {
  return print(concat(arguments.maps.front().context(), arguments.maps));
}

Status runCompress(const Arguments &arguments) {
  for (Map map : affine::dropUnusedSymbols(affine::dropUnusedDims(arguments.maps)))
    print(map);
  return Status::Fine;
}

/// Prints what `choose` makes of the map and the numbers, which are positions among its `count`
/// results or dimensions.
Status printAtPositions(const Arguments &arguments, size_t count, StringRef noun,
                        Map (*choose)(Map, ArrayRef<unsigned>)) {
  affine::Positions positions;
  for (std::optional<int64_t> number : arguments.numbers) {
    if (*number < 0 || std::cmp_greater_equal(*number, count))
      return complain(say("the map has ", counted(count, noun), ", so there is no ", noun, " ",
                          *number, "; positions count from 0"));
    positions.push_back(*number);
  }
  return print(choose(arguments.maps.front(), positions));
}

Status runSelect(const Arguments &arguments) {
  return printAtPositions(arguments, arguments.maps.front().results().size(), "result",
                          affine::subMap);
}

Status runDrop(const Arguments &arguments) {
  return printAtPositions(arguments, arguments.maps.front().results().size(), "result",
                          affine::dropResults);
}

Status runProject(const Arguments &arguments) {
  return printAtPositions(arguments, arguments.maps.front().dimCount(), "dimension",
                          affine::dropDims);
}

Status runEval(const Arguments &arguments) {
  Map map = arguments.maps.front();
  if (arguments.numbers.size() != map.inputCount())
    return complain(say("the map has ", counted(map.dimCount(), "dimension"), " and ",
                        counted(map.symbolCount(), "symbol"), ", but the call gives ",
                        counted(arguments.numbers.size(), "value")));
  SmallVector<std::string> values;
  for (const affine::Folded &result : foldResults(map, arguments.numbers)) {
    if (result.constant()) {
      values.push_back(std::to_string(result.value));
      continue;
    }
    std::string culprit = abbreviate(toString(result.culprit));
    return reject(result.status == affine::Folded::Status::Poison
                      ? say("`", culprit, "` is poison, as its divisor is ", result.value)
                      : say("`", culprit, "` overflows 64 bits"));
  }
  llvm::outs() << "(" << llvm::join(values, ", ") << ")\n";
  return Status::Fine;
}

/// What a verb takes after its first map.
enum class Rest : uint8_t { Nothing, Maps, Numbers };

struct Verb {
  llvm::StringLiteral name;
  llvm::StringLiteral usage;
  size_t leastCount;
  Rest rest;
  Status (*run)(const Arguments &);
};

constexpr Verb kVerbs[] = {
    {"info", "MAP", 1, Rest::Nothing, runInfo},
    {"simplify", "MAP", 1, Rest::Nothing, runSimplify},
    {"compose", "MAP MAP...", 2, Rest::Maps, runCompose},
    {"inverse", "MAP", 1, Rest::Nothing, runInverse},
    {"concat", "MAP...", 1, Rest::Maps, runConcat},
    {"select", "MAP RESULT...", 2, Rest::Numbers, runSelect},
    {"drop", "MAP RESULT...", 2, Rest::Numbers, runDrop},
    {"project", "MAP DIMENSION...", 2, Rest::Numbers, runProject},
    {"compress", "MAP...", 1, Rest::Maps, runCompress},
    {"eval", "MAP DIMENSION... SYMBOL...", 1, Rest::Numbers, runEval},
};

Status readMap(Context &context, StringRef word, Arguments &arguments) {
  std::string spelling = word.str();
  if (word == "-") {
    auto input = llvm::MemoryBuffer::getSTDIN();
    if (!input)
      return complain("cannot read standard input: " + input.getError().message());
    spelling = (*input)->getBuffer();
  }
  std::variant<Map, LocalDiagnostic> parsed = syntax::parseMap(context, spelling);
  if (const auto *error = std::get_if<LocalDiagnostic>(&parsed)) {
    text::Position place =
        text::Text(spelling).positionOf(error->range.begin, text::Encoding::CodePoints);
    return reject(say("map ", arguments.maps.size() + 1,
                      place.line == 0 ? "" : say(", line ", place.line + 1), ", column ",
                      place.column + 1, ": ", error->message));
  }
  arguments.maps.push_back(std::get<Map>(parsed));
  return Status::Fine;
}

Status readNumber(StringRef word, Arguments &arguments) {
  int64_t number = 0;
  if (word.getAsInteger(10, number))
    return complain(say("`", abbreviate(word), "` is not a decimal integer of 64 bits"));
  arguments.numbers.emplace_back(number);
  return Status::Fine;
}

Status complainOfVerb(StringRef name) {
  SmallVector<StringRef> names;
  for (const Verb &verb : kVerbs)
    names.push_back(verb.name);
  StringRef meant = closestSpelling(name, names);
  return complain(say("`map` has no verb `", abbreviate(name), "`; ",
                      meant.empty() ? say("the verbs are ", llvm::join(names, ", "))
                                    : say("did you mean `", meant, "`?")));
}

Status calculateMap(StringRef verbName, ArrayRef<std::string> words) {
  const Verb *verb = llvm::find_if(kVerbs, [&](const Verb &one) { return one.name == verbName; });
  if (verb == std::end(kVerbs))
    return complainOfVerb(verbName);
  bool hasOption = llvm::any_of(words, [](StringRef word) { return word.starts_with("--"); });
  if (hasOption || words.size() < verb->leastCount ||
      (verb->rest == Rest::Nothing && words.size() > 1))
    return complain(say("usage: affine-lsp map ", verb->name, " ", verb->usage));

  Context context;
  Arguments arguments;
  for (const std::string &word : words) {
    bool isNumber = verb->rest == Rest::Numbers && !arguments.maps.empty();
    Status status = isNumber ? readNumber(word, arguments) : readMap(context, word, arguments);
    if (status != Status::Fine)
      return status;
  }
  return verb->run(arguments);
}

Status runMap();

Subcommand mapCommand("map",
                      "Describe, simplify, compose, invert, join, cut or evaluate affine maps",
                      runMap);
cl::opt<std::string>
    mapVerb(cl::Positional, cl::Required,
            cl::desc("info|simplify|compose|inverse|concat|select|drop|project|compress|eval"),
            cl::sub(mapCommand), cl::cat(ownFlags()));
// What follows the verb is not read as options, so a number may be negative.
cl::list<std::string> mapWords(cl::ConsumeAfter, cl::desc("MAP... [NUMBER...]"),
                               cl::sub(mapCommand), cl::cat(ownFlags()));

Status runMap() { return calculateMap(mapVerb.getValue(), mapWords); }

} // namespace
} // namespace alsp::server
