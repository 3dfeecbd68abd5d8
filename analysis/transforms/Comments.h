#pragma once

#include "ir/Basics.h"
#include "text/Text.h"

namespace alsp::transforms {

/// The comments between the tokens of `range`, with their offsets, apart from those in `carried`.
std::vector<std::pair<Offset, std::string>> commentsIn(const text::Text &text, Range range,
                                                       std::vector<Range> carried);

} // namespace alsp::transforms
