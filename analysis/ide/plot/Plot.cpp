#include "ide/plot/Plot.h"

#include "ide/plot/Svg.h"
#include "polyhedral/Space.h"
#include "polyhedral/model/Extract.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>
#include <numeric>

namespace alsp::ide {

using ir::say;
using polyhedral::Space;

namespace {

// Middle tones, which stand out on light and on dark backgrounds.
constexpr const char *kPoints = R"(class="points" fill="#3b8eea")";
constexpr const char *kFaults = R"(class="faults" fill="#f0383d")";
constexpr const char *kTiles =
    R"(class="tiles" fill="none" stroke="currentColor" stroke-dasharray="4 3")";
constexpr const char *kLimits = R"(class="limits" stroke="#23a36a" stroke-width="1.5")";
constexpr const char *kLimitLabels = R"(fill="#23a36a")";
constexpr const char *kDependences =
    R"(class="dependences" fill="none" stroke="#cf8214" stroke-width="1.3")";
constexpr const char *kRaces = R"(class="races" fill="none" stroke="#f0383d" stroke-width="1.3")";

constexpr double kLongestSide = 440;
constexpr double kWidestCell = 36;
constexpr double kMargin = 16;
constexpr size_t kLongestAxisLabel = 32;
constexpr size_t kLegendColumns = 74;

double pixelWidthOf(StringRef text) { return static_cast<double>(text.size()) * Svg::kAdvance; }

/// Turns the values of one axis into pixels.
struct Scale {
  Scale(const Space::Axis &axis, double cell) : axis(axis), cell(cell) {}

  double length() const { return cell * static_cast<double>(axis.cellCount() + 1); }
  double along(double value) const {
    auto pitch = static_cast<double>(axis.pitch);
    return cell *
           (1 + ((value - static_cast<double>(axis.least) - ((pitch - step()) / 2)) / pitch));
  }
  double valueAt(double pixels) const {
    return static_cast<double>(axis.least) + ((pixels - along(static_cast<double>(axis.least))) /
                                              cell * static_cast<double>(axis.pitch));
  }
  double step() const { return static_cast<double>(axis.step); }
  /// The last cell may have fewer values than the others.
  double middleOf(int64_t index) const {
    int64_t first = axis.least + (index * axis.pitch);
    return along(static_cast<double>(first + std::min(axis.most, first + axis.pitch - axis.step)) /
                 2);
  }
  /// The two edges of a tile, as far as they are in view.
  std::pair<double, double> edgesOf(int64_t tile) const {
    int64_t first = axis.tileSize == 0 ? axis.least : axis.tileStart + (tile * axis.tileSize);
    int64_t end = axis.tileSize == 0 ? axis.most + axis.step : first + axis.tileSize;
    return {along(static_cast<double>(std::max(first, axis.least)) - (step() / 2)),
            along(static_cast<double>(std::min(end, axis.most + axis.step)) - (step() / 2))};
  }
  /// Round values that are at least `room` pixels apart, and the last.
  SmallVector<int64_t> ticks(double room) const {
    int64_t stride = axis.pitch;
    while (along(static_cast<double>(stride)) - along(0) < room)
      stride *= 2;
    SmallVector<int64_t> values;
    for (int64_t value = axis.least;
         value == axis.least ||
         along(static_cast<double>(axis.most)) - along(static_cast<double>(value)) >= room;
         value += stride)
      values.push_back(value);
    if (axis.most > axis.least)
      values.push_back(axis.most);
    return values;
  }

  const Space::Axis &axis;
  double cell;
};

double cellSizeOf(const Space::Axis &axis) {
  return std::min(kWidestCell, kLongestSide / static_cast<double>(axis.cellCount() + 1));
}

class Painter {
public:
  explicit Painter(const Space &space)
      : space(space), rows(space.axes[0], cellSizeOf(space.axes[0])),
        columns(space.axes[1], cellSizeOf(space.axes[1])),
        radius(std::clamp(std::min(rows.cell, columns.cell) / 7, 2.4, 4.0)) {
    double ticks = std::max(pixelWidthOf(say(rows.axis.least)), pixelWidthOf(say(rows.axis.most)));
    origin = {kMargin + std::max(ticks + 6, pixelWidthOf(nameOf(rows)) + 6),
              kMargin + (3 * Svg::kLineHeight) + rows.length()};
  }

