#pragma once

// Whether the buffers that a function is given can overlap. The answer comes from its signature,
// from the calls in the document, and from the user's promise about all other callers.

#include "document/Scope.h"
#include "document/Snapshot.h"
#include "polyhedral/model/Nest.h"

#include <map>

namespace alsp::polyhedral {

struct Function : document::LocatedOp {
  /// Only its own section can refer to it.
  Range section;
  /// It stands alone in a dump, which leaves its callers out.
  bool isExcerpt = false;
};

/// Nothing if the nearest operation that is isolated from above is no function.
std::optional<Function> functionAround(const document::Scope &scope);

/// Each is worse than the one before.
enum class Aliasing : uint8_t {
  Never,
  /// Only a caller outside the document could make them overlap.
  ByOutsideCaller,
  /// The document passes a buffer whose origin is unknown, or calls the function in an unknown way.
  Unfollowed,
  /// A call in the document passes overlapping buffers.
  Visible,
};

/// It serves one thread, and remembers its answers.
class Callers {
public:
  /// The snapshot must outlive it.
  Callers(const document::Snapshot &snapshot, Function function)
      : snapshot(snapshot), own(function) {}

  const Function &function() const { return own; }

  /// Each buffer is an argument or a global. An argument with itself asks whether two of its
  /// subscripts can be one element.
  Aliasing between(const Buffer &a, const Buffer &b);

  /// If the document has all the calls of the function, its arguments are not free. This gives the
  /// nest the constants that all the calls pass, and takes any other argument for a computed value,
  /// unless one call that is surely reached passes on what its own caller chose.
  void restrictArguments(Nest &nest);

private:
  /// An argument's position, or else a global's symbol.
  using Party = std::pair<const ir::Node *, size_t>;

  struct Number {
    std::optional<int64_t> constant;
    /// A caller outside the document chooses it.
    bool isFree = false;
  };
  struct Passed {
    /// `Buffer` is that of the calling function. Equal numbers are one buffer.
    Buffer buffer;
    Index number = kNone;
    Layout layout = Layout::Unknown;
    DistinctObject object;
    /// The value of an integer, or the sizes of a memref.
    SmallVector<Number, 2> numbers;
  };
  struct CallSite {
    std::optional<Function> caller;
    std::vector<Passed> arguments;
    Offset offset = 0;
    /// No branch stands around it, nor a loop whose bounds vary.
    bool isUnconditional = false;
  };
  struct Uses {
    std::vector<CallSite> calls;
    /// Something other than a call refers to the function.
    bool escapes = false;
  };
  class CallReader;
  class Search;

  const Uses &usesOf(const Function &function);
  bool hasOutsideCallers(const Function &function);
  const CallSite *freestSureCall();

  const document::Snapshot &snapshot;
  Function own;
  std::map<const ir::Operation *, Uses> uses;
  /// Where each calling function has its first assertion.
  std::map<const ir::Operation *, Offset> firstAssertions;
  std::map<std::pair<Party, Party>, Aliasing> answers;
};

} // namespace alsp::polyhedral
