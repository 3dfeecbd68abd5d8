#include "lit/directives/CheckDirectives.h"

#include "lit/RegexCost.h"
#include "lit/directives/Bindings.h"
#include "lit/directives/DeadDirectives.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Regex.h"

namespace alsp::lit {

using namespace ir;

namespace {

class DirectiveChecker {
public:
  DirectiveChecker(const text::Text &text, const CheckSetup &setup, ArrayRef<Directive> directives,
                   std::vector<Diagnostic> &found)
      : text(text), setup(setup), directives(directives), found(found) {}

  void check() {
    for (const Directive &directive : directives)
      if (llvm::any_of(setup.calls, [&](const FileCheckCall &call) {
            return call.isCertain && call.options.hasPrefix(directive.prefix);
          }))
        checkAlone(directive);
    for (const FileCheckCall &call : setup.calls)
      if (call.isCertain)
        checkStart(call);
    checkUses();
  }

private:
  using Kind = Directive::Kind;

  Diagnostic &report(Range range, std::string message, Code code = Code::MalformedDirective) {
    return found.emplace_back(Diagnostic{code, range, std::move(message)});
  }

  StringRef headOf(const Directive &directive) const { return *text.view(directive.head); }

  void checkAlone(const Directive &directive) {
    if (directive.kind == Kind::Malformed)
      return reportHead(directive);
    if (directive.kind == Kind::Empty && !directive.pattern.empty())
      report(directive.patternRange(),
             say("`", headOf(directive), "` matches an empty line, and takes no pattern"));
    else if (directive.kind != Kind::Empty && directive.pattern.empty() && !keepsBlanks())
      report(directive.head, say("`", headOf(directive), "` has no pattern"));
    else
      checkPattern(directive);
  }

  /// Blanks alone are a pattern if some call takes them as they are.
  bool keepsBlanks() const {
    return llvm::any_of(setup.calls, [](const FileCheckCall &call) {
      return call.options.strictWhitespace && call.options.matchFullLines;
    });
  }

  void reportHead(const Directive &directive) {
    StringRef head = headOf(directive);
    StringRef suffix = head.drop_front(directive.prefix.size());
    if (suffix.consume_front("_")) {
      std::string meant = say(directive.prefix, "-", suffix);
      report(directive.head, say("`", head, "` is misspelt; did you mean `", meant, "`?"))
          .fix(say("Change to `", meant, "`"), directive.head, meant);
    } else {
      report(directive.head, suffix.starts_with(kCountSuffix)
                                 ? "`-COUNT-` must be followed by a positive number"
                                 : "`-NOT` cannot be combined with another suffix");
    }
  }

  void checkPattern(const Directive &directive) {
    Pattern pattern = parsePattern(directive);
    if (pattern.mistake) {
      report(pattern.mistake->range, pattern.mistake->message);
      return;
    }
    for (const PatternPart &part : pattern.parts)
      if (StringRef fault = faultOfRegex(part.regex); !fault.empty()) {
        report(rangeIn(directive, part.regex), say("this regular expression is invalid: ", fault));
        return;
      }
    if (directive.kind == Kind::Label &&
        llvm::any_of(pattern.parts, [](const PatternPart &part) { return !part.name.empty(); }))
      report(pattern.variables[0].range,
             say("`", headOf(directive), "` cannot define or use a variable; move it to a `",
                 directive.prefix, "-SAME` line"));
  }

  /// A test repeats a few expressions many times, and each is compiled once.
  StringRef faultOfRegex(StringRef regex) {
    if (regex.empty())
      return {};
    auto [entry, isNew] = regexFaults.try_emplace(regex);
    if (isNew && isAffordable(regex))
      llvm::Regex(regex).isValid(entry->second);
    return entry->second;
  }

  /// A `-DAG` or a `-NOT` gives no line for the next directive to follow.
  void checkStart(const FileCheckCall &call) {
    const Directive *first = llvm::find_if(directives, [&](const Directive &each) {
      return call.options.hasPrefix(each.prefix) && each.kind != Kind::Dag &&
             each.kind != Kind::Not;
    });
    if (first == directives.end() ||
        !llvm::is_contained({Kind::Next, Kind::Same, Kind::Empty}, first->kind) ||
        !reported.insert(first->head.begin).second)
      return;
    Diagnostic &error =
        report(first->head, say("`", headOf(*first), "` continues from an earlier match, but no `",
                                first->prefix, ":` or `", first->prefix, "-LABEL:` comes before"));
    Offset suffix = first->head.begin + first->prefix.size();
    if (first->kind != Kind::Empty)
      error.fix(say("Change to `", first->prefix, "`"),
                {suffix, static_cast<Offset>(suffix + suffixOf(first->kind).size())}, "");
  }

  void checkUses() {
    Bindings bindings = bindVariables(setup, directives);
    for (const Bindings::Unbound &unbound : bindings.unbound) {
      const Variable &use = bindings.variables[unbound.use];
      if (!unbound.call->isCertain || !reported.insert(use.range.begin).second)
        continue;
      Diagnostic &error =
          report(use.range, say("no directive before this one defines `", use.name, "`"),
                 Code::UndefinedVariable);
      if (setup.calls.size() > 1)
        error.message +=
            say(" for the RUN line on line ", text.lineOf(unbound.call->runLine.range().begin) + 1);
      if (unbound.outOfScope) {
        error.message = say("`", use.name, "` ends at a label under `--enable-var-scope`; ",
                            "name it `$", use.name, "` to keep it");
        error.note(bindings.variables[*unbound.outOfScope].range, "it is defined here");
      } else if (StringRef meant = closestVariable(bindings, unbound.use); !meant.empty()) {
        error.message += say("; did you mean `", meant, "`?");
        error.fix(say("Change to `", meant, "`"), use.range, meant.str());
      }
    }
  }

  static StringRef closestVariable(const Bindings &bindings, uint32_t use) {
    constexpr size_t kMostLookedAt = 200;
    StringRef name = bindings.variables[use].name;
    SmallVector<StringRef> names;
    for (const Variable &each :
         ArrayRef(bindings.variables).take_front(use).take_back(kMostLookedAt))
      if (each.isDefinition && each.name != name)
        names.push_back(each.name);
    return closestSpelling(name, names);
  }

  const text::Text &text;
  const CheckSetup &setup;
  ArrayRef<Directive> directives;
  std::vector<Diagnostic> &found;
  llvm::DenseMap<StringRef, std::string> regexFaults;
  /// Where errors are that another call could find again.
  llvm::DenseSet<Offset> reported;
};

} // namespace

std::vector<Diagnostic> checkDirectives(const text::Text &text) {
  CheckSetup setup = readCheckSetup(text);
  if (!setup.hasRunLines)
    return {};
  if (setup.calls.empty())
    return findDeadDirectives(text, setup, {});
  std::vector<Directive> directives = findDirectives(text, setup.prefixes);
  std::vector<Diagnostic> found = findDeadDirectives(text, setup, directives);
  DirectiveChecker(text, setup, directives, found).check();
  return found;
}

} // namespace alsp::lit
