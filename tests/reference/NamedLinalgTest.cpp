// Each named operation of linalg, run as our loops and as MLIR's.

#include "dialects/Dialects.h"
#include "dialects/linalg/Kernels.h"
#include "support/Runner.h"
#include "support/Support.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::test {
namespace {

using dialects::Kernel;

/// A function in which each operation has buffers of its own.
class LinalgProgram {
public:
  /// The last type is the output's.
  void add(StringRef head, ArrayRef<std::string> types) {
    SmallVector<std::string> names;
    for (const std::string &type : types) {
      names.push_back(say("%a", arguments.size()));
      arguments.push_back(say(names.back(), ": ", type));
    }
    body += say(head, " ins(", llvm::join(ArrayRef(names).drop_back(), ", "), " : ",
                llvm::join(types.drop_back(), ", "), ") outs(", names.back(), " : ", types.back(),
                ")\n");
  }

  void checkConversion() const {
    std::string text =
        say("func.func @f(", llvm::join(arguments, ", "), ") {\n", body, "return\n}\n");
    std::string loops = afterPasses(text, {"convert-linalg-to-affine-loops"});
    INFO(text);
    REQUIRE_MESSAGE(has(loops, "affine.for"), loops);
    CHECK(!has(loops, "linalg."));
    CHECK(hashOfEffects(loops) == hashOfEffects(text));
  }

private:
  std::vector<std::string> arguments;
  std::string body;
};

/// Every loop has two iterations, so the first operand needs more only where a window moves.
std::string bufferFor(StringRef subscripts, StringRef element, bool hasWindows = false) {
  std::string shape;
  for (char loop : subscripts)
    shape += hasWindows && StringRef("dhw").contains(loop) ? "5x" : "2x";
  return say("memref<", shape, element, ">");
}

void addKernel(LinalgProgram &program, StringRef name, const Kernel &kernel) {
  bool isOnIntegers = name.ends_with("unsigned") || kernel.kind == Kernel::Kind::QuantizedProduct;
  StringRef input = isOnIntegers ? "i8" : "f32";
  StringRef output = isOnIntegers ? "i32" : "f64";
  std::string head = name.str();
  if (size_t rank = windowRankOf(kernel); rank > 0 && name.count('_') > 1)
    for (auto [attribute, factors] :
         {std::pair(" {strides", "2, 1, 2"), std::pair(", dilations", "1, 3, 2")})
      head += say(attribute, " = dense<[", StringRef(factors).take_front((3 * rank) - 2),
                  "]> : tensor<", rank, "xi64>", attribute[0] == ',' ? "}" : "");
  std::vector<std::string> types{bufferFor(kernel.first, input, /*hasWindows=*/true),
                                 bufferFor(kernel.second, input)};
  types.resize(kernel.inputCount, "i32");
  types.push_back(bufferFor(kernel.output, output));
  program.add(head, types);
}

} // namespace

TEST_CASE("each product, convolution and pooling becomes loops that compute what MLIR's do") {
  LinalgProgram program;
  size_t count = 0;
  for (StringRef name : dialects::registry().operationsOf("linalg")) {
    const Kernel *kernel = dialects::kernelNamed(name);
    if (kernel && !kernel->first.empty())
      addKernel(program, name, *kernel), ++count;
  }
  CHECK(count == 59);
  program.checkConversion();
}

TEST_CASE("each scalar function and each conversion computes what MLIR's does") {
  LinalgProgram program;
  auto addOn = [&](const std::string &head, size_t inputs, StringRef element) {
    program.add(head, std::vector(inputs + 1, bufferFor("mn", element)));
  };
  // The others need a library of mathematics, or may divide an integer by zero.
  for (StringRef name : {"abs", "negf", "reciprocal", "sqrt", "rsqrt", "square"})
    addOn(say("linalg.", name), 1, "f32");
  for (StringRef name : {"add", "sub", "mul", "max", "min"})
    for (StringRef element : {"f32", "i16"})
      addOn(say("linalg.", name), 2, element);
  for (StringRef kind : {"max_unsigned", "min_unsigned"})
    addOn(say("linalg.elementwise kind=#linalg.elementwise_kind<", kind, ">"), 2, "i8");
  addOn("linalg.add", 2, "i1");
  addOn("linalg.mul", 2, "i1");
  addOn("linalg.map { arith.subf }", 2, "f64");
  for (auto [from, to] : {std::pair("i8", "i32"), std::pair("i32", "i8"), std::pair("i8", "f32"),
                          std::pair("f32", "f64"), std::pair("f64", "f32")})
    for (StringRef head : {"linalg.copy", "linalg.copy {cast = #linalg.type_fn<cast_unsigned>}"})
      program.add(head, {bufferFor("mn", from), bufferFor("mn", to)});
  program.add("linalg.select", {bufferFor("m", "i1"), bufferFor("m", "i32"), bufferFor("m", "i32"),
                                bufferFor("m", "i32")});
  program.add("linalg.fill_rng_2d", {"f64", "f64", "i32", "memref<3x4xf64>"});
  program.checkConversion();
}

} // namespace alsp::test
