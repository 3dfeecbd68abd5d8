// Seeded `linalg.generic` operations, run by mlir-runner before and after `--linalg-vectorize`.

#include "support/Runner.h"
#include "support/Support.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <random>

namespace alsp::test {
namespace {

/// A function in which each operation has buffers of its own, of which it takes slices. A dynamic
/// range follows `%size`, so it is empty, shorter than a vector and longer than one in turn.
class GenericProgram {
public:
  GenericProgram(unsigned seed, bool mayBeDynamic) : random(seed), mayBeDynamic(mayBeDynamic) {}

  void addOperation(bool onTensors) {
    element = pick({"i32", "i64", "f32"});
    loops.assign(1 + below(3), {});
    for (Loop &loop : loops) {
      loop.range = 1 + below(7);
      loop.isReduction = below(3) == 0;
      if (mayBeDynamic && below(2) == 0)
        loop.size =
            define(say("affine.min affine_map<()[s] -> (s, ", loop.range, ")>()[%bounded]"));
    }
    maps.clear();
    values.clear();
    types.clear();
    addOperand(onTensors, [](const Loop &) { return true; });
    for (size_t i = below(3); i > 0; --i)
      addOperand(onTensors, [&](const Loop &) { return below(2) == 0; });
    size_t inputs = values.size();
    std::vector<std::string> destinations;
    for (size_t i = 1 + below(2); i > 0; --i)
      destinations.push_back(
          addOperand(onTensors, [](const Loop &each) { return !each.isReduction; }));

    std::vector<std::string> iterators;
    iterators.reserve(loops.size());
    for (const Loop &loop : loops)
      iterators.emplace_back(loop.isReduction ? R"("reduction")" : R"("parallel")");
    auto listOf = [&](size_t from, size_t to) {
      return say(llvm::join(ArrayRef(values).slice(from, to - from), ", "), " : ",
                 llvm::join(ArrayRef(types).slice(from, to - from), ", "));
    };
    std::string results = say("%v", count++);
    body += say(onTensors ? say(results, ":", destinations.size(), " = ") : "",
                "linalg.generic {indexing_maps = [", llvm::join(maps, ", "),
                "], iterator_types = [", llvm::join(iterators, ", "), "]} ins(", listOf(0, inputs),
                ") outs(", listOf(inputs, values.size()), ") {\n");
    addBody(inputs);
    body += onTensors ? say("} -> (", llvm::join(ArrayRef(types).drop_front(inputs), ", "), ")\n")
                      : "}\n";
    if (onTensors)
      for (auto [i, destination] : llvm::enumerate(destinations))
        body += say("bufferization.materialize_in_destination ", results, "#", i, " in writable ",
                    destination, "\n");
  }

  std::string text() const {
    return say("func.func @f(%size: index", arguments, ") {\n",
               "%bounded = affine.max affine_map<()[s] -> (s, 0)>()[%size]\n", body, "return\n}\n");
  }

private:
  struct Loop {
    size_t range = 0;
    bool isReduction = false;
    /// It is empty if the range is static.
    std::string size;
  };

  size_t below(size_t end) { return random() % end; }
  std::string pick(ArrayRef<std::string> choices) { return choices[below(choices.size())]; }
  std::string define(const std::string &operation) {
    body += say("%v", count, " = ", operation, "\n");
    return say("%v", count++);
  }

