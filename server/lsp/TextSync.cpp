#include "server/lsp/TextSync.h"

#include "ir/Wording.h"
#include "server/lsp/View.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Endian.h"

#include <nlohmann/json.hpp>

namespace alsp::server {
namespace {

/// U+FFFD, which is one UTF-16 column.
constexpr StringRef kReplacement = "\xEF\xBF\xBD";

void checkTextSize(size_t size) {
  if (size > text::kMaxTextSize)
    throw protocol::RpcError(protocol::ErrorCode::InvalidParams,
                             ir::say("a document has at most ", text::kMaxTextSize >> 20, " MB"));
}

/// Returns the offset of the first byte that is part of no sequence, or the size of `bytes`.
size_t findStrayByte(StringRef bytes) {
  constexpr uint64_t kHighBits = 0x8080808080808080;
  constexpr size_t kLongestSequence = 4;
  auto continues = [](unsigned char byte) { return (byte & 0xC0) == 0x80; };
  size_t at = 0;
  while (at < bytes.size()) {
    if (at + sizeof(kHighBits) <= bytes.size() &&
        (llvm::support::endian::read64le(bytes.data() + at) & kHighBits) == 0) {
      at += sizeof(kHighBits);
      continue;
    }
    size_t size = llvm::getNumBytesForUTF8(bytes[at]);
    if (continues(bytes[at]) || size > kLongestSequence || at + size > bytes.size() ||
        !llvm::all_of(bytes.substr(at + 1, size - 1), continues))
      break;
    at += size;
  }
  return at;
}

/// An editor that counts in UTF-16 gives a stray byte one column, so it becomes a character that
/// has one. `storage` holds the result if it differs from `bytes`.
StringRef withoutStrayBytes(StringRef bytes, text::Encoding encoding, std::string &storage) {
  size_t stray = encoding == text::Encoding::Utf8 ? bytes.size() : findStrayByte(bytes);
  if (stray == bytes.size())
    return bytes;
  for (; stray < bytes.size(); stray = findStrayByte(bytes)) {
    storage.append(bytes.take_front(stray)).append(kReplacement);
    bytes = bytes.drop_front(stray + 1);
  }
  return storage.append(bytes);
}

/// Returns whether the position is between the halves of a surrogate pair. Such a position gives
/// the offset of the pair's start.
bool splitsPair(const text::Text &text, protocol::Position position) {
  constexpr Offset kPairSize = 4;
  auto offsetOf = [&](uint32_t column) {
    return text.offsetOf({position.line, column}, text::Encoding::Utf16);
  };
  Offset offset = offsetOf(position.character);
  return position.character > 0 && position.character < UINT32_MAX &&
         offsetOf(position.character - 1) == offset &&
         offsetOf(position.character + 1) == offset + kPairSize;
}

} // namespace

text::Text openedText(const std::string &contents, text::Encoding encoding) {
  std::string storage;
  StringRef bytes = withoutStrayBytes(contents, encoding, storage);
  checkTextSize(bytes.size());
  return text::Text(bytes);
}

ChangedText applyChanges(text::Text text, const Json &contentChanges, text::Encoding encoding) {
  ChangedText changed{std::move(text)};
  for (const Json &change : contentChanges) {
    const text::Text &before = changed.text;
    std::string storage;
    StringRef inserted =
        withoutStrayBytes(change.at("text").get_ref<const std::string &>(), encoding, storage);
    Range range{0, before.size()};
    if (change.contains("range") && !change["range"].is_null()) {
      protocol::Range given = change["range"];
      range = fromLsp(before, given, encoding);
      // The half of a pair that stays in the editor still takes a column there.
      if (encoding == text::Encoding::Utf16 && splitsPair(before, given.start))
        inserted = storage = ir::say(kReplacement, inserted);
      if (encoding == text::Encoding::Utf16 && splitsPair(before, given.end)) {
        inserted = storage = ir::say(inserted, kReplacement);
        range.end = std::max(range.end,
                             before.offsetOf({given.end.line, given.end.character + 1}, encoding));
      }
    }
    checkTextSize(before.size() - range.size() + inserted.size());
    text::Text next = before.replace(range, inserted);
    // Some editors send a whole line, or the whole text, for one keystroke.
    changed.edits.push_back(range.empty() || inserted.empty()
                                ? text::Damage{range.begin, range.end,
                                               static_cast<Offset>(range.begin + inserted.size())}
                                : next.damageSince(before));
    changed.text = std::move(next);
  }
  return changed;
}

} // namespace alsp::server
