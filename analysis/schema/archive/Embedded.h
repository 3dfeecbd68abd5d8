#pragma once

// The two bundles that the build makes from MLIR's TableGen files, and puts into the binary.

#include <string_view>

namespace alsp::schema {

/// The compressed archive of each dialect's description, by the dialect's name.
std::string_view embeddedDialects();

/// The compressed text of each of MLIR's `.td` files, by its include path.
std::string_view embeddedSources();

/// It differs between two builds whose readers or embedded files differ.
std::string_view embeddedFingerprint();

} // namespace alsp::schema
