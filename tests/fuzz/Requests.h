#pragma once

// What several of the properties ask of a document.

#include "document/Snapshot.h"

namespace alsp::test::fuzz {

inline Range wholeOf(const document::Snapshot &snapshot) { return {0, snapshot.text().size()}; }

/// A place in the text that changes with every byte of it.
Offset somePlaceIn(const text::Text &text);

/// Makes the requests that an editor makes with its cursor at `offset`, and drops the answers.
void askAround(const document::Snapshot &snapshot, Offset offset);

/// Reads a document by the formats that its `// format` comments give.
document::Snapshot readWithFormats(StringRef input);

bool hasErrors(const document::Snapshot &snapshot);

/// Returns an empty string if the diagnostics and their fixes lie within the text, and are the same
/// when it is read in one piece.
std::string faultInDiagnostics(const document::Snapshot &snapshot);

} // namespace alsp::test::fuzz
