#include "support/RandomNest.h"

#include "support/Support.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <random>

namespace alsp::test {
namespace {

using Kind = Node::Kind;
using Bits = uint64_t;

struct Reduction {
  const char *kind;
  const char *operation;
  int64_t identity;
  Bits (*combine)(Bits, Bits);
};

constexpr Reduction kReductions[] = {
    {"addi", "addi", 0, [](Bits a, Bits b) { return a + b; }},
    {"muli", "muli", 1, [](Bits a, Bits b) { return a * b; }},
    {"xori", "xori", 0, [](Bits a, Bits b) { return a ^ b; }},
    {"ori", "ori", 0, [](Bits a, Bits b) { return a | b; }},
    {"andi", "andi", -1, [](Bits a, Bits b) { return a & b; }},
    {"maxu", "maxui", 0, [](Bits a, Bits b) { return std::max(a, b); }},
    {"minu", "minui", -1, [](Bits a, Bits b) { return std::min(a, b); }},
    {"maxs", "maxsi", INT64_MIN,
     [](Bits a, Bits b) { return static_cast<int64_t>(a) > static_cast<int64_t>(b) ? a : b; }},
    {"mins", "minsi", INT64_MAX,
     [](Bits a, Bits b) { return static_cast<int64_t>(a) < static_cast<int64_t>(b) ? a : b; }},
};
constexpr Bits kMixer = 31;
constexpr size_t kMostLoops = 3;

class Generator {
public:
  explicit Generator(unsigned seed) : random(seed) {}

  int64_t between(int64_t least, int64_t most) {
    return least + static_cast<int64_t>(random() % (most - least + 1));
  }
  bool oneIn(int64_t count) { return between(1, count) == 1; }

  Node loop(size_t count) {
    Node node{oneIn(4) ? Kind::Parallel : Kind::For};
    for (size_t i = node.kind == Kind::Parallel && count < kMostLoops && oneIn(2) ? 2 : 1; i > 0;
         --i)
      node.dimensions.push_back(
          {bound(count, -2, 2), bound(count, 3, 9), oneIn(3) ? between(2, 3) : 1});
    node.body = body(count + node.dimensions.size());
    return node;
  }

private:
  Formula formula(size_t count, int64_t least, int64_t most, int64_t terms) {
    Formula made{Values(count), between(least, most)};
    for (; terms > 0; --terms)
      made.weights[count - 1 - (oneIn(2) ? 0 : between(0, static_cast<int64_t>(count) - 1))] =
          oneIn(4) ? (oneIn(2) ? -1 : 2) : 1;
    if (oneIn(7)) {
      made.operation = std::array{"floordiv", "ceildiv", "mod"}[between(0, 2)];
      made.divisor = between(2, 4);
    }
    return made;
  }

  std::vector<Formula> bound(size_t count, int64_t least, int64_t most) {
    std::vector<Formula> entries{formula(count, least, most, oneIn(3) ? 1 : 0)};
    if (oneIn(3))
      entries.push_back(formula(count, least - 2, most, 1));
    return entries;
  }

  Element element(size_t count) {
    Element made;
    for (int64_t i = between(1, 2); i > 0; --i)
      made.subscripts.push_back(formula(count, 0, 2, oneIn(5) ? 2 : 1));
    return made;
  }

  std::vector<Node> body(size_t count) {
    std::vector<Node> nodes(oneIn(5) ? 2 : 1);
    for (Node &node : nodes) {
      if (count <= kMostLoops && !oneIn(3)) {
        node = loop(count);
      } else if (oneIn(5)) {
        node = {.kind = Kind::If,
                .condition = formula(count, -4, 2, 2),
                .isEquality = oneIn(4),
                .body = body(count)};
        if (oneIn(2))
          node.otherwise = body(count);
      } else {
        node.read = element(count);
        node.written = oneIn(4) ? node.read : element(count);
      }
    }
    return nodes;
  }

