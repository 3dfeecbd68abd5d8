#pragma once

// The answers to requests about one document. Each runs on a worker.

#include "ide/navigation/Outline.h"
#include "server/lsp/Settings.h"
#include "server/lsp/View.h"

namespace alsp::server {

// Navigating.cpp
Json definition(const View &view, const Json &params);
Json references(const View &view, const Json &params);
Json highlights(const View &view, const Json &params);
Json prepareRename(const View &view, const Json &params);
Json rename(const View &view, const Json &params);
Json documentLinks(const View &view, const Json &params);

// Structure.cpp
Json documentSymbols(const View &view, const Json &params);
Json foldingRanges(const View &view, const Json &params);
Json selectionRanges(const View &view, const Json &params);
Json prepareCallHierarchy(const View &view, const Json &params);
Json incomingCalls(const View &view, const Json &params);
Json outgoingCalls(const View &view, const Json &params);
/// A `SymbolKind`.
int symbolKindOf(ide::OutlineItem::Kind kind);

// Typing.cpp
Json completion(const View &view, const Json &params);
Json signatureHelp(const View &view, const Json &params);
/// Formats the `range`, or else the whole document.
Json formatting(const View &view, const Json &params);

// CodeActions.cpp
Json codeActions(const View &view, const Json &params);
Json resolveAction(const View &view, const Json &params);
Json codeActionOptions();
/// The command of the action that says why others are refused.
constexpr const char *kShowRefusalsCommand = "affine.showRefusals";
/// Turns that command's parameters into those of `window/showMessage`.
Json refusalsMessage(const Json &params);

// Commands.cpp
Json executeCommand(const View &view, const Json &params);
Json commandOptions();
/// The passes that `affine.lower` takes, for a client's menu.
Json passList();

// Decorations.cpp
/// Colours the `range`, or else the whole document.
Json semanticTokens(const View &view, const Json &params);
Json semanticTokensLegend(const protocol::ClientCapabilities &client);
Json inlayHints(const View &view, const Json &params, const Settings &settings);
/// Like `View::diagnostics`, but has only the hints within the `hintRanges`, if those are given.
Json diagnosticsNear(const View &view, const Json &params);
Json codeLenses(const View &view, const Settings &settings);

} // namespace alsp::server
