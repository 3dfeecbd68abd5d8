#include "support/RandomSlip.h"

#include <algorithm>
#include <random>
#include <sstream>
#include <utility>

namespace alsp::test {
namespace {

using Words = std::vector<std::string>;

/// Makes headers as words with spaces between them. A `|` marks where a line may break.
class HeaderMaker {
public:
  explicit HeaderMaker(std::mt19937 &random) : random(random) {}

  std::string parallel() {
    size_t count = 1 + below(4);
    bool isTiled = below(3) > 0;
    bool sizeComesFirst = below(4) == 0;
    Words variables, lower, upper, steps, kinds;
    for (size_t i = 0; i < count; ++i) {
      std::string tile = "%t" + std::to_string(i);
      std::string size =
          below(4) == 0 ? number() + "00" : symbolic("%n" + std::to_string(below(4)));
      std::string end = tile + " + " + number();
      Words starts{isTiled ? tile : below(2) == 0 ? "0" : expression()};
      Words ends{isTiled ? end : below(2) == 0 ? size : expression()};
      if (isTiled && below(5) > 0)
        ends.insert(sizeComesFirst ? ends.begin() : ends.end(), size);
      if (below(4) == 0)
        starts.push_back(isTiled && below(2) == 0 ? "0" : expression());
      if (below(isTiled ? 6 : 2) == 0)
        ends.push_back(expression());
      variables.push_back("%i" + std::to_string(i));
      lower.push_back(starts.size() > 1 ? "max " + list(starts) : starts[0]);
      upper.push_back(ends.size() > 1 ? "min " + list(ends) : ends[0]);
      steps.push_back(below(8) == 0 ? number() + " * 2" : number());
    }
    resultCount = below(3) == 0 ? 1 + below(2) : 0;
    for (size_t i = 0; i < resultCount; ++i)
      kinds.emplace_back(i == 0 ? "\"addf\"" : "\"mulf\"");
    return list(variables) + " = " + list(lower) + " | to " + list(upper) +
           (below(2) == 0 ? " | step " + list(steps) : "") +
           (kinds.empty() ? "" : " | reduce " + list(kinds));
  }

  std::string sequential() {
    resultCount = below(3) == 0 ? 1 + below(2) : 0;
    Words carried;
    for (size_t i = 0; i < resultCount; ++i)
      carried.push_back("%c" + std::to_string(i) + " = %x");
    std::string header = "%i0 = " + bound("max");
    header += " | to " + bound("min");
    header += below(2) == 0 ? " step " + number() : "";
    return header + (carried.empty() ? "" : " | iter_args " + list(carried));
  }

  size_t resultCount = 0;

private:
  size_t below(size_t limit) { return random() % limit; }
  std::string number() { return std::to_string(2 << below(5)); }
  std::string symbolic(const std::string &name) {
    return below(6) == 0 ? "symbol ( " + name + " )" : name;
  }

  static std::string list(const Words &items) {
    std::string text = "(";
    for (const std::string &item : items)
      text += (text == "(" ? " " : " , | ") + item;
    return text + " )";
  }

  std::string expression() {
    std::string a = "%t" + std::to_string(below(4));
    std::string b = symbolic("%n" + std::to_string(below(4)));
    std::string c = number();
    const Words shapes{b,
                       b + " - " + c,
                       a + " * " + c,
                       b + " - " + a,
                       "-" + a + " + " + b,
                       "-" + c,
                       b + " ceildiv " + c,
                       "( " + a + " + " + b + " ) floordiv " + c,
                       c + " * ( " + a + " + 1 )",
                       "( " + b + " - 1 ) mod " + c + " + " + a};
    return shapes[below(shapes.size())];
  }

  std::string bound(const std::string &keyword) {
    const Words shapes{"0",
                       "%n1",
                       "#one ( %t0 )",
                       keyword + " #two ( %t0 ) [ %n0 ]",
                       keyword + " #two ( %t1 ) [ %n1 ]",
                       keyword + " #three ( %t0 , | %t1 ) [ %n0 , %n1 ]",
                       keyword + " affine_map<()[s0]->(s0,64)> ( ) [ %n2 ]"};
    return shapes[below(shapes.size())];
  }

  std::mt19937 &random;
};

bool isKeyword(const std::string &word) { return word == "min" || word == "max"; }

bool isGrouping(const std::string &word) {
  return isKeyword(word) || word == "(" || word == ")" || word == ",";
}

/// A token, and the comment that ends the line after it, if any.
struct Slot {
  std::string word;
  std::string comment;
};

class Slipper {
public:
  Slipper(std::mt19937 &random, std::vector<Slot> &slots) : random(random), slots(slots) {}

