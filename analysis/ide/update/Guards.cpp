#include "ide/update/Guards.h"

#include "ir/Wording.h"

namespace alsp::ide {

using lit::Directive;

ArrayRef<Directive> guardsBefore(ArrayRef<Directive> directives, size_t next) {
  size_t first = next;
  while (first > 0 && directives[first - 1].kind == Directive::Kind::Not)
    --first;
  return directives.slice(first, next - first);
}

SmallVector<const Directive *> guardsAround(ArrayRef<Directive> directives, size_t first,
                                            size_t last) {
  using Kind = Directive::Kind;
  auto is = [&](size_t i, Kind kind) {
    return i < directives.size() && directives[i].kind == kind;
  };
  // A `-DAG` group bounds a `-NOT` as a whole, and a `-SAME` goes with its line.
  while (first > 0 && is(first, Kind::Dag) && is(first - 1, Kind::Dag))
    --first;
  while (is(last + 1, Kind::Same) || (is(last, Kind::Dag) && is(last + 1, Kind::Dag)))
    ++last;
  first -= guardsBefore(directives, first).size();
  while (is(last + 1, Kind::Not))
    ++last;
  SmallVector<const Directive *> guards;
  for (const Directive &each : directives.slice(first, last - first + 1))
    if (each.kind == Kind::Not)
      guards.push_back(&each);
  return guards;
}

bool forbids(const Directive &guard, const VariableValues &values, StringRef line) {
  lit::FileCheckOptions options = lit::parseFileCheckOptions({});
  for (const lit::Variable &variable : lit::parsePattern(guard).variables)
    if (auto value = values.find(variable.name); value != values.end())
      options.defines.push_back(ir::say(variable.name, "=", value->second));
  text::Text check(ir::say(guard.isLiteral ? "CHECK{LITERAL}: " : "CHECK: ", guard.pattern, "\n"));
  return lit::matchDirectives(check, line, options).passed;
}

} // namespace alsp::ide
