#include "server/Log.h"

#include "ir/Wording.h"
#include "server/cli/Report.h"

#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstdio>

namespace alsp::server {
namespace {

LogLevel mostDetailed = LogLevel::Warning;

} // namespace

void setLogLevel(LogLevel level) { mostDetailed = level; }

bool isLogged(LogLevel level) { return level <= mostDetailed; }

void log(LogLevel level, const std::string &message) {
  constexpr std::array kNames{"error", "warning", "info", "debug"};
  constexpr size_t kLongestMessage = 1000;
  if (!isLogged(level))
    return;
  std::string line = llvm::formatv(
      "{0:%H:%M:%S.%L} {1}: {2}\n", llvm::sys::TimePoint<>(std::chrono::system_clock::now()),
      kNames[static_cast<size_t>(level)], printable(ir::abbreviate(message, kLongestMessage)));
  std::fwrite(line.data(), 1, line.size(), stderr);
}

} // namespace alsp::server
