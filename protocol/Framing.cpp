#include "protocol/Framing.h"

#include "llvm/ADT/StringExtras.h"

#include <utility>

namespace alsp::protocol {
namespace {

constexpr size_t kMaxHeaderSize = 8192;
/// A header is not trusted with more memory than this before the bytes come.
constexpr size_t kMostReserved = size_t{128} << 20;
constexpr llvm::StringLiteral kHeaderEnd = "\r\n\r\n";
constexpr llvm::StringLiteral kLengthName = "content-length:";

/// The number that ends the line, if it is a `Content-Length`. What comes before the name is left
/// over from a message that was longer than it said.
std::optional<size_t> lengthIn(llvm::StringRef line) {
  size_t name = line.rfind_insensitive(kLengthName);
  if (name == llvm::StringRef::npos)
    return std::nullopt;
  llvm::StringRef digits = line.substr(name + kLengthName.size()).trim();
  if (digits.empty() || !llvm::all_of(digits, llvm::isDigit))
    return std::nullopt;
  size_t size = 0;
  return digits.getAsInteger(10, size) ? SIZE_MAX : size;
}

} // namespace

void Unframer::feed(std::string_view bytes) {
  while (!bytes.empty()) {
    size_t size = bodySize ? std::min(bytes.size(), *bodySize - body.size()) : 1;
    if (bodySize)
      body += bytes.substr(0, size);
    else
      addToHeader(bytes[0]);
    bytes.remove_prefix(size);
    if (bodySize == body.size()) {
      ready.push_back(std::exchange(body, {}));
      bodySize.reset();
    }
  }
}

void Unframer::addToHeader(char byte) {
  header += byte;
  if (isLost && byte == '\n') {
    isLost = !header.ends_with("\r\n") || !lengthIn(header);
    header.erase(0,
                 isLost ? header.size() : llvm::StringRef(header).rfind_insensitive(kLengthName));
  } else if (byte == '\n' && header.ends_with(kHeaderEnd)) {
    endHeader();
  } else if (header.size() >= kMaxHeaderSize) {
    if (!isLost)
      loseTrack("a message's header is longer than " + std::to_string(kMaxHeaderSize) + " bytes");
    header.erase(0, kMaxHeaderSize / 2);
  }
}

void Unframer::endHeader() {
  std::optional<size_t> size;
  for (llvm::StringRef line : llvm::split(header, "\r\n"))
    if (std::optional<size_t> given = lengthIn(line))
      size = given;
  header.clear();
  if (!size) {
    loseTrack("a message has no valid Content-Length");
  } else if (*size > kMaxMessageSize) {
    loseTrack("a message is longer than " + std::to_string(kMaxMessageSize >> 20) + " MB");
  } else {
    bodySize = size;
    body.reserve(std::min(*size, kMostReserved));
  }
}

void Unframer::loseTrack(std::string fault) {
  faults.push_back(std::move(fault));
  isLost = true;
}

std::optional<std::string> Unframer::next() {
  if (ready.empty())
    return std::nullopt;
  std::string message = std::move(ready.front());
  ready.pop_front();
  return message;
}

std::vector<std::string> Unframer::takeFaults() { return std::exchange(faults, {}); }

std::string frame(std::string_view body) {
  return ("Content-Length: " + std::to_string(body.size()) + kHeaderEnd.data()).append(body);
}

} // namespace alsp::protocol
