// Times the kernels of `kernels/` with mlir-runner: as they are, after the passes of ours that
// their `// Passes:` lines list, and after each of some pipelines of mlir-opt.

#include "bench/Bench.h"
#include "bench/Shell.h"
#include "ir/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <array>
#include <cmath>
#include <set>

namespace alsp::test::bench {

using ir::say;

namespace {

constexpr std::array kKernels{"gemm", "2mm", "syrk", "lu", "jacobi-2d", "seidel-2d", "convolution"};

/// The passes of mlir-opt that may speed up a loop on one core, alone and in their usual orders.
constexpr std::array kRivalPipelines{
    "affine-loop-invariant-code-motion,affine-scalrep",
    "affine-loop-fusion,affine-scalrep",
    "affine-loop-tile{tile-size=32}",
    "affine-loop-tile{cache-size=1024}",
    "affine-loop-unroll{unroll-factor=4},affine-scalrep",
    "affine-loop-unroll-jam{unroll-jam-factor=4},affine-scalrep",
    "affine-loop-unroll-jam{unroll-jam-factor=8},affine-scalrep",
    "affine-super-vectorize{virtual-vector-size=8}",
    "affine-super-vectorize{virtual-vector-size=16 test-fastest-varying=0}",
    "affine-super-vectorize{virtual-vector-size=8},affine-loop-unroll-jam{unroll-jam-factor=4}",
    "affine-loop-unroll-jam{unroll-jam-factor=4},affine-scalrep,"
    "affine-super-vectorize{virtual-vector-size=16}",
    "affine-loop-fusion,affine-loop-tile{tile-size=32},affine-loop-invariant-code-motion,"
    "affine-super-vectorize{virtual-vector-size=8}"};

/// A pass of mlir-opt may run for ever, or take all the memory. `ulimit -t` will not do, since
/// Linux then counts processor time in whole ticks of some milliseconds.
constexpr const char *kLimits = "exec 2>/dev/null; ulimit -v 4000000; timeout 60 ";

/// Every version of a kernel is compiled by this.
constexpr const char *kCompileAndRun =
    R"(mlir-opt-22 "$0/program.mlir" --canonicalize --lower-vector-mask --convert-vector-to-scf )"
    "--lower-affine --expand-strided-metadata --lower-affine --convert-scf-to-cf "
    "--convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts | "
    "timeout 60 mlir-runner-22 -O3 -entry-point-result=i64";

constexpr const char *kMix = R"(
func.func private @clock() -> i64
func.func private @mix(%state: memref<i64>, %value: i64) -> i64 {
  %factor = arith.constant 6364136223846793005 : i64
  %shift = arith.constant 29 : i64
  %old = memref.load %state[] : memref<i64>
  %sum = arith.addi %old, %value : i64
  %product = arith.muli %sum, %factor : i64
  %high = arith.shrui %product, %shift : i64
  %new = arith.xori %product, %high : i64
  memref.store %new, %state[] : memref<i64>
  return %new : i64
}
)";

struct Buffer {
  std::string name;
  std::string type;
  std::vector<uint64_t> sizes;
  std::string element;

  /// Loops over its elements. In `body`, `@` stands for the element with the buffer's type.
  std::string forEach(StringRef body) const {
    std::string loops;
    std::vector<std::string> subscripts;
    for (uint64_t size : sizes)
      loops += say("affine.for ", subscripts.emplace_back(say("%d", subscripts.size())), " = 0 to ",
                   size, " {\n");
    auto [before, after] = body.split(" @\n");
    return say(loops, before, " ", name, "[", llvm::join(subscripts, ", "), "] : ", type, "\n",
               after, std::string(sizes.size(), '}'), "\n");
  }

  /// The numbers lie between 0 and 1. A large diagonal lets a matrix be factored with no pivoting.
  std::string fill() const {
    return forEach(
        say("%bits = func.call @mix(%state, %one) : (memref<i64>, i64) -> i64\n",
            "%short = arith.trunci %bits : i64 to i16\n", "%whole = arith.uitofp %short : i16 to ",
            element, "\n", "%range = arith.constant 65537.0 : ", element, "\n",
            "%small = arith.divf %whole, %range : ", element, "\n",
            "%diagonal = arith.cmpi eq, %d0, %d1 : index\n", "%large = arith.constant ", sizes[0],
            ".0 : ", element, "\n", "%value = arith.select %diagonal, %large, %small : ", element,
            "\n", "affine.store %value, @\n"));
  }

