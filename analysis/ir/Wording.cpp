#include "ir/Wording.h"

#include "ir/Spelling.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ir {

Word::Word(Type type) : text(toString(type)) {}
Word::Word(Attribute attribute) : text(toString(attribute)) {}

std::string joinWords(std::initializer_list<Word> words) {
  std::string text;
  for (const Word &word : words)
    text += word.text;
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

StringRef closestSpelling(StringRef word, ArrayRef<StringRef> candidates) {
  unsigned best = std::clamp<size_t>((word.size() + 2) / 3, 1, 3) + 1;
  StringRef closest;
  for (StringRef candidate : candidates) {
    unsigned distance = word.edit_distance(candidate, /*AllowReplacements=*/true, best);
    if (distance < best || (distance == best && !closest.empty() && candidate < closest)) {
      best = distance;
      closest = candidate;
    }
  }
  return closest;
}

} // namespace alsp::ir
