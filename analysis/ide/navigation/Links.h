#pragma once

// Finds the places in other files that a document names, in locations and in captured diagnostics.

#include "document/Snapshot.h"

namespace alsp::ide {

/// The `"file":line:column` of a location, or the place of a diagnostic. Both numbers start at 1.
struct FileLink {
  Range range;
  std::string path;
  uint32_t line = 1;
  uint32_t column = 1;
};

/// Lists the links of the statements and messages that touch `window`, in the order of the text.
std::vector<FileLink> fileLinks(const document::Snapshot &snapshot, Range window);

std::optional<FileLink> fileLinkAt(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
