#include "client/Documents.h"

#include "ir/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <random>

namespace alsp::test {
namespace {

using ir::say;

constexpr size_t kNestLines = 13;
constexpr const char *kNest = R"(    affine.for %t = 0 to {0} step {2} {{
      affine.parallel (%y, %x) = (%t, 0) to (min(%t + {2}, {0}), {1}) {{
        %centre = affine.load %in[%y + 1, %x + {3}] : memref<8192x8192xf32>
        %blur = affine.for %r = 0 to min #reach()[%radius] iter_args(%sum = %centre) -> (f32) {{
          %tap = affine.load %taps[%r floordiv {4}] : memref<64xf32>
          %near = affine.load %in[%y + %r, %x] : memref<8192x8192xf32>
          %more = math.fma %tap, %near, %sum : f32
          affine.yield %more : f32
        }
        %sharp = arith.subf %centre, %blur : f32
        affine.store %sharp, %out[%y, %x] : memref<8192x8192xf32>
      }
    }
)";

/// `pattern` with each number below `count` for `{0}`, and the next for `{1}`.
std::string repeat(size_t count, const char *pattern) {
  std::string text;
  for (size_t i = 0; i < count; ++i)
    text += llvm::formatv(/*Validate=*/false, pattern, i, i + 1).str();
  return text;
}

std::string function(const std::string &body) {
  return say("func.func @f(%a: index, %c: i1) {\n", body, "  return\n}\n");
}

constexpr Repetition kRepetitions[] = {
    {"aliases",
     [](size_t n) {
       return repeat(n / 2, "#m{0} = affine_map<(d0) -> (d0 + {0})>\n") +
              function(repeat(n / 2, "  %v{0} = affine.apply #m{0}(%a)\n"));
     }},
    {"locations",
     [](size_t n) {
       return function(repeat(n / 2, "  %v{0} = arith.addi %a, %a : index loc(#l{0})\n")) +
              repeat(n / 2, "#l{0} = loc(\"model.py\":{0}:1)\n");
     }},
    {"blocks",
     [](size_t n) {
       return function(say("  cf.br ^b0\n", repeat(n / 2, "^b{0}:\n  cf.cond_br %c, ^b{1}, ^end\n"),
                           "^b", n / 2, ":\n  cf.br ^end\n^end:\n"));
     }},
    {"uses of one value",
     [](size_t n) { return function(repeat(n, "  %v{0} = arith.addi %a, %a : index\n")); }},
    {"calls",
     [](size_t n) {
       return "func.func private @g0()\n" +
              repeat(n / 4, "func.func @g{1}() {{\n  call @g{0}() : () -> ()\n  return\n}\n");
     }},
    {"sections",
     [](size_t n) { return repeat(n / 4, "func.func @f() {{\n  return\n}\n// -----\n"); }},
    {"old spellings",
     [](size_t n) { return function(repeat(n, "  %v{0} = addi %a, %a : index\n")); }},
    {"another dialect",
     [](size_t n) { return function(repeat(n, "  %v{0} = acme.mix %a, %a : index\n")); }},
    {"one line",
     [](size_t n) {
       return function(repeat(n, " %v{0} = arith.addi %a, %a {{s = \"é\"} : index") + "\n");
     }},
    {"errors on one line",
     [](size_t n) {
       return function(repeat(n, " %v{0} = arith.addi %a, %u{0} {{s = \"é\"} : index") + "\n");
     },
     true},
    {"an error on every line",
     [](size_t n) { return function(repeat(n, "  %v{0} = arith.addi %a, , : index\n")); }, true},
    {"expected errors",
     [](size_t n) {
       return function(repeat(n / 2, "  // expected-error@below {{{{undeclared SSA value}}\n"
                                     "  %v{0} = arith.addi %a, %u{0} : index\n"));
     }},
};

} // namespace

std::string kernels(Layout layout, size_t lines) {
  std::mt19937 random(lines);
  std::string text = "#reach = affine_map<()[s0] -> (s0, 64)>\nmodule {\n";
  if (layout == Layout::Weights) {
    for (int layer = 0; layer < 4; ++layer) {
      std::string bytes(lines * 20, 0);
      std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
      text += say("  memref.global constant @layer", layer, " : memref<", lines * 5,
                  "xf32> = dense<\"0x", llvm::toHex(bytes), "\">\n");
    }
    lines /= 50;
  }
  size_t nests = layout == Layout::OneFunction ? lines / kNestLines : 2;
  for (size_t made = 0; made + kNestLines < lines; made += (nests * kNestLines) + 3) {
    text +=
        say("  func.func @sharpen", made, "(%in: memref<8192x8192xf32>, %taps: memref<64xf32>, ",
            "%radius: index, %out: memref<8192x8192xf32>) {\n");
    for (size_t i = 0; i < nests; ++i) {
      std::array<uint64_t, 5> n{100 + (random() % 8000), 100 + (random() % 8000),
                                4U << (random() % 4), random() % 64, 1 + (random() % 4)};
      text += llvm::formatv(kNest, n[0], n[1], n[2], n[3], n[4]).str();
    }
    text += "    return\n  }\n";
  }
  return text + "}\n";
}

ArrayRef<Repetition> repetitions() { return kRepetitions; }

} // namespace alsp::test
