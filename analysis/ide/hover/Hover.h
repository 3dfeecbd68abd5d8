#pragma once

// The entry to hover, and the paragraphs that a hover is made of.

#include "document/Snapshot.h"

namespace alsp::ide {

/// A part of a hover. Its text is plain: whoever shows it adds the markup and the escapes.
struct Paragraph {
  enum class Style : uint8_t { Heading, Code, Prose };
  Style style = Style::Prose;
  std::string text;
};

struct Hover {
  Range range;
  std::vector<Paragraph> paragraphs;

  void heading(std::string text) {
    paragraphs.push_back({Paragraph::Style::Heading, std::move(text)});
  }
  void code(std::string text) { paragraphs.push_back({Paragraph::Style::Code, std::move(text)}); }
  void prose(std::string text) { paragraphs.push_back({Paragraph::Style::Prose, std::move(text)}); }
};

std::optional<Hover> hover(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
