#pragma once

// Finds the files that some paths stand for, each with its configuration.

#include "server/workspace/Config.h"

namespace alsp::server {

struct FoundSources {
  struct File {
    std::string path;
    std::shared_ptr<const Config> config;
  };

  /// A file is left out if it is excluded, or if its configuration has an error.
  std::vector<File> files;
  size_t excluded = 0;
  /// A message for each folder or configuration that could not be read, or for finding no file.
  std::vector<std::string> failures;
};

FoundSources findSources(ArrayRef<std::string> paths);

} // namespace alsp::server
