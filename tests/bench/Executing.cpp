#include "bench/Bench.h"
#include "bench/Shell.h"
#include "ir/Wording.h"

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

/// The median time of a shell command.
Measured measure(const Shell &shell, const std::string &command) {
  constexpr int kRuns = 3;
  std::vector<double> times(kRuns);
  std::optional<Shell::Finished> finished;
  for (double &time : times) {
    time = millisecondsOf([&] { finished = shell.run(command); });
    if (!finished)
      throw std::runtime_error(command + " failed");
  }
  return {median(times), finished->megabytes, finished->output};
}

} // namespace

void executing(ArrayRef<size_t> sizes) {
  Shell shell;
  bool hasRunner = hasMlirRunner();
  printHead({"Matrix product", "`run`, ms", "Million operations a second",
             "mlir-opt and mlir-runner, ms", "`compare` with its tiled form, ms",
             "Its peak memory, MB"});
  for (size_t size : sizes) {
    for (StringRef scalar : {"f32", "i32"}) {
      shell.write("plain.mlir", productOf(size, scalar, /*isTiled=*/false));
      shell.write("tiled.mlir", productOf(size, scalar, /*isTiled=*/true));
      Measured run = measure(shell, R"("$1" run "$0/plain.mlir")");
      Measured proof =
          measure(shell, R"("$1" compare --entry product "$0/plain.mlir" "$0/tiled.mlir")");
      Measured peer = hasRunner ? measure(shell, R"(mlir-opt-22 "$0/plain.mlir" --lower-affine )"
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
