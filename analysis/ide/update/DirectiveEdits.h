#pragma once

// Adds, removes and relabels directives, and lays them out like their neighbours.

#include "lit/directives/Directive.h"
#include "text/Text.h"

namespace alsp::ide {

struct NewDirective {
  std::string head;
  std::string pattern;
};

std::string headOf(StringRef prefix, lit::Directive::Kind kind, bool isLiteral = false,
                   uint32_t count = 1);

/// Puts the directives on lines of their own, above `next`. Each `-NOT` that comes just before
/// `next` in `directives` is repeated after them, so that it still guards all that it did.
text::Edit insertBefore(const text::Text &test, ArrayRef<lit::Directive> directives, size_t next,
                        ArrayRef<NewDirective> added);

/// Removes the directive's line, or only its comment if code comes before.
text::Edit removeDirective(const text::Text &test, const lit::Directive &directive);

text::Edit changeHead(const text::Text &test, const lit::Directive &directive, StringRef head);

} // namespace alsp::ide
