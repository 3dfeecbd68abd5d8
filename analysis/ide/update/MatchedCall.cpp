#include "ide/update/MatchedCall.h"

#include "lit/directives/CheckFile.h"

namespace alsp::ide {

using lit::Directive;

CallOutput::CallOutput(const Listing &source, lit::FileCheckOptions options, StringRef output,
                       ArrayRef<std::string> folders)
    : source(source), options(std::move(options)),
      listing(document::Snapshot(text::Text(output), source.options())), names(source, listing),
      folders(folders) {
  // A prefix may have its first directives still to come.
  this->options.allowUnusedPrefixes = true;
}

MatchedCall::MatchedCall(text::Text draft, CallOutput &call)
    : test(std::move(draft)), call(&call),
      directives(lit::findDirectives(test, {call.options.prefixes, call.options.commentPrefixes})),
      result(directives.empty()
                 ? lit::MatchResult{.passed = true}
                 : lit::matchDirectives(test, call.listing.text().str(), call.options)),
      style(PatternStyle::of(directives)) {
  for (const Directive &directive : directives)
    variables.push_back(lit::parsePattern(directive).variables);
  for (const lit::Match &match : result.matches)
    claimed.insert(call.listing.text().lineOf(match.range.begin));
}

std::optional<Range> MatchedCall::matchOf(size_t index) const {
  ArrayRef<lit::Match> matches = result.matchesOf(directives[index].line);
  if (matches.empty())
    return std::nullopt;
  return matches.front().range.through(matches.back().range);
}

size_t MatchedCall::indexOfLine(uint32_t line) const {
  return std::ranges::lower_bound(directives, line, {}, &Directive::line) - directives.begin();
}

std::pair<size_t, size_t> MatchedCall::blockOf(size_t index) const {
  size_t first = index;
  while (first > 0 && directives[first - 1].kind != Directive::Kind::Label)
    --first;
  while (index < directives.size() && directives[index].kind != Directive::Kind::Label)
    ++index;
  return {first, index};
}

size_t MatchedCall::firstMatchedAfter(Offset offset) const {
  auto next = llvm::find_if(result.matches,
                            [&](const lit::Match &each) { return each.range.begin > offset; });
  return next == result.matches.end() ? directives.size() : indexOfLine(next->line);
}

MatchedCall::Scope MatchedCall::scopeIn(std::pair<size_t, size_t> block, size_t index) const {
  const Listing &output = call->listing;
  Scope scope{.writer = {output, call->names, style, call->folders}};
  for (StringRef define : call->options.defines)
    scope.values[define.split('=').first] = define.split('=').second;

  auto [first, end] = block;
  llvm::StringMap<size_t> newest;
  for (size_t i = 0; i < index; ++i)
    for (const lit::Variable &variable : variables[i])
      if (variable.isDefinition &&
          (i >= first || !call->options.enableVarScope || variable.name[0] == '$'))
        newest[variable.name] = i;
  for (size_t i = 0; i < index; ++i) {
    ArrayRef<lit::Match> matches = result.matchesOf(directives[i].line);
    auto isNewest = [&](StringRef name) { return newest.contains(name) && newest[name] == i; };
    if (matches.empty()) {
      for (const lit::Variable &variable : variables[i])
        if (isNewest(variable.name))
          scope.unreached.insert(variable.name);
      continue;
    }
    for (const lit::Capture &capture : matches.back().captures)
      if (isNewest(capture.name)) {
        scope.values[capture.name] = output.text().slice(capture.range);
        scope.writer.bind(capture.name, capture.range);
      }
  }

  // A new variable must not hide one of this block, or one that a later block gets from above.
  llvm::StringSet<> redefined;
  for (size_t i = 0; i < directives.size(); ++i)
    for (const lit::Variable &variable : variables[i]) {
      if (i > end && variable.isDefinition)
        redefined.insert(variable.name);
      if (variable.name[0] == '$' || (i >= first && !redefined.contains(variable.name)))
        scope.writer.reserve(variable.name);
    }
  return scope;
}

} // namespace alsp::ide
