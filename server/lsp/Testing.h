#pragma once

// The commands with which an editor finds, runs and updates lit tests. docs/server.md has their
// JSON.

#include "ide/lit/CheckVariables.h"
#include "server/lsp/View.h"

namespace alsp::server {

constexpr const char *kFindTestsCommand = "affine.findTests";
constexpr const char *kTestCommand = "affine.test";
constexpr const char *kUpdateTestCommand = "affine.updateTest";

bool isTestCommand(const Json &command);

/// What an open document shows of a run of its present text.
struct LastRun {
  std::vector<ir::Diagnostic> failures;
  std::vector<ide::CapturedValue> captured;
};

/// The hover of a `[[VARIABLE]]`, with what it captured in the last run.
std::optional<ide::Hover> hoverInTest(const View &view, Offset offset);

} // namespace alsp::server
