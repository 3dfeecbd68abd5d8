#include "dialects/Dialects.h"

#include "dialects/Define.h"
#include "dialects/DerivedSyntax.h"

namespace alsp::dialects {
namespace {

constexpr llvm::StringLiteral kUpstreamDialects =
    "acc amdgpu amx arm_neon arm_sme arm_sve async bufferization complex dlti emitc gpu irdl "
    "linalg llvm ml_program mpi nvgpu nvvm omp pdl pdl_interp ptr quant rocdl shape shard smt "
    "sparse_tensor spirv tensor test test_dyn test_irdl_to_cpp tosa transform vector wasmssa "
    "x86vector xegpu xevm";

ir::Registry makeRegistry() {
  ir::Registry all;
  for (auto *addFamily : {addAffineAccesses,
                          addAffineApply,
                          addAffineFor,
                          addAffineIf,
                          addAffineLinearization,
                          addAffineParallel,
                          addArith,
                          addBuiltin,
                          addControlFlow,
                          addFunc,
                          addIndex,
                          addLinalg,
                          addMath,
                          addMemRefAccesses,
                          addMemRefBuffers,
                          addMemRefReshapes,
                          addMemRefViews,
                          addScfBranches,
                          addScfLoops,
                          addScfParallel,
                          addOldSpellings})
    addFamily(all);
  for (StringRef dialect : words(kUpstreamDialects))
    all.addUpstreamDialect(dialect);
  return all;
}

} // namespace

SmallVector<StringRef> words(StringRef text) {
  SmallVector<StringRef> list;
  text.split(list, ' ');
  return list;
}

void define(ir::Registry &registry, ir::OpDefinition definition) {
  if (!definition.parse || !definition.print)
    applyFormat(definition);
  registry.add(std::move(definition));
}

void defineFamily(ir::Registry &registry, const ir::OpDefinition &pattern, ArrayRef<Row> rows) {
  for (const Row &row : rows) {
    ir::OpDefinition definition = pattern;
    definition.name += row.name;
    definition.summary = row.summary;
    definition.means.computation = row.computation;
    define(registry, std::move(definition));
  }
}

const ir::Registry &registry() {
  static const ir::Registry kRegistry = makeRegistry();
  return kRegistry;
}

} // namespace alsp::dialects