  std::mt19937 random;
};

int64_t valueOf(const Formula &formula, const Values &variables) {
  int64_t sum = formula.constant;
  for (auto [weight, value] : llvm::zip(formula.weights, variables))
    sum += weight * value;
  int64_t rest = ((sum % formula.divisor) + formula.divisor) % formula.divisor;
  return formula.operation == "mod" ? rest
                                    : ((sum - rest) / formula.divisor) +
                                          (formula.operation == "ceildiv" && rest != 0 ? 1 : 0);
}

struct Interpreter {
  const RandomNest &nest;
  Values variables;
  std::vector<const Node *> loops;
  std::map<Values, Bits> memory;
  Bits carried = 5;
  Trace trace;

  Bits &touch(const Element &element, bool writes) {
    Values subscripts;
    for (const Formula &each : element.subscripts)
      subscripts.push_back(valueOf(each, variables) + nest.shift);
    trace.touches.push_back({&element, writes, subscripts, variables, loops});
    return memory[subscripts];
  }

  void iterate(const Node &loop, const std::vector<Values> &ranges, size_t dimension) {
    if (dimension == ranges.size()) {
      run(loop.body);
      return;
    }
    for (int64_t value : ranges[dimension]) {
      variables.push_back(value);
      iterate(loop, ranges, dimension + 1);
      variables.pop_back();
    }
  }

  void runLoop(const Node &loop) {
    std::vector<Values> ranges;
    Values &trips = trace.trips[&loop].emplace_back();
    for (const Dimension &each : loop.dimensions) {
      auto valuesOf = [&](const std::vector<Formula> &entries) {
        return llvm::map_to_vector(entries,
                                   [&](const Formula &entry) { return valueOf(entry, variables); });
      };
      Values &range = ranges.emplace_back();
      for (int64_t value = std::ranges::max(valuesOf(each.lower));
           value < std::ranges::min(valuesOf(each.upper)); value += each.step)
        range.push_back(value);
      trips.push_back(static_cast<int64_t>(range.size()));
    }
    loops.push_back(&loop);
    iterate(loop, ranges, 0);
    loops.pop_back();
  }

  void run(ArrayRef<Node> nodes) {
    for (const Node &node : nodes) {
      if (node.kind == Kind::If) {
        int64_t value = valueOf(node.condition, variables);
        run(value == 0 || (value > 0 && !node.isEquality) ? node.body : node.otherwise);
      } else if (node.kind != Kind::Update) {
        runLoop(node);
      } else {
        Bits mixed = touch(node.read, false);
        for (int64_t value : variables)
          mixed = (mixed * kMixer) + value;
        touch(node.written, true) = mixed;
        if (nest.reduction >= 0)
          carried = kReductions[nest.reduction].combine(carried, mixed);
      }
    }
  }
};

class Writer {
public:
  explicit Writer(const RandomNest &nest)
      : nest(nest), reduction(nest.reduction < 0 ? nullptr : &kReductions[nest.reduction]) {}

  uint32_t line(const std::string &statement) {
    text += statement + "\n";
    return lineCount++;
  }

  std::string define(const std::string &operation) {
    std::string name = say("%t", valueCount++);
    line(say(name, " = ", operation));
    return name;
  }

  std::string mix(const std::string &sum, const std::string &value) {
    return define(say("arith.addi ", define(say("arith.muli ", sum, ", %mixer : i64")), ", ", value,
                      " : i64"));
  }

  std::string typeOf(size_t rank) const {
    return say("memref<", nest.size, "x", rank == 2 ? say(nest.size, "x") : "", "i64>");
  }

  /// Returns the name of the carried value after the nodes.
  std::string write(llvm::MutableArrayRef<Node> nodes, size_t count, std::string carried) {
    for (Node &node : nodes) {
      node.line = lineCount;
      carried = node.kind == Kind::Update ? writeUpdate(node, count, carried)
                                          : writeOwner(node, count, carried);
    }
    return carried;
  }

