#include "transforms/loops/Subject.h"

#include "ir/Spelling.h"
#include "text/Lines.h"

namespace alsp::transforms {

using namespace ir;

Subject::Subject(const document::Snapshot &snapshot, polyhedral::Solver &solver, Index index)
    : snapshot(snapshot), solver(solver), nest(solver.nest), index(index),
      statement(nest.statements[index]), op(*statement.op), loop(*dialects::asLoop(op)),
      results(placed({op.range.begin, op.nameRange.begin})),
      rest(placed({op.nameRange.begin, op.range.end})), region(placed(op.regions[0].range)),
      contents(trimmed(snapshot.text(), {region.begin + 1, region.end - 1})), body(contents) {
  Range first = isParallel() ? op.part(PartKind::Variables) : loop.variables[0].range;
  Range steps = op.part(isParallel() ? PartKind::Steps : PartKind::Step);
  bounds = placed(first.through(steps.orElse(op.part(PartKind::UpperBounds))));
  if (!isParallel()) {
    carried = op.regions[0].arguments.drop_front();
    inits = op.group("inits");
  }
  SmallVector<Index> children = nest.childrenOf(index);
  if (!children.empty() && nest.statements[children.back()].op->is("affine.yield")) {
    const polyhedral::Statement &yield = nest.statements[children.back()];
    yielded = yield.op->operands;
    body = trimmed(snapshot.text(), {contents.begin, yield.range().begin});
  }
}

std::string Subject::types() const {
  std::string list;
  Speller(list).write(ArrayRef<Type>(op.resultTypes()));
  return list;
}

std::string Subject::arrow() const { return op.results.empty() ? "" : say("-> (", types(), ") "); }

std::vector<text::Edit> Subject::initsReplaced(ArrayRef<std::string> values) const {
  std::vector<text::Edit> edits;
  for (auto [init, value] : llvm::zip(inits, values))
    edits.push_back({placed(init.range), value});
  return edits;
}

std::string whyNoSubject(const polyhedral::Statement &statement) {
  return statement.op->form != Form::Custom ? "it is written in the generic form"
         : !statement.isUnderstood          ? "it is nested too deeply, or has too many bounds"
                                            : "";
}

Names spellingsOf(ArrayRef<Operand> operands) {
  Names names;
  for (const Operand &operand : operands)
    names.push_back(operand.spelling());
  return names;
}

} // namespace alsp::transforms
