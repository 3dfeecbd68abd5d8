#pragma once

// Hands a test that depends on a project's lit configuration to that project's own `llvm-lit`.

#include "lit/script/Script.h"
#include "server/lit/Test.h"

namespace alsp::server {

/// `need` says what the test uses that only the configuration defines. Without an `llvm-lit`, the
/// test is skipped for that reason.
TestResult runWithProjectLit(const Test &test, const lit::Script &script, const std::string &need);

bool hasProjectLit(const Test &test);

} // namespace alsp::server
