#include "dialects/Dialects.h"

#include "dialects/Define.h"
#include "dialects/NewSpellings.h"
#include "schema/CatalogRegistry.h"

namespace alsp::dialects {
namespace {

constexpr llvm::StringLiteral kUpstreamDialects =
    "acc amdgpu amx arm_neon arm_sme arm_sve async bufferization complex dlti emitc gpu irdl "
    "linalg llvm ml_program mpi nvgpu nvvm omp pdl pdl_interp ptr quant rocdl shape shard smt "
    "sparse_tensor spirv tensor test test_dyn test_irdl_to_cpp tosa transform vector wasmssa "
    "x86vector xegpu xevm";

ir::Registry handWritten() {
  ir::Registry all;
  for (auto *addFamily : {addAccelerators,
                          addAffineAccesses,
                          addAffineApply,
                          addAffineFor,
                          addAffineIf,
                          addAffineLinearization,
                          addAffineParallel,
                          addArith,
                          addBufferization,
                          addBuiltin,
                          addControlFlow,
                          addFunc,
                          addGpu,
                          addIndex,
                          addLinalg,
                          addLlvm,
                          addMath,
                          addMemRefAccesses,
                          addMemRefBuffers,
                          addMemRefReshapes,
                          addMemRefViews,
                          addScfBranches,
                          addScfLoops,
                          addScfParallel,
                          addTransform,
                          addTensor,
                          addVector,
                          addOldSpellings})
    addFamily(all);
  for (StringRef dialect : words(kUpstreamDialects))
    all.addUpstreamDialect(dialect);
  return all;
}

const schema::CatalogRegistry &builtInRegistry() {
  static const schema::CatalogRegistry kRegistry(handWritten());
  return kRegistry;
}

} // namespace

SmallVector<StringRef> words(StringRef text) {
  SmallVector<StringRef> list;
  text.split(list, ' ');
  return list;
}

void define(ir::Registry &registry, ir::OpDefinition definition) {
  registry.add(std::move(definition), applyFormatWithNewClauses);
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

const ir::Registry &registry() { return builtInRegistry(); }

std::shared_ptr<const ir::Registry> makeRegistry(std::shared_ptr<const schema::Catalog> project) {
  return std::make_shared<const schema::CatalogRegistry>(builtInRegistry(), std::move(project));
}

} // namespace alsp::dialects
