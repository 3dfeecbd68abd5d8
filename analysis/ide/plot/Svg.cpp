#include "ide/plot/Svg.h"

#include "ir/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace alsp::ide {

using llvm::formatv;

namespace {

std::string escaped(StringRef text) {
  std::string result;
  llvm::raw_string_ostream stream(result);
  llvm::printHTMLEscaped(text, stream);
  return result;
}

std::string spell(Spot spot) { return formatv("{0:f1} {1:f1}", spot.x, spot.y); }

/// The spot that lies `along` from `from` towards `to`, and `aside` to the left of that way.
Spot towards(Spot from, Spot to, double along, double aside = 0) {
  double length = std::max(std::hypot(to.x - from.x, to.y - from.y), 1e-9);
  Spot unit{(to.x - from.x) / length, (to.y - from.y) / length};
  return {from.x + (unit.x * along) + (unit.y * aside),
          from.y + (unit.y * along) - (unit.x * aside)};
}

} // namespace

void Svg::openGroup(StringRef look) { body += ir::say("<g ", look, ">\n"); }

void Svg::closeGroup() { body += "</g>\n"; }

void Svg::dot(Spot centre, double radius) {
  body +=
      formatv("<circle cx=\"{0:f1}\" cy=\"{1:f1}\" r=\"{2:f1}\"/>\n", centre.x, centre.y, radius);
}

void Svg::diamond(Spot centre, double radius) {
  body += formatv("<path d=\"M{0}l{1:f1} {1:f1} {1:f1}-{1:f1}-{1:f1}-{1:f1}z\"/>\n",
                  spell({centre.x - radius, centre.y}), radius);
}

void Svg::line(Spot from, Spot to) {
  body += formatv("<path d=\"M{0}L{1}\"/>\n", spell(from), spell(to));
}

void Svg::box(Spot corner, Spot opposite) {
  body += formatv("<path d=\"M{0}H{1:f1}V{2:f1}H{3:f1}z\"/>\n", spell(corner), opposite.x,
                  opposite.y, corner.x);
}

void Svg::arrow(Spot from, Spot to, double gap, double bend) {
  constexpr double kHead = 5;
  Spot control = towards(from, to, std::hypot(to.x - from.x, to.y - from.y) / 2, bend);
  Spot tip = towards(to, control, gap);
  body += formatv("<path d=\"M{0}Q{1} {2}M{3}L{2}L{4}\"/>\n", spell(towards(from, control, gap)),
                  spell(control), spell(tip), spell(towards(tip, control, kHead, kHead / 2)),
                  spell(towards(tip, control, kHead, -kHead / 2)));
}

void Svg::label(Spot spot, StringRef text, StringRef anchor) {
  constexpr double kBelowMiddle = 4;
  body += formatv("<text x=\"{0:f1}\" y=\"{1:f1}\" text-anchor=\"{2}\">{3}</text>\n", spot.x,
                  spot.y + kBelowMiddle, anchor, escaped(text));
}

std::string Svg::finish(Spot size, StringRef title) const {
  // This grey can be read on white and on black.
  return formatv("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {0:f0} {1:f0}\" "
                 "width=\"{0:f0}\" height=\"{1:f0}\" "
                 "role=\"img\" color=\"#7a828c\" fill=\"currentColor\" font-family=\"monospace\" "
                 "font-size=\"12\">\n"
                 "<title>{2}</title>\n{3}</svg>\n",
                 size.x, size.y, escaped(title), body);
}

} // namespace alsp::ide
