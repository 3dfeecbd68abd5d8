#pragma once

// What a request is answered from, and the translation between offsets and LSP's positions.

#include "diagnostics/Review.h"
#include "protocol/Lsp.h"

namespace alsp::server {

using protocol::Json;

/// Editors slow down with more diagnostics, and nobody reads them.
constexpr size_t kMostPublished = 1000;

/// One version of an open document, and its translation for a client. It is immutable, so workers
/// may read it.
struct View {
  std::string uri;
  int64_t version = 0;
  document::Snapshot snapshot;
  std::vector<diagnostics::Problem> problems;
  protocol::ClientCapabilities client;
  /// Set if this text has been run as a test.
  std::shared_ptr<const struct LastRun> lastRun;
  /// The document has further problems, and not only hints.
  bool lacksProblems = false;

  Offset offsetOf(protocol::Position position) const;
  Range rangeOf(protocol::Range range) const;
  /// The `range` of the parameters, or the whole text if they have none.
  Range rangeOrAll(const Json &params) const;
  protocol::Range toLsp(Range range) const;
  Json locationOf(Range range) const;
  Json textEditsOf(ArrayRef<text::Edit> edits) const;
  Json toLsp(const diagnostics::Problem &problem) const;
  /// A `WorkspaceEdit`.
  Json toLsp(ArrayRef<text::Edit> edits) const;
  /// The parameters of `textDocument/publishDiagnostics`.
  Json diagnostics() const;
};

text::Encoding encodingOf(const protocol::ClientCapabilities &client);
Range fromLsp(const text::Text &text, protocol::Range range, text::Encoding encoding);
protocol::Range toLsp(const text::Text &text, Range range, text::Encoding encoding);

} // namespace alsp::server
