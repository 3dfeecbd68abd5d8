// From `affine.for` to `affine.parallel`, and back.

#include "dialects/Common.h"
#include "ir/Spelling.h"
#include "polyhedral/Dependences.h"
#include "polyhedral/Reductions.h"
#include "text/Lines.h"
#include "transforms/Identity.h"
#include "transforms/loops/Terms.h"
#include "transforms/loops/Transforms.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::Reduction;
using polyhedral::Statement;

namespace {

std::string constantOf(Attribute number) { return say("arith.constant ", number); }

std::string combined(StringRef kind, StringRef lhs, StringRef rhs, Type type) {
  return say(polyhedral::combinerOf(kind), " ", lhs, ", ", rhs, " : ", type);
}

/// MLIR 22's verifier forgets some kinds, and asks for signed or unsigned types with others, which
/// no operation of arith takes.
bool isAcceptedByMlir(StringRef kind) {
  return llvm::is_contained({"addf", "mulf", "maximumf", "minimumf", "addi", "muli", "andi", "ori"},
                            kind);
}

/// Has each iteration yield only its own share of each reduction.
void writeShares(Rewriter &out, ArrayRef<Reduction> reductions, ArrayRef<Attribute> identities) {
  const Subject &loop = out.subject;
  std::vector<text::Edit> edits;
  out.open();
  for (auto [reduction, argument, identity] : llvm::zip(reductions, loop.carried, identities)) {
    const Statement &user = loop.nest.statements[reduction.user];
    if (user.op->is("affine.for")) {
      out.line() << say(argument.name, " = ", constantOf(identity));
      continue;
    }
    auto [index, operand] = *onlyUseOf(loop.nest, loop.index, user.op->results[0]);
    const Statement &next = loop.nest.statements[index];
    edits.push_back({next.op->operands[operand].range.shifted(next.shift),
                     user.op->operands[user.uses[0].value == &argument ? 1 : 0].spelling()});
    // Up to the next token or comment, which takes its place on the line.
    Range after = trimmed(loop.snapshot.text(), {user.range().end, loop.contents.end});
    edits.push_back({{user.range().begin, after.begin}, ""});
  }
  std::ranges::sort(edits, {}, [](const text::Edit &edit) { return edit.range.begin; });
  out.copyLines(loop.contents, edits);
  out.close();
}

void writeReducing(Rewriter &out, StringRef header, ArrayRef<Reduction> reductions,
                   ArrayRef<Attribute> identities) {
  const Subject &loop = out.subject;
  bool needsNoInits = !loop.op.results[0].name ||
                      std::ranges::equal(ArrayRef(loop.statement.uses).take_back(identities.size()),
                                         identities, {}, &Statement::Use::constant);
  Names parts = out.startStatement(/*isLast=*/needsNoInits);
  Names kinds;
  for (const Reduction &reduction : reductions)
    kinds.push_back(say("\"", reduction.kind, "\""));
  out << say(header, "reduce (", llvm::join(kinds, ", "), ") ", loop.arrow());
  writeShares(out, reductions, identities);
  out.copy({loop.region.end, loop.rest.end});

  for (auto [i, part] : llvm::enumerate(parts)) {
    const Value &result = loop.op.results[i];
    std::string name = result.name.str();
    if (result.packSize > 1)
      out.replaceResult(i, name = out.fresh(name, say(result.number)));
    out.line() << say(name, " = ",
                      combined(reductions[i].kind, loop.inits[i].spelling(), part, result.type));
  }
}

void writeSerial(Rewriter &out, ArrayRef<StringRef> kinds, ArrayRef<Attribute> identities) {
  const Subject &loop = out.subject;
  Names values;
  for (auto [result, identity] : llvm::zip(loop.op.results, identities)) {
    values.push_back(out.fresh(result.name.text(), "init"));
    out.line() << say(values.back(), " = ", constantOf(identity));
  }
  Terms terms(loop.snapshot.context().affine());
  std::vector<Names> results;
  for (size_t i = 0; i < loop.loop.variables.size(); ++i) {
    results.push_back(out.startStatement());
    values = out.openLoop(terms.forBounds(terms.extentOf(loop, i)), values);
  }
  out.copyLines(loop.body);
  for (auto [value, kind, share] : llvm::zip(values, kinds, loop.yielded)) {
    std::string next = out.fresh(value, "next");
    out.line() << say(next, " = ", combined(kind, value, share.spelling(), share.type));
    value = next;
  }
  for (Names &each : llvm::reverse(results))
    out.closeWith(std::exchange(values, each));
  out.copy({loop.region.end, loop.rest.end});
}

} // namespace

Plan parallelize(const Subject &subject, bool withReductions) {
  SmallVector<Reduction> reductions;
  SmallVector<Attribute> identities;
  for (auto [i, value] : llvm::enumerate(subject.carried)) {
    std::optional<Reduction> reduction = reductionOf(subject.nest, subject.index, i);
    if (!reduction)
      return {say(value.name, " passes from each iteration to the next, and is no reduction")};
    if (!withReductions)
      return {say(value.name, " is a reduction, which needs the option parallel-reductions")};
    if (!isAcceptedByMlir(reduction->kind))
      return {say(value.name, " is a \"", reduction->kind,
                  "\" reduction, which mlir-opt 22 rejects in affine.parallel")};
    reductions.push_back(*reduction);
    if (!identities.emplace_back(
            identityOf(subject.snapshot.context(), reduction->kind, value.type)))
      return {say("affine.parallel cannot reduce ", value.name, ", which is of type ", value.type)};
  }
  if (polyhedral::Independence verdict = checkCarried(subject.solver, subject.index, subject.id());
      verdict.holds != Proof::Yes)
    return {verdict.reason};

  return {.write = [reductions, identities](Rewriter &out) {
    const Subject &loop = out.subject;
    Terms terms(loop.snapshot.context().affine());
    Extent extent = terms.extentOf(loop);
    out.unpack(terms);
    std::string header = say("affine.parallel ", terms.parallelBounds(extent), " ");
    if (reductions.empty())
      (out.line() << header).copy({loop.region.begin, loop.rest.end});
    else
      writeReducing(out, header, reductions, identities);
  }};
}

Plan serialize(const Subject &subject) {
  if (subject.loop.variables.empty())
    return {"it has no induction variable"};
  SmallVector<StringRef> kinds;
  SmallVector<Attribute> identities;
  for (auto [kind, result] :
       llvm::zip(subject.op.attribute("reductions").elements(), subject.op.results)) {
    kinds.push_back(dialects::kReductions.keywordOf(kind));
    if (!identities.emplace_back(identityOf(subject.snapshot.context(), kinds.back(), result.type)))
      return {say("arith has no \"", kinds.back(), "\" reduction of ", result.type)};
  }
  return {.write = [kinds, identities](Rewriter &out) { writeSerial(out, kinds, identities); }};
}

} // namespace alsp::transforms
