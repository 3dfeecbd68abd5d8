// Compiles the operations that combine the lanes of vectors. MLIR leaves the order open for most of
// them, and we take the lanes from first to last.

#include "dialects/Rules.h"
#include "execution/compile/Compiler.h"
#include "execution/compile/Lanes.h"
#include "schema/Attributes.h"

#include "llvm/ADT/FloatingPointMode.h"

namespace alsp::execution {

using namespace ir;
using dialects::ReductionKind;

namespace {

/// The operation's `kind`, on one type of element.
class Combiner {
public:
  Combiner(Compiler &c, const Op &op, Type type)
      : format(scalarFormatOf(type)), c(c), element(scalarTypeOf(type)),
        mask(c.mask ? c.of(*c.mask) : Registers()) {
    using enum ReductionKind;
    bool isFloat = format.semantics != nullptr;
    const std::array<std::pair<StringRef, ReductionKind>, 13> kinds{{{"add", isFloat ? AddF : AddI},
                                                                     {"mul", isFloat ? MulF : MulI},
                                                                     {"minui", MinU},
                                                                     {"minsi", MinS},
                                                                     {"minnumf", MinNumF},
                                                                     {"maxui", MaxU},
                                                                     {"maxsi", MaxS},
                                                                     {"maxnumf", MaxNumF},
                                                                     {"and", AndI},
                                                                     {"or", OrI},
                                                                     {"xor", XOrI},
                                                                     {"minimumf", MinimumF},
                                                                     {"maximumf", MaximumF}}};
    Attribute stated = op.attribute("kind");
    StringRef keyword = stated ? schema::keywordOf(stated) : "add";
    const auto *found = llvm::find_if(kinds, [&](auto each) { return each.first == keyword; });
    std::optional<Primitive> combiner =
        found == kinds.end() ? std::nullopt : dialects::primitiveOf(found->second);
    if (!combiner || (*combiner >= Primitive::AddF) != isFloat)
      throw Refusal{say("cannot combine ", element, " by its kind")};
    kind = found->second;
    primitive = *combiner;
  }

  /// `lane` says which lane of a mask decides whether `value` counts. `total` may be `kNoRegister`.
  Register combine(Register total, Register value, size_t lane) {
    if (total == kNoRegister && mask.empty())
      return value;
    total = total == kNoRegister ? identity() : total;
    return unlessMasked(lane, c.apply(dialects::uniformOp(primitive, format), {total, value}),
                        total);
  }

  Register unlessMasked(size_t lane, Register value, Register otherwise) {
    return mask.empty() ? value : c.select(mask[lane % mask.size()], value, otherwise);
  }

  Register multiply(Register a, Register b) {
    return c.apply(
        dialects::uniformOp(format.semantics ? Primitive::MulF : Primitive::MulI, format), {a, b});
  }

  /// The operands of a contraction may be narrower than its result.
  Registers widened(const Operand &operand) {
    Format own = scalarFormatOf(operand.type);
    if ((own.semantics == nullptr) != (format.semantics == nullptr))
      throw Refusal{"mixes integers and floats"};
    Registers lanes = c.of(operand);
    for (Register &lane : lanes)
      if (own != format)
        lane = c.apply(own.semantics
                           ? ScalarOp{Primitive::ConvertF, format, own, own,
                                      static_cast<uint16_t>(llvm::RoundingMode::NearestTiesToEven)}
                           : ScalarOp{Primitive::ResizeS, format, own, own},
                       lane);
    return lanes;
  }

  Format format;
  ReductionKind kind = ReductionKind::AddI;

private:
  Register identity() {
    Type type = element.isFloat() ? element : Type::integer(c.context(), format.width);
    std::optional<std::vector<Cell>> cells =
        cellsOf(dialects::identityOf(c.context(), kind, type), c.program.wide);
    if (!cells)
      throw Refusal{say("reduces values of type ", element)};
    return c.constant(cells->front());
  }

