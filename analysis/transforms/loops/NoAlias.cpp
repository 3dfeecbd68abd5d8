#include "transforms/loops/NoAlias.h"

#include "document/Walk.h"
#include "module/SourceText.h"

namespace alsp::transforms {

using namespace ir;

Rewrite markNoAlias(const document::Snapshot &snapshot, Range function,
                    const polyhedral::Premise &premise) {
  if (premise.empty())
    return {};
  struct Finder final : document::Visitor {
    void enter(const document::Visit &visit) override {
      if (visit.range() == function && visit.op->form == Form::Custom)
        for (const Value &argument : visit.op->regions[0].arguments)
          names.push_back(visit.inDocument(argument.range).begin);
    }
    Range function;
    SmallVector<Offset> names;
  } finder;
  finder.function = function;
  snapshot.walk(Range::at(function.begin), finder);
  if (finder.names.empty())
    return {.refusal = say("it is safe only if ", premise.spell(),
                           ", and we cannot mark the arguments of a function in the generic form")};

  Rewrite rewrite;
  const text::Text &text = snapshot.text();
  for (size_t position : premise.arguments()) {
    module::ArgumentText argument = module::argumentAt(text, finder.names[position]);
    bool isEmpty = StringRef(text.slice(argument.attributes)).trim("{} \t\r\n").empty();
    if (argument.attributes.empty())
      rewrite.edits.push_back({Range::at(argument.typeEnd), " {llvm.noalias}"});
    else
      rewrite.edits.push_back(
          {Range::at(argument.attributes.begin + 1), isEmpty ? "llvm.noalias" : "llvm.noalias, "});
  }
  return rewrite;
}

} // namespace alsp::transforms
