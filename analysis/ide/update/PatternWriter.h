#pragma once

// Turns a piece of the output into a pattern that matches it, in the style of the test. A value is
// captured where it is defined and named by its variable where it is used.

#include "ide/update/CaptureNames.h"
#include "lit/directives/Directive.h"

#include "llvm/ADT/StringSet.h"

namespace alsp::ide {

struct PatternStyle {
  /// The regular expression of a capture.
  std::string regex = ".*";
  /// The test writes `[[X:%.*]]`, and not `%[[X:.*]]`.
  bool capturesSigil = false;
  /// The test has no variables, and writes values as the tool prints them.
  bool isLiteral = false;

  static PatternStyle of(ArrayRef<lit::Directive> directives);
};

/// A copy goes on independently, so alternatives can be written from one state.
class PatternWriter {
public:
  /// What to write for a value that no variable holds.
  enum class Uncaptured : uint8_t { Wildcard, Literal };

  /// `folders` are where the test lay when it ran, which no pattern may depend on.
  PatternWriter(const Listing &output, CaptureNames &names, PatternStyle style,
                ArrayRef<std::string> folders)
      : output(&output), names(&names), style(std::move(style)), folders(folders) {}

  /// No new variable gets this name.
  void reserve(StringRef variable) { taken.insert(variable); }
  /// Tells that a variable holds this part of the output. Only a whole name is of use.
  void bind(StringRef variable, Range captured);
  /// Takes over the `$` variables that the writer of an earlier block has made.
  void inheritGlobals(const PatternWriter &earlier);
  bool holds(const ListedName &name) const { return holders.contains(name.definition); }
  bool capturesValues() const { return !style.isLiteral; }

  /// `range` lies within one line.
  std::string write(Range range, Uncaptured uncaptured = Uncaptured::Wildcard);
  /// For a label, which may have no variables.
  std::string writeWithoutVariables(Range range) const;

private:
  struct Holder {
    std::string variable;
    bool hasSigil = false;
  };

  std::string writeName(const ListedName &name, Uncaptured uncaptured);
  std::string writeWith(Range range,
                        llvm::function_ref<std::string(const ListedName &)> spell) const;
  std::string escape(StringRef text) const;

  const Listing *output;
  CaptureNames *names;
  PatternStyle style;
  ArrayRef<std::string> folders;
  llvm::StringSet<> taken;
  /// By the definition of the value.
  llvm::DenseMap<Offset, Holder> holders;
  /// The definition that each variable was last bound to.
  llvm::StringMap<Offset> heldValues;
};

/// Appends a piece of a pattern so that no `[[` or `{{` is made where the two meet.
void appendToPattern(std::string &pattern, StringRef piece);

} // namespace alsp::ide