  Compiler &c;
  Type element;
  Registers mask;
  Primitive primitive = Primitive::AddI;
};

Register &checkedLane(Registers &lanes, size_t lane) {
  if (lane >= lanes.size())
    throw Refusal{"has types that do not suit each other"};
  return lanes[lane];
}

/// The lane that is left when some dimensions are dropped.
size_t laneWithout(ArrayRef<int64_t> dropped, ArrayRef<int64_t> shape, const Point &point) {
  size_t lane = 0;
  for (auto [i, size] : llvm::enumerate(shape))
    if (!llvm::is_contained(dropped, static_cast<int64_t>(i)))
      lane = (lane * size) + point[i];
  return lane;
}

Registers reduceLanes(Compiler &c, const Op &op, ArrayRef<int64_t> dimensions) {
  Combiner combiner(c, op, op.operands[0].type);
  ArrayRef<int64_t> shape = shapeOf(op.operands[0].type);
  Registers source = c.of(op.operands[0]);
  Registers totals = op.operands.size() > 1 ? c.of(op.operands[1]) : Registers{kNoRegister};
  forEachPoint(shape, [&](const Point &point) {
    Register &total = checkedLane(totals, laneWithout(dimensions, shape, point));
    total = combiner.combine(total, source[laneAt(shape, point)], laneAt(shape, point));
  });
  return totals;
}

Registers contract(Compiler &c, const Op &op) {
  Combiner combiner(c, op, op.results[0].type);
  SmallVector<Attribute> maps = op.attribute("indexing_maps").elements();
  auto isProjection = [&](size_t i) {
    return maps[i].is(AttributeKind::AffineMap) &&
           maps[i].map().dimCount() == maps[0].map().dimCount() &&
           maps[i].map().results().size() == shapeOf(op.operands[i].type).size() &&
           llvm::all_of(maps[i].map().results(),
                        [](affine::Expr each) { return each.kind() == affine::ExprKind::Dim; });
  };
  if (maps.size() != 3 || !isProjection(0) || !isProjection(1) || !isProjection(2))
    throw Refusal{"has maps that do not suit its operands"};
  Point sizes(maps[0].map().dimCount(), 1);
  for (size_t i : {0, 1})
    for (auto [expr, size] : llvm::zip(maps[i].map().results(), op.operands[i].type.shape()))
      sizes[expr.position()] = size;
  std::array lanes{combiner.widened(op.operands[0]), combiner.widened(op.operands[1]),
                   c.of(op.operands[2])};
  forEachPoint(sizes, [&](const Point &point) {
    auto laneOf = [&](size_t i) -> Register & {
      Point own;
      for (affine::Expr each : maps[i].map().results())
        own.push_back(point[each.position()]);
      return checkedLane(lanes[i], laneAt(shapeOf(op.operands[i].type), own));
    };
    laneOf(2) =
        combiner.combine(laneOf(2), combiner.multiply(laneOf(0), laneOf(1)), laneAt(sizes, point));
  });
  return lanes[2];
}

/// With floats and a sum, each lane is rounded once.
Registers outerProduct(Compiler &c, const Op &op) {
  Combiner combiner(c, op, op.results[0].type);
  Registers totals = c.of(op.operands.drop_front(2));
  Registers lanes;
  for (Register a : c.of(op.operands[0])) {
    for (Register b : c.of(op.operands[1])) {
      size_t lane = lanes.size();
      Register total = totals.empty() ? kNoRegister : checkedLane(totals, lane);
      if (total == kNoRegister)
        lanes.push_back(combiner.multiply(a, b));
      else if (combiner.kind != ReductionKind::AddF)
        lanes.push_back(combiner.combine(total, combiner.multiply(a, b), lane));
      else
        lanes.push_back(combiner.unlessMasked(
            lane, c.apply(dialects::uniformOp(Primitive::Fma, combiner.format), {a, b, total}),
            total));
    }
  }
  return lanes;
}

/// An inclusive scan ignores its initial value. The last lanes of the scan are its second result.
Registers scanLanes(Compiler &c, const Op &op) {
  Combiner combiner(c, op, op.operands[0].type);
  int64_t dimension = op.attribute("reduction_dim").integer();
  bool isInclusive = dialects::isSet(op.attribute("inclusive"));
  ArrayRef<int64_t> shape = shapeOf(op.operands[0].type);
  Registers source = c.of(op.operands[0]);
  Registers totals = c.of(op.operands[1]);
  if (isInclusive)
    totals.assign(totals.size(), kNoRegister);
  Registers lasts = totals;
  Registers lanes;
  forEachPoint(shape, [&](const Point &point) {
    size_t row = laneWithout(dimension, shape, point);
    Register before = checkedLane(totals, row);
    totals[row] = combiner.combine(before, source[lanes.size()], 0);
    lanes.push_back(lasts[row] = isInclusive ? totals[row] : before);
  });
  lanes.append(lasts);
  return lanes;
}

} // namespace

bool compileVectorReduction(Compiler &c, const Op &op) {
  switch (dialects::actionOf(op)) {
  case Action::Reduction:
    c.define(op.results, reduceLanes(c, op, int64_t{0}));
    return true;
  case Action::MultiReduction:
    c.define(op.results, reduceLanes(c, op, op.attribute("reduction_dims").values()));
    return true;
  case Action::Contraction:
    c.define(op.results, contract(c, op));
    return true;
  case Action::OuterProduct:
    c.define(op.results, outerProduct(c, op));
    return true;
  case Action::Scan:
    c.define(op.results, scanLanes(c, op));
    return true;
  default:
    return false;
  }
}

} // namespace alsp::execution
