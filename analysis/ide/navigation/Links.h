#pragma once

#include "document/Snapshot.h"

namespace alsp::ide {

/// The `"file":line:column` of a location. Both numbers start at 1.
struct FileLink {
  Range range;
  std::string path;
  uint32_t line = 1;
  uint32_t column = 1;
};

/// Those of the statements that have a `loc` within `window`, in the order of the text.
std::vector<FileLink> fileLinks(const document::Snapshot &snapshot, Range window);

std::optional<FileLink> fileLinkAt(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
