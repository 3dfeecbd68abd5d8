#pragma once

#include "text/Text.h"

namespace alsp::transforms {

/// Edits to a document, or why there are none.
struct Rewrite {
  std::vector<text::Edit> edits;
  std::string refusal;
};

} // namespace alsp::transforms
