#pragma once

namespace alsp::server {

constexpr const char *kVersion = ALSP_VERSION;

} // namespace alsp::server
