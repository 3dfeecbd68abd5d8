#include "transforms/EditSequence.h"

#include "support/Support.h"

#include <random>

namespace alsp::test {

TEST_CASE("rounds of edits become one list of edits to the first text") {
  const std::string first = "// abcdefghijklmnopqrstuvwxyz";
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    transforms::EditSequence sequence(snapshotOf(first));
    text::Text expected(first);
    for (int round = 0; round < 3; ++round) {
      std::vector<text::Edit> edits;
      for (Offset begin = random() % 8; begin <= expected.size();) {
        auto end = std::min<Offset>(begin + (random() % 4), expected.size());
        edits.push_back({{begin, end}, std::string(random() % 4, static_cast<char>('0' + round))});
        begin = end + 1 + (random() % 12);
      }
      expected = expected.apply(edits);
      sequence.apply(edits);
    }
    REQUIRE(text::Text(first).apply(sequence.edits()).str() == expected.str());
  }
}

TEST_CASE("a range is followed through edits, with what replaced or touched it") {
  transforms::EditSequence sequence(snapshotOf("// one two three"));
  sequence.apply({{{3, 6}, "first"}, {{7, 7}, "<"}, {{8, 9}, "WW"}});
  sequence.apply({{{14, 14}, ">"}, {{15, 20}, "3"}});
  CHECK(sequence.snapshot().text().slice(sequence.follow({7, 10})) == "<tWWo>");
}

} // namespace alsp::test
