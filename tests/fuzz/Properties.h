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

/// The input is a document. A comment `// format NAME FORMAT` gives one of MLIR's operations, types
/// or attributes another `assemblyFormat`, as a project's copy of the dialect could. Whatever that
/// is, checking, printing and the requests come to an end. With MLIR's own formats, valid text is
/// printed as valid text, which is printed the same again.
std::string formats(llvm::StringRef input);

/// The input is a lit test, and after a line `// output` what its tool printed. We report no error
/// in directives that FileCheck passes. Renaming a variable changes no binding, and no directive
/// fails after an update.
std::string directives(llvm::StringRef input);

/// The input is a dump of passes. The size of each change agrees with its diff, and a section that
/// is repeated neither has a change nor differs in what it computes.
std::string dumps(llvm::StringRef input);

/// The input comes from an editor. It gives the same messages however it is cut into reads, each
/// means what it does to nlohmann_json, and every reply is JSON.
std::string framing(llvm::StringRef input);

} // namespace alsp::test::fuzz
