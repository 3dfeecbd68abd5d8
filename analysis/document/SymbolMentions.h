#pragma once

// Finds every place that may refer to a symbol. It searches the text, since an operation that we
// cannot parse may refer to one too.

#include "ir/Basics.h"
#include "text/Text.h"

#include "llvm/ADT/StringMap.h"

#include <mutex>

namespace alsp::document {

/// Any thread may use it.
class SymbolMentions {
public:
  explicit SymbolMentions(text::Text text) : text(std::move(text)) {}

  /// The offsets of the `@` of each mention, in order.
  ArrayRef<Offset> of(ir::Name symbol);

private:
  void readChunk(StringRef chunk, Offset start);

  text::Text text;
  std::once_flag isRead;
  /// The key is the name without its `@` and any quotes.
  llvm::StringMap<SmallVector<Offset, 2>> offsets;
};

} // namespace alsp::document
