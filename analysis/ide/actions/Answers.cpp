#include "ide/actions/Answers.h"

#include "ir/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using ir::say;

SmallVector<StringRef> entriesOf(StringRef answer) {
  SmallVector<StringRef> entries;
  llvm::SplitString(answer, entries, ", \t\r\n");
  return entries;
}

std::string NumberList::spell() const {
  return llvm::join(llvm::map_range(numbers, [](int64_t each) { return say(each); }), ", ");
}

NumberList readNumbers(StringRef answer, int64_t least, size_t mostCount) {
  NumberList list;
  for (StringRef entry : entriesOf(answer))
    if (entry.getAsInteger(10, list.numbers.emplace_back()) || list.numbers.back() < least)
      return {.mistake = say("`", entry, "` is not an integer of ", least, " or more")};
  if (list.numbers.empty())
    return {.mistake = "no number is given"};
  if (list.numbers.size() > mostCount)
    return {.mistake =
                say("it takes ", ir::counted(mostCount, "number"), ", not ", list.numbers.size())};
  return list;
}

} // namespace alsp::ide