  std::string hash() const {
    std::string integer = "i" + element.substr(1);
    return forEach(say("%value = affine.load @\n", "%bits = arith.bitcast %value : ", element,
                       " to ", integer, "\n%wide = arith.", integer == "i64" ? "bitcast" : "extui",
                       " %bits : ", integer, " to i64\n",
                       "func.call @mix(%state, %wide) : (memref<i64>, i64) -> i64\n"));
  }
};

class Kernel {
public:
  explicit Kernel(StringRef name)
      : name(name), text(contentsOf(say(ALSP_SOURCE_DIR "/tests/bench/kernels/", name, ".mlir"))) {
    for (StringRef line : llvm::split(text, '\n'))
      if (line.consume_front("// Passes: "))
        steps.push_back(line.str());
    auto [function, rest] = StringRef(text).split("func.func ").second.split('(');
    std::vector<Buffer> buffers;
    for (StringRef argument : llvm::split(rest.split(')').first, ',')) {
      StringRef type = argument.split(": ").second.split(' ').first;
      Buffer &buffer = buffers.emplace_back(Buffer{say("%a", buffers.size()), type.str()});
      type = type.split('<').second.drop_back();
      for (uint64_t size = 0; !type.consumeInteger(10, size); type.consume_front("x"))
        buffer.sizes.push_back(size);
      buffer.element = type;
    }
    driver = driverOf(function, buffers);
    shell.write("kernel.mlir", text);
    std::optional<Run> first = run(text);
    if (!first)
      throw std::runtime_error(say(name, " cannot be run"));
    untouched = *first;
  }

  struct Run {
    double milliseconds = 0;
    uint32_t hash = 0;
  };

  /// Throws unless the result is right.
  double timeAfter(ArrayRef<std::string> passes) const {
    std::optional<Shell::Finished> changed =
        shell.run(say(R"("$1" opt "$0/kernel.mlir" 2>/dev/null )", llvm::join(passes, " ")));
    std::optional<Run> ours = changed ? run(changed->output) : std::nullopt;
    if (!ours || ours->hash != untouched.hash)
      throw std::runtime_error(say("a wrong answer for ", name, ": ", llvm::join(passes, " ")));
    return ours->milliseconds;
  }

  struct Rival {
    double milliseconds = 0;
    std::string pipeline = "none";
    size_t failures = 0;
  };

  /// Leaving the kernel alone is among the choices.
  Rival bestOfMlir() const {
    auto after = [&](StringRef pipeline) {
      return shell.run(say(kLimits, R"(mlir-opt-22 "$0/kernel.mlir" )",
                           "--pass-pipeline='builtin.module(func.func(", pipeline, "))'"));
    };
    Rival best{untouched.milliseconds};
    std::set<std::string> seen{after("").value_or(Shell::Finished()).output};
    for (StringRef pipeline : kRivalPipelines) {
      std::optional<Shell::Finished> changed = after(pipeline);
      if (changed && !seen.insert(changed->output).second)
        continue;
      std::optional<Run> theirs = changed ? run(changed->output) : std::nullopt;
      if (!theirs || theirs->hash != untouched.hash)
        ++best.failures;
      else if (theirs->milliseconds < best.milliseconds)
        best = {theirs->milliseconds, say("`", pipeline, "`"), best.failures};
    }
    return best;
  }

