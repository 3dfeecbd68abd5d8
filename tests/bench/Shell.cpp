#include "bench/Shell.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <fstream>
#include <sstream>

namespace alsp::test::bench {

std::string contentsOf(const std::string &path) {
  std::stringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

bool hasMlirRunner() {
  return llvm::sys::findProgramByName("mlir-runner-22") &&
         llvm::sys::findProgramByName("mlir-opt-22");
}

Shell::Shell() {
  llvm::SmallString<64> made;
  if (llvm::sys::fs::createUniqueDirectory("affine-lsp-bench", made))
    throw std::runtime_error("cannot make a folder");
  folder = made.str().str();
}

Shell::~Shell() { llvm::sys::fs::remove_directories(folder).clear(); }

void Shell::write(const std::string &name, const std::string &text) const {
  std::ofstream(folder + "/" + name) << text;
}

std::optional<Shell::Finished> Shell::run(const std::string &command) const {
  std::string outputPath = folder + "/output";
  llvm::sys::fs::remove(outputPath, /*IgnoreNonExisting=*/true).clear();
  std::optional<llvm::sys::ProcessStatistics> statistics;
  if (llvm::sys::ExecuteAndWait("/bin/sh", {"sh", "-c", command, folder, ALSP_BINARY}, std::nullopt,
                                {std::nullopt, outputPath, std::nullopt}, 0, 0, nullptr, nullptr,
                                &statistics) != 0)
    return std::nullopt;
  return Finished{contentsOf(outputPath),
                  statistics ? static_cast<double>(statistics->PeakMemory) / 1024 : 0};
}

} // namespace alsp::test::bench
