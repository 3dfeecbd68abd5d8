#include "ide/update/MatchedCall.h"

#include "lit/directives/CheckFile.h"

#include "llvm/ADT/Sequence.h"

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
  findOutlivingVariables();
  for (const lit::Match &match : result.matches) {
    claimed.insert(call.listing.text().lineOf(match.range.begin));
    furthestStarts.push_back(
        std::max(match.range.begin, furthestStarts.empty() ? 0 : furthestStarts.back()));
  }
}

void MatchedCall::findOutlivingVariables() {
  llvm::DenseSet<StringRef> local;
  for (auto [directive, named] : llvm::zip(directives, variables)) {
    if (directive.kind == Directive::Kind::Label)
      local.clear();
    for (const lit::Variable &variable : named) {
      if (variable.isDefinition)
        local.insert(variable.name);
      if (variable.name[0] == '$' || !local.contains(variable.name))
        outliving.try_emplace(variable.name);
    }
  }
  for (auto [index, named] : llvm::enumerate(variables))
    for (const lit::Variable &variable : named)
      if (auto found = outliving.find(variable.name);
          variable.isDefinition && found != outliving.end())
        found->second.push_back(index);
}

bool MatchedCall::hasMatchIn(Range range) const {
  const text::Text &output = call->listing.text();
  return llvm::any_of(llvm::seq_inclusive(output.lineOf(range.begin), output.lineOf(range.end)),
                      [&](uint32_t line) { return isClaimed(line); });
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
  size_t next = llvm::upper_bound(furthestStarts, offset) - furthestStarts.begin();
  return next == result.matches.size() ? directives.size() : indexOfLine(result.matches[next].line);
}

MatchedCall::Scope MatchedCall::scopeIn(std::pair<size_t, size_t> block, size_t index) const {
  const Listing &output = call->listing;
  Scope scope{.writer = {output, call->names, style, call->folders}};
  for (StringRef define : call->options.defines)
    scope.values[define.split('=').first] = define.split('=').second;
  auto define = [&](StringRef name, size_t definer) {
    ArrayRef<lit::Match> matches = result.matchesOf(directives[definer].line);
    if (matches.empty()) {
      scope.unreached.insert(name);
      return;
    }
    scope.unreached.erase(name);
    for (const lit::Capture &capture : matches.back().captures)
      if (capture.name == name) {
        scope.values[name] = output.text().slice(capture.range);
        scope.writer.bind(name, capture.range);
      }
  };

  // A new variable must not hide one that some block gets from above, or one of this block.
  auto [first, end] = block;
  for (const auto &[name, definers] : outliving) {
    scope.writer.reserve(name);
    auto next = llvm::lower_bound(definers, first);
    if (next != definers.begin() && (name[0] == '$' || !call->options.enableVarScope))
      define(name, *std::prev(next));
  }
  for (size_t i = first; i < end; ++i)
    for (const lit::Variable &variable : variables[i]) {
      scope.writer.reserve(variable.name);
      if (variable.isDefinition && i < index)
        define(variable.name, i);
    }
  return scope;
}

} // namespace alsp::ide
