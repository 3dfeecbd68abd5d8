#include "lit/directives/DeadDirectives.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace alsp::lit {

using namespace ir;

namespace {

constexpr llvm::StringLiteral kUsualPrefix = "CHECK";

/// A comment, split after its first word.
struct Comment {
  StringRef word;
  /// Any `{...}` that follows the word.
  StringRef modifiers;
  StringRef rest;
  Offset start = 0;

  Range wordRange() const { return {start, static_cast<Offset>(start + word.size())}; }
  Range headRange() const {
    return {start, static_cast<Offset>(wordRange().end + modifiers.size())};
  }
};

std::optional<Comment> commentOnLine(const text::Text &text, uint32_t number) {
  Range range = text.lineRange(number);
  StringRef line = *text.view(range);
  size_t slashes = line.find("//");
  if (slashes == StringRef::npos || line.take_front(slashes).count('"') % 2 == 1)
    return std::nullopt;
  StringRef body = line.substr(slashes).ltrim("/ \t");
  Comment comment{.word = body.take_while(isPrefixCharacter),
                  .start = static_cast<Offset>(range.end - body.size())};
  body = body.drop_front(comment.word.size());
  if (body.starts_with("{") && !body.starts_with("{{"))
    comment.modifiers = body.take_front(body.find('}') + 1);
  comment.rest = body.drop_front(comment.modifiers.size()).rtrim();
  return comment;
}

bool hasPatternSyntax(StringRef text) {
  return text.contains("[[") || text.contains("{{") || text.contains('%');
}

/// Prose starts with two plain words, and has one of the small words that no program is made of.
bool readsAsProse(StringRef text) {
  static constexpr StringRef kSmallWords[] = {
      "a",     "above", "an",    "and",    "are",  "as",   "be",         "because",
      "below", "by",    "can",   "does",   "here", "is",   "it",         "line",
      "lines", "must",  "no",    "not",    "of",   "only", "should",     "that",
      "the",   "these", "this",  "was",    "we",   "were", "whether",    "which",
      "will",  "with",  "would", "checks", "has",  "have", "directives", "statements"};
  auto isSmall = [](StringRef word) { return llvm::is_contained(kSmallWords, word.lower()); };
  auto isPlain = [](StringRef word) {
    return llvm::all_of(word, [](char c) { return llvm::isAlpha(c) || c == '-' || c == '\''; });
  };
  SmallVector<StringRef, 16> words;
  llvm::SplitString(text, words);
  for (StringRef &word : words)
    word = word.rtrim(",.");
  if (words.empty() || !isPlain(words[0]) || text.contains("[[") || text.contains("{{"))
    return false;
  if (isSmall(words[0]))
    return true;
  return words.size() > 1 && isPlain(words[1]) &&
         (llvm::any_of(words, isSmall) || (words.size() > 2 && llvm::all_of(words, isPlain)));
}

/// `TODO-CHECK`, `CHECK-DISABLED`, `XCHECK`, `NOCHECK` and `C-HECK` are no slips.
bool isSwitchedOff(StringRef word, ArrayRef<std::string> prefixes) {
  static constexpr StringRef kMarks[] = {"TODO",    "FIXME",    "XXX",  "X",    "NOTE",    "COM",
                                         "DISABLE", "DISABLED", "OFF",  "SKIP", "SKIPPED", "IGNORE",
                                         "IGNORED", "BROKEN",   "DONT", "WIP",  "XFAIL"};
  SmallVector<StringRef> parts;
  llvm::SplitString(word, parts, "-_");
  if (llvm::any_of(parts, [](StringRef part) { return llvm::is_contained(kMarks, part.upper()); }))
    return true;
  return llvm::any_of(prefixes, [&](StringRef prefix) {
    size_t at = word.find(prefix);
    bool hasDoubledLetter = at == 1 && word[0] == prefix[0];
    StringRef kept = word.take_front(std::ranges::mismatch(word, prefix).in1 - word.begin());
    StringRef rest = word.drop_front(kept.size());
    bool isSplit = kept.size() < prefix.size() && rest.consume_front("-") &&
                   rest.starts_with(prefix.drop_front(kept.size()));
    return isSplit || (at != StringRef::npos && at > 0 && !hasDoubledLetter &&
                       (prefix == kUsualPrefix || at <= 2));
  });
}

/// The word without the suffix of a directive.
StringRef stemOf(StringRef word) {
  for (StringRef suffix : llvm::drop_begin(kSuffixes))
    if (word.consume_back(suffix))
      return word;
  StringRef counted = word.rtrim("0123456789");
  return counted.consume_back(kCountSuffix) ? counted : word;
}

class DeadFinder {
public:
  DeadFinder(const text::Text &text, const CheckSetup &setup)
      : text(text), setup(setup), prefixes(setup.prefixes.checks) {
    llvm::erase(prefixes, "");
    if (!llvm::is_contained(prefixes, kUsualPrefix))
      prefixes.emplace_back(kUsualPrefix);
  }

