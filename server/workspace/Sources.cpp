#include "server/workspace/Sources.h"

#include "server/workspace/Files.h"

#include "llvm/ADT/StringSet.h"

namespace alsp::server {

FoundSources findSources(ArrayRef<std::string> paths) {
  FoundFiles files = findFiles(paths);
  FoundSources found{.failures = std::move(files.failures)};
  if (files.paths.empty())
    found.failures.push_back(ir::say("found no .mlir file in ", ir::listed(paths)));
  Configs configs;
  llvm::StringSet<> badConfigs;
  for (const std::string &path : files.paths) {
    const auto &[config, error] = configs.forFile(path);
    if (!error.empty() && badConfigs.insert(error).second)
      found.failures.push_back(error);
    if (path != "-" && config->excludes(path))
      ++found.excluded;
    else if (error.empty())
      found.files.push_back({path, config});
  }
  return found;
}

} // namespace alsp::server
