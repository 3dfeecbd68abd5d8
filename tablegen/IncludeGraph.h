#pragma once

// Which files include which, as far as a glance at their lines shows. Many TableGen files cannot be
// read alone, so this says where to start reading, and what a failure may have cost.

#include "tablegen/Reader.h"

#include <map>
#include <set>

namespace alsp::tablegen {

/// A file to read. All paths are absolute.
struct Source {
  std::string path;
  std::vector<std::string> includeFolders;
};

class IncludeGraph {
public:
  IncludeGraph(ArrayRef<Source> sources, const FileLoader &load);

  /// The file and all that it includes, directly or not, apart from MLIR's embedded files.
  std::set<std::string> closureOf(const std::string &path) const;

  /// Those of `sources` that no other of them includes; of files that include each other, the
  /// first. Each has the folders of the files in its closure added to its include folders.
  std::vector<Source> outermostOf(ArrayRef<Source> sources) const;

  /// False if all that the file defines is passes, patterns or interfaces.
  bool mayDefineOperations(const std::string &path) const;
  /// Whether its closure defines no dialect, and has an include that was not found and might.
  bool mayLackItsDialect(const std::string &path) const;
  /// Whether its closure includes files of LLVM or Clang and none of MLIR, as a back end's does.
  bool isForAnotherTool(const std::string &path) const;

private:
  struct File {
    /// The paths of those that were found.
    std::vector<std::string> includes;
    bool namesMlir = false;
    bool namesLlvm = false;
    bool mayDefineOperations = false;
    bool definesDialect = false;
    bool lacksInclude = false;
  };

  std::map<std::string, File> files;
};

} // namespace alsp::tablegen
