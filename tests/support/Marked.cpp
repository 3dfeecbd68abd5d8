#include "support/Marked.h"

namespace alsp::test {
namespace {

std::string without(std::string text, std::initializer_list<std::string> marks) {
  for (const std::string &mark : marks)
    for (size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at))
      text.erase(at, mark.size());
  return text;
}

/// Pieces are as small as can be, so that every request crosses their boundaries.
constexpr Offset kPieceSize = 64;

} // namespace

Marked::Marked(const std::string &fixture)
    : text(without(fixture, {"$0", "«", "»"})), cursor(without(fixture, {"«", "»"}).find("$0")),
      snapshot(text::Text(text), {.pieceSize = kPieceSize}), expected(without(fixture, {"$0"})) {}

std::string Marked::mark(ArrayRef<Range> ranges) const {
  std::vector<std::pair<Offset, std::string>> marks;
  for (Range range : ranges)
    marks.insert(marks.end(), {{range.begin, "«"}, {range.end, "»"}});
  std::ranges::stable_sort(marks, {}, &std::pair<Offset, std::string>::first);
  std::string marked = text;
  for (const auto &[offset, mark] : llvm::reverse(marks))
    marked.insert(offset, mark);
  return marked;
}

std::string inFunction(const std::string &body) {
  return "#ub = affine_map<(i)[n] -> (i + 32, n)>\n"
         "#inside = affine_set<(d0)[s0] : (s0 - d0 - 1 >= 0, d0 mod 2 == 0)>\n"
         "!buffer = memref<8x8xf32>\n"
         "memref.global @table : memref<4xi32>\n"
         "func.func @scale(%factor: f32, %count: i32) -> f32 {\n  return %factor : f32\n}\n"
         "func.func @f(%A: memref<8x8xf32>, %N: index, %x: f32, %k: i32) {\n" +
         body + "\n  return\n}\n";
}

} // namespace alsp::test
