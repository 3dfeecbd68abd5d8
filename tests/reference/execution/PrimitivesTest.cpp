// Holds each elementwise operation against mlir-runner, on the edge values of many types.

#include "support/Support.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::test {
namespace {

struct EdgeValues {
  std::string type;
  unsigned width = 0;
  std::vector<std::string> literals;
};

EdgeValues integerEdges(unsigned width) {
  EdgeValues edges{say("i", width), width, {"0", "1", "-1", "2", "3", "-7", "5"}};
  for (const llvm::APInt &each :
       {llvm::APInt::getSignedMinValue(width), llvm::APInt::getSignedMaxValue(width)})
    edges.literals.push_back(llvm::toString(each, 10, /*Signed=*/true));
  return edges;
}

/// Division makes the infinities and NaN from these.
EdgeValues floatEdges(const char *type, unsigned width) {
  // MLIR 22 reads a decimal as a double, and we read all the digits that an f128 can hold.
  const char *small = width > 64 ? "0.09375" : "0.1";
  const char *tiny = width > 64 ? "-6.103515625e-5" : "-6.0e-5";
  return {type, width, {"0.0", "-0.0", "1.0", "-2.5", "0.5", small, "3.5", "100.0", tiny}};
}

/// Writes a program that hashes the results of operations on all pairs of edge values. They come
/// from memory, so that nothing is folded before it runs.
class HashingProgram {
public:
  explicit HashingProgram(EdgeValues edges) : edges(std::move(edges)) {}

  /// The statements make `%r`, which has the type of `%a` and `%b` unless another is given.
  void add(const std::string &statements, const char *type = nullptr, unsigned width = 0) {
    std::string own = type ? type : edges.type;
    width = type ? width : edges.width;
    std::string bits = say("i", width);
    std::string id = say(count++);
    functions += say("func.func @f", id, "(%a: ", edges.type, ", %b: ", edges.type, ") -> i64 {\n",
                     llvm::join(llvm::split(statements, "$"), edges.type), "\n");
    // The bits of a NaN are left open.
    functions += own[0] == 'i' ? say("%bits = arith.bitcast %r : ", own, " to ", bits, "\n")
                               : say("%raw = arith.bitcast %r : ", own, " to ", bits,
                                     "\n%nan = arith.cmpf uno, ", "%r, %r : ", own,
                                     "\n%mark = arith.constant 7 : ", bits,
                                     "\n%bits = arith.select %nan, %mark, %raw : ", bits, "\n");
    functions +=
        say("%wide = arith.extui %bits : ", bits, " to i256\n",
            "%shift = arith.constant 61 : i256\n%high = arith.shrui %wide, %shift : i256\n",
            "%all = arith.addi %wide, %high : i256\n%low = arith.trunci %all : i256 to i64\n",
            "return %low : i64\n}\n");
    calls += say("%x", id, " = func.call @f", id, "(%a, %b) : (", edges.type, ", ", edges.type,
                 ") -> i64\nfunc.call @stir(%state, %x", id, ") : (memref<i64>, i64) -> ()\n");
  }

  void addEach(StringRef names, const std::string &operands, const std::string &before = "") {
    for (StringRef name : llvm::split(names, ' '))
      add(say(before, "%r = ", name, " ", operands, " : $"));
  }

  void check() const {
    std::string buffer = say("memref<", edges.literals.size(), "x", edges.type, ">");
    std::string text = say(functions, R"(func.func @stir(%state: memref<i64>, %x: i64) {
      %factor = arith.constant 1099511628211 : i64
      %shift = arith.constant 31 : i64
      %old = memref.load %state[] : memref<i64>
      %sum = arith.addi %old, %x : i64
      %product = arith.muli %sum, %factor : i64
      %high = arith.shrui %product, %shift : i64
      %new = arith.xori %product, %high : i64
      memref.store %new, %state[] : memref<i64>
      return
    }
    func.func @main() -> i64 {
      %state = memref.alloca() : memref<i64>
      %one = arith.constant 1 : i64
      memref.store %one, %state[] : memref<i64>
      %E = memref.alloca() : )",
                           buffer, "\n");
    for (auto [i, literal] : llvm::enumerate(edges.literals))
      text += say("%e", i, " = arith.constant ", literal, " : ", edges.type, "\naffine.store %e", i,
                  ", %E[", i, "] : ", buffer, "\n");
    text += say("affine.for %i = 0 to ", edges.literals.size(), " {\naffine.for %j = 0 to ",
                edges.literals.size(), " {\n%a = affine.load %E[%i] : ", buffer,
                "\n%b = affine.load %E[%j] : ", buffer, "\n", calls,
                "}\n}\n%hash = memref.load %state[] : memref<i64>\nreturn %hash : i64\n}\n");
    Finished ours = Sandbox().run("affine-lsp run -", text);
    Finished theirs = Sandbox().run(
        "mlir-opt-22 --lower-affine --convert-scf-to-cf --convert-math-to-funcs --arith-expand "
        "--convert-scf-to-cf --convert-math-to-llvm --convert-math-to-libm --convert-to-llvm "
        "--reconcile-unrealized-casts | timeout 120 mlir-runner-22 -entry-point-result=i64",
        text);
    INFO(edges.type, ": ", ours.errors, theirs.errors);
    CHECK(theirs.status == 0);
    CHECK(ours.output == theirs.output);
  }

private:
  EdgeValues edges;
  std::string functions;
  std::string calls;
  size_t count = 0;
};

} // namespace

