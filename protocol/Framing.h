#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace alsp::protocol {

constexpr size_t kMaxMessageSize = size_t{1} << 30;

/// Cuts a stream of bytes into the bodies of `Content-Length` messages.
class Unframer {
public:
  void feed(std::string_view bytes);
  /// Nothing until a whole message has come, or after a failure.
  std::optional<std::string> next();
  /// Why the stream cannot be read any further. Empty if it can.
  const std::string &failure() const { return reason; }

private:
  bool readHeader();

  std::string buffer;
  size_t consumed = 0;
  std::optional<size_t> bodySize;
  std::string reason;
};

std::string frame(std::string_view body);

} // namespace alsp::protocol
