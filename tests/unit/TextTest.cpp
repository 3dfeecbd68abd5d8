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
