#pragma once

// Helpers for composing messages.

#include "ir/Basics.h"

#include <concepts>
#include <string>

namespace alsp::ir {

class Attribute;
class Type;

/// One piece of a message. It refers to a text that it is given, so it must not outlive that.
class Word {
public:
  Word(const char *text) : given(text) {}
  Word(StringRef text) : given(text) {}
  Word(llvm::StringLiteral text) : given(text) {}
  Word(const std::string &text) : given(text) {}
  Word(Name name) : given(name.text()) {}
  Word(Type type);
  Word(Attribute attribute);
  template <std::integral T>
  Word(T number) : made(std::to_string(number)) {}

  StringRef text() const { return made.empty() ? given : StringRef(made); }

private:
  StringRef given;
  std::string made;
};

std::string joinWords(std::initializer_list<Word> words);

/// Joins texts, numbers, names, types and attributes.
template <typename... Words>
std::string say(const Words &...words) {
  return joinWords({Word(words)...});
}

/// "no results", "1 result", "2 results".
std::string counted(size_t count, StringRef noun);

/// "a", "a and b", "a, b and c". A long list is cut short.
std::string listed(ArrayRef<std::string> items, StringRef conjunction = "and");

/// "[1, 2]".
std::string bracketed(ArrayRef<int64_t> numbers);

/// Cuts a text that is too long for a message.
std::string abbreviate(StringRef text, size_t most = 200);

/// How many slips turn one word into the other, or `most + 1` if it takes more. A slip is a letter
/// that is added, missing or wrong, or two letters in each other's place.
size_t slipsBetween(StringRef a, StringRef b, size_t most);

/// The candidate that `word` most likely misspells, or an empty string.
StringRef closestSpelling(StringRef word, ArrayRef<StringRef> candidates);

} // namespace alsp::ir
