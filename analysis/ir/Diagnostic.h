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

struct Note {
  Range range;
  std::string message;
};

struct Fix {
  std::string title;
  std::vector<text::Edit> edits;
  /// The text can only have meant this, so the fix may be made unseen.
  bool isSafe = false;
};

/// A note whose place lies outside the piece, and is found when the diagnostic is read.
struct Link {
  /// The note is at this name's definition; without one, at the enclosing operation.
  Name name;
  std::string message;
};

struct Diagnostic {
  Code code = Code::SyntaxError;
  Range range;
  std::string message;
  std::vector<Note> notes;
  std::vector<Fix> fixes;
  std::vector<Link> links;
  /// The value, alias, symbol or dialect that is at fault.
  Name subject;

  /// The operation on which MLIR would report this, and its words, which lit tests expect.
  Name operation;
  Offset operationOffset = 0;
  std::string mlirMessage;
  /// MLIR reports it at the place of the first note.
  bool isAtNoteInMlir = false;

  Diagnostic &about(Name name);
  Diagnostic &note(Range where, std::string text);
  Diagnostic &noteAtDefinition(Name name, std::string text);
  Diagnostic &noteAtParent(std::string text);
  Diagnostic &fix(std::string title, Range where, std::string replacement);
  Diagnostic &safeFix(std::string title, Range where, std::string replacement);
  Diagnostic &inMlir(std::string words);

  void shift(Offset distance);
};

/// Where the parser and the verifiers send what they find.
class Reporter {
public:
  virtual ~Reporter() = default;
  /// The result is valid until the next report.
  virtual Diagnostic &report(Code code, Range range, std::string message) = 0;
};

} // namespace alsp::ir
