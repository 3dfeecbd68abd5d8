#pragma once

// Makes a project's dialects from its `.td` files.

#include "ir/Registry.h"
#include "schema/Catalog.h"
#include "server/dialects/Discovery.h"

namespace alsp::server {

/// It is immutable, so any thread may read it.
struct ProjectDialects {
  /// Both are null if the project defines no dialect.
  std::shared_ptr<const schema::Catalog> catalog;
  std::shared_ptr<const ir::Registry> registry;
  /// The dialects that the project defines, or adds to.
  std::vector<std::string> names;
  /// One message for each mistake that keeps a file from being read.
  std::vector<std::string> failures;

  /// The files and folders whose change calls for a new load.
  std::vector<std::string> inputs;
  /// A hash of the contents of all that was read.
  uint64_t fingerprint = 0;
};

/// Waits for the children that read the files which are not cached. If nothing has changed since
/// `previous` was loaded with the same settings, it is returned.
std::shared_ptr<const ProjectDialects>
loadDialects(const DialectSettings &settings, std::shared_ptr<const ProjectDialects> previous = {});

} // namespace alsp::server
