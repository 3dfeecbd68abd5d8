#pragma once

// Matches what the user has typed against a name, as editors do when they filter a list.

#include "ir/Basics.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

/// Whether the name has the characters of the query in order, in either case. Editors filter so.
inline bool matchesFuzzily(StringRef query, StringRef name) {
  for (char c : name)
    if (!query.empty() && llvm::toLower(c) == llvm::toLower(query[0]))
      query = query.drop_front();
  return query.empty();
}

} // namespace alsp::ide
