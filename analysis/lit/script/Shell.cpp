#include "lit/script/Shell.h"

#include "ir/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::lit {

using ir::say;

namespace {

/// Follows the quotes of a command, character by character.
struct Quoting {
  /// The quote that is open, if any.
  char open = 0;

  /// Returns whether `c` opens or closes a quote.
  bool take(char c) {
    if (open ? c != open : c != '\'' && c != '"')
      return false;
    open = open ? '\0' : c;
    return true;
  }

  /// Whether `rest` starts with a backslash that takes the meaning from the next character.
  bool escapes(StringRef rest) const {
    return rest.size() > 1 && rest[0] == '\\' && open != '\'' &&
           (!open || StringRef("\"\\$`").contains(rest[1]));
  }
};

bool isSubstitutionCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

/// Takes the name of a substitution from `rest`, which follows a `%`. Returns the expansion of a
/// variable that gives its value, or nothing if lit itself does not define it.
StringRef takeSubstitution(StringRef &rest) {
  if (rest.consume_front("{pathsep}"))
    return "${lit_none-:}";
  if (rest.consume_front("basename_t"))
    return "${lit_path##*/}";
  // With a slash, a path has forward slashes, as it does here anyway.
  StringRef name = rest.drop_front(rest.starts_with("/") ? 1 : 0);
  StringRef after = name.substr(1);
  // `%t1` and `%t_out` are temporary files, but `%target` and `%shlibext` are other names.
  if (name.empty() || !StringRef("sSptT").contains(name[0]) ||
      (!after.empty() && (name[0] == 't' ? llvm::isAlpha : isSubstitutionCharacter)(after[0])))
    return {};
  rest = after;
  switch (name[0]) {
  case 's':
    return after.starts_with(".") || after.starts_with("-") ? "${lit_path}" : "${lit_source}";
  case 't':
    return "${lit_temp}";
  case 'T':
    return "${lit_temp%/*}";
  default:
    return "${lit_folder}";
  }
}

/// The name that follows a `%`, if it looks like that of a substitution.
StringRef substitutionName(StringRef rest) {
  if (rest.starts_with("{") && !rest.starts_with("{{") && rest.contains('}'))
    return rest.take_front(rest.find('}') + 1);
  return !rest.empty() && llvm::isAlpha(rest[0]) ? rest.take_while(isSubstitutionCharacter) : "";
}

} // namespace

std::vector<Words> splitCommand(StringRef command) {
  std::vector<Words> programs(1);
  std::optional<std::string> word;
  bool isRedirected = false;
  auto endWord = [&] {
    if (word && !std::exchange(isRedirected, false))
      programs.back().push_back(*word);
    word.reset();
  };
  auto started = [&]() -> std::string & { return word ? *word : word.emplace(); };
  Quoting quoting;
  for (StringRef rest = command; !rest.empty(); rest = rest.drop_front()) {
    char c = rest[0];
    if (quoting.escapes(rest)) {
      started() += (rest = rest.drop_front())[0];
    } else if (quoting.take(c)) {
      started();
    } else if (quoting.open || !StringRef(" \t<>|&;").contains(c)) {
      started() += c;
    } else if (c == '<' || c == '>' || rest.starts_with("&>")) {
      // The number in `2>` is no argument.
      if (word && word->size() == 1 && llvm::isDigit((*word)[0]))
        word.reset();
      endWord();
      isRedirected = true;
      rest = rest.drop_front(rest.starts_with(">&") ? 1 : 0);
    } else {
      endWord();
      if (!llvm::isSpace(c))
        programs.emplace_back();
    }
  }
  endWord();
  llvm::erase_if(programs, [](const Words &words) { return words.empty(); });
  return programs;
}

BashCommand toBash(StringRef command) {
  BashCommand bash;
  Quoting quoting;
  // lit's own shell takes the brackets of an unquoted `-pass-pipeline=any(cse)` as text.
  size_t bracketsInWord = 0;
  for (StringRef rest = command; !rest.empty();) {
    size_t size = quoting.escapes(rest) && rest[1] != '%' ? 2 : 1;
    StringRef next = rest.take_front(size);
    rest = rest.drop_front(size);
    if (next == "%" && !rest.consume_front("%")) {
      if (StringRef value = takeSubstitution(rest); !value.empty()) {
        StringRef quote(&quoting.open, quoting.open ? 1 : 0);
        bash.text += say(quote, "\"", value, "\"", quote);
        continue;
      }
      if (bash.unknownSubstitution.empty() && !substitutionName(rest).empty())
        bash.unknownSubstitution = say("%", substitutionName(rest));
    } else if (size == 1 && !quoting.take(next[0]) && !quoting.open) {
      bool opens = next == "(" && !bash.text.empty() && isSubstitutionCharacter(bash.text.back());
      if (opens || (next == ")" && bracketsInWord > 0)) {
        bracketsInWord += opens ? 1 : -1;
        bash.text += '\\';
      }
    }
    bash.text += next;
  }
  bash.hasOpenQuote = quoting.open != 0;
  return bash;
}

} // namespace alsp::lit
