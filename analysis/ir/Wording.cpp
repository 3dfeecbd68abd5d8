#include "ir/Wording.h"

#include "ir/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include <algorithm>

namespace alsp::ir {

Word::Word(Type type) : made(toString(type)) {}
Word::Word(Attribute attribute) : made(toString(attribute)) {}

std::string joinWords(std::initializer_list<Word> words) {
  size_t size = 0;
  for (const Word &word : words)
    size += word.text().size();
  std::string text(size, ' ');
  char *end = text.data();
  for (const Word &word : words)
    end = llvm::copy(word.text(), end);
  return text;
}

std::string counted(size_t count, StringRef noun) {
  return say(count == 0 ? "no" : std::to_string(count), " ", noun, count == 1 ? "" : "s");
}

std::string listed(ArrayRef<std::string> items, StringRef conjunction) {
  constexpr size_t kMostShown = 8;
  if (items.size() <= 1)
    return items.empty() ? "" : items[0];
  ArrayRef<std::string> shown = items.take_front(std::min(items.size() - 1, kMostShown));
  size_t rest = items.size() - shown.size();
  return say(llvm::join(shown, ", "), " ", conjunction, " ",
             rest == 1 ? items.back() : say(rest, " more"));
}

std::string bracketed(ArrayRef<int64_t> numbers) {
  auto spell = [](int64_t number) { return number == kDynamic ? "?" : std::to_string(number); };
  return "[" + abbreviate(llvm::join(llvm::map_range(numbers, spell), ", ")) + "]";
}

std::string abbreviate(StringRef text, size_t most) {
  if (text.size() <= most)
    return text.str();
  while (most > 0 && (text[most] & 0xC0) == 0x80)
    --most;
  return say(text.take_front(most), "...");
}

size_t slipsBetween(StringRef a, StringRef b, size_t most) {
  auto sharedLength = static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  a = a.drop_front(sharedLength);
  b = b.drop_front(sharedLength);
  if (a.empty() || b.empty() || most == 0)
    return std::min(std::max(a.size(), b.size()), most + 1);
  size_t rest = std::min({slipsBetween(a.drop_front(), b.drop_front(), most - 1),
                          slipsBetween(a.drop_front(), b, most - 1),
                          slipsBetween(a, b.drop_front(), most - 1)});
  if (a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0])
    rest = std::min(rest, slipsBetween(a.drop_front(2), b.drop_front(2), most - 1));
  return rest + 1;
}

StringRef closestSpelling(StringRef word, ArrayRef<StringRef> candidates) {
  constexpr size_t kMostSlips = 3;
  std::string lowered = word.lower();
  std::pair<size_t, StringRef> best{SIZE_MAX, ""};
  for (StringRef candidate : candidates) {
    // A third of the letters may be wrong. A dialect's prefix is no evidence for the rest of a
    // name.
    StringRef typed = word.substr(word.rfind('.') + 1);
    StringRef meant = candidate.substr(candidate.rfind('.') + 1);
    size_t length = typed == meant ? word.size() : std::max(typed.size(), meant.size());
    size_t most = std::min(length / 3, kMostSlips);
    if (std::is_permutation(word.begin(), word.end(), candidate.begin(), candidate.end()))
      most = std::max<size_t>(most, 1);
    if (size_t slips = slipsBetween(lowered, candidate.lower(), most); slips <= most)
      best = std::min(best, {slips, candidate});
  }
  return best.second;
}

} // namespace alsp::ir