  /// Returns the slice of its buffer, with the types that a copy back to it needs.
  std::string addOperand(bool isTensor, llvm::function_ref<bool(const Loop &)> uses) {
    // A negative number stands for the constant subscript 0.
    std::vector<int> subscripts;
    for (auto [i, loop] : llvm::enumerate(loops))
      if (uses(loop))
        subscripts.insert(subscripts.begin() + static_cast<int>(below(subscripts.size() + 1)),
                          static_cast<int>(i));
    if (subscripts.empty() || below(4) == 0)
      subscripts.insert(subscripts.begin() + static_cast<int>(below(subscripts.size() + 1)), -1);

    std::vector<std::string> results;
    std::vector<std::string> sizes;
    std::string whole;
    std::string part;
    SmallVector<int64_t> strides;
    for (int subscript : subscripts) {
      Loop loop = subscript < 0 ? Loop{1} : loops[subscript];
      results.push_back(subscript < 0 ? "0" : say("d", subscript));
      sizes.push_back(loop.size.empty() ? say(loop.range) : loop.size);
      // The spare element shows a write past the end.
      whole += say(loop.range + 1, "x");
      part += loop.size.empty() ? say(loop.range, "x") : "?x";
      for (int64_t &stride : strides)
        stride *= static_cast<int64_t>(loop.range) + 1;
      strides.push_back(1);
    }
    auto dimension = [](size_t i) { return say("d", i); };
    maps.push_back(say("affine_map<(",
                       llvm::join(llvm::map_to_vector(llvm::seq(loops.size()), dimension), ", "),
                       ") -> (", llvm::join(results, ", "), ")>"));

    std::string buffer = say("%v", count++);
    whole = say("memref<", whole, element, ">");
    arguments += say(", ", buffer, ": ", whole, " {llvm.noalias}");
    std::string sliceType =
        say("memref<", part, element, ", strided<", ir::bracketed(strides), ">>");
    std::string slice = define(
        say("memref.subview ", buffer, ir::bracketed(SmallVector<int64_t>(sizes.size(), 0)), " [",
            llvm::join(sizes, ", "), "] ", ir::bracketed(SmallVector<int64_t>(sizes.size(), 1)),
            " : ", whole, " to ", sliceType));
    types.push_back(isTensor ? say("tensor<", part, element, ">") : sliceType);
    values.push_back(isTensor
                         ? define(say("bufferization.to_tensor ", slice,
                                      " restrict writable : ", sliceType, " to ", types.back()))
                         : slice);
    return say(slice, " : (", types.back(), ", ", sliceType, ") -> ()");
  }

  void addBody(size_t inputs) {
    bool isFloat = element == "f32";
    std::vector<std::string> elements;
    for (size_t i = 0; i < values.size(); ++i) {
      elements.push_back(say("%v", count++));
      body += say(i == 0 ? "^bb0(" : ", ", elements.back(), ": ", element);
    }
    body += "):\n";
    std::vector<std::string> known(elements.begin(), elements.begin() + inputs);
    auto combine = [&](const std::string &name, const std::string &a, const std::string &b) {
      return define(say("arith.", name, " ", a, ", ", b, " : ", element));
    };
    if (below(3) == 0) {
      std::string index = define(say("linalg.index ", below(loops.size()), " : index"));
      index = define(say("arith.index_cast ", index, " : index to ", isFloat ? "i32" : element));
      known.push_back(isFloat ? define(say("arith.sitofp ", index, " : i32 to f32")) : index);
    }
    std::string term = known[0];
    for (const std::string &other : ArrayRef(known).drop_front())
      term = combine(isFloat ? pick({"addf", "mulf"}) : pick({"subi", "muli"}), term, other);
    // No element that is drawn is 0, but the padding of a masked lane is.
    if (!isFloat && below(3) == 0)
      term = combine("divui", term, known[0]);
    std::vector<std::string> yielded;
    for (const std::string &output : ArrayRef(elements).drop_front(inputs))
      yielded.push_back(combine(isFloat ? pick({"addf", "addf", "maximumf", "subf"})
                                        : pick({"addi", "muli", "minsi", "xori", "subi"}),
                                output, term));
    body += say("linalg.yield ", llvm::join(yielded, ", "), " : ",
                llvm::join(std::vector(yielded.size(), element), ", "), "\n");
  }

  std::mt19937 random;
  bool mayBeDynamic;
  std::string arguments;
  std::string body;
  size_t count = 0;

  // These are about the operation that is being added.
  std::string element;
  std::vector<Loop> loops;
  std::vector<std::string> maps;
  std::vector<std::string> values;
  std::vector<std::string> types;
};

std::string hashOnBuffers(const std::string &program) {
  Finished lowered = Sandbox().run(
      "mlir-opt-22 --one-shot-bufferize --cse --canonicalize --lower-vector-multi-reduction",
      program);
  REQUIRE_MESSAGE(lowered.status == 0, lowered.errors);
  return hashOfEffects(lowered.output);
}

} // namespace

TEST_CASE("random generic operations compute the same bits once they are vectorized") {
  constexpr size_t kOperations = 12;
  unsigned seed = 0;
  for (StringRef sizes : {"", "=vector-sizes=2,4,3", "=vector-sizes=4,1,8"}) {
    GenericProgram program(++seed, /*mayBeDynamic=*/!sizes.empty());
    for (size_t i = 0; i < kOperations; ++i)
      program.addOperation(/*onTensors=*/i % 2 == 1);
    std::string before = program.text();
    std::string after = afterPasses(before, {say("linalg-vectorize", sizes)});
    INFO(before, after);
    REQUIRE(has(after, "vector.transfer_write"));
    // Those whose only loops subtract into one element stay.
    CHECK(StringRef(after).count("linalg.generic") <= kOperations / 4);
    CHECK(hashOnBuffers(after) == hashOnBuffers(before));
  }
}

} // namespace alsp::test
