#include "transforms/memory/Mover.h"

#include "document/Walk.h"
#include "module/Names.h"

namespace alsp::transforms {

using namespace ir;

std::string plainStemOf(Name name) {
  std::string stem = module::stemOf(name, "");
  stem.pop_back();
  return stem;
}

void Mover::readNames() {
  document::inspectAll(module.snapshot, function, [&](const document::Visit &visit) {
    auto note = [&](ArrayRef<Value> values) {
      for (const Value &value : values)
        if (value.name && value.number == 0)
          definitions[value.name].push_back(visit.range().begin);
    };
    note(visit.op->results);
    for (const Region &region : visit.op->regions)
      note(region.arguments);
  });
}

void Mover::moveBefore(Op &loop, Op &op) {
  loop.block->insert(loop.getIterator(), op);
  if (op.results.empty() || !op.results[0].name)
    return;
  if (definitions.empty())
    readNames();
  const module::Body &around = *loop.block->body;
  Offset end = around.owner && !around.range.empty() ? around.range.end : function.end;
  bool clashes = false;
  for (Value &result : op.results) {
    if (module::hasSuggestedName(result))
      continue;
    if (result.number == 0) {
      // One of the definitions from the loop on is its own.
      ArrayRef<Offset> all = definitions[result.name];
      clashes = module.looseNames.contains(result.name) ||
                llvm::lower_bound(all, end) - llvm::lower_bound(all, loop.range.begin) > 1;
    }
    if (clashes)
      module::suggestName(module.context, result, plainStemOf(result.name));
  }
}

} // namespace alsp::transforms
