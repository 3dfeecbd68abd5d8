// Runs random sequences of all the passes on random kernels, and holds each result against its
// input with `compare` and with mlir-runner. The passes and their options come from `allPasses`, so
// a new one needs no line here.
//
// `ALSP_TEST_SEEDS=N` tries N sequences, `ALSP_TEST_FIRST_SEED=N` starts at another one, and
// `ALSP_TEST_PASSES=REGEX` takes only the passes whose names match.

#include "reference/sequences/RandomKernel.h"
#include "support/CaseRun.h"
#include "support/Runner.h"
#include "support/Support.h"
#include "transforms/Pipeline.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <cstdlib>
#include <random>

namespace alsp::test {
namespace {

using transforms::PassInfo;

unsigned numberInEnvironment(const char *name, unsigned otherwise) {
  const char *text = std::getenv(name);
  return text ? std::stoul(text) : otherwise;
}

class SequenceChooser {
public:
  explicit SequenceChooser(unsigned seed) : random(seed) {}

  std::vector<std::string> choose() {
    const char *wanted = std::getenv("ALSP_TEST_PASSES");
    llvm::Regex filter(wanted ? wanted : ".");
    ArrayRef<PassInfo> all = transforms::allPasses();
    std::vector<std::string> passes;
    size_t length = 2 + below(4);
    for (size_t tries = 0; passes.size() < length && tries < 100 * all.size(); ++tries) {
      const PassInfo &info = all[below(all.size())];
      std::string spelling = filter.match(info.name) ? withOptions(info) : "";
      if (spelling.empty())
        continue;
      transforms::Pass pass = llvm::cantFail(transforms::parsePass(spelling));
      // A lowering may leave no loop for the passes after it, so it is seldom early.
      if (pass.runAt || (pass.run && (passes.size() + 1 == length || below(3) == 0)))
        passes.push_back(spelling);
    }
    if (below(4) == 0)
      passes.insert(passes.begin(), below(2) == 0 ? "at=%i" : "at=%j");
    return passes;
  }

private:
  size_t below(size_t limit) { return random() % limit; }

  /// Draws options until the pass takes them. The result is empty if it takes none of them.
  std::string withOptions(const PassInfo &info) {
    constexpr std::array kNumbers{0, 0, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 8, -1};
    size_t listLength = 1 + below(3);
    for (int tries = 0; tries < 500; ++tries) {
      std::vector<std::string> options;
      for (const transforms::OptionInfo &option : optionsOf(info)) {
        // A size is nearly always given, since the usual ones are larger than these loops.
        if (below(option.value.empty() ? 2 : 8) == 0)
          continue;
        std::vector<std::string> numbers(option.value.contains(',') ? listLength : 1);
        for (std::string &number : numbers)
          number = say(kNumbers[below(kNumbers.size())]);
        options.push_back(option.value.empty() ? option.name.str()
                                               : say(option.name, "=", llvm::join(numbers, ",")));
      }
      std::string spelling = say(info.name, options.empty() ? "" : "=", llvm::join(options, " "));
      if (!llvm::errorToBool(transforms::parsePass(spelling).takeError()))
        return spelling;
    }
    return {};
  }

