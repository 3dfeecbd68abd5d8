#pragma once

// A pattern as a list of terms, and how much it is like a line that it does not match.

#include "lit/directives/Directive.h"

#include "llvm/ADT/StringMap.h"

namespace alsp::ide {

/// The text that each variable holds. One that has no value yet is left out.
using VariableValues = llvm::StringMap<std::string>;

/// A mark such as `(`, or a word with its sigil and any variables in it, such as `%[[X]]`.
struct Term {
  StringRef written;
  /// The blanks before it.
  StringRef gap;
  /// What it stands for, if that is one text.
  std::optional<std::string> literal;
  std::string regex;
  /// The variable that it defines, if it has one.
  StringRef defines;
  /// The variable that it uses, if it has one.
  StringRef uses;
  /// It uses a variable that has no value.
  bool isUnbound = false;
  /// It starts a further directive, so any text may come before it.
  bool maySkip = false;

  /// It is meant for the name of one value.
  bool isValue() const { return StringRef(regex).ltrim('(').starts_with("%"); }
};

std::vector<Term> termsOf(const lit::Directive &directive, const VariableValues &values);

bool isWordCharacter(char c);
/// The length of the word, with its sigil, or of the single mark that `text` starts with.
size_t tokenLength(StringRef text);

/// Weighs which words, and which pairs of neighbours, of some patterns a line has.
class Likeness {
public:
  void add(ArrayRef<Term> terms);
  /// The result is from 0 to 1.
  double of(StringRef line) const;

private:
  struct Feature {
    std::string text;
    double weight = 1;
    /// At the end of a pattern, a word may be a part of a longer one.
    bool isOpenBefore = false;
    bool isOpenAfter = false;
  };

  std::vector<Feature> features;
};

} // namespace alsp::ide
