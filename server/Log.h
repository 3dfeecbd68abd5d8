#pragma once

// The server's log, which goes to standard error.

#include <cstdint>
#include <string>

namespace alsp::server {

enum class LogLevel : uint8_t { Error, Warning, Info, Debug };

/// Must be called before any thread starts.
void setLogLevel(LogLevel level);
bool isLogged(LogLevel level);

/// Writes one line to standard error. Any thread may call it.
void log(LogLevel level, const std::string &message);

} // namespace alsp::server