  /// Makes one slip, and gives its name. The slip may change nothing.
  std::string slip() {
    const Words marks{"min", "max", "(", ")", ","};
    size_t at = pick(isGrouping);
    size_t group = pick(isKeyword);
    bool hasGroup = isKeyword(slots[group].word);
    switch (random() % 12) {
    case 0:
    case 1:
      slots[at].word = isGrouping(slots[at].word) ? "" : slots[at].word;
      return "delete";
    case 2:
    case 3:
      insert(random() % (slots.size() + 1), marks[random() % marks.size()]);
      return "insert";
    case 4:
      if (size_t other = random() % 2 == 0 ? at + 1 : at - 1;
          other < slots.size() && isGrouping(slots[at].word))
        std::swap(slots[at].word, slots[other].word);
      return "swap neighbours";
    case 5:
      std::swap(slots[at].word, slots[pick(isGrouping)].word);
      return "swap any two";
    case 6:
    case 7: {
      // Half of the moves are short, as most real ones are.
      size_t to = random() % 2 == 0 ? random() % (slots.size() + 1) : at + random() % 10 - 4;
      if (to <= slots.size() && isGrouping(slots[at].word))
        insert(to, std::exchange(slots[at].word, ""));
      return "move";
    }
    case 8:
      slots[at].word = isGrouping(slots[at].word) ? marks[random() % marks.size()] : slots[at].word;
      return "replace";
    case 9:
      if (hasGroup)
        slots[group].word = slots[group].word == "min" ? "max" : "min";
      return "min for max";
    case 10:
      if (hasGroup)
        unwrap(group);
      return "drop a wrapper";
    default:
      return repeat(slots[group].word);
    }
  }

private:
  size_t pick(bool (*suits)(const std::string &)) {
    std::vector<size_t> places;
    for (size_t i = 0; i < slots.size(); ++i)
      if (suits(slots[i].word))
        places.push_back(i);
    return places.empty() ? 0 : places[random() % places.size()];
  }

  void insert(size_t at, const std::string &word) { slots.insert(slots.begin() + at, {word}); }

  void unwrap(size_t at) {
    slots[at].word.clear();
    if (slots[++at].word != "(")
      return;
    slots[at].word.clear();
    for (int depth = 1; depth > 0;) {
      const std::string &word = slots[++at].word;
      depth += word == "(" ? 1 : word == ")" ? -1 : 0;
    }
    slots[at].word.clear();
  }

  /// The same mistake in each group of one side.
  std::string repeat(const std::string &keyword) {
    bool dropsWrappers = random() % 2 == 0;
    for (size_t i = 0; i < slots.size() && isKeyword(keyword); ++i) {
      if (slots[i].word == keyword && dropsWrappers)
        unwrap(i);
      else if (slots[i].word == keyword)
        slots[i].word.clear();
    }
    return dropsWrappers ? "drop all wrappers" : "drop all keywords";
  }

  std::mt19937 &random;
  std::vector<Slot> &slots;
};

std::string functionAround(const std::vector<Slot> &header, bool isParallel, size_t resultCount) {
  std::string text = R"(#one = affine_map<(d0) -> (d0 + 4)>
#two = affine_map<(d0)[s0] -> (d0 + 32, s0)>
#three = affine_map<(d0, d1)[s0, s1] -> (d0 + 8, s0, s1 - d1)>
func.func @f(%n0: index, %n1: index, %n2: index, %n3: index, %x: f32, %A: memref<?xf32>) {
  affine.parallel (%t0, %t1, %t2, %t3) = (0, 0, 0, 0) to (%n0, %n1, %n2, %n3) {
    )";
  text += resultCount == 0 ? "" : resultCount == 1 ? "%r = " : "%r:2 = ";
  text += isParallel ? "affine.parallel" : "affine.for";
  std::string previous;
  for (const auto &[word, comment] : header) {
    bool isTight = previous == "(" || previous == "[" || word == ")" || word == "," ||
                   word == "]" || word == "[" ||
                   (word == "(" && (isKeyword(previous) || previous == "symbol"));
    text += word.empty() || isTight ? word : " " + word;
    previous = word.empty() ? previous : word;
    text += comment.empty() ? "" : " " + comment + "\n       ";
  }
  text += resultCount == 0 ? "" : resultCount == 1 ? " -> f32" : " -> (f32, f32)";
  text += " {\n      %v = affine.load %A[%i0] : memref<?xf32>\n";
  if (resultCount > 0)
    text += resultCount == 1 ? "      affine.yield %v : f32\n"
                             : "      affine.yield %v, %x : f32, f32\n";
  return text + "    }\n  }\n  return\n}\n";
}

} // namespace

RandomSlip::RandomSlip(unsigned seed) : line(5) {
  std::mt19937 random(seed);
  HeaderMaker maker(random);
  isParallel = random() % 5 > 0;
  bool breaksLines = random() % 3 == 0;
  std::istringstream words(isParallel ? maker.parallel() : maker.sequential());
  std::vector<Slot> header;
  for (std::string word; words >> word;) {
    if (word != "|")
      header.push_back({word});
    else if (breaksLines && random() % 3 == 0)
      header.back().comment =
          comments.emplace_back("// min(a, " + std::to_string(header.size()) + ";");
  }
  original = functionAround(header, isParallel, maker.resultCount);
  do {
    std::vector<Slot> damaged = header;
    kind = Slipper(random, damaged).slip();
    slipped = functionAround(damaged, isParallel, maker.resultCount);
  } while (slipped == original);
}

} // namespace alsp::test
