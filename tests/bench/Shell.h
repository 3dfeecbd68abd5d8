#pragma once

// Runs the commands of a benchmark, with a folder for their files.

#include <optional>
#include <string>

namespace alsp::test::bench {

std::string contentsOf(const std::string &path);

/// Whether mlir-opt 22 and mlir-runner 22 are installed.
bool hasMlirRunner();

class Shell {
public:
  Shell();
  Shell(const Shell &) = delete;
  Shell &operator=(const Shell &) = delete;
  ~Shell();

  struct Finished {
    std::string output;
    double megabytes = 0;
  };

  void write(const std::string &name, const std::string &text) const;
  /// In the command, `$0` is the folder and `$1` our binary. Returns nothing if it fails.
  std::optional<Finished> run(const std::string &command) const;

private:
  std::string folder;
};

} // namespace alsp::test::bench
