#pragma once

// Finds the references to a name, and what to highlight with the cursor.

#include "ide/query/Mentions.h"

namespace alsp::ide {

struct Reference {
  Range range;
  bool isDefinition = false;
};

/// The mentions of what `mention` means, its definition included, in the order of the text.
std::vector<Mention> mentionsOf(const document::Snapshot &snapshot, const Mention &mention);

/// The references to the name at `offset`. On `%r#1` they are the uses of that one result.
std::vector<Reference> referencesAt(const document::Snapshot &snapshot, Offset offset);

struct Highlight {
  enum class Kind : uint8_t { Related, Use, Definition };
  Range range;
  Kind kind = Kind::Use;
};

/// The references, and for an induction variable also its bounds and its step.
std::vector<Highlight> highlightsAt(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
