#include "reference/sequences/RandomKernel.h"

#include "ir/Wording.h"

#include <algorithm>
#include <array>
#include <random>
#include <vector>

namespace alsp::test {
namespace {

using ir::say;

/// Each variable stays from 2 to below `kLargestN`, and a subscript is at most 2 away from one.
class KernelWriter {
public:
  KernelWriter(unsigned seed, const std::string &element)
      : random(seed), element(element), suffix(element == "f64" ? "f" : "i"),
        matrix(say("memref<", kKernelExtent, "x", kKernelExtent, "x", element, ">")),
        vector(say("memref<", kKernelExtent, "x", element, ">")) {}

  std::string write() {
    std::string factor =
        say("%factor = arith.constant ", suffix == "f" ? "0.046875" : "1000003", " : ", element);
    line("func.func private @kernel_callee(%M: ", matrix, ") {");
    line("%v = affine.load %M[3, 4] : ", matrix);
    line("affine.store %v, %M[5, 5] : ", matrix, "\nreturn\n}");
    line("func.func @kernel(%A: ", matrix, " {llvm.noalias}, %B: ", matrix,
         " {llvm.noalias}, %C: ", matrix, " {llvm.noalias}, %V: ", vector,
         " {llvm.noalias}, %N: index) {");
    line(factor);
    if (chance(30)) {
      line("%T = memref.alloc() : ", matrix, "\nmemref.copy %A, %T : ", matrix, " to ", matrix);
      matrices.push_back({"%T", matrix});
    }
    if (chance(20)) {
      std::string type = say("memref<", kKernelExtent, "x", kKernelExtent, "x", element,
                             ", strided<[1, ", kKernelExtent, "]>>");
      line("%view = memref.transpose %B (a, b) -> (b, a) : ", matrix, " to ", type);
      matrices.push_back({"%view", type});
    }
    bool repeats = chance(25);
    if (repeats)
      line("affine.for %t = 0 to 3 {");
    for (int nests = pick({2, 2, 3, 4}); nests > 0; --nests) {
      loop(pick({1, 2, 2, 2, 3}));
      if (chance(25))
        aside();
    }
    line(repeats ? "}\n" : "", "return\n}");
    return text;
  }

private:
  struct Matrix {
    std::string name;
    std::string type;
  };

  template <typename... Parts>
  void line(const Parts &...parts) {
    text += say(parts..., "\n");
  }
  bool chance(unsigned percent) { return random() % 100 < percent; }
  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[random() % choices.size()];
  }
  template <typename T>
  T pick(const std::vector<T> &choices) {
    return choices[random() % choices.size()];
  }

  /// Names are used again once they are out of sight, so that moving code makes them clash.
  std::string define(const std::string &operation) {
    std::string name = say("%v", visibleValues++);
    line(name, " = ", operation);
    return name;
  }

  std::string subscript(const std::string &variable) {
    return variable + pick({"", "", "", "", "", "", " + 1", " - 1", " + 2", " - 2"});
  }

  std::string place() {
    if (variables.empty())
      return say("%V[", pick({0, 3, 7}), "] : ", vector);
    if (chance(12))
      return say("%V[", chance(30) ? "0" : subscript(pick(variables)), "] : ", vector);
    Matrix chosen = pick(matrices);
    bool isPlain = chance(80);
    std::string row = subscript(isPlain ? variables[0] : pick(variables));
    std::string column = !isPlain               ? subscript(pick(variables))
                         : variables.size() > 1 ? subscript(variables[1])
                                                : "4";
    return say(chosen.name, "[", row, ", ", column, "] : ", chosen.type);
  }

  std::string combine(const char *operation, const std::string &a, const std::string &b) {
    return define(say("arith.", operation, suffix, " ", a, ", ", b, " : ", element));
  }

  std::string term() {
    if (variables.empty() || !chance(10))
      return combine("mul", define("affine.load " + place()), "%factor");
    std::string number = define(say("arith.index_cast ", pick(variables), " : index to i64"));
    return suffix == "f" ? define(say("arith.sitofp ", number, " : i64 to f64")) : number;
  }

  void update() {
    std::string target = place();
    if (chance(10))
      return line("affine.store %factor, ", target);
    std::string added = !shared.empty() && chance(40) ? pick(shared) : term();
    std::string old = define("affine.load " + (chance(50) ? target : place()));
    line("affine.store ", combine("add", old, added), ", ", target);
    if (chance(15))
      shared.push_back(added);
  }

  /// A statement that stands between two nests.
  void aside() {
    Matrix chosen = matrices[random() % 3];
    if (chance(25))
      line("func.call @kernel_callee(", chosen.name, ") : (", matrix, ") -> ()");
    else if (chance(30))
      line("linalg.add ins(%A, %B : ", matrix, ", ", matrix, ") outs(%C : ", matrix, ")");
    else if (chance(50))
      update();
    else
      shared.push_back(term());
  }

  std::string bounds() {
    std::string lower = pick({"2", "2", "2", "2", "3", "5"});
    std::string upper = pick({"14", "14", "14", "14", "13", "10", "%N", "%N",
                              "min affine_map<()[s0] -> (s0, 11)>()[%N]"});
    if (!variables.empty() && chance(15))
      (chance(50) ? lower : upper) = say("affine_map<(d0) -> (d0)>(", pick(variables), ")");
    return say(lower, " to ", upper, chance(8) ? say(" step ", pick({2, 2, 3})) : "");
  }

  void inScope(llvm::function_ref<void()> body) {
    size_t values = visibleValues;
    size_t sharedCount = shared.size();
    body();
    line("}");
    visibleValues = values;
    shared.resize(sharedCount);
  }

  void statements(int depth) {
    for (int count = pick({1, 1, 1, 2, 2, 3}); count > 0; --count) {
      if (depth > 0 && (count == 1 || chance(50))) {
        loop(depth);
      } else if (chance(10)) {
        std::string other = pick(variables);
        line("affine.if affine_set<(a, b) : (a * 2 - b - 5 >= 0)>(", variables.back(), ", ", other,
             ") {");
        inScope([&] { update(); });
      } else {
        update();
      }
    }
  }

  void loop(int depth) {
    constexpr std::array kNames{"%i", "%j", "%k"};
    std::string header = say("affine.for ", kNames[variables.size()], " = ", bounds());
    std::string sum = say("%sum", variables.size());
    bool carries = chance(15);
    std::string result = say("%v", visibleValues);
    if (carries)
      line(result, " = ", header, " iter_args(", sum, " = %factor) -> ", element, " {");
    else
      line(header, " {");
    variables.emplace_back(kNames[variables.size()]);
    inScope([&] {
      if (!carries || chance(60))
        statements(depth - 1);
      if (carries)
        line("affine.yield ", combine("add", sum, term()), " : ", element);
    });
    variables.pop_back();
    if (carries) {
      ++visibleValues;
      line("affine.store ", result, ", ", place());
    }
  }

  std::mt19937 random;
  std::string element;
  std::string suffix;
  std::string matrix;
  std::string vector;
  std::vector<Matrix> matrices{{"%A", matrix}, {"%B", matrix}, {"%C", matrix}};
  std::vector<std::string> variables;
  /// Values that later statements may use again.
  std::vector<std::string> shared;
  size_t visibleValues = 0;
  std::string text;
};

} // namespace

std::string randomKernel(unsigned seed, const std::string &element) {
  return KernelWriter(seed, element).write();
}

} // namespace alsp::test
