#include "ide/update/Terms.h"

#include "ir/Wording.h"
#include "lit/directives/Pattern.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace alsp::ide {

using ir::say;

namespace {

bool isSigil(char c) { return StringRef("%#!@^").contains(c); }

class TermReader {
public:
  explicit TermReader(const VariableValues &values) : values(values) {}

  void read(const lit::PatternPart &part) {
    using Kind = lit::PatternPart::Kind;
    if (part.kind == Kind::Text)
      return readText(part.text);
    Term &term = extend(part.text, /*joins=*/isInWord);
    isInWord = true;
    if (part.kind == Kind::Use) {
      term.uses = part.name;
      bool isOwn = llvm::is_contained(defined, part.name);
      if (auto value = values.find(part.name); value != values.end() && !isOwn)
        return addLiteral(term, value->second);
      term.isUnbound |= !isOwn;
    } else if (part.kind == Kind::Definition) {
      defined.push_back(term.defines = part.name);
    }
    term.literal.reset();
    term.regex += say("(", part.regex.empty() ? "[^ ]+" : part.regex, ")");
  }

  std::vector<Term> terms;

private:
  Term &extend(StringRef written, bool joins) {
    if (!joins)
      terms.push_back({written.take_front(0), std::exchange(gap, {}), ""});
    Term &term = terms.back();
    term.written = StringRef(term.written.data(), term.written.size() + written.size());
    return term;
  }

  static void addLiteral(Term &term, StringRef text) {
    if (term.literal)
      *term.literal += text;
    term.regex += llvm::Regex::escape(text);
  }

  void readText(StringRef rest) {
    while (!rest.empty()) {
      StringRef blanks = rest.take_while(llvm::isSpace);
      StringRef token = blanks.empty() ? rest.take_front(tokenLength(rest)) : blanks;
      rest = rest.drop_front(token.size());
      if (blanks.empty())
        addLiteral(extend(token, isInWord && isWordCharacter(token[0])), token);
      else
        gap = blanks;
      isInWord = isWordCharacter(token.back()) || (isSigil(token.back()) && rest.empty());
    }
  }

  const VariableValues &values;
  SmallVector<StringRef> defined;
  StringRef gap;
  bool isInWord = false;
};

} // namespace

bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c); }

size_t tokenLength(StringRef text) {
  if (!isSigil(text[0]))
    return std::max<size_t>(text.take_while(isWordCharacter).size(), 1);
  // The name of a value may have more in it, as in `%c-1`.
  return 1 + text.drop_front()
                 .take_while([&](char c) {
                   return isWordCharacter(c) || (text[0] == '%' && StringRef("$.-").contains(c));
                 })
                 .size();
}

std::vector<Term> termsOf(const lit::Directive &directive, const VariableValues &values) {
  TermReader reader(values);
  for (const lit::PatternPart &part : lit::parsePattern(directive).parts)
    reader.read(part);
  return std::move(reader.terms);
}

void Likeness::add(ArrayRef<Term> terms) {
  constexpr double kMarkWeight = 0.25;
  constexpr double kPairWeight = 0.5;
  // The first words are most likely the operation's name, and types are much alike.
  constexpr double kNameWeight = 2;
  size_t words = 0;
  for (auto [i, term] : llvm::enumerate(terms)) {
    if (!term.literal || term.literal->empty())
      continue;
    bool isWord = isWordCharacter(term.literal->back());
    bool isName = isWord && !term.isValue() && features.size() < 8 && ++words <= 2;
    bool isLast = i + 1 == terms.size();
    features.push_back({*term.literal,
                        isName   ? kNameWeight
                        : isWord ? 1
                                 : kMarkWeight,
                        i == 0, isLast});
    if (i > 0 && terms[i - 1].literal)
      features.push_back({say(*terms[i - 1].literal, term.gap.empty() ? "" : " ", *term.literal),
                          kPairWeight, i == 1, isLast});
  }
}

double Likeness::of(StringRef line) const {
  // A word that is only a part of another is weaker evidence.
  constexpr double kPartWeight = 0.6;
  auto joins = [&](size_t at) {
    return at > 0 && at < line.size() && isWordCharacter(line[at - 1]) && isWordCharacter(line[at]);
  };
  double found = 0;
  double total = 0;
  for (const Feature &feature : features) {
    double best = 0;
    for (size_t at = line.find(feature.text); at != StringRef::npos && best < 1;
         at = line.find(feature.text, at + 1)) {
      bool joinsBefore = joins(at);
      bool joinsAfter = joins(at + feature.text.size());
      if ((!joinsBefore || feature.isOpenBefore) && (!joinsAfter || feature.isOpenAfter))
        best = std::max(best, joinsBefore || joinsAfter ? kPartWeight : 1);
    }
    found += best * feature.weight;
    total += feature.weight;
  }
  return total == 0 ? 0 : found / total;
}

} // namespace alsp::ide
