#include "ir/Verifier.h"

namespace alsp::ir {

std::string explainCause(const ValueFacts &facts, StringRef line) {
  std::string place = say(facts.definedBy, " on line ", line);
  if (!facts.root) {
    switch (facts.cause) {
    case Cause::InductionVariable:
      return say("it is an induction variable of the ", place);
    case Cause::BlockArgument:
      return say("it is an argument of the ", place, ", and not an affine induction variable");
    case Cause::NotIndex:
      return say("it is ", facts.type, ", not index");
    default:
      return say("it comes from ", place,
                 ", which is neither pure nor at the top level of the function");
    }
  }
  std::string origin = say("it comes from ", place, ", which ");
  switch (facts.cause) {
  case Cause::InductionVariable:
  case Cause::BlockArgument:
    return say(origin, "varies with ", facts.root);
  case Cause::InnerBuffer:
    return say(origin, "depends on a size of ", facts.root,
               ", a buffer that is not at the top level of the function");
  case Cause::NotIndex:
    return say(origin, "depends on ", facts.root,
               ", not an index; move the conversion to the top level of the function");
  default:
    return say(origin, "depends on ", facts.root, ", the result of an operation that is not pure");
  }
}

} // namespace alsp::ir