  void read(uint32_t line) {
    constexpr size_t kLongestWord = 100;
    std::optional<Comment> comment = commentOnLine(text, line);
    if (!comment || comment->word.empty() || comment->word.size() > kLongestWord ||
        llvm::is_contained(setup.prefixes.comments, comment->word))
      return;
    bool isWellSpelt = parseHead(comment->word, prefixes).has_value();
    if (!comment->rest.starts_with(":")) {
      if (isWellSpelt)
        readWithoutColon(*comment, line);
    } else if (isWellSpelt && !parseHead(say(comment->word, comment->modifiers), prefixes)) {
      reportSlip(*comment, say(comment->word, "{LITERAL}"));
    } else if (!isSwitchedOff(comment->word, prefixes)) {
      strangers[stemOf(comment->word)].push_back(*comment);
    }
  }

  std::vector<Diagnostic> finish() {
    for (const auto &[stem, comments] : strangers)
      judgeStrangers(stem, comments);
    return std::move(found);
  }

private:
  Diagnostic &report(Range range, std::string message) {
    return found.emplace_back(Diagnostic{Code::DeadDirective, range, std::move(message)});
  }

  /// Whether the line above is prose whose sentence goes on.
  bool continuesSentence(uint32_t line) const {
    std::optional<Comment> above = line == 0 ? std::nullopt : commentOnLine(text, line - 1);
    return above && !above->rest.empty() && !above->rest.starts_with(":") &&
           llvm::isAlpha(above->rest.back()) && readsAsProse(above->rest);
  }

  void readWithoutColon(const Comment &comment, uint32_t line) {
    StringRef after = comment.rest.ltrim(" \t");
    Range gap = Range::at(comment.headRange().end);
    if (after.starts_with(":") || comment.rest.starts_with(";")) {
      gap.end += comment.rest.size() - after.size() + 1;
    } else if (after.empty() ? !comment.word.ends_with(suffixOf(Directive::Kind::Empty))
                             : (after.size() == comment.rest.size() && !hasPatternSyntax(after)) ||
                                   readsAsProse(after) ||
                                   (continuesSentence(line) &&
                                    after.find_first_of("%@=<[{}") == StringRef::npos)) {
      return;
    }
    bool hasColon = after.starts_with(":");
    report(comment.headRange(),
           say("FileCheck ignores this line, because `", comment.word,
               hasColon ? "` has a blank before its colon" : "` has no colon after it"))
        .fix(hasColon ? "Remove the blank" : "Add the colon", gap, ":");
  }

  void reportSlip(const Comment &comment, const std::string &head) {
    report(comment.headRange(),
           say("FileCheck ignores this line, because `", comment.word, comment.modifiers,
               "` is no directive; did you mean `", head, "`?"))
        .fix(say("Change to `", head, "`"), comment.headRange(), head);
  }

  /// The head that the comment's word is a slip for, if there is one.
  std::string intendedHead(const Comment &comment) const {
    std::string word = comment.word.upper();
    StringRef count = StringRef(word).drop_front(StringRef(word).rtrim("0123456789").size());
    // `Check: the loop is gone` is a sentence.
    bool isCapitalised = llvm::count_if(comment.word, llvm::isLower) <= 1;
    if (!isCapitalised && !comment.word.contains('-') && !hasPatternSyntax(comment.rest))
      return {};
    std::pair<size_t, std::string> best{SIZE_MAX, ""};
    auto consider = [&](StringRef prefix, StringRef suffix) {
      std::string head = say(prefix, suffix);
      size_t most = head.size() < kUsualPrefix.size() ? 0 : suffix.empty() ? 1 : 2;
      // `CHECK-4` beside `CHECK-2` is a prefix of its own.
      if (llvm::isDigit(prefix.back()) && !word.starts_with(prefix))
        most = 0;
      // Two slips could turn a suffix into a part of another prefix, as in `CHECK-TEST`.
      if (most == 2 && !std::ranges::is_permutation(word, head))
        most = 1;
      if (size_t slips = slipsBetween(word, StringRef(head).upper(), most); slips <= most)
        best = std::min(best, {slips, head});
    };
    for (StringRef prefix : prefixes) {
      for (StringRef suffix : kSuffixes)
        consider(prefix, suffix);
      if (!count.empty())
        consider(prefix, say(kCountSuffix, count));
      if (word == say(prefix, "-LITERAL") && !hasSuffixedUse(comment.word))
        return say(prefix, "{LITERAL}");
    }
    return best.second.empty() ? "" : say(best.second, comment.modifiers);
  }

