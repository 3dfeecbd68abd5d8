#pragma once

// Runs programs with mlir-opt and mlir-runner.

#include <string>

namespace alsp::test {

/// Returns what `@main` returns, or the tools' messages if they fail.
std::string resultOfMain(const std::string &program);

/// Calls the program's first function on pseudo-random arguments, and returns a hash of its buffers
/// and results. An index argument takes each value from -1 to 19 in turn. Throws if the program
/// cannot be run, or has a buffer of dynamic size.
std::string hashOfEffects(const std::string &program);

} // namespace alsp::test