  std::string name;
  std::string text;
  std::vector<std::string> steps;
  Run untouched;

private:
  /// `@main` calls the kernel a few times on the same data. The high half of its result is a hash
  /// of all the buffers, and the low half the least processor time of a call, in microseconds.
  static std::string driverOf(StringRef function, ArrayRef<Buffer> buffers) {
    constexpr int kCalls = 3;
    std::string allocations;
    std::string fills;
    std::string hashes;
    std::vector<std::string> names;
    std::vector<std::string> types;
    for (const Buffer &each : buffers) {
      allocations += say(each.name, " = memref.alloc() {alignment = 64} : ", each.type, "\n");
      fills += each.fill();
      hashes += each.hash();
      names.push_back(each.name);
      types.push_back(each.type);
    }
    return say(kMix, "func.func @main() -> i64 {\n%one = arith.constant 1 : i64\n",
               "%low = arith.constant 0xFFFFFFFF : i64\n%state = memref.alloca() : memref<i64>\n",
               allocations, "%time = affine.for %call = 0 to ", kCalls,
               " iter_args(%least = %low) -> i64 {\nmemref.store %one, %state[] : memref<i64>\n",
               fills, "%start = func.call @clock() : () -> i64\nfunc.call ", function, "(",
               llvm::join(names, ", "), ") : (", llvm::join(types, ", "), ") -> ()\n",
               "%end = func.call @clock() : () -> i64\n%taken = arith.subi %end, %start : i64\n",
               "%less = arith.minsi %least, %taken : i64\naffine.yield %less : i64\n}\n", hashes,
               "%hash = memref.load %state[] : memref<i64>\n%half = arith.constant 32 : i64\n",
               "%high = arith.shli %hash, %half : i64\n%both = arith.ori %high, %time : i64\n",
               "return %both : i64\n}\n");
  }

  std::optional<Run> run(std::string program) const {
    bool isModule = StringRef(program).contains("module {");
    shell.write("program.mlir",
                program.insert(isModule ? program.rfind('}') : program.size(), driver));
    std::optional<Shell::Finished> finished = shell.run(say(kLimits, kCompileAndRun));
    int64_t both = 0;
    if (!finished || StringRef(finished->output).trim().getAsInteger(10, both))
      return std::nullopt;
    return Run{static_cast<uint32_t>(both) / 1000.0,
               static_cast<uint32_t>(static_cast<uint64_t>(both) >> 32U)};
  }

  Shell shell;
  std::string driver;
};

std::string times(double ratio) { return figure(ratio) + "×"; }

bool canRunKernels() {
  if (!hasMlirRunner())
    llvm::errs() << "bench: the kernels are skipped, as they need mlir-22-tools\n";
  return hasMlirRunner();
}

} // namespace

void kernels(ArrayRef<size_t>) {
  if (!canRunKernels())
    return;
  printHead({"Kernel", "Untouched, ms", "Best of mlir-opt, ms", "Ours, ms", "Against untouched",
             "Against mlir-opt", "mlir-opt's best pipeline", "Its failed or wrong ones"});
  double againstUntouched = 1;
  double againstMlir = 1;
  for (StringRef name : kKernels) {
    Kernel kernel(name);
    double untouched = kernel.untouched.milliseconds;
    double ours = kernel.timeAfter(kernel.steps);
    Kernel::Rival rival = kernel.bestOfMlir();
    printRow({kernel.name, figure(untouched), figure(rival.milliseconds), figure(ours),
              times(untouched / ours), times(rival.milliseconds / ours), rival.pipeline,
              say(rival.failures)});
    againstUntouched *= untouched / ours;
    againstMlir *= rival.milliseconds / ours;
  }
  auto meanOf = [](double product) { return times(std::pow(product, 1.0 / kKernels.size())); };
  printRow({"Geometric mean", "", "", "", meanOf(againstUntouched), meanOf(againstMlir), "", ""});
}

void steps(ArrayRef<size_t>) {
  if (!canRunKernels())
    return;
  Kernel kernel("2mm");
  printHead({"2mm, after", "Time, ms", "Against untouched"});
  printRow({"Nothing", figure(kernel.untouched.milliseconds), times(1)});
  for (auto [i, step] : llvm::enumerate(kernel.steps)) {
    double time = kernel.timeAfter(ArrayRef(kernel.steps).take_front(i + 1));
    printRow({say("`", step, "`"), figure(time), times(kernel.untouched.milliseconds / time)});
  }
}

} // namespace alsp::test::bench
