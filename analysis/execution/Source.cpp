#include "execution/Source.h"

namespace alsp::execution {

using namespace ir;
using document::LocatedOp;

namespace {

LocatedOp findMember(const LocatedOp &table, Name name) {
  LocatedOp found;
  for (const document::LocatedRegion &body : table.bodies())
    body.forEachWithSymbol(name, [&](const LocatedOp &each) {
      if (!found || (!found.op->definition && each.op->definition))
        found = each;
    });
  return found;
}

} // namespace

Source::Source(const document::Snapshot &snapshot)
    : snapshot(snapshot), errors(snapshot.diagnostics(document::FileFixes::Omit)) {
  llvm::erase_if(
      errors, [](const Diagnostic &each) { return infoOf(each.code).severity != Severity::Error; });
}

const Diagnostic *Source::errorIn(Range range) const {
  auto first = llvm::partition_point(
      errors, [&](const Diagnostic &each) { return each.range.begin < range.begin; });
  return first != errors.end() && first->range.begin <= range.end ? &*first : nullptr;
}

std::string Source::lineOf(Range range) const {
  return say("line ", snapshot.text().lineOf(range.begin) + 1);
}

LocatedOp Version::lookUp(const LocatedOp &user, ArrayRef<Name> path) const {
  std::vector<LocatedOp> around = document::pathTo(source->snapshot, user.nameRange().begin);
  auto table = std::find_if(around.rbegin(), around.rend(), [&](const LocatedOp &each) {
    return each.op != user.op && each.op->has(trait::kSymbolTable) != Proof::No;
  });
  LocatedOp found = findInDump ? findInDump(path[0]) : LocatedOp();
  if (!found && table != around.rend())
    found = findMember(*table, path[0]);
  for (Name inner : path.drop_front())
    found = found ? findMember(found, inner) : found;
  return found;
}

LocatedOp Version::lookUp(const LocatedOp &user, Attribute symbol) const {
  Context &context = source->snapshot.context();
  SmallVector<Name> path{context.name(say("@", symbol.text()))};
  for (Attribute inner : symbol.elements())
    path.push_back(context.name(say("@", inner.text())));
  return lookUp(user, path);
}

std::vector<Parameter> parametersOf(const LocatedOp &function) {
  std::vector<Parameter> parameters;
  if (!function.op->regions.empty())
    for (const Value &argument : function.op->regions[0].arguments)
      parameters.push_back({argument.name.str(), argument.type});
  return parameters;
}

} // namespace alsp::execution
