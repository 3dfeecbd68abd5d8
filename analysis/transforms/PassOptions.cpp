#include "transforms/PassOptions.h"

#include "ir/Wording.h"

#include "llvm/ADT/StringExtras.h"

#include <array>

namespace alsp::transforms {

using ir::say;

namespace {

constexpr std::array<StringRef, 3> kWrappers{"{}", "''", "\"\""};

/// A value in quotes or braces may hold blanks.
StringRef leadingValue(StringRef text) {
  for (StringRef pair : kWrappers)
    if (size_t end = text.find(pair[1], 1); text.starts_with(pair[0]) && end != StringRef::npos)
      return text.take_front(end + 1);
  return text.take_until(llvm::isSpace);
}

StringRef unwrap(StringRef text) {
  text = text.trim();
  for (StringRef pair : kWrappers)
    if (text.size() >= 2 && text.front() == pair[0] && text.back() == pair[1])
      return text.drop_front().drop_back().trim();
  return text;
}

} // namespace

PassOptions::PassOptions(StringRef text) {
  for (text = unwrap(text); !text.empty(); text = text.ltrim()) {
    StringRef name = text.take_until([](char c) { return c == '=' || llvm::isSpace(c); });
    text = text.drop_front(name.size());
    StringRef value = text.consume_front("=") ? leadingValue(text) : "";
    text = text.drop_front(value.size());
    given[name] = unwrap(value);
  }
}

bool PassOptions::flag(StringRef name, StringRef help) {
  std::optional<StringRef> value = take({name, "", help});
  if (value && !llvm::is_contained({"", "true", "1", "false", "0"}, *value))
    fail(say(name, " must be true or false"));
  return value && value != "false" && value != "0";
}

SmallVector<int64_t> PassOptions::numbers(StringRef name, StringRef help) {
  return takeNumbers({name, "N,...", help});
}

int64_t PassOptions::number(StringRef name, int64_t otherwise, StringRef help) {
  SmallVector<int64_t> list = takeNumbers({name, "N", help});
  if (list.size() > 1)
    fail(say(name, " is one number"));
  return list.empty() ? otherwise : list[0];
}

void PassOptions::fail(std::string reason) {
  if (mistake.empty())
    mistake = std::move(reason);
}

std::string PassOptions::finish() const {
  SmallVector<std::string> known;
  for (const OptionInfo &option : asked)
    known.push_back(option.name.str());
  return given.empty() ? mistake
                       : say("there is no option `", given.begin()->first, "`",
                             known.empty() ? "" : say("; it takes ", ir::listed(known)));
}

SmallVector<int64_t> PassOptions::takeNumbers(const OptionInfo &option) {
  SmallVector<int64_t> list;
  if (std::optional<StringRef> value = take(option))
    for (StringRef each : llvm::split(*value, ','))
      if (each.trim().getAsInteger(10, list.emplace_back()))
        fail(say("`", each, "` in ", option.name, " is not an integer"));
  return list;
}

std::optional<StringRef> PassOptions::take(const OptionInfo &option) {
  asked.push_back(option);
  auto found = given.extract(option.name);
  return found ? std::optional(found.mapped()) : std::nullopt;
}

} // namespace alsp::transforms
