#pragma once

// Draws the iterations of a loop nest as SVG.

#include "document/Snapshot.h"

#include "llvm/Support/Error.h"

namespace alsp::ide {

/// An SVG of the iteration space of the loop nest at `offset`, or why there is none. It has no
/// script and no style, so a strict content security policy can show it. Its text has the CSS
/// `color`.
llvm::Expected<std::string> plot(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
