#pragma once

#include "document/Snapshot.h"

namespace alsp::test {

/// Empty if the two have the same diagnostics, statements, bindings and facts.
std::string differenceBetween(const document::Snapshot &actual, const document::Snapshot &expected);

} // namespace alsp::test