  std::string paint() {
    std::string title =
        say("Iterations of ", rows.axis.name.empty() ? "" : nameOf(rows) + " and ", nameOf(columns),
            space.samples.empty() ? "" : say(", for ", ir::listed(space.samples)));
    cursor = kMargin;
    paintText(title, kMargin);
    origin.y += cursor - kMargin - Svg::kLineHeight;
    paintAxes();
    group(kTiles, [&] { paintTiles(); });
    paintLimits();
    for (const Space::Dependence &each : space.dependences)
      group(each.isRace ? kRaces : kDependences, [&] { paintArrows(each); });
    group(kPoints, [&] {
      for (Space::Pair cell : space.cells)
        if (!space.faultyCells.contains(cell))
          svg.dot(middleOf(cell), radius);
    });
    group(kFaults, [&] {
      for (Space::Pair cell : space.faultyCells)
        svg.diamond(middleOf(cell), radius * 1.6);
    });
    paintLegend();
    return svg.finish({right + kMargin, cursor + (kMargin / 2)}, title);
  }

private:
  static std::string nameOf(const Scale &scale) {
    return ir::abbreviate(scale.axis.name, kLongestAxisLabel);
  }
  Spot at(double row, double column) const { return {origin.x + column, origin.y - row}; }
  Spot middleOf(Space::Pair cell) const {
    return at(rows.middleOf(cell[0]), columns.middleOf(cell[1]));
  }

  void group(StringRef look, llvm::function_ref<void()> contents) {
    svg.openGroup(look);
    contents();
    svg.closeGroup();
  }

  void label(Spot spot, StringRef text) {
    svg.label(spot, text);
    right = std::max(right, spot.x + pixelWidthOf(text));
  }

  void paintAxes() {
    group(R"(stroke="currentColor" opacity="0.6")", [&] {
      svg.line(origin, at(0, columns.length()));
      if (!rows.axis.name.empty())
        svg.line(origin, at(rows.length(), 0));
    });
    double room =
        std::max(pixelWidthOf(say(columns.axis.least)), pixelWidthOf(say(columns.axis.most))) + 10;
    for (int64_t value : columns.ticks(room))
      svg.label(at(-12, columns.along(static_cast<double>(value))), say(value), "middle");
    label(at(-12, columns.length() + (room / 2)), nameOf(columns));
    if (rows.axis.name.empty())
      return;
    for (int64_t value : rows.ticks(Svg::kLineHeight + 4))
      svg.label(at(rows.along(static_cast<double>(value)), -6), say(value), "end");
    svg.label(at(rows.length() + 8, -6), nameOf(rows), "end");
  }

  void paintTiles() {
    // Neighbours share an edge, and dashes that are drawn twice run together.
    for (auto [row, column] : space.tiles) {
      auto [bottom, top] = rows.edgesOf(row);
      auto [start, end] = columns.edgesOf(column);
      svg.line(at(bottom, start), at(top, start));
      svg.line(at(bottom, start), at(bottom, end));
      if (!space.tiles.contains({row + 1, column}))
        svg.line(at(top, start), at(top, end));
      if (!space.tiles.contains({row, column + 1}))
        svg.line(at(bottom, end), at(top, end));
    }
  }