  std::string text;

private:
  static std::string spell(const Formula &formula, bool inMap) {
    std::string sum = say(formula.constant);
    for (auto [i, weight] : llvm::enumerate(formula.weights))
      if (weight != 0)
        sum += say(" + ",
                   i == 0  ? (inMap ? "s0" : "symbol(%n)")
                   : inMap ? say("d", i - 1)
                           : say("%v", i),
                   " * ", weight);
    return formula.operation.empty() ? sum
                                     : say("(", sum, ") ", formula.operation, " ", formula.divisor);
  }

  static std::string spell(ArrayRef<Formula> formulas, bool inMap, const std::string &suffix = "") {
    return llvm::join(
        llvm::map_range(formulas, [&](const Formula &each) { return spell(each, inMap) + suffix; }),
        ", ");
  }

  static std::string listOf(const char *prefix, size_t first, size_t end) {
    return llvm::join(
        llvm::map_range(llvm::seq(first, end), [&](size_t i) { return say(prefix, i); }), ", ");
  }

  static std::string applied(const char *keyword, size_t count, const std::string &rest) {
    return say(keyword, "<(", listOf("d", 0, count - 1), ")[s0] ", rest, ">(",
               listOf("%v", 1, count), ")[%n]");
  }

  std::string accessOf(Element &element) {
    element.line = lineCount;
    return say(element.subscripts.size() == 2 ? "%A[" : "%B[",
               spell(element.subscripts, false, say(" + ", nest.shift)),
               "] : ", typeOf(element.subscripts.size()));
  }

  std::string combine(const std::string &lhs, const std::string &rhs) {
    return reduction ? define(say("arith.", reduction->operation, " ", lhs, ", ", rhs, " : i64"))
                     : lhs;
  }

  std::string writeUpdate(Node &node, size_t count, const std::string &carried) {
    std::string mixed = define("affine.load " + accessOf(node.read));
    for (size_t i = 0; i < count; ++i)
      mixed = mix(
          mixed, define(say("arith.index_cast ", i == 0 ? "%n" : say("%v", i), " : index to i64")));
    line(say("affine.store ", mixed, ", ", accessOf(node.written)));
    return combine(carried, mixed);
  }

  void writeBody(llvm::MutableArrayRef<Node> nodes, size_t count, const std::string &carried) {
    std::string yielded = write(nodes, count, carried);
    if (reduction)
      line(say("affine.yield ", yielded, " : i64"));
  }

  static std::string parallelHeader(const Node &node, size_t count) {
    auto list = [&](auto each) {
      return say("(", llvm::join(llvm::map_range(node.dimensions, each), ", "), ")");
    };
    return say(
        "affine.parallel (", listOf("%v", count, count + node.dimensions.size()), ") = ",
        list([](const Dimension &each) { return say("max(", spell(each.lower, false), ")"); }),
        " to ",
        list([](const Dimension &each) { return say("min(", spell(each.upper, false), ")"); }),
        " step ", list([](const Dimension &each) { return say(each.step); }));
  }

  std::string writeOwner(Node &node, size_t count, const std::string &carried) {
    std::string result = say("%t", valueCount++);
    std::string inner = carried;
    std::string header;
    if (node.kind == Kind::If) {
      header = "affine.if " + applied("affine_set", count,
                                      say(": (", spell(node.condition, true),
                                          node.isEquality ? " == 0)" : " >= 0)"));
    } else if (node.kind == Kind::Parallel) {
      inner = "%identity";
      header = parallelHeader(node, count) +
               (reduction ? say(" reduce (\"", reduction->kind, "\")") : "");
    } else {
      const Dimension &only = node.dimensions[0];
      inner = result + "_in";
      header =
          say("affine.for %v", count, " = max ",
              applied("affine_map", count, say("-> (", spell(only.lower, true), ")")), " to min ",
              applied("affine_map", count, say("-> (", spell(only.upper, true), ")")), " step ",
              only.step, reduction ? say(" iter_args(", inner, " = ", carried, ")") : "");
    }
    line(reduction ? say(result, " = ", header, " -> i64 {") : header + " {");
    writeBody(node.body, count + node.dimensions.size(), inner);
    if (node.kind == Kind::If && (reduction || !node.otherwise.empty())) {
      line("} else {");
      writeBody(node.otherwise, count, inner);
    }
    line("}");
    return !reduction ? carried : node.kind == Kind::Parallel ? combine(carried, result) : result;
  }

