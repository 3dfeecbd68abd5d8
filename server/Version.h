#pragma once

// The version of affine-lsp, which the build supplies.

namespace alsp::server {

constexpr const char *kVersion = ALSP_VERSION;

} // namespace alsp::server
