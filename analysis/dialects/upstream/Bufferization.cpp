// What the bufferization dialect leaves to C++.

#include "dialects/memref/Layout.h"
#include "dialects/upstream/Refine.h"

namespace alsp::dialects {
namespace {

void verifyAllocTensor(Verifier &v, const Operation &op) {
  ArrayRef<Operand> sizes = op.group("dynamic_sizes");
  if (!op.group("copy").empty())
    require(
        v, sizes.empty(), rangeOf(op, sizes), [] { return "a copy has the sizes of its source"; },
        "dynamic sizes not needed when copying a tensor");
  else if (op.results[0].type.isRanked())
    checkDynamicSizes(v, op, sizes, "dynamic sizes");
}

void verifyMaterialize(Verifier &v, const Operation &op) {
  const Operand &source = op.group("source")[0];
  const Operand &target = op.group("dest")[0];
  if (!source.type.isShaped() || !target.type.isShaped())
    return;
  SmallVector<Type> wanted;
  if (target.type.is(TypeKind::Tensor))
    wanted.push_back(target.type);
  require(v, !listsDiffer(wanted, op.resultTypes()), resultRange(op),
          [&] { return say("the results must be ", toString(wanted)); });
  require(v, haveCompatibleShapes(source.type, target.type), target.range,
          [&] { return say(source.type, " and ", target.type, " differ in shape"); });
}

Effects effectsOfMaterialize(const Operation &op) {
  const Operand &target = op.group("dest")[0];
  if (target.type.isMemRef())
    return {.memory = {{EffectKind::Write, &target, /*coversAll=*/true}}};
  return target.type.is(TypeKind::Tensor) ? Effects() : kUnknownEffects;
}

} // namespace

void addBufferization(Registry &registry) {
  registry.refine("bufferization.alloc_tensor", [](OpDefinition &d) {
    d.syntax =
        "`(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? "
        "attr-dict `:` type($result)";
    d.inferTypes = [](Context &, Operation &op) {
      if (!op.group("copy").empty())
        op.operands[op.group("dynamic_sizes").size()].type = op.results[0].type;
    };
    d.verify = verifyAllocTensor;
    d.means.effects = noEffects;
  });
  registry.refine("bufferization.materialize_in_destination", [](OpDefinition &d) {
    d.verify = verifyMaterialize;
    d.means.effects = effectsOfMaterialize;
  });
}

} // namespace alsp::dialects
