#include "ide/navigation/Rename.h"

#include "ide/lit/CheckVariables.h"
#include "ide/lit/CheckedSymbols.h"
#include "ide/navigation/Navigation.h"

namespace alsp::ide {

using namespace ir;

namespace {

constexpr size_t kLongestName = 80;

template <typename... Words>
llvm::Error refuse(const Words &...words) {
  return llvm::createStringError(say(words...));
}

llvm::Expected<Mention> renameableAt(const document::Snapshot &snapshot, Offset offset) {
  std::optional<Mention> mention = mentionAt(snapshot, offset);
  if (!mention)
    return refuse("there is no value, block, symbol, alias or input of a map here");
  if (!mention->target)
    return refuse(abbreviate(mention->name.text(), kLongestName), " is not defined");
  return *mention;
}

bool isOneToken(StringRef spelling, TokenKind kind) {
  text::Text text(spelling);
  Tokens tokens = tokensIn(text, {0, text.size()});
  return tokens.size() == 1 && tokens[0].is(kind) && tokens[0].text == spelling;
}

/// The name as it is to be written.
llvm::Expected<std::string> spellingFor(const Mention &mention, StringRef typed) {
  constexpr StringRef kWordRule = "a letter or `_`, and then letters, digits, `_`, `$` or `.`";
  StringRef sigil = mention.kind == NameKind::MapInput ? "" : mention.name.text().take_front();
  typed = typed.trim();
  std::string spelling = say(typed.starts_with(sigil) ? "" : sigil, typed);
  auto invalid = [&](const std::string &rule) {
    return refuse("`", abbreviate(typed, kLongestName), "` is not a valid name: ", rule);
  };
  if (mention.kind == NameKind::MapInput) {
    if (!isOneToken(spelling, TokenKind::Word))
      return invalid(say("an input of a map is ", kWordRule));
    if (llvm::is_contained(kAffineOperators, spelling) || spelling == "symbol")
      return invalid(spelling == "symbol" ? "it is a keyword" : "it is an operator");
  } else if (mention.kind == NameKind::Symbol) {
    if (!isOneToken(spelling, TokenKind::Symbol) || spelling == "@\"\"")
      return invalid(say("after `@` comes ", kWordRule, "; any other name needs quotes"));
  } else if (!isOneToken(spelling, sigil == "%"   ? TokenKind::Value
                                   : sigil == "^" ? TokenKind::Caret
                                   : sigil == "#" ? TokenKind::Hash
                                                  : TokenKind::Bang)) {
    return invalid(say("after `", sigil, "` come only digits, or else letters, digits, `_`, `$`, ",
                       "`.` and `-` with no digit first"));
  } else if (mention.kind == NameKind::Alias && StringRef(spelling).contains('.')) {
    return invalid("a name with a `.` belongs to a dialect");
  }
  return spelling;
}

/// Tells whether a mention of the new name stands in the way.
class ClashFinder {
public:
  explicit ClashFinder(ArrayRef<Mention> renamed)
      : renamed(renamed), kind(renamed[0].kind), ours(*renamed[0].target) {}

  bool clashes(const Mention &other) const {
    if (other.kind != kind || !other.target)
      return false;
    const Target &theirs = *other.target;
    if (theirs.scope == ours.scope)
      return true;
    if (kind != NameKind::Value && kind != NameKind::Symbol)
      return false;
    // A module is closed to the symbols around it.
    auto isOpen = [&](const Target &inner) {
      return kind == NameKind::Value || !isInModule(inner);
    };
    if (ours.scope.contains(theirs.scope))
      return isOpen(theirs) && (isTakenIn(ours, theirs.scope) || isMentionedIn(theirs.scope));
    return theirs.scope.contains(ours.scope) && isOpen(ours) &&
           (isTakenIn(theirs, ours.scope) || ours.scope.contains(other.range));
  }

private:
  bool isTakenIn(const Target &outer, Range inner) const {
    return kind == NameKind::Value && outer.takenFrom <= inner.begin;
  }
  static bool isInModule(const Target &symbol) { return symbol.statement.op->isModelled(); }
  bool isMentionedIn(Range range) const {
    const Mention *next = llvm::partition_point(
        renamed, [&](const Mention &each) { return each.range.begin < range.begin; });
    return next != renamed.end() && range.contains(next->range);
  }

