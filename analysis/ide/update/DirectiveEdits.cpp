#include "ide/update/DirectiveEdits.h"

#include "ide/actions/KeepComments.h"
#include "ide/update/Guards.h"
#include "ir/Wording.h"
#include "text/Lines.h"

namespace alsp::ide {

using ir::say;
using lit::Directive;

namespace {

/// What stands on the directive's line before its head.
StringRef leadOf(const text::Text &test, const Directive &directive) {
  return *test.view({startOfLine(test, directive.line), directive.head.begin});
}

bool hasOwnLine(StringRef lead) { return lead.ltrim("/ \t").empty(); }

/// Returns the lead, the head, the colon and the blanks after it. Where the model has blanks to
/// spare, they are used to keep its colon or its pattern in the same column.
std::string layOutHead(const text::Text &test, const Directive &model, std::string lead,
                       StringRef head) {
  std::string gap =
      model.pattern.empty() ? " " : test.slice({model.head.end + 1, model.patternStart});
  std::string *padding = lead.ends_with("/  ") || lead.ends_with("   ") ? &lead
                         : gap.size() > 1                               ? &gap
                                                                        : nullptr;
  for (size_t size = head.size(); padding && size < model.head.size(); ++size)
    *padding += ' ';
  for (size_t size = head.size(); padding && size > model.head.size() && padding->ends_with("  ");
       --size)
    padding->pop_back();
  return say(lead, head, ":", gap);
}

} // namespace

std::string headOf(StringRef prefix, Directive::Kind kind, bool isLiteral, uint32_t count) {
  return say(prefix,
             kind != Directive::Kind::Count ? lit::suffixOf(kind).str()
             : count > 1                    ? say(lit::kCountSuffix, count)
                                            : "",
             isLiteral ? "{LITERAL}" : "");
}

text::Edit insertBefore(const text::Text &test, ArrayRef<Directive> directives, size_t next,
                        ArrayRef<NewDirective> added) {
  const Directive &model = directives[next];
  std::string lead = leadOf(test, model).str();
  if (!hasOwnLine(lead))
    lead = test.indentationAt(model.head.begin) + "// ";
  text::Edit edit{Range::at(startOfLine(test, model.line))};
  auto add = [&](StringRef head, StringRef pattern) {
    edit.text += say(StringRef(say(layOutHead(test, model, lead, head), pattern)).rtrim(),
                     test.lineEnding());
  };
  for (const NewDirective &each : added)
    add(each.head, each.pattern);
  for (const Directive &guard : guardsBefore(directives, next))
    add(*test.view(guard.head), guard.pattern);
  return edit;
}

text::Edit removeDirective(const text::Text &test, const Directive &directive) {
  StringRef lead = leadOf(test, directive);
  Offset start = directive.head.begin - lead.size();
  Range comment{static_cast<Offset>(start + lead.rtrim("/ \t").size()),
                test.lineRange(directive.line).end};
  return {hasOwnLine(lead) ? text::withItsLines(test, comment) : comment, ""};
}

text::Edit changeHead(const text::Text &test, const Directive &directive, StringRef head) {
  StringRef lead = leadOf(test, directive);
  // The edit starts after the slashes, so that a line can be put in above it at the same time.
  size_t unchanged = lead.rtrim(" \t").size();
  return {
      {static_cast<Offset>(directive.head.begin - lead.size() + unchanged), directive.patternStart},
      layOutHead(test, directive, lead.str(), head).substr(unchanged)};
}

} // namespace alsp::ide
