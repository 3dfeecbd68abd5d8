#pragma once

// The call hierarchy of a document's functions.

#include "ide/navigation/Outline.h"

namespace alsp::ide {

/// The function that the `@name` at `offset` means, or whose header is there.
std::optional<OutlineItem> functionAt(const document::Snapshot &snapshot, Offset offset);

struct Calls {
  /// The one at the other end.
  OutlineItem function;
  /// The `@name` of each call. Any use of the name counts, such as by `func.constant`.
  std::vector<Range> places;
};

/// `function` is the offset of its name.
std::vector<Calls> incomingCalls(const document::Snapshot &snapshot, Offset function);
std::vector<Calls> outgoingCalls(const document::Snapshot &snapshot, Offset function);

} // namespace alsp::ide