  bool hasSuffixedUse(StringRef stem) const {
    auto known = strangers.find(stem);
    return known != strangers.end() &&
           llvm::any_of(known->second, [&](const Comment &each) { return each.word != stem; });
  }

  /// These comments start with the same unknown prefix. That is a slip in each, or a prefix that
  /// the RUN lines have lost, or some heading such as `NOTE:`.
  void judgeStrangers(StringRef stem, ArrayRef<Comment> comments) {
    std::vector<Comment> unexplained;
    for (const Comment &comment : comments) {
      std::string head = stem == kUsualPrefix ? "" : intendedHead(comment);
      // A prefix that is out of our sight may well differ from a known one in its last part.
      bool mayBeHidden = !setup.knowsAllPrefixes && llvm::any_of(prefixes, [&](StringRef each) {
        return stem.starts_with(each.drop_back());
      });
      if (head.empty() || mayBeHidden)
        unexplained.push_back(comment);
      else
        reportSlip(comment, head);
    }
    bool extendsPrefix = llvm::any_of(prefixes, [&](StringRef each) {
      return stem.starts_with(each) && (each == kUsualPrefix || stem.starts_with(say(each, "-")));
    });
    auto isDirective = [&](const Comment &each) {
      StringRef pattern = each.rest.drop_front();
      return each.word != stem || stem == kUsualPrefix || pattern.contains("[[") ||
             pattern.contains("{{") || (extendsPrefix && !readsAsProse(pattern));
    };
    if (setup.knowsAllPrefixes && !stem.empty() && (extendsPrefix || stem == stem.upper()) &&
        llvm::any_of(unexplained, isDirective))
      reportPrefix(stem, unexplained);
  }

  void reportPrefix(StringRef prefix, ArrayRef<Comment> comments) {
    std::string lines =
        comments.size() == 1 ? "this line" : say("the ", comments.size(), " lines that have it");
    Diagnostic &dead = report(
        comments[0].wordRange(),
        setup.calls.empty()
            ? say("no RUN line calls FileCheck, so nothing reads the prefix `", prefix, "` or ",
                  lines)
            : say("no RUN line asks for the prefix `", prefix, "`, so FileCheck ignores ", lines));
    auto addFix = [&](std::string title, size_t replaced, StringRef replacement) {
      Fix &fix = dead.fixes.emplace_back(Fix{std::move(title)});
      for (const Comment &each : comments)
        fix.edits.push_back(
            {{each.start, static_cast<Offset>(each.start + replaced)}, replacement.str()});
    };
    constexpr size_t kMostCallsOffered = 3;
    if (setup.prefixes.checks.size() == 1 && !setup.calls.empty())
      addFix(say("Change the prefix to `", prefixes[0], "`"), prefix.size(), prefixes[0]);
    for (const FileCheckCall &call : ArrayRef(setup.calls).take_front(kMostCallsOffered))
      offerToAskFor(prefix, call, dead);
    if (llvm::is_contained(setup.prefixes.comments, "COM"))
      addFix("Switch off with `COM:`", 0, "COM: ");
  }

  void offerToAskFor(StringRef prefix, const FileCheckCall &call, Diagnostic &dead) const {
    constexpr StringRef kProgram = "FileCheck ";
    for (Range line : call.runLine.lines)
      if (size_t at = text.view(line)->find(kProgram); at != StringRef::npos) {
        dead.fix(say("Ask for `", prefix, "` on line ", text.lineOf(line.begin) + 1),
                 Range::at(line.begin + at + kProgram.size()),
                 say(call.options.namesPrefixes ? "--check-prefix=" : "--check-prefixes=CHECK,",
                     prefix, " "));
        return;
      }
  }

  const text::Text &text;
  const CheckSetup &setup;
  /// Those that are asked for, and the usual one.
  Words prefixes;
  /// The comments that start with a word and a colon, by the prefix that they would have.
  llvm::MapVector<StringRef, std::vector<Comment>> strangers;
  std::vector<Diagnostic> found;
};

} // namespace

std::vector<Diagnostic> findDeadDirectives(const text::Text &text, const CheckSetup &setup,
                                           ArrayRef<Directive> live) {
  DeadFinder finder(text, setup);
  for (uint32_t line = 0, count = text.lineCount(); line < count; ++line) {
    if (!live.empty() && live[0].line == line)
      live = live.drop_front();
    else
      finder.read(line);
  }
  return finder.finish();
}

} // namespace alsp::lit
