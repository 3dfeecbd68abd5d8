#include "ide/update/NewDirectives.h"

#include "ide/actions/KeepComments.h"
#include "ide/update/DirectiveEdits.h"
#include "ide/update/Guards.h"
#include "ir/Wording.h"

#include <map>

namespace alsp::ide {

using ir::say;
using lit::Directive;

namespace {

/// The line above which a function's directives go. An `expected-error@+1` stays with its line.
uint32_t lineAbove(const text::Text &test, const NamedFunction &function) {
  uint32_t line = test.lineOf(function.range.begin);
  while (line > 0 && test.view(test.lineRange(line - 1))->ltrim("/ \t").starts_with("expected-"))
    --line;
  return line;
}

/// The label ends with the function's name and its bracket, so that `@f` does not match `@f2`.
Offset endOfLabel(const Listing &output, const NamedFunction &printed, Range line) {
  ArrayRef<ListedName> names = output.namesIn(line);
  Offset end = names.empty() ? line.end : names[0].range.begin;
  return line.contains(printed.nameRange.end) && !names.empty()
             ? std::min(end, printed.nameRange.end + 1)
             : end;
}

void writeFunction(const MatchedCall &matched, const NamedFunction &function, StringRef prefix,
                   std::optional<PatternWriter> &earlier, std::vector<text::Edit> &edits) {
  using Kind = Directive::Kind;
  const text::Text &test = matched.test;
  const Listing &output = matched.call->listing;
  const NamedFunction *printed = output.functionNamed(function.name);
  if (!printed)
    return;
  // Directives must be in the order of the output, even if they are not next to their functions.
  ArrayRef<Directive> directives = matched.directives;
  size_t next = matched.firstMatchedAfter(printed->range.begin);
  uint32_t line = lineAbove(test, function);
  if (next < directives.size())
    line = std::min(line, directives[next].line);
  if (next > 0)
    line = std::max(line, directives[next - 1].line + 1);

  text::Edit own{Range::at(startOfLine(test, line))};
  if (line == test.lineCount())
    own.text = test.lineEnding();
  std::string indentation = test.indentationAt(own.range.begin);
  size_t width = headOf(prefix, Kind::Label).size();
  auto add = [&](Kind kind, size_t depth, const std::string &pattern) {
    std::string head = headOf(prefix, kind);
    std::string gap(pattern.empty() ? 0 : width - head.size() + depth + 1, ' ');
    own.text += say(indentation, "// ", head, ":", gap, pattern, test.lineEnding());
  };

  PatternWriter writer = matched.scopeOfNewBlock(next).writer;
  if (earlier)
    writer.inheritGlobals(*earlier);
  std::map<size_t, std::vector<NewDirective>> above;
  llvm::DenseSet<uint32_t> written;
  for (const ListedName &name : output.namesIn(printed->range)) {
    uint32_t number = output.text().lineOf(name.definition);
    if (name.definition >= printed->range.begin || writer.holds(name) ||
        matched.isClaimed(number) || !written.insert(number).second)
      continue;
    std::string pattern = writer.write(output.line(number));
    if (size_t later = matched.firstMatchedAfter(name.definition); later < next)
      above[later].push_back({headOf(prefix, Kind::Dag), pattern});
    else
      add(Kind::Dag, 0, pattern);
  }
  for (const auto &[later, added] : above)
    edits.push_back(insertBefore(test, directives, later, added));

  uint32_t first = output.text().lineOf(printed->range.begin);
  Range header = output.line(first);
  Offset split = endOfLabel(output, *printed, header);
  add(Kind::Label, 0, writer.writeWithoutVariables(output.trimmed({header.begin, split})));
  if (split < header.end)
    add(Kind::Same, 4, writer.write(output.trimmed({split, header.end})));
  size_t margin = output.text().indentationAt(header.begin).size();
  for (uint32_t number = first + 1; number <= output.text().lineOf(printed->range.end); ++number) {
    Range body = output.line(number);
    size_t depth = std::max(output.text().indentationAt(body.begin).size(), margin) - margin;
    add(body.empty() ? Kind::Empty : Kind::Next, depth, writer.write(body));
  }
  // The new label ends the reach of an open `-NOT`, which must go on after the function.
  for (const Directive &guard : guardsBefore(directives, next))
    own.text += say(indentation, "// ", *test.view(guard.range()), test.lineEnding());
  edits.push_back(std::move(own));
  earlier = std::move(writer);
}

} // namespace

bool isChecked(const MatchedCall &matched, const NamedFunction &function, Offset before) {
  ArrayRef<Directive> directives = matched.directives;
  // A directive above the function that has a match belongs to what it matches.
  for (size_t i = matched.indexOfLine(matched.test.lineOf(before));
       i < directives.size() && directives[i].head.begin < function.range.end; ++i)
    if (function.range.contains(directives[i].head) || !matched.matchOf(i))
      return true;
  const NamedFunction *printed = matched.call->listing.functionNamed(function.name);
  return printed && matched.hasMatchIn(printed->range);
}

std::vector<text::Edit> writeDirectives(const MatchedCall &matched,
                                        ArrayRef<NamedFunction> functions, StringRef prefix) {
  std::vector<text::Edit> edits;
  std::optional<PatternWriter> earlier;
  for (const NamedFunction &function : functions)
    writeFunction(matched, function, prefix, earlier, edits);
  return edits;
}

} // namespace alsp::ide
