// A libFuzzer target for the property that the build names.

#include "fuzz/Properties.h"

#include <cstdio>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it.
extern "C" int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
  std::string fault = alsp::test::fuzz::ALSP_PROPERTY({bytes, size});
  if (fault.empty())
    return 0;
  std::fwrite(fault.data(), 1, fault.size(), stderr);
  std::abort();
}
