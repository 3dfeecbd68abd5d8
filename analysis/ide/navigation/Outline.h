#pragma once

// The tree of sections, symbols and loops that an editor shows beside a document.

#include "document/Snapshot.h"
#include "document/Walk.h"

namespace alsp::ide {

struct OutlineItem {
  enum class Kind : uint8_t { Section, Module, Function, Global, AttributeAlias, TypeAlias, Loop };
  Kind kind = Kind::Function;
  std::string name;
  std::string detail;
  Range range;
  Range nameRange;
  bool hasBody = false;
  std::vector<OutlineItem> children;
};

enum class OutlineDepth : uint8_t { Definitions, Loops };

/// The sections, if there are several, and in them the aliases, the symbols and the loop nests.
/// With the loops comes, for each section of a dump, how much its pass changed.
std::vector<OutlineItem> outline(const document::Snapshot &snapshot,
                                 OutlineDepth depth = OutlineDepth::Loops);

/// Describes a statement that defines a symbol, and leaves out its children.
OutlineItem describeSymbol(const text::Text &text, const document::LocatedOp &statement);

} // namespace alsp::ide
