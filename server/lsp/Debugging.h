#pragma once

// The commands and lenses that run a function, compare versions, and lead through a dump. Each runs
// on a worker. docs/server.md has their JSON.

#include "server/lsp/Settings.h"
#include "server/lsp/View.h"

namespace alsp::server {

Json runFunctionCommand(const View &view, const Json &argument);
Json compareWithSavedCommand(const View &view, const Json &argument);
Json comparePassesCommand(const View &view, const Json &argument);
Json passChangesCommand(const View &view, const Json &argument);
Json nextChangeCommand(const View &view, const Json &argument);

/// The lenses of functions and of a dump's headings, for a client that has their commands.
Json debuggingLenses(const View &view, const Settings &settings);

/// Whether a command's argument has this member, other than as null.
bool isGiven(const Json &argument, const char *name);

} // namespace alsp::server
