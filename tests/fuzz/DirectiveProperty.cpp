#include "fuzz/Properties.h"
#include "fuzz/Requests.h"
#include "ide/lit/CheckVariables.h"
#include "ide/update/Update.h"
#include "lit/RegexCost.h"
#include "lit/directives/Bindings.h"
#include "lit/directives/CheckDirectives.h"
#include "lit/directives/Match.h"

#include "llvm/ADT/STLExtras.h"

namespace alsp::test::fuzz {
namespace {

using document::Snapshot;
using ir::say;

lit::Bindings bindingsIn(const text::Text &text, const lit::CheckSetup &setup) {
  return lit::bindVariables(setup, lit::findDirectives(text, setup.prefixes));
}

std::string faultInRenaming(const text::Text &text, const lit::CheckSetup &setup) {
  lit::Bindings before = bindingsIn(text, setup);
  if (before.variables.empty())
    return {};
  Offset offset = before.variables[somePlaceIn(text) % before.variables.size()].range.begin;
  ide::checkVariableDefinitions(text, offset);
  ide::checkVariableReferences(text, offset);
  ide::completeCheckVariable(text, offset);
  ide::hoverCheckVariable(text, offset, {});
  std::optional<std::vector<text::Edit>> edits =
      llvm::expectedToOptional(ide::renameCheckVariable(text, offset, "A"));
  if (!edits)
    return {};
  text::Text renamed = text.apply(*edits);
  return bindingsIn(renamed, lit::readCheckSetup(renamed)).bound == before.bound
             ? ""
             : "renaming changes a binding:\n" + renamed.str();
}

/// FileCheck's library ends the process on a stray bracket in a variable. It can take very long on
/// a large count, and on a variable that is used in the directive that defines it.
bool isSafeToMatch(const lit::Directive &directive) {
  using Kind = lit::PatternPart::Kind;
  constexpr uint32_t kMostRepeats = 50;
  lit::Pattern pattern = lit::parsePattern(directive);
  auto isRisky = [&](const lit::PatternPart &part) {
    auto definesIt = [&](const lit::PatternPart &other) {
      return other.kind == Kind::Definition && other.name == part.name;
    };
    return (pattern.mistake && part.kind == Kind::Text && part.text.starts_with("[[")) ||
           !lit::isAffordable(part.regex) ||
           (part.kind == Kind::Use && llvm::any_of(pattern.parts, definesIt));
  };
  return directive.count <= kMostRepeats && llvm::none_of(pattern.parts, isRisky);
}

std::string faultInMatching(const Snapshot &test, const ide::CheckedOutput &call) {
  lit::MatchResult result = lit::matchDirectives(test.text(), call.output, call.options);
  if (!result.passed && result.mismatches.empty())
    return {};
  for (const ir::Diagnostic &each : lit::checkDirectives(test.text()))
    if (result.passed &&
        (each.code == ir::Code::MalformedDirective || each.code == ir::Code::UndefinedVariable))
      return say("FileCheck passes, but we say: ", each.message);
  for (const lit::Match &match : result.matches)
    if (match.range.begin > match.range.end || match.range.end > call.output.size())
      return say("the match of line ", match.line + 1, " lies outside the output");

  std::optional<text::Text> updated =
      llvm::expectedToOptional(ide::updateDirectives(test, call, {}));
  // The server refuses an update that changes more than directives.
  if (!updated || !ide::differOnlyInDirectives(test.text(), *updated))
    return {};
  return lit::matchDirectives(*updated, call.output, call.options).mismatches.empty()
             ? ""
             : "a directive fails after its update:\n" + updated->str();
}

} // namespace

std::string directives(StringRef input) {
  auto [source, output] = input.split("// output\n");
  Snapshot test{text::Text(source)};
  if (std::string fault = faultInDiagnostics(test); !fault.empty())
    return fault;
  lit::CheckSetup setup = lit::readCheckSetup(test.text());
  if (std::string fault = faultInRenaming(test.text(), setup); !fault.empty())
    return fault;
  if (setup.calls.size() != 1 || !setup.calls[0].isCertain || output.empty())
    return {};
  const lit::FileCheckOptions &options = setup.calls[0].options;
  auto isPlain = [](StringRef pattern) { return pattern.find_first_of("[{") == StringRef::npos; };
  if (!llvm::all_of(options.implicitNots, isPlain) ||
      !llvm::all_of(lit::findDirectives(test.text(), setup.prefixes), isSafeToMatch))
    return {};
  return faultInMatching(test, {options, output.str()});
}

} // namespace alsp::test::fuzz