  /// Where the line just outside the limit crosses the frame, if it does.
  SmallVector<Spot> crossingsOf(const Space::Limit &limit) const {
    auto perRow = static_cast<double>(limit.weights[0]);
    auto perColumn = static_cast<double>(limit.weights[1]);
    double margin =
        std::abs(perColumn != 0 ? perColumn * columns.step() : perRow * rows.step()) / 2;
    auto slack = [&](Spot corner) {
      return (perRow * rows.valueAt(origin.y - corner.y)) +
             (perColumn * columns.valueAt(corner.x - origin.x)) +
             static_cast<double>(limit.constant) + margin;
    };
    std::array corners{origin, at(0, columns.length()), at(rows.length(), columns.length()),
                       at(rows.length(), 0), origin};
    SmallVector<Spot> crossings;
    for (auto [from, to] : llvm::zip(corners, ArrayRef(corners).drop_front())) {
      if ((slack(from) < 0) == (slack(to) < 0))
        continue;
      double share = slack(from) / (slack(from) - slack(to));
      crossings.push_back({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)});
    }
    return crossings;
  }

  void paintLimits() {
    // The middles of the labels' left edges, with their widths.
    SmallVector<std::pair<Spot, double>> placed;
    for (const Space::Limit &limit : space.limits) {
      SmallVector<Spot> ends = crossingsOf(limit);
      if (ends.size() != 2)
        continue;
      group(kLimits, [&] { svg.line(ends[0], ends[1]); });
      Spot end = std::max(ends[0], ends[1], [](Spot a, Spot b) { return a.x - a.y < b.x - b.y; });
      bool isOnTop = end.y <= at(rows.length(), 0).y + 0.5;
      bool isOnRight = end.x >= at(0, columns.length()).x - 0.5;
      std::string text = ir::abbreviate(limit.label, kLongestAxisLabel);
      double width = pixelWidthOf(text);
      Spot spot = isOnRight ? Spot{end.x + 6, end.y}
                  : isOnTop ? Spot{std::max(origin.x, end.x - (width / 2)), end.y - 10}
                            : Spot{std::midpoint(ends[0].x, ends[1].x) + 6,
                                   std::midpoint(ends[0].y, ends[1].y)};
      auto overlaps = [&](const std::pair<Spot, double> &other) {
        return std::abs(other.first.y - spot.y) < Svg::kLineHeight - 4 &&
               spot.x < other.first.x + other.second + 6 && other.first.x < spot.x + width + 6;
      };
      while (llvm::any_of(placed, overlaps))
        spot.y -= Svg::kLineHeight - 3;
      placed.emplace_back(spot, width);
      group(kLimitLabels, [&] { label(spot, text); });
    }
  }

  /// An arrow is at least one cell long.
  static int64_t cellsIn(int64_t distance, const Space::Axis &axis) {
    return distance / axis.pitch != 0 ? distance / axis.pitch
                                      : std::clamp<int64_t>(distance, -1, 1);
  }

  void paintArrows(const Space::Dependence &dependence) {
    constexpr size_t kMostArrows = 160;
    Space::Pair reach{cellsIn(dependence.distance[0], rows.axis),
                      cellsIn(dependence.distance[1], columns.axis)};
    bool passesDots = std::gcd(reach[0], reach[1]) > 1;
    int64_t spacing = dependence.sources.size() > kMostArrows ||
                              (passesDots && dependence.sources.size() > kMostArrows / 4)
                          ? 3
                          : 1;
    for (auto [row, column] : dependence.sources) {
      Space::Pair target{row + reach[0], column + reach[1]};
      Space::Pair first = *dependence.sources.begin();
      if ((row - first[0]) % spacing != 0 || (column - first[1]) % spacing != 0 ||
          (!space.cells.contains(target) && !space.faultyCells.contains(target)))
        continue;
      Spot from = middleOf({row, column});
      Spot to = middleOf(target);
      svg.arrow(from, to, radius + 1,
                passesDots ? std::min(std::hypot(to.x - from.x, to.y - from.y) / 3, kWidestCell)
                           : 0);
    }
  }

