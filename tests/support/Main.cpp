// The test binary takes doctest's options, and also `--update` and the paths of file tests.

#define DOCTEST_CONFIG_IMPLEMENT
#include "support/CaseFile.h"

#include <cstdlib>

int main(int argc, char **argv) {
  // The binary keeps what it reads of .td files, and that must not go into the user's own cache.
  setenv("XDG_CACHE_HOME", ALSP_BINARY ".cache", /*replace=*/1);
  alsp::test::CaseOptions &cases = alsp::test::caseOptions();
  for (std::string_view argument : llvm::ArrayRef(argv + 1, argc - 1)) {
    if (argument == "--update")
      cases.updates = true;
    else if (!argument.starts_with('-'))
      cases.paths.emplace_back(argument);
  }
  doctest::Context context(argc, argv);
  if (cases.updates || !cases.paths.empty())
    context.addFilter("source-file", "*/CasesTest.cpp");
  if (!cases.paths.empty())
    context.addFilter("source-file", "*/ClaimsTest.cpp");
  return context.run();
}
