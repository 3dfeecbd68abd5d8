// What the model says of random vector transfers in a parallel loop, against the elements that
// they touch lane by lane.

#include "polyhedral/Lint.h"
#include "polyhedral/model/Extract.h"
#include "support/Support.h"

#include <map>
#include <random>
#include <set>

namespace alsp::test {
namespace {

constexpr std::array<int, 2> kBufferSizes{5, 9};

/// A write of a vector with two dimensions, at `start + %i * stride` in each one of the buffer.
struct RandomWrite {
  explicit RandomWrite(unsigned seed) {
    std::mt19937 random(seed);
    auto upTo = [&](int most) { return static_cast<int>(random() % (most + 1)); };
    trips = 2 + upTo(1);
    isTransposed = upTo(1) == 1;
    masking = upTo(2);
    for (Axis &axis : axes)
      axis = {upTo(2), upTo(3), 1 + upTo(3), upTo(1) == 1, 1 + upTo(3), upTo(1)};
  }

  std::string text() const {
    const Axis &outer = axes[isTransposed ? 1 : 0];
    const Axis &inner = axes[isTransposed ? 0 : 1];
    std::string vector = say("vector<", outer.length, "x", inner.length, "xf32>");
    std::string mask = say("vector<", axes[0].length, "x", axes[1].length, "xi1>");
    std::string lines;
    for (auto [k, axis] : llvm::enumerate(axes))
      lines += say("%at", k, " = affine.apply affine_map<(i) -> (", axis.start, " + i * ",
                   axis.stride, ")>(%i)\n%set", k, " = affine.apply affine_map<(i) -> (", axis.set,
                   " - i * ", axis.shrink, ")>(%i)\n");
    auto spell = [](const Axis &axis) { return axis.isInBounds ? "true" : "false"; };
    std::string write = say("vector.transfer_write %v, %m[%at0, %at1]",
                            masking == 1 ? ", %mask" : "", " {in_bounds = [", spell(outer), ", ",
                            spell(inner), "], permutation_map = affine_map<(a, b) -> (",
                            isTransposed ? "b, a" : "a, b", ")>} : ", vector, ", memref<5x9xf32>");
    return say("func.func @f(%m: memref<5x9xf32>, %v: ", vector, ") {\nscf.forall (%i) in (", trips,
               ") {\n", lines, "%mask = vector.create_mask %set0, %set1 : ", mask, "\n",
               masking == 2 ? say("vector.mask %mask { ", write, " } : ", mask) : write,
               "\n}\nreturn\n}\n");
  }

  /// The iterations that write each element, within the buffer or not.
  std::map<std::pair<int, int>, std::set<int>> writers() const {
    std::map<std::pair<int, int>, std::set<int>> all;
    for (int i = 0; i < trips; ++i)
      for (int row : subscriptsIn(0, i))
        for (int column : subscriptsIn(1, i))
          all[{row, column}].insert(i);
    return all;
  }

private:
  struct Axis {
    int start = 0;
    int stride = 0;
    int length = 0;
    bool isInBounds = false;
    /// The mask sets `set - %i * shrink` lanes.
    int set = 0;
    int shrink = 0;
  };

  std::vector<int> subscriptsIn(size_t dimension, int i) const {
    const Axis &axis = axes[dimension];
    std::vector<int> all;
    for (int lane = 0; lane < axis.length; ++lane) {
      int at = axis.start + (i * axis.stride) + lane;
      if ((masking == 0 || lane < axis.set - (i * axis.shrink)) &&
          (axis.isInBounds || at < kBufferSizes[dimension]))
        all.push_back(at);
    }
    return all;
  }

  std::array<Axis, 2> axes;
  int trips = 0;
  bool isTransposed = false;
  /// It has no mask, one of its own, or a `vector.mask` around it.
  int masking = 0;
};

} // namespace

TEST_CASE("a transfer is out of bounds, or races, just if one of its lanes does") {
  constexpr unsigned kWrites = 300;
  unsigned overruns = 0;
  unsigned races = 0;
  for (unsigned seed = 0; seed < kWrites; ++seed) {
    RandomWrite write(seed);
    bool isOutside = false;
    bool isShared = false;
    for (const auto &[element, iterations] : write.writers()) {
      isOutside |= element.first >= kBufferSizes[0] || element.second >= kBufferSizes[1];
      isShared |= iterations.size() > 1;
    }
    std::string text = write.text();
    INFO(text);
    REQUIRE(summary(text) == "");
    document::Snapshot snapshot = snapshotOf(text);
    std::set<ir::Code> found;
    for (const ir::Diagnostic &each : polyhedral::lint(
             polyhedral::nestAt(snapshot, text.find("scf.forall")).value(), snapshot.text()))
      found.insert(each.code);
    CHECK(found.contains(ir::Code::OutOfBounds) == isOutside);
    CHECK(found.contains(ir::Code::DataRace) == isShared);
    overruns += isOutside ? 1 : 0;
    races += isShared ? 1 : 0;
  }
  for (unsigned count : {overruns, races})
    CHECK(std::min(count, kWrites - count) > kWrites / 10);
}

} // namespace alsp::test