  /// Wraps it, and moves on to the next line.
  void paintText(StringRef text, double left) {
    for (; !text.empty(); cursor += Svg::kLineHeight) {
      size_t length = text.size() <= kLegendColumns
                          ? text.size()
                          : std::min(text.rfind(' ', kLegendColumns), kLegendColumns);
      label({left, cursor}, text.take_front(length));
      text = text.drop_front(length).ltrim();
    }
  }

  void legend(StringRef look, StringRef text, llvm::function_ref<void(Spot, Spot)> key) {
    constexpr double kKeyWidth = 18;
    group(look, [&] { key({kMargin, cursor}, {kMargin + kKeyWidth, cursor}); });
    paintText(ir::abbreviate(text, 3 * kLegendColumns), kMargin + kKeyWidth + 8);
  }

  std::string spellPair(Space::Pair pair, StringRef between) const {
    return rows.axis.name.empty() ? say(pair[1]) : say(pair[0], between, pair[1]);
  }

  void paintLegend() {
    constexpr size_t kMostFaults = 4;
    cursor = origin.y + (2.4 * Svg::kLineHeight);
    auto middle = [](Spot a, Spot b) { return Spot{std::midpoint(a.x, b.x), a.y}; };
    Space::Pair gathered{rows.axis.pitch / rows.axis.step, columns.axis.pitch / columns.axis.step};
    bool isCoarse = gathered != Space::Pair{1, 1};
    legend(kPoints,
           say(isCoarse ? say("up to ", spellPair(gathered, " x "), " iterations") : "an iteration",
               space.hidden.empty() ? ""
                                    : say("; ", ir::listed(space.hidden),
                                          space.hidden.size() == 1 ? " is" : " are", " not shown")),
           [&](Spot a, Spot b) { svg.dot(middle(a, b), 4); });
    if (!space.tiles.empty())
      legend(kTiles, "a tile", [&](Spot a, Spot b) { svg.box({a.x, a.y - 5}, {b.x, b.y + 5}); });
    for (bool isRace : {false, true}) {
      SmallVector<std::string> distances;
      for (const Space::Dependence &each : space.dependences)
        if (each.isRace == isRace)
          distances.push_back(rows.axis.name.empty()
                                  ? spellPair(each.distance, "")
                                  : say("(", spellPair(each.distance, ", "), ")"));
      if (!distances.empty())
        legend(isRace ? kRaces : kDependences,
               say(isRace ? "a race" : "a dependence", ", at distance ",
                   ir::listed(distances, "or"), isCoarse ? "; not to scale" : ""),
               [&](Spot a, Spot b) { svg.arrow(a, b, 0, 0); });
    }
    for (const std::string &fault : ArrayRef(space.faults).take_front(kMostFaults))
      legend(kFaults, fault, [&](Spot a, Spot b) { svg.diamond(middle(a, b), 6); });
    if (!space.doubt.empty())
      paintText(say("Some of these iterations may not run: ", space.doubt, "."), kMargin);
    if (!space.dependenceDoubt.empty())
      paintText(say("There may be other dependences: ", space.dependenceDoubt, "."), kMargin);
  }

  const Space &space;
  Scale rows;
  Scale columns;
  double radius;
  /// The bottom left of the frame.
  Spot origin;
  /// The middle of the next line of text, and the furthest that any text reaches.
  double cursor = 0;
  double right = 0;
  Svg svg;
};

} // namespace

llvm::Expected<std::string> plot(const document::Snapshot &snapshot, Offset offset) {
  // A cursor in the indentation means the statement after it.
  const text::Text &text = snapshot.text();
  offset = std::max<Offset>(offset, text.lineRange(text.lineOf(offset)).begin +
                                        text.indentationAt(offset).size());
  std::optional<polyhedral::Nest> nest = polyhedral::nestAt(snapshot, offset);
  if (!nest)
    return llvm::createStringError("put the cursor in a loop nest to see its iterations");
  llvm::Expected<Space> space = spaceAt(*nest, nest->statementAt(offset));
  if (!space)
    return space.takeError();
  return Painter(*space).paint();
}

} // namespace alsp::ide