  ArrayRef<Mention> renamed;
  NameKind kind;
  const Target &ours;
};

/// A definition of the name, outside the extent of `renamed`, that is seen at its definition.
std::optional<Range> findOuter(const document::Snapshot &snapshot, const Mention &renamed,
                               Name name) {
  std::optional<Range> found;
  inspect(snapshot, renamed.target->statement, [&](const document::Visit &visit) {
    if (renamed.kind == NameKind::Value) {
      if (document::Definition earlier = visit.scope.findEarlier(name))
        found = earlier.definedName();
    } else if (renamed.kind == NameKind::Symbol) {
      if (std::optional<Symbol> other = findSymbol(snapshot.text(), visit.scope.top().body(), name))
        found = other->nameRange;
    }
  });
  return found;
}

std::optional<Range> findClash(const document::Snapshot &snapshot, ArrayRef<Mention> renamed,
                               Name name) {
  std::optional<Range> found = findOuter(snapshot, renamed[0], name);
  ClashFinder finder(renamed);
  if (!found)
    forEachMention(snapshot, name, renamed[0].extent, [&](const Mention &other) {
      if (finder.clashes(other))
        found = other.target->range;
      return !found;
    });
  return found;
}

std::string replacementAt(const text::Text &text, Range range, StringRef spelling) {
  StringRef written = viewOf(text, {range.begin, range.end + 1});
  if (written.starts_with("\""))
    return spelling[1] == '"' ? spelling.drop_front().str()
                              : say("\"", spelling.drop_front(), "\"");
  // In `%0-1` the name ends at the sign, but in `%a-1` it would not.
  bool wouldRunOn = written.size() > range.size() && syntax::isNameCharacter(written.back()) &&
                    (written.back() != '-' || StringRef("%^#!").contains(spelling[0]));
  return say(spelling, wouldRunOn ? " " : "");
}

/// Where a FileCheck directive with the symbol's name means this symbol: anywhere, unless another
/// section or module defines the name too.
Range directivesAbout(const document::Snapshot &snapshot, const Mention &symbol) {
  std::vector<Range> sections = snapshot.sections();
  Range section = sections[document::sectionAt(sections, symbol.range.begin)];
  Range whole{0, snapshot.text().size()};
  Range meant = whole;
  forEachMention(snapshot, symbol.name, whole, [&](const Mention &other) {
    if (other.isDefinition() && !other.isSameAs(symbol))
      meant = section.contains(other.range) ? symbol.target->scope : section;
    return meant == whole || meant == section;
  });
  return meant;
}

} // namespace

llvm::Expected<Renameable> prepareRename(const document::Snapshot &snapshot, Offset offset) {
  if (std::optional<Range> variable = checkVariableAt(snapshot.text(), offset))
    return Renameable{*variable, snapshot.text().slice(*variable)};
  llvm::Expected<Mention> mention = renameableAt(snapshot, offset);
  if (!mention)
    return mention.takeError();
  bool isSymbol = mention->kind == NameKind::Symbol;
  return Renameable{offset > mention->range.end ? mention->whole : mention->range,
                    isSymbol ? spellSymbol(mention->name) : mention->name.str()};
}

llvm::Expected<std::vector<text::Edit>> rename(const document::Snapshot &snapshot, Offset offset,
                                               StringRef newName) {
  if (checkVariableAt(snapshot.text(), offset))
    return renameCheckVariable(snapshot.text(), offset, newName);
  llvm::Expected<Mention> mention = renameableAt(snapshot, offset);
  if (!mention)
    return mention.takeError();
  llvm::Expected<std::string> spelling = spellingFor(*mention, newName);
  if (!spelling)
    return spelling.takeError();
  Name name = snapshot.context().name(
      mention->kind == NameKind::Symbol ? symbolNameOf({.text = *spelling}) : *spelling);
  std::vector<text::Edit> edits;
  if (name == mention->name)
    return edits;

  std::vector<Mention> renamed = mentionsOf(snapshot, *mention);
  if (std::optional<Range> clash = findClash(snapshot, renamed, name))
    return refuse(abbreviate(*spelling, kLongestName), " is already defined, on line ",
                  snapshot.text().lineOf(clash->begin) + 1);
  for (const Mention &each : renamed)
    edits.push_back({each.range, replacementAt(snapshot.text(), each.range, *spelling)});
  if (mention->kind == NameKind::Symbol)
    llvm::append_range(edits,
                       renameInDirectives(snapshot.text(), directivesAbout(snapshot, *mention),
                                          spellSymbol(mention->name), *spelling));
  return edits;
}

} // namespace alsp::ide
