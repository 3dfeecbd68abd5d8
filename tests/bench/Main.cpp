#include "bench/Bench.h"

#include "llvm/Support/raw_ostream.h"

using namespace alsp;
using namespace alsp::test;

namespace {

struct Part {
  StringRef name;
  void (*run)(ArrayRef<size_t> sizes);
  std::vector<size_t> sizes;
  bool countsLines = true;
};

} // namespace

int main(int argc, char **argv) {
  const std::vector<Part> parts{{"editing", bench::editing, {1'000, 100'000, 1'000'000}},
                                {"requests", bench::requests, {100'000}},
                                {"phases", bench::phases, {1'000, 10'000, 100'000, 1'000'000}},
                                {"repetition", bench::repetition, {100'000, 1'000'000}},
                                {"memory", bench::memory, {100'000}},
                                {"executing", bench::executing, {256}, /*countsLines=*/false},
                                {"kernels", bench::kernels, {}, /*countsLines=*/false},
                                {"steps", bench::steps, {}, /*countsLines=*/false}};
  std::vector<StringRef> names;
  std::vector<size_t> sizes;
  for (StringRef word : ArrayRef(argv, argc).drop_front()) {
    constexpr size_t kFewestLines = 1'000;
    if (size_t size = 0; !word.getAsInteger(10, size) && size >= kFewestLines) {
      sizes.push_back(size);
    } else if (llvm::any_of(parts, [&](const Part &part) { return part.name == word; })) {
      names.push_back(word);
    } else {
      llvm::errs()
          << "usage: ./dev bench [editing] [requests] [phases] [repetition] [memory] [executing] "
             "[kernels] [steps] [LINES...]\n"
          << "Each LINES is " << kFewestLines << " or more.\n";
      return 2;
    }
  }
  try {
    for (const Part &part : parts)
      if (names.empty() || llvm::is_contained(names, part.name))
        part.run(sizes.empty() || !part.countsLines ? part.sizes : sizes);
  } catch (const std::exception &error) {
    llvm::errs() << "bench: " << error.what() << "\n";
    return 1;
  }
}
