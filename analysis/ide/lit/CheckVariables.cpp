#include "ide/lit/CheckVariables.h"

#include "lit/directives/Bindings.h"

#include "llvm/ADT/StringSet.h"

namespace alsp::ide {

using namespace ir;

namespace {

struct BoundTest {
  explicit BoundTest(const text::Text &text)
      : setup(lit::readCheckSetup(text)),
        bindings(lit::bindVariables(setup, lit::findDirectives(text, setup.prefixes))) {}

  lit::CheckSetup setup;
  lit::Bindings bindings;
};

bool followsBrackets(const text::Text &text, Offset offset) {
  Offset start = text.lineRange(text.lineOf(offset)).begin;
  StringRef before = text.view({start, offset}).value_or("");
  return before.contains("[[") && before.contains(':');
}

/// Whether a use may get its value from a directive that has the other prefix.
bool shareCall(const lit::CheckSetup &setup, StringRef prefix, StringRef other) {
  return prefix == other || llvm::any_of(setup.calls, [&](const lit::FileCheckCall &call) {
           return call.options.hasPrefix(prefix) && call.options.hasPrefix(other);
         });
}

} // namespace

std::optional<Range> checkVariableAt(const text::Text &text, Offset offset) {
  if (!followsBrackets(text, offset))
    return std::nullopt;
  if (std::optional<lit::Directive> directive =
          lit::directiveOnLine(text, text.lineOf(offset), lit::readCheckSetup(text).prefixes))
    for (const lit::Variable &variable : lit::parsePattern(*directive).variables)
      if (variable.range.touches(Range::at(offset)))
        return variable.range;
  return std::nullopt;
}

std::vector<Range> checkVariableDefinitions(const text::Text &text, Offset offset) {
  BoundTest test(text);
  std::vector<Range> ranges;
  if (std::optional<uint32_t> variable = test.bindings.variableAt(offset))
    for (uint32_t definition : test.bindings.definitionsOf(*variable))
      ranges.push_back(test.bindings.variables[definition].range);
  return ranges;
}

std::vector<Reference> checkVariableReferences(const text::Text &text, Offset offset) {
  BoundTest test(text);
  std::vector<Reference> references;
  if (std::optional<uint32_t> variable = test.bindings.variableAt(offset))
    for (uint32_t relative : test.bindings.relativesOf(*variable)) {
      const lit::Variable &each = test.bindings.variables[relative];
      references.push_back({each.range, each.isDefinition});
    }
  return references;
}

llvm::Expected<std::vector<text::Edit>> renameCheckVariable(const text::Text &text, Offset offset,
                                                            StringRef newName) {
  newName = newName.trim();
  if (newName.empty() || lit::leadingVariableName(newName) != newName)
    return llvm::createStringError(
        say("`", abbreviate(newName), "` is not a valid name: a variable is a letter or `_`, and ",
            "then letters, digits or `_`, with `$` before it if it outlives labels"));
  BoundTest before(text);
  std::optional<uint32_t> variable = before.bindings.variableAt(offset);
  if (!variable || before.bindings.definitionsOf(*variable).empty())
    return llvm::createStringError("no directive defines this variable");
  std::vector<text::Edit> edits;
  for (uint32_t relative : before.bindings.relativesOf(*variable))
    edits.push_back({before.bindings.variables[relative].range, newName.str()});

  // A `$` may bring a use into scope, but none may lose its definition or get another.
  text::Text renamed = text.apply(edits);
  BoundTest after(renamed);
  auto wasOutOfScope = [&](lit::Bindings::Binding binding) {
    return llvm::any_of(before.bindings.unbound, [&](const lit::Bindings::Unbound &each) {
      return each.use == binding.use && each.outOfScope == binding.definition;
    });
  };
  std::vector<lit::Bindings::Binding> changed;
  std::ranges::set_symmetric_difference(before.bindings.bound, after.bindings.bound,
                                        std::back_inserter(changed));
  auto clash = llvm::find_if_not(changed, wasOutOfScope);
  if (clash == changed.end())
    return edits;
  const lit::Variable &use = before.bindings.variables[clash->use];
  return llvm::createStringError(say("with that name, `", use.name, "` on line ",
                                     text.lineOf(use.range.begin) + 1,
                                     " would no longer get the value that it gets now"));
}

std::optional<Completions> completeCheckVariable(const text::Text &text, Offset offset) {
  constexpr size_t kMostItems = 200;
  if (!followsBrackets(text, offset))
    return std::nullopt;
  lit::CheckSetup setup = lit::readCheckSetup(text);
  uint32_t line = text.lineOf(offset);
  std::optional<lit::Directive> current = lit::directiveOnLine(text, line, setup.prefixes);
  if (!current || current->isLiteral || !current->patternRange().touches(Range::at(offset)))
    return std::nullopt;
  StringRef before = current->pattern.take_front(offset - current->patternStart);
  size_t opening = before.rfind("[[");
  StringRef typed = opening == StringRef::npos ? "]" : before.substr(opening + 2).ltrim('#');
  if (typed != "$" && typed != lit::leadingVariableName(typed))
    return std::nullopt;
  StringRef after = current->pattern.substr(before.size() - typed.size());
  StringRef whole = std::max(typed, lit::leadingVariableName(after));
  Completions found{lit::rangeIn(*current, after.take_front(whole.size()))};

  llvm::StringSet<> seen;
  auto offer = [&](StringRef name, StringRef detail) {
    if (!name.contains_insensitive(typed) || !seen.insert(name).second)
      return;
    found.items.push_back({name.str(), Completion::Kind::Value, abbreviate(detail, 80)});
  };
  bool hasScopes = llvm::any_of(setup.calls, [&](const lit::FileCheckCall &call) {
    return call.options.hasPrefix(current->prefix) && call.options.enableVarScope;
  });
  bool onlyGlobals = false;
  for (uint32_t at = line + 1; at-- > 0 && found.items.size() < kMostItems;) {
    std::optional<lit::Directive> directive = lit::directiveOnLine(text, at, setup.prefixes);
    if (!directive || !shareCall(setup, current->prefix, directive->prefix))
      continue;
    onlyGlobals |= hasScopes && directive->kind == lit::Directive::Kind::Label;
    lit::Pattern pattern = lit::parsePattern(*directive);
    for (const lit::Variable &variable : llvm::reverse(pattern.variables))
      if (variable.isDefinition && variable.range.end < found.range.begin &&
          (!onlyGlobals || variable.name.starts_with("$")))
        offer(variable.name, directive->pattern);
  }
  for (const lit::FileCheckCall &call : setup.calls)
    if (call.options.hasPrefix(current->prefix))
      for (StringRef name : lit::definedOnCommandLine(call.options))
        offer(name, "defined by the RUN line");
  found.isIncomplete = found.items.size() >= kMostItems || !typed.empty();
  return found;
}

std::optional<Hover> hoverCheckVariable(const text::Text &text, Offset offset,
                                        ArrayRef<CapturedValue> captured) {
  std::optional<Range> range = checkVariableAt(text, offset);
  if (!range)
    return std::nullopt;
  StringRef name = *text.view(*range);
  Hover hover{*range};
  for (Range definition : checkVariableDefinitions(text, offset)) {
    uint32_t line = text.lineOf(definition.begin);
    hover.heading(say(name, ", defined on line ", line + 1));
    hover.code(abbreviate(text.view(text.lineRange(line))->trim()));
    llvm::StringSet<> shown;
    for (const CapturedValue &each : captured)
      if (each.line == line && each.name == name && shown.insert(each.value).second) {
        hover.prose("In the last run it captured:");
        hover.code(abbreviate(each.value));
      }
  }
  return hover.paragraphs.empty() ? std::nullopt : std::optional(std::move(hover));
}

} // namespace alsp::ide
