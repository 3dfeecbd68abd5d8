#pragma once

// The settings that an editor sends.

#include "ide/decorations/InlayHints.h"
#include "protocol/Rpc.h"

namespace alsp::server {

/// What the user of one editor wants to see. A project's choices are in `Config`.
struct Settings {
  ide::HintKinds inlayHints;
  bool showsLoweringLens = true;
  bool showsTestLenses = true;
  bool showsRunLenses = true;
  bool showsDumpLenses = true;

  /// Reads `initializationOptions` or `didChangeConfiguration`, with or without the key `affineLsp`
  /// around it. A setting that is left out stays as it is. Returns a message for each wrong value.
  std::vector<std::string> update(const protocol::Json &given);
};

} // namespace alsp::server
