#include "text/Text.h"

#include <doctest/doctest.h>

#include <random>

using namespace alsp::text;

TEST_CASE("columns count bytes, UTF-16 units or code points") {
  Text text("a\r\n// é😀x\rlast");
  Offset x = text.str().find('x');
  for (auto [encoding, column] : {std::pair(Encoding::Utf8, 9U), std::pair(Encoding::Utf16, 6U),
                                  std::pair(Encoding::CodePoints, 5U)}) {
    CHECK(text.positionOf(x, encoding) == Position{1, column});
    CHECK(text.offsetOf({1, column}, encoding) == x);
  }
  CHECK(text.lineCount() == 3);
  CHECK(text.offsetOf({0, 99}, Encoding::Utf16) == 1);
  CHECK(text.offsetOf({99, 0}, Encoding::Utf16) == text.size());
}

TEST_CASE("random edits agree with a plain string") {
  std::mt19937 random(1);
  auto scribble = [&](size_t size) {
    std::string bytes;
    while (bytes.size() < size)
      bytes += "abcdefg  \n\r"[random() % 11];
    return bytes;
  };
  std::string plain = scribble(100'000);
  Text text(plain);
  for (int round = 0; round < 200; ++round) {
    Offset begin = random() % (plain.size() + 1);
    Offset size = std::min<size_t>(random() % (round % 20 == 0 ? 40'000 : 4), plain.size() - begin);
    std::string inserted = scribble(random() % (round % 20 == 1 ? 40'000 : 4));
    Text next = text.replace({begin, begin + size}, inserted);
    plain.replace(begin, size, inserted);
    REQUIRE(next.str() == plain);

    Text fresh(plain);
    CHECK(next.lineCount() == fresh.lineCount());
    CHECK(next.positionOf(begin, Encoding::Utf16) == fresh.positionOf(begin, Encoding::Utf16));

    Damage damage = next.damageSince(text);
    CHECK(damage.oldEnd - damage.begin <= size);
    std::string patch = next.slice({damage.begin, damage.newEnd});
    CHECK(text.replace({damage.begin, damage.oldEnd}, patch).str() == plain);
    text = next;
  }
}

TEST_CASE("columns on a long line agree with a count from its start") {
  std::string line;
  for (int i = 0; i < 500; ++i)
    line += "aé😀";
  Text text("é\n" + line + "\n");
  for (uint32_t i = 0; i <= 500; ++i) {
    for (auto [encoding, each] : {std::pair(Encoding::Utf16, 4U), {Encoding::CodePoints, 3U}}) {
      CHECK(text.positionOf(3 + (7 * i), encoding) == Position{1, each * i});
      CHECK(text.offsetOf({1, each * i}, encoding) == 3 + (7 * i));
    }
  }
  CHECK(text.offsetOf({1, UINT32_MAX}, Encoding::Utf16) == text.size() - 1);
}

TEST_CASE("an edit beside a long line does not copy it") {
  Text text("before\n" + std::string(100'000, 'w') + "\nafter\n");
  auto longLine = [](const Text &each) -> const void * {
    return each.view(each.lineRange(1))->data();
  };
  CHECK(longLine(text.replace({0, 0}, "x")) == longLine(text));
  CHECK(longLine(text.replace(Range::at(text.lineRange(2).begin), "x")) == longLine(text));
}

TEST_CASE("a search finds what an edit adds where there was none") {
  constexpr llvm::StringLiteral kWord = "word";
  Text text(std::string(100'000, '\n'));
  CHECK(text.findInLines(kWord).empty());
  CHECK(text.replace(Range::at(50'000), "a word, a word").findInLines(kWord) ==
        std::vector<Range>{{50'002, 50'014}});
}
