#include "protocol/ReadJson.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <nlohmann/json.hpp>

// nlohmann_json copies each byte of a string to two growing buffers, which would be most of the
// time of opening a document. It also rejects invalid UTF-8 and lone surrogates, which a document
// may hold, and an edit that is dropped leaves the document out of step. So strings that are long,
// or may not be ASCII, are taken out before it sees them.

namespace alsp::protocol {
namespace {

using llvm::StringRef;

constexpr size_t kLongString = 1024;
/// A string that is taken out is replaced by this and its number. No other value starts with it,
/// since any string with such an escape is taken out too.
constexpr StringRef kEscapedPlaceholder = "\\u0001";
constexpr char kPlaceholder = '\1';

[[noreturn]] void reject() {
  throw RpcError(ErrorCode::ParseError, "the message is not valid JSON");
}

Json parse(StringRef text) {
  Json value = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (value.is_discarded())
    reject();
  return value;
}

/// The offset of the quote that closes the string whose contents start at `start`.
size_t endOfString(StringRef text, size_t start) {
  for (size_t from = start;;) {
    size_t quote = text.find('"', from);
    if (quote == StringRef::npos)
      reject();
    StringRef before = text.slice(from, quote);
    if ((before.size() - before.rtrim('\\').size()) % 2 == 0)
      return quote;
    from = quote + 1;
  }
}

/// Reads an escaped UTF-16 code unit from the front of `rest`, if there is one.
std::optional<unsigned> takeCodeUnit(StringRef &rest) {
  constexpr size_t kEscapeSize = 6;
  unsigned unit = 0;
  if (rest.size() < kEscapeSize || !rest.starts_with("\\u") ||
      rest.slice(2, kEscapeSize).getAsInteger(16, unit))
    return std::nullopt;
  rest = rest.drop_front(kEscapeSize);
  return unit;
}

/// Reads an escaped character. A lone surrogate gives U+FFFD, which has its size in any encoding.
unsigned takeCodePoint(StringRef &rest) {
  constexpr unsigned kHigh = 0xD800;
  constexpr unsigned kLow = 0xDC00;
  constexpr unsigned kEach = 0x400;
  constexpr unsigned kFirstPair = 0x10000;
  constexpr unsigned kReplacement = 0xFFFD;
  std::optional<unsigned> first = takeCodeUnit(rest);
  if (!first)
    reject();
  if (*first < kHigh || *first >= kLow + kEach)
    return *first;
  StringRef after = rest;
  unsigned second = takeCodeUnit(after).value_or(0);
  if (*first >= kLow || second < kLow || second >= kLow + kEach)
    return kReplacement;
  rest = after;
  return kFirstPair + ((*first - kHigh) * kEach) + (second - kLow);
}

/// Undoes the escapes in place. Bytes that are no UTF-8 stay, as they do in a file.
void unescape(std::string &text) {
  constexpr StringRef kWritten = "n\"\\trbf/";
  constexpr StringRef kMeant = "\n\"\\\t\r\b\f/";
  char *out = text.data();
  auto emit = [&](StringRef bytes) {
    if (out != bytes.data())
      std::memmove(out, bytes.data(), bytes.size());
    out += bytes.size();
  };
  for (StringRef rest = text; !rest.empty();) {
    size_t size = 0;
    if (rest[0] != '\\') {
      size = rest.find('\\');
      emit(rest.substr(0, size));
    } else if (size_t index = kWritten.find(rest.substr(1, 1)); index != StringRef::npos) {
      size = 2;
      *out++ = kMeant[index];
    } else {
      llvm::ConvertCodePointToUTF8(takeCodePoint(rest), out);
    }
    rest = rest.substr(size);
  }
  text.resize(out - text.data());
}

/// A message in which some strings have been replaced.
struct Skeleton {
  std::string text;
  /// Where the contents of each were.
  std::vector<std::pair<size_t, size_t>> strings;
};

Skeleton skeletonOf(StringRef text) {
  Skeleton skeleton;
  size_t values = 0;
  size_t copied = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if ((text[i] == ',' || text[i] == '[' || text[i] == '{') && ++values > kMaxJsonValues)
      throw RpcError(ErrorCode::ParseError,
                     "a message has at most " + std::to_string(kMaxJsonValues) + " JSON values");
    // nlohmann_json would take it for the end, and ignore the rest.
    if (text[i] == '\0')
      reject();
    if (text[i] != '"')
      continue;
    // Even a string that is no value of anything takes memory.
    if (skeleton.strings.size() > values + 1)
      reject();
    size_t start = i + 1;
    i = endOfString(text, start);
    StringRef string = text.slice(start, i);
    bool isPlain = string.size() < kLongString && llvm::isASCII(string) && !string.contains("\\u");
    if (isPlain || text.substr(i + 1).ltrim().starts_with(":"))
      continue;
    skeleton.text.append(text.slice(copied, start)).append(kEscapedPlaceholder);
    skeleton.text += std::to_string(skeleton.strings.size());
    skeleton.strings.emplace_back(start, i - start);
    copied = i;
  }
  skeleton.text += text.substr(copied);
  return skeleton;
}

} // namespace

Json readJson(std::string text) {
  Skeleton skeleton = skeletonOf(text);
  Json message = parse(skeleton.text);
  std::vector<std::string> strings;
  strings.reserve(skeleton.strings.size());
  for (auto [start, size] : skeleton.strings) {
    // A document that is opened takes over the message's memory.
    if (strings.size() + 1 == skeleton.strings.size() && size >= kLongString)
      strings.emplace_back(std::exchange(text, {})).erase(0, start).resize(size);
    else
      strings.push_back(text.substr(start, size));
    unescape(strings.back());
  }

  for (std::vector<Json *> open{&message}; !strings.empty() && !open.empty();) {
    Json &value = *open.back();
    open.pop_back();
    if (value.is_structured()) {
      for (Json &inner : value)
        open.push_back(&inner);
    } else if (auto *string = value.get_ptr<std::string *>();
               string && string->starts_with(kPlaceholder)) {
      *string = std::move(strings[std::stoul(string->substr(1))]);
    }
  }
  return message;
}

bool isTooDeep(const Json &value, int room) {
  return value.is_structured() &&
         (room == 0 || std::any_of(value.begin(), value.end(),
                                   [&](const Json &inner) { return isTooDeep(inner, room - 1); }));
}

} // namespace alsp::protocol
