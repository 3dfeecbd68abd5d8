#pragma once

// The parts of LSP 3.17 that have more to them than their JSON.

#include "protocol/Rpc.h"

#include <optional>

namespace alsp::protocol {

struct Position {
  uint32_t line = 0;
  uint32_t character = 0;
};

struct Range {
  Position start;
  Position end;
};

// NOLINTBEGIN(readability-identifier-naming): nlohmann_json looks for these names.
void from_json(const Json &json, Position &position);
void from_json(const Json &json, Range &range);
void to_json(Json &json, const Position &position);
void to_json(Json &json, const Range &range);
// NOLINTEND(readability-identifier-naming)

/// The `DiagnosticTag` of code that editors fade.
constexpr int kUnnecessaryTag = 1;

/// What the client said that it can do.
struct ClientCapabilities {
  bool prefersUtf8 = false;
  bool showsMarkdown = false;
  bool resolvesActionEdits = false;
  bool showsDisabledActions = false;
  bool takesVersionedEdits = false;
  bool watchesFiles = false;
  bool searchesSymbols = false;
  bool nestsSymbols = false;
  bool preparesRename = false;
  bool expandsSnippets = false;
  bool completesWithMarkdown = false;
  bool takesLabelOffsets = false;
  bool coloursLabels = false;
  bool fadesUnusedCode = false;
  bool refreshesInlayHints = false;
  bool refreshesCodeLenses = false;
  /// It has the command `affine.showLowering`.
  bool showsLowering = false;
  /// It has the commands `affine.runTest` and `affine.runTestAndUpdate`.
  bool runsTests = false;
  /// It has the commands of the lenses that run, compare and show changes.
  bool debugs = false;
  /// It has the command `affine.startTransform`.
  bool previewsTransforms = false;
  size_t mostFolds = SIZE_MAX;

  ClientCapabilities() = default;
  explicit ClientCapabilities(const Json &initializeParams);
};

/// Nothing unless it is a `file:` URI.
std::optional<std::string> pathOfUri(std::string_view uri);
/// Percent-encodes all but the unreserved characters and `/`.
std::string encodePath(std::string_view path);
inline std::string uriOfPath(std::string_view path) { return "file://" + encodePath(path); }

/// Text that Markdown shows as it is.
std::string escapeMarkdown(std::string_view text);
std::string fenceMarkdown(std::string_view code, std::string_view language);
/// Text that a snippet inserts as it is.
std::string escapeSnippet(std::string_view text, bool isInField);

} // namespace alsp::protocol
