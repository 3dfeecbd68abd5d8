#pragma once

// The parts of the benchmark. Each prints a Markdown table, and throws at a wrong answer.

#include "client/Documents.h"

#include <chrono>
#include <vector>

namespace alsp::test::bench {

/// The server and `check`, beside MLIR's tools where they are installed.
void editing(ArrayRef<size_t> sizes);
/// Each request at a position or for a screen, beside one keystroke of MLIR's server.
void requests(ArrayRef<size_t> sizes);
/// The server's memory during 100,000 edits.
void memory(ArrayRef<size_t> sizes);
/// The server on documents that repeat one thing.
void repetition(ArrayRef<size_t> sizes);
/// Each phase of the engine alone.
void phases(ArrayRef<size_t> sizes);
/// `run` and `compare` on matrix products of these sizes, beside mlir-runner where it is installed.
void executing(ArrayRef<size_t> sizes);
/// Loop kernels after our passes, beside the untouched ones and the best of mlir-opt's pipelines.
void kernels(ArrayRef<size_t>);
/// 2mm after each of its passes in turn.
void steps(ArrayRef<size_t>);

StringRef nameOf(Layout layout);

void printHead(ArrayRef<std::string> cells);
void printRow(ArrayRef<std::string> cells);
/// Spells the value to three significant digits.
std::string figure(double value);
double median(std::vector<double> values);

inline double millisecondsOf(llvm::function_ref<void()> work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

} // namespace alsp::test::bench
