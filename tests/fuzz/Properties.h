#pragma once

// What must hold for any bytes. Each returns how the input breaks it, or an empty string. libFuzzer
// searches for such inputs, and the tests replay those that it found.

#include "llvm/ADT/StringRef.h"

#include <string>

namespace alsp::test::fuzz {

/// The input is a document. Its diagnostics and fixes lie within it, and do not depend on where
/// pieces are cut.
std::string checker(llvm::StringRef input);

/// The input is a document, whose last bytes choose edits. After each, the incremental result
/// equals a fresh one.
std::string edits(llvm::StringRef input);

/// The input is a document, whose last bytes choose a place. The lints, the requests there and the
/// passes come to an end; and valid text stays valid after any change, and the same when formatted
/// again.
std::string features(llvm::StringRef input);

/// The input comes from an editor. It gives the same messages however it is cut into reads, each
/// means what it does to nlohmann_json, and every reply is JSON.
std::string framing(llvm::StringRef input);

} // namespace alsp::test::fuzz
