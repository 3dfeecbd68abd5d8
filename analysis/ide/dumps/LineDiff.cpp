#include "ide/dumps/LineDiff.h"

#include "document/Cancellation.h"

#include <unordered_set>

namespace alsp::ide {

namespace {

/// Myers's search takes memory in proportion to the square of this.
constexpr int kMostEdits = 2000;

struct KeptLines {
  std::vector<uint64_t> hashes;
  std::vector<size_t> places;
};

/// A line that the other text lacks cannot match, and would only slow the search.
KeptLines linesAlsoIn(ArrayRef<uint64_t> lines, ArrayRef<uint64_t> other) {
  std::unordered_set<uint64_t> present(other.begin(), other.end());
  KeptLines kept;
  for (auto [place, hash] : llvm::enumerate(lines)) {
    if (present.contains(hash)) {
      kept.hashes.push_back(hash);
      kept.places.push_back(place);
    }
  }
  return kept;
}

/// Myers's algorithm. Row `d` says how far `d` edits get on each diagonal, from `-d` to `d`.
std::optional<std::vector<LineMatch>> matchExactly(ArrayRef<uint64_t> a, ArrayRef<uint64_t> b) {
  std::vector<std::vector<int64_t>> rows;
  auto isInsertion = [&](int64_t d, int64_t i) {
    return i == 0 || (i < d && rows[d - 1][i - 1] < rows[d - 1][i]);
  };
  auto startOf = [&](int64_t d, int64_t i) -> int64_t {
    return d == 0 ? 0 : isInsertion(d, i) ? rows[d - 1][i] : rows[d - 1][i - 1] + 1;
  };
  for (int64_t d = 0; d <= kMostEdits; ++d) {
    document::pollCancellation();
    rows.emplace_back(d + 1);
    for (int64_t i = 0; i <= d; ++i) {
      int64_t x = startOf(d, i);
      int64_t y = x - ((2 * i) - d);
      for (; x < std::ssize(a) && y < std::ssize(b) && a[x] == b[y]; ++y)
        ++x;
      rows[d][i] = x;
      if (x < std::ssize(a) || y < std::ssize(b))
        continue;
      std::vector<LineMatch> matches;
      for (; d >= 0; i -= d == 0 || isInsertion(d, i) ? 0 : 1, --d)
        for (x = rows[d][i]; x > startOf(d, i); --x)
          matches.emplace_back(x - 1, x - 1 - ((2 * i) - d));
      std::ranges::reverse(matches);
      return matches;
    }
  }
  return std::nullopt;
}

std::vector<LineMatch> matchGreedily(ArrayRef<uint64_t> a, ArrayRef<uint64_t> b) {
  constexpr size_t kLongestSkip = 64;
  std::vector<LineMatch> matches;
  for (size_t x = 0, y = 0; x < a.size() && y < b.size(); ++x, ++y) {
    for (size_t skip = 0; skip < kLongestSkip; ++skip) {
      bool skipsAfter = y + skip < b.size() && a[x] == b[y + skip];
      if (skipsAfter || (x + skip < a.size() && a[x + skip] == b[y])) {
        (skipsAfter ? y : x) += skip;
        matches.emplace_back(x, y);
        break;
      }
    }
  }
  return matches;
}

} // namespace

std::vector<LineMatch> matchLines(ArrayRef<uint64_t> before, ArrayRef<uint64_t> after) {
  KeptLines a = linesAlsoIn(before, after);
  KeptLines b = linesAlsoIn(after, before);
  std::optional<std::vector<LineMatch>> exact = matchExactly(a.hashes, b.hashes);
  std::vector<LineMatch> matches = exact ? std::move(*exact) : matchGreedily(a.hashes, b.hashes);
  for (auto &[x, y] : matches)
    std::tie(x, y) = std::pair(a.places[x], b.places[y]);
  return matches;
}

} // namespace alsp::ide
