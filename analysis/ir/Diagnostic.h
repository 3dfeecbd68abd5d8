#pragma once

// Diagnostics with their notes and fixes. Diagnostics.def lists the codes.

#include "ir/Wording.h"

#include <vector>

namespace alsp::ir {

enum class Severity : uint8_t { Error, Warning, Information, Hint };

/// Which reports of one code about one subject are the same mistake.
enum class Once : uint8_t { PerPlace, PerDefinition, PerFunction, PerSection, PerFile };

enum class Code : uint8_t {
#define DIAGNOSTIC(Enumerator, spelling, severity, once) Enumerator,
#include "ir/Diagnostics.def"
};

struct CodeInfo {
  Code code;
  llvm::StringLiteral spelling;
  Severity severity;
  Once once;
};

ArrayRef<CodeInfo> allCodes();
inline const CodeInfo &infoOf(Code code) { return allCodes()[static_cast<size_t>(code)]; }
StringRef spellingOf(Severity severity);

/// In a message, stands for the line that defines the subject. A stored message cannot hold the
/// number, which any edit above it changes.
constexpr llvm::StringLiteral kDefinitionLine = "\x01";

template <text::Coordinates Kind>
struct BasicNote {
  text::BasicRange<Kind> range;
  std::string message;
};

template <text::Coordinates Kind>
struct BasicFix {
  std::string title;
  std::vector<text::BasicEdit<Kind>> edits;
  /// The text can only have meant this, so the fix may be made unseen.
  bool isSafe = false;
};

/// A note whose place lies outside the piece, and is found when the diagnostic is read.
struct Link {
  /// The note is at this name's definition; without one, at the enclosing operation.
  Name name;
  std::string message;
};

template <text::Coordinates Kind>
struct BasicDiagnostic {
  using Place = text::BasicRange<Kind>;

  Code code = Code::SyntaxError;
  Place range;
  std::string message;
  std::vector<BasicNote<Kind>> notes;
  std::vector<BasicFix<Kind>> fixes;
  std::vector<Link> links;
  /// The value, alias, symbol or dialect that is at fault.
  Name subject;

  /// The operation on which MLIR would report this, and its words, which lit tests expect.
  Name operation;
  Offset operationOffset = 0;
  std::string mlirMessage;
  /// MLIR reports it at the place of the first note.
  bool isAtNoteInMlir = false;

  BasicDiagnostic &about(Name name);
  BasicDiagnostic &note(Place where, std::string text);
  BasicDiagnostic &noteAtDefinition(Name name, std::string text);
  BasicDiagnostic &noteAtParent(std::string text);
  BasicDiagnostic &fix(std::string title, Place where, std::string replacement);
  BasicDiagnostic &safeFix(std::string title, Place where, std::string replacement);
  /// Marking it cold moves the code around each call out of the parser's and the checker's way.
  [[gnu::cold]] BasicDiagnostic &inMlir(std::string words);

  /// Returns a copy with all its places in the document, once its text has moved by `shift`.
  BasicDiagnostic<text::Coordinates::Document> shifted(Offset shift) const;
};

using Note = BasicNote<text::Coordinates::Document>;
using Fix = BasicFix<text::Coordinates::Document>;
using Diagnostic = BasicDiagnostic<text::Coordinates::Document>;

// The parser and the verifiers make these, and a piece stores them.
using LocalNote = BasicNote<text::Coordinates::Local>;
using LocalFix = BasicFix<text::Coordinates::Local>;
using LocalDiagnostic = BasicDiagnostic<text::Coordinates::Local>;

/// Turns an error into the warning for what MLIR 22 rejects and another release may accept.
LocalDiagnostic &blameOnRelease(LocalDiagnostic &fault);

/// Where the parser and the verifiers send what they find.
class Reporter {
public:
  virtual ~Reporter() = default;
  /// The result is valid until the next report.
  [[gnu::cold]] virtual LocalDiagnostic &report(Code code, LocalRange range,
                                                std::string message) = 0;
};

} // namespace alsp::ir
