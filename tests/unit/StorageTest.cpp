// The compact forms in which operations are stored must give back what they were given.

#include "ir/Operation.h"

#include <doctest/doctest.h>

#include <random>

namespace alsp::ir {

TEST_CASE("parts come back sorted, however far apart they lie and however many there are") {
  std::mt19937 random(1);
  auto keyOf = [](const Part &part) {
    return std::tuple<PartKind, uint32_t, Offset, Offset>(part.kind, part.index, part.range.begin,
                                                          part.range.end);
  };
  for (uint32_t mostIndex : {3U, 31U, 32U, 100'000U})
    for (Offset width : {Offset{100}, Offset{2047}, Offset{2048}, Offset{1} << 29}) {
      std::vector<Part> parts{{PartKind::BeforeMissingType, mostIndex, {7 + width, 7 + 2 * width}},
                              {PartKind::Mention, 0, {7, 7}}};
      for (Offset i = 1; i < 40; ++i) {
        Part &part = parts.emplace_back();
        part.kind = static_cast<PartKind>(random() % 16);
        part.index = random() % mostIndex;
        part.range = {7 + i, static_cast<Offset>(7 + i + (random() % width))};
      }
      Arena arena;
      PartList list(arena, parts);
      std::ranges::sort(parts, {}, keyOf);
      REQUIRE(list.size() == parts.size());
      for (size_t i = 0; i < parts.size(); ++i)
        CHECK(keyOf(list[i]) == keyOf(parts[i]));
    }
}

TEST_CASE("an operand keeps the place of its type, or none, and never a wrong one") {
  Operand operand{.range = {1'000'000, 1'000'002}};
  for (LocalRange kept : {LocalRange{1'000'005, 1'000'008}, LocalRange{999'000, 1'003'000}}) {
    operand.setTypeRange(kept);
    CHECK(operand.typeRange() == kept);
  }
  for (LocalRange lost : {LocalRange{1'000'005, 1'009'000}, LocalRange{3'000'000, 3'000'003},
                          LocalRange{10, 13}, LocalRange()}) {
    operand.setTypeRange(lost);
    CHECK(operand.typeRange().empty());
  }
}

TEST_CASE("names keep their spellings while other contexts come and go") {
  Context lasting;
  std::vector<std::pair<Name, std::string>> names;
  for (size_t round = 0; round < 20; ++round) {
    Context passing;
    for (size_t i = 0; i < 300; ++i) {
      std::string spelling = std::string(i % 12, '%') + std::to_string((round * 300) + i);
      CHECK(passing.name(spelling + "x").text() == spelling + "x");
      names.emplace_back(lasting.name(spelling), spelling);
    }
  }
  for (const auto &[name, spelling] : names) {
    CHECK(name.text() == spelling);
    CHECK(lasting.name(spelling) == name);
  }
}

} // namespace alsp::ir
