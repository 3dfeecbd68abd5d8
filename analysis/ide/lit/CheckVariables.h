#pragma once

// The editor's features for the `[[VARIABLES]]` of FileCheck directives. Each looks at the cursor's
// line first, so that a request elsewhere does not pay for reading the whole test.

#include "ide/completion/Completion.h"
#include "ide/hover/Hover.h"
#include "ide/navigation/Navigation.h"

#include "llvm/Support/Error.h"

namespace alsp::ide {

/// The name of the variable at `offset`, if there is one.
std::optional<Range> checkVariableAt(const text::Text &text, Offset offset);

/// A directive that several RUN lines share may get its value from a definition for each.
std::vector<Range> checkVariableDefinitions(const text::Text &text, Offset offset);

/// The definition and the uses that get its value. Another function's `[[X]]` is not among them.
std::vector<Reference> checkVariableReferences(const text::Text &text, Offset offset);

/// Refuses a name that would change which definition any use gets.
llvm::Expected<std::vector<text::Edit>> renameCheckVariable(const text::Text &text, Offset offset,
                                                            StringRef newName);

/// After `[[` in a directive, lists the variables that have a value there, the newest first.
std::optional<Completions> completeCheckVariable(const text::Text &text, Offset offset);

/// What a variable took from the output, the last time that this text was run.
struct CapturedValue {
  /// The line of the directive that defines it.
  uint32_t line = 0;
  std::string name;
  std::string value;
};

std::optional<Hover> hoverCheckVariable(const text::Text &text, Offset offset,
                                        ArrayRef<CapturedValue> captured);

} // namespace alsp::ide
