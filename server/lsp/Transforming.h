#pragma once

// The commands with which an editor lists transforms, gets their edits for a preview, and completes
// a list of passes. Each runs on a worker. docs/server.md has their JSON.

#include "ide/actions/Actions.h"
#include "server/lsp/View.h"

namespace alsp::server {

Json listTransformsCommand(const View &view, const Json &argument);
Json transformCommand(const View &view, const Json &argument);
Json listPlacesCommand(const View &view, const Json &argument);

/// The argument with which the client runs a transform that is offered at `position`.
Json describeTransform(const View &view, const Json &position, const ide::Refactoring &transform);

} // namespace alsp::server
