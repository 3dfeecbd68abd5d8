#pragma once

// Says what each pass of a dump changed in the text. Values and aliases that were only renumbered
// are no change, and neither are locations or indentation.

#include "ide/dumps/Dump.h"

namespace alsp::ide {

/// A count of lines.
struct ChangeSize {
  size_t added = 0;
  size_t removed = 0;

  bool isEmpty() const { return added == 0 && removed == 0; }
  /// Says "+3 -2 lines", or "no change".
  std::string describe() const;
};

/// There is an entry for each section. It is empty where there is no other version to compare with.
std::vector<std::optional<ChangeSize>> changeSizesOf(const Dump &dump);

/// The nearest section after `section`, or before it, whose pass changed something.
std::optional<size_t> nextChange(const Dump &dump, size_t section, bool isBackwards);

/// Two texts for a diff.
struct PassChanges {
  std::string before;
  std::string after;
  /// The sections that they are from. If there are several, these are the latest.
  size_t beforeSection = 0;
  size_t afterSection = 0;
  ChangeSize size;
};

/// The texts have the symbols that changed, or all of them if none did.
std::optional<PassChanges> changesOf(const Dump &dump, size_t section);

} // namespace alsp::ide
