#pragma once

// The entry to this layer. Make a snapshot from text, `update` it after an edit, and read its
// diagnostics or `walk` it.

#include "ir/Diagnostic.h"
#include "syntax/Parse.h"

namespace alsp::document {

struct CheckedRegion;
class SymbolMentions;
class Visitor;

struct Options {
  std::shared_ptr<const syntax::DeclaredTraits> declaredTraits;
  /// The bytes of text in a piece, roughly. No result depends on it.
  Offset pieceSize = 4096;
  /// Callers outside the document never pass buffers that overlap each other, themselves or a
  /// global.
  bool distinctArguments = false;
  /// It is null unless the project has dialects of its own. See `dialects::makeRegistry`.
  std::shared_ptr<const ir::Registry> registry;
};

/// What making a snapshot cost, beyond what it shares with the one before it.
struct Work {
  size_t parsedStatements = 0;
  size_t parsedPieces = 0;
  size_t checkedStatements = 0;
  size_t checkedPieces = 0;
};

/// A fix for a whole file, as of its old spellings, takes time in proportion to the file.
enum class FileFixes : uint8_t { Gather, Omit };

/// One version of a document, parsed and checked. It is immutable, so any thread may read it.
class Snapshot {
public:
  explicit Snapshot(text::Text text, const Options &options = {});

  /// Equal to a fresh snapshot of `next`, but costs only as much as the texts differ.
  Snapshot update(text::Text next) const;

  const text::Text &text() const { return source; }
  ir::Context &context() const { return *irContext; }
  const ir::Registry &registry() const { return *parsing.registry; }
  Options options() const {
    return {parsing.declaredTraits, parsing.pieceSize, distinctArguments, projectRegistry};
  }
  const Work &work() const { return cost; }
  /// The tree of checked pieces, whose statements are the sections.
  const CheckedRegion &root() const { return *checked; }

  /// The diagnostics are in the order of the text, and each has the severity of its code.
  std::vector<ir::Diagnostic> diagnostics(FileFixes fileFixes = FileFixes::Gather) const;
  /// Visits the statements that touch `range`.
  void walk(Range range, Visitor &visitor) const;
  /// The `// -----` sections, each from its break to the next.
  std::vector<Range> sections() const;
  /// Where `@name` is written outside comments, in order. The first call reads the whole text.
  ArrayRef<Offset> mentionsOf(ir::Name symbol) const;

private:
  Snapshot(text::Text next, const Snapshot &previous);
  void check(const CheckedRegion *previous);

  text::Text source;
  /// The operations point into it.
  std::shared_ptr<const ir::Registry> projectRegistry;
  syntax::ParseOptions parsing;
  bool distinctArguments = false;
  std::shared_ptr<ir::Context> irContext;
  /// The size of the context when it held nothing that edits had left behind.
  size_t cleanContextBytes = 0;
  syntax::Tree tree;
  std::shared_ptr<const CheckedRegion> checked;
  Work cost;
  /// Copies of a snapshot share it, and it is filled in when it is first asked for.
  std::shared_ptr<SymbolMentions> symbolMentions;
};

/// The index of the section that holds `offset`, among those that `Snapshot::sections` gave.
size_t sectionAt(ArrayRef<Range> sections, Offset offset);

/// What to call the section that has this heading: in a dump, "After Canonicalizer (canonicalize)".
std::string nameOfSection(StringRef heading);

} // namespace alsp::document
