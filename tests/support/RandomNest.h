#pragma once

// Seeded loop nests with an interpreter, which shares no code with the product.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace alsp::test {

/// `%n` is variable 0, and the loop variables follow it, outermost first.
using Values = std::vector<int64_t>;

/// `(weights · variables + constant) operation divisor`.
struct Formula {
  Values weights;
  int64_t constant = 0;
  /// Empty, `floordiv`, `ceildiv` or `mod`.
  std::string operation;
  int64_t divisor = 1;
};

struct Dimension {
  std::vector<Formula> lower;
  std::vector<Formula> upper;
  int64_t step = 1;
};

struct Element {
  /// `%A` has two subscripts, and `%B` one.
  std::vector<Formula> subscripts;
  /// Counted from 0.
  uint32_t line = 0;
};

struct Node {
  enum class Kind : uint8_t { For, Parallel, If, Update };
  Kind kind = Kind::Update;
  uint32_t line = 0;
  std::vector<Dimension> dimensions;
  Formula condition;
  bool isEquality = false;
  std::vector<Node> body;
  std::vector<Node> otherwise;
  /// An update mixes what it reads with the variables, and writes that.
  Element read;
  Element written;
};

struct Touch {
  const Element *element = nullptr;
  bool writes = false;
  Values subscripts;
  Values variables;
  std::vector<const Node *> loops;
};

struct Trace {
  std::vector<Touch> touches;
  /// For each time that a loop is reached, the trip count of each of its variables.
  std::map<const Node *, std::vector<Values>> trips;
  /// What the function returns, once `fit` has made it safe to run.
  int64_t result = 0;
};

class RandomNest {
public:
  explicit RandomNest(unsigned seed);

  Trace run(int64_t n) const;
  /// Sizes and shifts the memrefs so that no run for these values of `%n` leaves them.
  void fit(const Values &ns);
  /// A function from `%n` to i64, which sets each `line`. With `n`, that is a constant instead.
  std::string text(const std::string &name, const int64_t *n = nullptr);

  Node root;
  /// The size of each dimension of both memrefs, and what is added to each subscript.
  int64_t size = 9;
  int64_t shift = 0;
  /// An entry in the table of reductions, or -1 if the loops carry no value.
  int reduction = -1;
};

} // namespace alsp::test
