#pragma once

// A small SVG writer for the plot. It escapes all text.

#include "ir/Basics.h"

#include <string>

namespace alsp::ide {

/// A position in pixels, from the top left.
struct Spot {
  double x = 0;
  double y = 0;
};

/// Writes shapes. In each method, `look` is attributes of our own, and never a user's text.
class Svg {
public:
  /// The width of a character.
  static constexpr double kAdvance = 7.3;
  static constexpr double kLineHeight = 17;

  void openGroup(StringRef look);
  void closeGroup();
  void dot(Spot centre, double radius);
  /// A mark that differs from a dot in more than its colour.
  void diamond(Spot centre, double radius);
  void line(Spot from, Spot to);
  void box(Spot corner, Spot opposite);
  /// It stops `gap` short of both ends, and bows out by `bend`.
  void arrow(Spot from, Spot to, double gap, double bend);
  /// `anchor` is `start`, `middle` or `end`. The spot is at half the height of the text.
  void label(Spot spot, StringRef text, StringRef anchor = "start");

  std::string finish(Spot size, StringRef title) const;

private:
  std::string body;
};

} // namespace alsp::ide
