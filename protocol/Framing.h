#pragma once

// Splits a byte stream into LSP messages, and adds the header to an outgoing one.

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace alsp::protocol {

constexpr size_t kMaxMessageSize = size_t{1} << 30;

/// Cuts a stream of bytes into the bodies of `Content-Length` messages. After a bad header it skips
/// to the next `Content-Length` line, which no JSON text can hold.
class Unframer {
public:
  void feed(std::string_view bytes);
  /// Nothing until a whole message has come.
  std::optional<std::string> next();
  /// What was wrong with each header that was skipped since the last call.
  std::vector<std::string> takeFaults();

private:
  void addToHeader(char byte);
  void endHeader();
  void loseTrack(std::string fault);

  std::string header;
  std::string body;
  std::optional<size_t> bodySize;
  bool isLost = false;
  std::deque<std::string> ready;
  std::vector<std::string> faults;
};

std::string frame(std::string_view body);

} // namespace alsp::protocol
