// A libFuzzer target for the property that the build names.

#include "fuzz/Properties.h"

#include <cstdio>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it.
extern "C" int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
  std::string fault = alsp::test::fuzz::ALSP_PROPERTY({bytes, size});
  if (fault.empty())
    return 0;
  // Standard error is closed, since FileCheck writes there of each directive that it rejects.
  std::fwrite(fault.data(), 1, fault.size(), stdout);
  std::fflush(stdout);
  std::abort();
}