  std::mt19937 random;
};

struct Trial {
  std::string element;
  std::string before;
  std::string after;
  /// What to show if it fails.
  std::string report;
};

std::string withFunctionsNamed(StringRef program, const std::string &name) {
  return llvm::join(llvm::split(program, "@kernel"), name);
}

/// `@hash_NAME(%n)` calls `@NAME` on fixed data, and returns a hash of what it leaves.
std::string driverOf(const std::string &name, const std::string &element) {
  std::string matrix = say("memref<", kKernelExtent, "x", kKernelExtent, "x", element, ">");
  std::string vector = say("memref<", kKernelExtent, "x", element, ">");
  std::string types = say("(", matrix, ", ", matrix, ", ", matrix, ", ", vector);
  return say("func.func @hash_", name, "(%n: index) -> i64 {\n%m:4 = call @fill_", element,
             "() : () -> ", types, ")\ncall @", name, "(%m#0, %m#1, %m#2, %m#3, %n) : ", types,
             ", index) -> ()\n%hash = call @digest_", element, "(%m#0, %m#1, %m#2, %m#3) : ", types,
             ") -> i64\nreturn %hash : i64\n}\n");
}

/// In this text, `T` is the type of an element and `E` the extent of a buffer.
constexpr const char *kDataFunctions = R"(
func.func @next_T(%old: i64, %value: T) -> (i64, T) {
  %factor = arith.constant 6364136223846793005 : i64
  %shift = arith.constant 29 : i64
  %bits = arith.bitcast %value : T to i64
  %sum = arith.addi %old, %bits : i64
  %product = arith.muli %sum, %factor : i64
  %high = arith.shrui %product, %shift : i64
  %new = arith.xori %product, %high : i64
  %data = arith.C %high : i64 to T
  return %new, %data : i64, T
}
func.func @fill_T() -> (memref<ExExT>, memref<ExExT>, memref<ExExT>, memref<ExT>) {
  %a = memref.alloc() : memref<ExExT>
  %b = memref.alloc() : memref<ExExT>
  %c = memref.alloc() : memref<ExExT>
  %v = memref.alloc() : memref<ExT>
  %seed = arith.constant 7 : i64
  %first = arith.C %seed : i64 to T
  affine.for %i = 0 to E iter_args(%row = %seed) -> i64 {
    %end = affine.for %j = 0 to E iter_args(%state = %row) -> i64 {
      %w:2 = func.call @next_T(%state, %first) : (i64, T) -> (i64, T)
      %x:2 = func.call @next_T(%w#0, %first) : (i64, T) -> (i64, T)
      %y:2 = func.call @next_T(%x#0, %first) : (i64, T) -> (i64, T)
      %z:2 = func.call @next_T(%y#0, %first) : (i64, T) -> (i64, T)
      affine.store %w#1, %a[%i, %j] : memref<ExExT>
      affine.store %x#1, %b[%i, %j] : memref<ExExT>
      affine.store %y#1, %c[%i, %j] : memref<ExExT>
      affine.store %z#1, %v[%i] : memref<ExT>
      affine.yield %z#0 : i64
    }
    affine.yield %end : i64
  }
  return %a, %b, %c, %v : memref<ExExT>, memref<ExExT>, memref<ExExT>, memref<ExT>
}
func.func @digest_T(%a: memref<ExExT>, %b: memref<ExExT>, %c: memref<ExExT>, %v: memref<ExT>) -> i64 {
  %seed = arith.constant 7 : i64
  %hash = affine.for %i = 0 to E iter_args(%row = %seed) -> i64 {
    %end = affine.for %j = 0 to E iter_args(%state = %row) -> i64 {
      %ea = affine.load %a[%i, %j] : memref<ExExT>
      %eb = affine.load %b[%i, %j] : memref<ExExT>
      %ec = affine.load %c[%i, %j] : memref<ExExT>
      %ev = affine.load %v[%j] : memref<ExT>
      %w:2 = func.call @next_T(%state, %ea) : (i64, T) -> (i64, T)
      %x:2 = func.call @next_T(%w#0, %eb) : (i64, T) -> (i64, T)
      %y:2 = func.call @next_T(%x#0, %ec) : (i64, T) -> (i64, T)
      %z:2 = func.call @next_T(%y#0, %ev) : (i64, T) -> (i64, T)
      affine.yield %z#0 : i64
    }
    affine.yield %end : i64
  }
  return %hash : i64
}
)";

std::string dataFunctionsFor(const std::string &element) {
  std::string text;
  for (char c : StringRef(kDataFunctions))
    text += c == 'T'   ? element
            : c == 'E' ? say(kKernelExtent)
            : c == 'C' ? (element == "f64" ? "uitofp" : "bitcast")
                       : std::string(1, c);
  return text;
}

/// What mlir-runner says, which is 0 if each trial leaves the same before and after, for every
/// `%N`.
std::string differencesIn(ArrayRef<Trial> trials) {
  std::string program = dataFunctionsFor("i64") + dataFunctionsFor("f64");
  std::string checks;
  for (auto [i, trial] : llvm::enumerate(trials)) {
    for (auto [side, text] : {std::pair("old", &trial.before), std::pair("new", &trial.after)}) {
      program += withFunctionsNamed(*text, say("@", side, i));
      program += driverOf(say(side, i), trial.element);
      checks += say("%", side, i, " = func.call @hash_", side, i, "(%n) : (index) -> i64\n");
    }
    checks += say("%differs", i, " = arith.xori %old", i, ", %new", i, " : i64\n%any", i + 1,
                  " = arith.ori %any", i, ", %differs", i, " : i64\n");
  }
  return resultOfMain(say(program, "func.func @main() -> i64 {\n%zero = arith.constant 0 : i64\n",
                          "%any = affine.for %n = -1 to ", kLargestN + 1,
                          " iter_args(%any0 = %zero) -> i64 {\n", checks, "affine.yield %any",
                          trials.size(), " : i64\n}\nreturn %any : i64\n}\n"));
}

/// One run of mlir-runner serves them all, unless it finds a difference.
void checkByRunning(ArrayRef<Trial> trials) {
  if (trials.empty() || differencesIn(trials) == "0")
    return;
  FAIL_CHECK("mlir-runner finds a difference");
  for (const Trial &trial : trials)
    if (std::string said = differencesIn(trial); said != "0")
      FAIL_CHECK(said, "\n", trial.report, trial.after);
}

/// Returns nothing if the passes change nothing, or fail.
std::optional<Trial> trialOf(unsigned seed) {
  std::vector<std::string> words = SequenceChooser(seed).choose();
  std::string flags = say("'--", llvm::join(words, "' '--"), "'");
  // These options let a float sum round differently.
  bool mayRound = has(flags, "reassociate") || has(flags, "reductions");
  Trial trial{mayRound || seed % 2 == 0 ? "i64" : "f64"};
  trial.before = afterPasses(randomKernel(seed, trial.element), {});
  trial.report = say("// Seed ", seed, ": ", flags, "\n", trial.before);
  if (StringRef at = words[0]; at.consume_front("at=") && !has(trial.before, say("for ", at)))
    return std::nullopt;
  INFO(trial.report);
  trial.after = afterPasses(trial.before, words);
  if (StringRef(trial.after).starts_with("error: ")) {
    FAIL_CHECK(trial.after);
    return std::nullopt;
  }
  CHECK_NOTHROW(requireSameMeaning(trial.before, trial.after));
  return trial.after == trial.before ? std::nullopt : std::optional(trial);
}

} // namespace

TEST_CASE("random sequences of all the passes keep what a kernel computes") {
  constexpr unsigned kUsualSeeds = 40;
  // Full unrolling makes some results so large that mlir-runner would take minutes.
  constexpr size_t kBytesInOneRun = 150'000;
  unsigned first = numberInEnvironment("ALSP_TEST_FIRST_SEED", 0);
  unsigned count = numberInEnvironment("ALSP_TEST_SEEDS", kUsualSeeds);
  std::vector<Trial> batch;
  size_t bytes = 0;
  unsigned executed = 0;
  for (unsigned seed = first; seed < first + count; ++seed) {
    std::optional<Trial> trial = trialOf(seed);
    if (!trial || trial->after.size() > kBytesInOneRun)
      continue;
    ++executed;
    bytes += trial->after.size();
    batch.push_back(std::move(*trial));
    if (bytes > kBytesInOneRun) {
      checkByRunning(std::exchange(batch, {}));
      bytes = 0;
    }
  }
  checkByRunning(batch);
  CHECK(executed >= count / 2);
}

TEST_CASE("a sequence that changed a kernel's result would be noticed") {
  for (const char *element : {"i64", "f64"}) {
    std::string before = randomKernel(1, element);
    std::string after = llvm::join(llvm::split(before, " = 2 to "), " = 3 to ");
    std::string said = differencesIn(Trial{element, before, after});
    int64_t bits = 0;
    CHECK_MESSAGE((!StringRef(said).getAsInteger(10, bits) && bits != 0), said);
    CHECK_THROWS(requireSameMeaning(before, after));
  }
}

} // namespace alsp::test
