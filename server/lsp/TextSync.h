#pragma once

// Applies an editor's changes to our copy of its text, so that both count columns alike even where
// the text is not valid Unicode.

#include "protocol/Lsp.h"
#include "text/Text.h"

#include "llvm/ADT/SmallVector.h"

namespace alsp::server {

struct ChangedText {
  text::Text text;
  /// Each is in the coordinates of the text that the one before it left.
  llvm::SmallVector<text::Damage> edits;
};

/// These throw an `RpcError` if the text would be too large, or if a change is malformed.
text::Text openedText(const std::string &contents, text::Encoding encoding);
ChangedText applyChanges(text::Text text, const protocol::Json &contentChanges,
                         text::Encoding encoding);

} // namespace alsp::server
