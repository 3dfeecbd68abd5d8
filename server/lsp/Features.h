#pragma once

// The table of the LSP requests that are answered from one version of a document.

#include "server/lsp/View.h"

namespace alsp::server {

/// A request about one document, which a worker answers.
struct Feature {
  llvm::StringLiteral method;
  /// A JSON pointer to the document's URI within the parameters.
  const char *uriPointer;
  Json (*answer)(const View &view, const Json &params);
};

const Feature *findFeature(StringRef method);

/// The `ServerCapabilities`.
Json capabilitiesFor(const protocol::ClientCapabilities &client);

} // namespace alsp::server
