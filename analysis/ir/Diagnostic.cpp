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

template <text::Coordinates Kind>
BasicDiagnostic<Kind> &BasicDiagnostic<Kind>::about(Name name) {
  subject = name;
  return *this;
}

template <text::Coordinates Kind>
BasicDiagnostic<Kind> &BasicDiagnostic<Kind>::note(Place where, std::string text) {
  notes.push_back({where, std::move(text)});
  return *this;
}

template <text::Coordinates Kind>
BasicDiagnostic<Kind> &BasicDiagnostic<Kind>::noteAtDefinition(Name name, std::string text) {
  links.push_back({name, std::move(text)});
  return *this;
}

template <text::Coordinates Kind>
BasicDiagnostic<Kind> &BasicDiagnostic<Kind>::noteAtParent(std::string text) {
  return noteAtDefinition({}, std::move(text));
}

template <text::Coordinates Kind>
BasicDiagnostic<Kind> &BasicDiagnostic<Kind>::fix(std::string title, Place where,
                                                  std::string replacement) {
  fixes.push_back({std::move(title), {{where, std::move(replacement)}}});
  return *this;
}

template <text::Coordinates Kind>
BasicDiagnostic<Kind> &BasicDiagnostic<Kind>::safeFix(std::string title, Place where,
                                                      std::string replacement) {
  fix(std::move(title), where, std::move(replacement)).fixes.back().isSafe = true;
  return *this;
}

template <text::Coordinates Kind>
BasicDiagnostic<Kind> &BasicDiagnostic<Kind>::inMlir(std::string words) {
  mlirMessage = std::move(words);
  return *this;
}

template <text::Coordinates Kind>
Diagnostic BasicDiagnostic<Kind>::shifted(Offset shift) const {
  Diagnostic moved{.code = code,
                   .range = range.shifted(shift),
                   .message = message,
                   .links = links,
                   .subject = subject,
                   .operation = operation,
                   .operationOffset = operationOffset + shift,
                   .mlirMessage = mlirMessage,
                   .isAtNoteInMlir = isAtNoteInMlir};
  for (const BasicNote<Kind> &each : notes)
    moved.note(each.range.shifted(shift), each.message);
  for (const BasicFix<Kind> &each : fixes) {
    moved.fixes.push_back({each.title, {}, each.isSafe});
    for (const text::BasicEdit<Kind> &edit : each.edits)
      moved.fixes.back().edits.push_back({edit.range.shifted(shift), edit.text});
  }
  return moved;
}

template struct BasicDiagnostic<text::Coordinates::Document>;
template struct BasicDiagnostic<text::Coordinates::Local>;

LocalDiagnostic &blameOnRelease(LocalDiagnostic &fault) {
  if (std::exchange(fault.code, Code::OtherRelease) != Code::OtherRelease)
    fault.message += " (as of MLIR 22)";
  return fault;
}

} // namespace alsp::ir