  const RandomNest &nest;
  const Reduction *reduction;
  uint32_t lineCount = 0;
  size_t valueCount = 0;
};

} // namespace

RandomNest::RandomNest(unsigned seed) {
  Generator generator(seed);
  root = generator.loop(1);
  if (generator.oneIn(3))
    reduction = static_cast<int>(generator.between(0, std::size(kReductions) - 1));
}

Trace RandomNest::run(int64_t n) const {
  Interpreter interpreter{*this, {n}};
  interpreter.run(root);
  Bits sum = interpreter.carried;
  for (int64_t row = 0; row < size; ++row) {
    sum = (sum * kMixer) + interpreter.memory[{row}];
    for (int64_t column = 0; column < size; ++column)
      sum = (sum * kMixer) + interpreter.memory[{row, column}];
  }
  interpreter.trace.result = static_cast<int64_t>(sum);
  return std::move(interpreter.trace);
}

void RandomNest::fit(const Values &ns) {
  Values all{0};
  for (int64_t n : ns)
    for (const Touch &touch : run(n).touches)
      llvm::append_range(all, touch.subscripts);
  shift = -std::ranges::min(all);
  size = std::ranges::max(all) + shift + 1;
}

std::string RandomNest::text(const std::string &name, const int64_t *n) {
  Writer out(*this);
  out.line(say("func.func @", name, n ? "()" : "(%n: index)", " -> i64 {"));
  if (n)
    out.line(say("%n = arith.constant ", *n, " : index"));
  for (auto [constant, value] : std::initializer_list<std::pair<const char *, int64_t>>{
           {"%mixer", kMixer},
           {"%zero", 0},
           {"%first", 5},
           {"%identity", kReductions[std::max(reduction, 0)].identity}})
    out.line(say(constant, " = arith.constant ", value, " : i64"));
  out.line("%A = memref.alloca() : " + out.typeOf(2));
  out.line("%B = memref.alloca() : " + out.typeOf(1));
  out.line("%size = arith.constant " + say(size, " : index"));
  out.line("%c0 = arith.constant 0 : index");
  out.line("%c1 = arith.constant 1 : index");
  // These loops are in scf, so that the passes leave them alone.
  out.line("scf.for %row = %c0 to %size step %c1 {");
  out.line("memref.store %zero, %B[%row] : " + out.typeOf(1));
  out.line(say("scf.for %column = %c0 to %size step %c1 { memref.store %zero, %A[%row, %column] : ",
               out.typeOf(2), " } }"));

  std::string carried = out.write(root, 1, "%first");

  out.line(say("%sum = scf.for %row = %c0 to %size step %c1 iter_args(%before = ", carried,
               ") -> i64 {"));
  std::string withRow = out.mix("%before", out.define("memref.load %B[%row] : " + out.typeOf(1)));
  out.line(say("%after = scf.for %column = %c0 to %size step %c1 iter_args(%part = ", withRow,
               ") -> i64 {"));
  out.line(say("scf.yield ",
               out.mix("%part", out.define("memref.load %A[%row, %column] : " + out.typeOf(2))),
               " : i64 }"));
  out.line("scf.yield %after : i64 }");
  out.line("return %sum : i64 }");
  return out.text;
}

} // namespace alsp::test
