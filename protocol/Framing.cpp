#include "protocol/Framing.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <utility>

namespace alsp::protocol {
namespace {

constexpr size_t kMaxHeaderSize = 8192;
constexpr llvm::StringLiteral kHeaderEnd = "\r\n\r\n";

} // namespace

void Unframer::feed(std::string_view bytes) {
  buffer.erase(0, std::exchange(consumed, 0));
  buffer += bytes;
}

bool Unframer::readHeader() {
  llvm::StringRef start = llvm::StringRef(buffer).substr(consumed, kMaxHeaderSize);
  size_t end = start.find(kHeaderEnd);
  if (end == llvm::StringRef::npos) {
    if (start.size() == kMaxHeaderSize)
      reason = "a message's header is longer than " + std::to_string(kMaxHeaderSize) + " bytes";
    return false;
  }
  llvm::SmallVector<llvm::StringRef> lines;
  start.take_front(end).split(lines, "\r\n");
  for (llvm::StringRef line : lines) {
    auto [name, value] = line.split(':');
    if (size_t size = 0;
        name.trim().equals_insensitive("content-length") && !value.trim().getAsInteger(10, size))
      bodySize = size;
  }
  if (!bodySize)
    reason = "a message has no valid Content-Length";
  else if (*bodySize > kMaxMessageSize)
    reason = "a message is longer than " + std::to_string(kMaxMessageSize) + " bytes";
  consumed += end + kHeaderEnd.size();
  return reason.empty();
}

std::optional<std::string> Unframer::next() {
  if (!reason.empty() || (!bodySize && !readHeader()) || buffer.size() - consumed < *bodySize)
    return std::nullopt;
  size_t size = *std::exchange(bodySize, std::nullopt);
  size_t start = std::exchange(consumed, consumed + size);
  if (size * 2 < buffer.size())
    return buffer.substr(start, size);
  // A large message takes the buffer with it, so it is not copied and leaves no large buffer
  // behind.
  std::string body = std::move(buffer);
  buffer = body.substr(std::exchange(consumed, 0));
  body.erase(0, start).resize(size);
  return body;
}

std::string frame(std::string_view body) {
  return ("Content-Length: " + std::to_string(body.size()) + kHeaderEnd.data()).append(body);
}

} // namespace alsp::protocol
