// Compiles the operations of the vector dialect that make lanes, move them or print them. Most only
// list the registers of their operands in another order.

#include "dialects/Rules.h"
#include "execution/compile/Compiler.h"
#include "execution/compile/Lanes.h"
#include "ir/Interfaces.h"

#include <numeric>

namespace alsp::execution {

using namespace ir;
using namespace dialects::outcome;

namespace {

/// A position or a shuffle has this for a lane that is poison.
constexpr int64_t kPoisonIndex = -1;

/// The verifier leaves some rules of the vector dialect unchecked, so each lane is checked here.
Register &laneOf(Registers &lanes, ArrayRef<int64_t> shape, ArrayRef<int64_t> point) {
  if (point.size() != shape.size() || llvm::any_of(llvm::zip(shape, point), [](auto pair) {
        return std::get<1>(pair) < 0 || std::get<1>(pair) >= std::get<0>(pair);
      }))
    throw Refusal{"names a lane outside its vector"};
  return lanes[laneAt(shape, point)];
}

/// Each lane of the result is the lane of the first operand that `sourceOf` gives.
Registers permuted(Compiler &c, const Op &op, llvm::function_ref<Point(const Point &)> sourceOf) {
  Registers source = c.of(op.operands[0]);
  Registers lanes;
  forEachPoint(shapeOf(op.results[0].type), [&](const Point &point) {
    lanes.push_back(laneOf(source, shapeOf(op.operands[0].type), sourceOf(point)));
  });
  return lanes;
}

Point broadcastFrom(ArrayRef<int64_t> shape, const Point &point) {
  Point source(ArrayRef<int64_t>(point).take_back(shape.size()));
  for (auto [index, size] : llvm::zip(source, shape))
    index = size == 1 ? 0 : index;
  return source;
}

/// The position of `vector.extract` or `vector.insert`, which names a run of lanes.
struct LanePosition {
  Register number = 0;
  Register isWithin = kNoRegister;
  size_t laneCount = 0;
};

LanePosition positionIn(Compiler &c, const Op &op, Type vector) {
  Registers indices =
      c.of(MixedList{op.attribute("static_position").values(), op.group("dynamic_position")});
  LanePosition position{c.constant(0), kNoRegister, registerCountOf(vector)};
  for (auto [index, size] : llvm::zip(indices, vector.shape())) {
    position.number = c.index(Primitive::AddI,
                              c.index(Primitive::MulI, position.number, c.constant(size)), index);
    position.isWithin =
        c.both(position.isWithin, c.compare(kLess | kUnsigned, index, c.constant(size)));
    position.laneCount /= size;
  }
  return position;
}

Register isAt(Compiler &c, const LanePosition &position, size_t lane) {
  return c.compare(kEqual, position.number,
                   c.constant(static_cast<int64_t>(lane / position.laneCount)));
}

Registers poisonUnlessWithin(Compiler &c, const LanePosition &position, const Registers &lanes) {
  return c.branch(
      position.isWithin, [&] { return lanes; },
      [&] { return Registers(lanes.size(), c.poison("the position lies outside the vector")); });
}

Registers extractLanes(Compiler &c, const Op &op) {
  Registers source = c.of(op.operands[0]);
  LanePosition position = positionIn(c, op, op.operands[0].type);
  Registers lanes(ArrayRef<Register>(source).take_front(position.laneCount));
  for (auto [i, each] : llvm::enumerate(source)) {
    Register &lane = lanes[i % lanes.size()];
    lane = lane == each ? lane : c.select(isAt(c, position, i), each, lane);
  }
  return poisonUnlessWithin(c, position, lanes);
}

Registers insertLanes(Compiler &c, const Op &op) {
  Registers part = c.of(op.operands[0]);
  Registers lanes = c.of(op.operands[1]);
  LanePosition position = positionIn(c, op, op.operands[1].type);
  for (auto [i, lane] : llvm::enumerate(lanes))
    lane = c.select(isAt(c, position, i), part[i % part.size()], lane);
  return poisonUnlessWithin(c, position, lanes);
}

Registers insertSlice(Compiler &c, const Op &op) {
  SmallVector<int64_t> offsets = dialects::integersOf(op.attribute("offsets"));
  Registers part = c.of(op.operands[0]);
  Registers lanes = c.of(op.operands[1]);
  ArrayRef<int64_t> shape = shapeOf(op.operands[0].type);
  forEachPoint(shape, [&](const Point &point) {
    Point target = offsets;
    for (auto [index, distance] : llvm::zip(llvm::reverse(target), llvm::reverse(point)))
      index += distance;
    laneOf(lanes, shapeOf(op.operands[1].type), target) = part[laneAt(shape, point)];
  });
  return lanes;
}

Registers shuffleLanes(Compiler &c, const Op &op) {
  Registers both = c.of(op.operands);
  ArrayRef<int64_t> choices = op.attribute("mask").values();
  size_t each = registerCountOf(op.results[0].type) / std::max<size_t>(choices.size(), 1);
  Registers lanes;
  for (int64_t choice : choices) {
    if (choice == kPoisonIndex)
      lanes.append(each, c.poison("the shuffle leaves this lane poison"));
    else if (each == 0 || static_cast<size_t>(choice) >= both.size() / each)
      throw Refusal{"names a lane outside its vectors"};
    else
      llvm::append_range(lanes, ArrayRef(both).slice(choice * each, each));
  }
  return lanes;
}

/// Lanes are little-endian, so the first has the lowest bits.
Registers bitCastLanes(Compiler &c, const Op &op) {
  unsigned from = scalarFormatOf(op.operands[0].type).width;
  unsigned to = scalarFormatOf(op.results[0].type).width;
  Registers source = c.of(op.operands[0]);
  Format whole{std::lcm(from, to)};
  if (source.size() % (whole.width / from) != 0)
    throw Refusal{"has types that do not suit each other"};
  auto shifted = [&](Primitive primitive, Register value, unsigned count) {
    return count == 0 ? value
                      : c.apply(dialects::uniformOp(primitive, whole), {value, c.constant(count)});
  };
  Registers lanes;
  for (ArrayRef<Register> rest = source; !rest.empty();) {
    Register bits = c.resize(rest.consume_front(), from, whole.width, /*isSigned=*/false);
    for (unsigned bit = from; bit < whole.width; bit += from) {
      Register next = c.resize(rest.consume_front(), from, whole.width, /*isSigned=*/false);
      bits = c.apply(dialects::uniformOp(Primitive::Or, whole),
                     {bits, shifted(Primitive::ShiftLeft, next, bit)});
    }
    for (unsigned bit = 0; bit < whole.width; bit += to)
      lanes.push_back(c.resize(shifted(Primitive::ShiftRightU, bits, bit), whole.width, to));
  }
  return lanes;
}

Registers makeMask(Compiler &c, const Op &op, MixedList list) {
  Registers sizes = list.numbers.empty() ? c.of(list.operands) : c.of(list);
  ArrayRef<int64_t> shape = shapeOf(op.results[0].type);
  Registers lanes;
  // A mask with no dimensions still has one size.
  forEachPoint(shape.empty() ? ArrayRef<int64_t>(Point{1}) : shape, [&](const Point &point) {
    Register isSet = kNoRegister;
    for (auto [index, size] : llvm::zip(point, sizes))
      isSet = c.both(isSet, c.compare(kLess, c.constant(index), size));
    lanes.push_back(isSet == kNoRegister ? c.constant(-1) : isSet);
  });
  return lanes;
}

void printLanes(Compiler &c, ArrayRef<Register> lanes, ArrayRef<int64_t> shape, uint32_t type) {
  auto print = [&](const char *text) {
    c.emit({.opcode = Opcode::PrintText, .extra = c.addText(text)});
  };
  if (shape.empty()) {
    c.emit({.opcode = Opcode::PrintValue, .a = lanes[0], .extra = type});
    return;
  }
  size_t each = lanes.size() / shape[0];
  for (size_t start = 0; start < lanes.size(); start += each) {
    print(start == 0 ? "( " : ", ");
    printLanes(c, lanes.slice(start, each), shape.drop_front(), type);
  }
  print(" )");
}

void compilePrint(Compiler &c, const Op &op) {
  constexpr std::array<std::pair<StringRef, const char *>, 4> kMarks{
      {{"no_punctuation", ""}, {"comma", ", "}, {"open", "( "}, {"close", " )"}}};
  std::string text = "\n";
  if (Attribute punctuation = op.attribute("punctuation"))
    for (auto [keyword, mark] : kMarks)
      if (punctuation.text().contains(keyword))
        text = mark;
  if (Attribute literal = op.attribute("stringLiteral"))
    text = literal.text();
  for (const Operand &operand : op.operands) {
    bool hasNoDimensions = operand.type.is(TypeKind::Vector) && operand.type.rank() == 0;
    c.function.types.push_back(scalarTypeOf(operand.type));
    printLanes(c, c.of(operand),
               hasNoDimensions ? ArrayRef<int64_t>(Point{1}) : shapeOf(operand.type),
               c.function.types.size() - 1);
  }
  c.emit({.opcode = Opcode::PrintText, .extra = c.addText(text)});
}

std::optional<Registers> lanesMadeBy(Compiler &c, const Op &op) {
  Registers lanes;
  switch (dialects::actionOf(op)) {
  case Action::Broadcast:
    return permuted(
        c, op, [&](const Point &at) { return broadcastFrom(shapeOf(op.operands[0].type), at); });
  case Action::Regroup:
    return c.of(op.operands);
  case Action::Extract:
    return extractLanes(c, op);
  case Action::Insert:
    return insertLanes(c, op);
  case Action::ExtractSlice:
    return permuted(c, op, [offsets = dialects::integersOf(op.attribute("offsets"))](Point at) {
      for (auto [index, offset] : llvm::zip(at, offsets))
        index += offset;
      return at;
    });
  case Action::InsertSlice:
    return insertSlice(c, op);
  case Action::Shuffle:
    return shuffleLanes(c, op);
  case Action::Interleave:
    for (auto [even, odd] : llvm::zip(c.of(op.operands[0]), c.of(op.operands[1])))
      lanes.append({even, odd});
    return lanes;
  case Action::Deinterleave:
    for (size_t parity : {0, 1})
      for (auto [i, lane] : llvm::enumerate(c.of(op.operands[0])))
        if (i % 2 == parity)
          lanes.push_back(lane);
    return lanes;
  case Action::Transpose:
    return permuted(c, op, [&](const Point &at) {
      Point source(at.size(), -1);
      for (auto [index, dimension] : llvm::zip(at, op.attribute("permutation").values()))
        if (static_cast<size_t>(dimension) < source.size())
          source[dimension] = index;
      return source;
    });
  case Action::BitCast:
    return bitCastLanes(c, op);
  case Action::Step:
    forEachPoint(shapeOf(op.results[0].type),
                 [&](const Point &) { lanes.push_back(c.constant(std::ssize(lanes))); });
    return lanes;
  default:
    std::optional<MixedList> sizes = maskSizesOf(op);
    return sizes ? std::optional(makeMask(c, op, *sizes)) : std::nullopt;
  }
}

} // namespace

bool compileVectorShuffle(Compiler &c, const Op &op) {
  if (dialects::actionOf(op) == Action::Print) {
    compilePrint(c, op);
    return true;
  }
  if (dialects::actionOf(op) != Action::Unknown || maskSizesOf(op))
    registerCountOf(op.results);
  std::optional<Registers> lanes = lanesMadeBy(c, op);
  if (lanes)
    c.define(op.results, *lanes);
  return lanes.has_value();
}

} // namespace alsp::execution
