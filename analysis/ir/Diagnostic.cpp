#include "ir/Diagnostic.h"

#include <array>

namespace alsp::ir {

ArrayRef<CodeInfo> allCodes() {
  static constexpr auto kCodes = std::to_array<CodeInfo>({
#define DIAGNOSTIC(Enumerator, spelling, severity, once)                                           \
  {Code::Enumerator, spelling, Severity::severity, Once::once},
#include "ir/Diagnostics.def"
  });
  return kCodes;
}

StringRef spellingOf(Severity severity) {
  static constexpr std::array kSpellings{"error", "warning", "information", "hint"};
  return kSpellings[static_cast<size_t>(severity)];
}

Diagnostic &Diagnostic::about(Name name) {
  subject = name;
  return *this;
}

Diagnostic &Diagnostic::note(Range where, std::string text) {
  notes.push_back({where, std::move(text)});
  return *this;
}

Diagnostic &Diagnostic::noteAtDefinition(Name name, std::string text) {
  links.push_back({name, std::move(text)});
  return *this;
}

Diagnostic &Diagnostic::noteAtParent(std::string text) {
  return noteAtDefinition({}, std::move(text));
}

Diagnostic &Diagnostic::fix(std::string title, Range where, std::string replacement) {
  fixes.push_back({std::move(title), {{where, std::move(replacement)}}});
  return *this;
}

Diagnostic &Diagnostic::safeFix(std::string title, Range where, std::string replacement) {
  fix(std::move(title), where, std::move(replacement)).fixes.back().isSafe = true;
  return *this;
}

Diagnostic &Diagnostic::inMlir(std::string words) {
  mlirMessage = std::move(words);
  return *this;
}

void Diagnostic::shift(Offset distance) {
  range = range.shifted(distance);
  operationOffset += distance;
  for (Note &each : notes)
    each.range = each.range.shifted(distance);
  for (Fix &each : fixes)
    for (text::Edit &edit : each.edits)
      edit.range = edit.range.shifted(distance);
}

} // namespace alsp::ir
