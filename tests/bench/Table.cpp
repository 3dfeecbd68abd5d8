#include "bench/Bench.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace alsp::test::bench {

StringRef nameOf(Layout layout) {
  constexpr std::array kNames{"many functions", "one function", "weights"};
  return kNames[static_cast<size_t>(layout)];
}

void printHead(ArrayRef<std::string> cells) {
  llvm::outs() << "\n";
  printRow(cells);
  printRow(std::vector<std::string>(cells.size(), "---"));
}

void printRow(ArrayRef<std::string> cells) {
  (llvm::outs() << "| " << llvm::join(cells, " | ") << " |\n").flush();
}

std::string figure(double value) {
  return llvm::formatv(value < 10 ? "{0:F2}" : value < 100 ? "{0:F1}" : "{0:F0}", value);
}

double median(std::vector<double> values) {
  llvm::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

} // namespace alsp::test::bench