TEST_CASE("integer operations give what mlir-runner gives") {
  for (unsigned width : {5, 8, 32, 37, 64, 128}) {
    HashingProgram program(integerEdges(width));
    program.addEach("arith.addi arith.subi arith.muli arith.andi arith.ori arith.xori arith.maxsi "
                    "arith.maxui arith.minsi arith.minui",
                    "%a, %b");
    program.addEach("math.absi math.ctlz math.cttz math.ctpop", "%a");
    program.addEach("arith.shli arith.shrsi arith.shrui math.ipowi", "%a, %n",
                    "%c3 = arith.constant 3 : $\n%n = arith.andi %b, %c3 : $\n");
    // The divisor is neither 0 nor -1.
    // Beyond 64 bits, mlir-opt 22 expands `floordivsi` with 2^64 - 1 in place of -1.
    program.addEach(say("arith.divsi arith.divui arith.remsi arith.remui arith.ceildivsi ",
                        "arith.ceildivui", width <= 64 ? " arith.floordivsi" : ""),
                    "%a, %d",
                    "%c2 = arith.constant 2 : $\n%m = arith.constant -5 : $\n"
                    "%o = arith.ori %b, %c2 : $\n%d = arith.andi %o, %m : $\n");
    for (const char *name : {"mulsi_extended", "mului_extended"})
      program.add(say("%l, %r = arith.", name, " %a, %b : $"));
    program.add("%s, %r = arith.addui_extended %a, %b : $, i1", "i1", 1);
    for (StringRef predicate : llvm::split("eq ne slt sle sgt sge ult ule ugt uge", ' '))
      program.add(say("%r = arith.cmpi ", predicate, ", %a, %b : $"), "i1", 1);
    program.add("%r = arith.trunci %a : $ to i3", "i3", 3);
    for (const char *name : {"extsi", "extui"})
      program.add(say("%r = arith.", name, " %a : $ to i130"), "i130", 130);
    for (const char *name : {"sitofp", "uitofp"})
      program.add(say("%r = arith.", name, " %a : $ to f32"), "f32", 32);
    for (const char *name : {"index_cast", "index_castui"})
      program.add(say("%n = arith.", name, " %a : $ to index\n%r = index.casts %n : index to i64"),
                  "i64", 64);
    program.check();
  }
}

TEST_CASE("float operations give what mlir-runner gives") {
  for (auto [type, width] : {std::pair("f16", 16), {"f32", 32}, {"f64", 64}, {"f128", 128}}) {
    HashingProgram program(floatEdges(type, width));
    std::string quotient = "%q = arith.divf %a, %b : $\n";
    program.addEach("arith.addf arith.subf arith.mulf arith.divf", "%q, %b", quotient);
    // LLVM 22 cannot be relied on to compile these for f128.
    if (width <= 64)
      program.addEach("arith.maximumf arith.minimumf", "%q, %b", quotient);
    program.addEach("arith.negf math.absf", "%q", quotient);
    program.addEach("math.copysign", "%a, %b");
    for (StringRef predicate :
         llvm::split("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true", ' '))
      program.add(say(quotient, "%r = arith.cmpf ", predicate, ", %q, %a : $"), "i1", 1);
    for (const char *name : {"isnan", "isfinite"})
      program.add(say(quotient, "%r = math.", name, " %q : $"), "i1", 1);
    program.add("%r = arith.fptosi %a : $ to i16", "i16", 16);
    if (width == 32 || width == 64) {
      program.addEach("math.ceil math.floor math.trunc math.round math.roundeven math.sqrt "
                      "math.rsqrt math.exp math.log math.sin math.cos math.tanh math.erf math.atan",
                      "%q", quotient);
      program.addEach("arith.remf math.powf math.atan2", "%a, %b");
      program.addEach("math.fma", "%a, %b, %q", quotient);
      program.add(say(quotient, "%r = arith.truncf %q : $ to f16"), "f16", 16);
    }
    program.check();
  }
}

} // namespace alsp::test
