// Makes any test fail during which a pass, fix or refactoring gives an invalid result.

#include "transforms/Verify.h"

#include <doctest/doctest.h>

namespace alsp::test {
namespace {

[[maybe_unused]] const bool kFailsOnInternalErrors = [] {
  transforms::onInternalError([](const std::string &message) { FAIL_CHECK(message); });
  return true;
}();

} // namespace
} // namespace alsp::test
