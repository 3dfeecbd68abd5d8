#include "bench/Bench.h"
#include "ir/Wording.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <fstream>
#include <sstream>

namespace alsp::test::bench {

using ir::say;

namespace {

/// Three loads, a product, a sum, a store and the loop's own step.
constexpr double kOperationsPerIteration = 7;

/// `@main` multiplies two matrices of small whole numbers, and adds the product's elements up.
std::string productOf(size_t size, StringRef scalar, bool isTiled) {
  bool isFloat = scalar.starts_with("f");
  std::string type = say("memref<", size, "x", size, "x", scalar, ">");
  std::string loops;
  for (const char *name : {"i", "j", "k"})
    loops += say("affine.for %", name, isTiled ? "0" : "", " = 0 to ", size,
                 isTiled ? " step 32 {\n" : " {\n");
  for (const char *name : {"i", "j", "k"})
    if (isTiled)
      loops += say("affine.for %", name, " = affine_map<(t) -> (t)>(%", name,
                   "0) to min affine_map<(t) -> (t + 32, ", size, ")>(%", name, "0) {\n");
  std::string eachElement =
      say("affine.for %i = 0 to ", size, " {\naffine.for %j = 0 to ", size, " {\n");
  std::string text =
      say("func.func @product(%A: ", type, ", %B: ", type, ", %C: ", type, ") {\n", loops,
          "%a = affine.load %A[%i, %k] : ", type, "\n%b = affine.load %B[%k, %j] : ", type,
          "\n%c = affine.load %C[%i, %j] : ", type, "\n%p = arith.mul", isFloat ? "f" : "i",
          " %a, %b : ", scalar, "\n%s = arith.add", isFloat ? "f" : "i", " %c, %p : ", scalar,
          "\naffine.store %s, %C[%i, %j] : ", type, "\n", std::string(isTiled ? 6 : 3, '}'),
          "\nreturn\n}\nfunc.func @main() -> i64 {\n%total = memref.alloca() : memref<i64>\n",
          "%zero = arith.constant 0 : i64\naffine.store %zero, %total[] : memref<i64>\n");
  for (const char *name : {"%A", "%B", "%C"})
    text +=
        say(name, " = memref.alloc() : ", type, "\n", eachElement,
            "%n = affine.apply affine_map<(i, j) -> ((i * 3 + j) mod 7)>(%i, %j)\n",
            "%m = arith.index_cast %n : index to i16\n%v = arith.", isFloat ? "sitofp" : "extsi",
            " %m : i16 to ", scalar, "\naffine.store %v, ", name, "[%i, %j] : ", type, "\n}}\n");
  return say(text, "call @product(%A, %B, %C) : (", type, ", ", type, ", ", type, ") -> ()\n",
             eachElement, "%v = affine.load %C[%i, %j] : ", type, "\n%w = arith.",
             isFloat ? "fptosi" : "extsi", " %v : ", scalar, " to i64\n",
             "%old = affine.load %total[] : memref<i64>\n%new = arith.addi %old, %w : i64\n",
             "affine.store %new, %total[] : memref<i64>\n}}\n",
             "%sum = affine.load %total[] : memref<i64>\nreturn %sum : i64\n}\n");
}

struct Measured {
  double milliseconds = 0;
  double megabytes = 0;
  std::string output;
};

/// The median time of a shell command, whose `$0` is the folder.
Measured measure(const std::string &folder, const std::string &command) {
  constexpr int kRuns = 3;
  std::string outputPath = folder + "/output";
  std::vector<double> times(kRuns);
  std::optional<llvm::sys::ProcessStatistics> statistics;
  for (double &time : times) {
    llvm::sys::fs::remove(outputPath, /*IgnoreNonExisting=*/true).clear();
    time = millisecondsOf([&] {
      if (llvm::sys::ExecuteAndWait("/bin/sh", {"sh", "-c", command, folder, ALSP_BINARY},
                                    std::nullopt, {std::nullopt, outputPath, std::nullopt}, 0, 0,
                                    nullptr, nullptr, &statistics) != 0)
        throw std::runtime_error(command + " failed");
    });
  }
  std::stringstream output;
  output << std::ifstream(outputPath).rdbuf();
  return {median(times), statistics ? static_cast<double>(statistics->PeakMemory) / 1024 : 0,
          output.str()};
}

} // namespace

void executing(ArrayRef<size_t> sizes) {
  llvm::SmallString<64> made;
  if (llvm::sys::fs::createUniqueDirectory("affine-lsp-bench", made))
    throw std::runtime_error("cannot make a folder");
  std::string folder = made.str().str();
  llvm::scope_exit cleanUp([&] { llvm::sys::fs::remove_directories(folder).clear(); });
  bool hasRunner =
      llvm::sys::findProgramByName("mlir-runner-22") && llvm::sys::findProgramByName("mlir-opt-22");
  printHead({"Matrix product", "`run`, ms", "Million operations a second",
             "mlir-opt and mlir-runner, ms", "`compare` with its tiled form, ms",
             "Its peak memory, MB"});
  for (size_t size : sizes) {
    for (StringRef scalar : {"f32", "i32"}) {
      std::ofstream(folder + "/plain.mlir") << productOf(size, scalar, /*isTiled=*/false);
      std::ofstream(folder + "/tiled.mlir") << productOf(size, scalar, /*isTiled=*/true);
      Measured run = measure(folder, R"("$1" run "$0/plain.mlir")");
      Measured proof =
          measure(folder, R"("$1" compare --entry product "$0/plain.mlir" "$0/tiled.mlir")");
      Measured peer = hasRunner ? measure(folder, R"(mlir-opt-22 "$0/plain.mlir" --lower-affine )"
                                                  "--convert-scf-to-cf --convert-to-llvm "
                                                  "--reconcile-unrealized-casts | "
                                                  "mlir-runner-22 -O3 -entry-point-result=i64")
                                : run;
      if (run.output != peer.output || !StringRef(proof.output).contains("@product: same"))
        throw std::runtime_error(say("a wrong answer: ", run.output, peer.output, proof.output));
      double operations = kOperationsPerIteration * static_cast<double>(size * size * size);
      printRow({say(size, "³, ", scalar), figure(run.milliseconds),
                figure(operations / run.milliseconds / 1000),
                hasRunner ? figure(peer.milliseconds) : "", figure(proof.milliseconds),
                figure(proof.megabytes)});
    }
  }
}

} // namespace alsp::test::bench
