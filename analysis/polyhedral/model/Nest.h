#pragma once

// A loop nest as integers: which iterations run, and which elements they touch.

#include "document/Located.h"
#include "ir/Operation.h"
#include "polyhedral/model/LinearForm.h"

#include <memory>
#include <vector>

namespace alsp::polyhedral {

/// A position in one of a nest's lists.
using Index = uint32_t;
constexpr Index kNone = UINT32_MAX;

/// The depth of what differs even within one iteration.
constexpr unsigned kInnermost = 1U << 16;

/// A function's argument, or one of the sizes of that argument.
struct ArgumentPart {
  size_t position = 0;
  std::optional<size_t> dimension;
};

/// Its forms mention only earlier variables.
struct Variable {
  enum class Kind : uint8_t {
    /// Any number. At depth zero it is a parameter; deeper, it makes every answer that involves it
    /// inexact.
    Free,
    /// Like `Free`, but never negative.
    Size,
    /// It counts from the largest of `lower`, in steps, while it is below all of `upper`.
    Loop,
    /// The number of steps that a loop has taken.
    Counter,
    /// It counts from zero to below all of `upper`, over the elements that an access covers.
    Lane,
    /// `lower[0]` floordiv `step`.
    Quotient,
    /// The smallest of `upper`, and the largest of `lower`.
    Min,
    Max,
  };

  Kind kind = Kind::Free;
  /// It keeps its value as long as this many of the outermost loop variables keep theirs.
  unsigned depth = 0;
  /// The longest chain of definitions behind it.
  unsigned height = 0;
  std::string name;
  /// A value of the program that is equal to it, if one was met.
  std::string holder;
  std::vector<LinearForm> lower;
  std::vector<LinearForm> upper;
  int64_t step = 1;
  /// It is a lane that stands for a loop of a structured operation, so a witness names it.
  bool isImplicitLoop = false;

  /// Set if the function's caller chooses it. Any other parameter is computed in a way that we do
  /// not follow, so it is not known which values it can have.
  std::optional<ArgumentPart> argument;

  // The rest is set for a loop's variable.
  LinearForm start;
  Id counter = kNone;
  /// Zero or less where it does not run.
  LinearForm trips;

  bool isChosen() const { return kind <= Kind::Size; }
  bool isParameter() const { return isChosen() && depth == 0; }
};

/// A region, as the condition under which it runs once the region around it does.
struct Place {
  Index parent = kNone;
  SmallVector<Id, 2> variables;
  std::vector<Clause> guards;
  /// Why it may run less often than the above say, if it may.
  std::string doubt;
  /// How many loop variables there are up to here.
  unsigned depth = 0;
};

struct Statement : document::LocatedOp {
  struct Use {
    /// Null if the name is undefined.
    const ir::Value *value = nullptr;
    ir::Attribute constant;
    bool isSymbol = false;
  };

  Index parent = kNone;
  /// One past the last statement within it.
  Index end = 0;
  Index place = 0;
  /// The place of each region.
  SmallVector<Index, 2> bodies;
  /// There is one use for each operand.
  SmallVector<Use, 3> uses;
  /// The entries of an `affine.min` or `affine.max`.
  std::vector<LinearForm> extremum;
  /// It is a loop or an `affine.if`, and its bodies say exactly when they run.
  bool isUnderstood = false;
};

/// Memory that views may share.
struct Buffer {
  enum class Kind : uint8_t { Argument, Allocation, Global, ConstantGlobal, Unknown };

  Kind kind = Kind::Unknown;
  std::string name;
  /// This is a variable's depth: an allocation in a loop is another buffer in each iteration.
  unsigned depth = 0;
  /// The position of an argument, or the symbol of a global.
  size_t argument = 0;
  ir::Attribute symbol;
};

/// Whether different subscripts of a memref are different elements.
enum class Layout : uint8_t {
  OneToOne,
  /// That depends on the strides or sizes of an argument.
  AsPassed,
  Unknown,
  Overlapping,
};

/// A result of an operation that promises that its results do not overlap.
struct DistinctObject {
  const ir::Operation *op = nullptr;
  size_t result = 0;
  unsigned depth = 0;

  bool isApartFrom(const DistinctObject &other) const {
    return op && op == other.op && result != other.result;
  }
};

/// Where an access through a view lies in a memref that the view is taken from.
struct Window {
  std::string memref;
  SmallVector<LinearForm, 2> subscripts;
  SmallVector<LinearForm, 2> sizes;
  /// Its one subscript counts all the elements in row-major order.
  bool isFlat = false;
  /// Set if it may cover more than the access does, to say why.
  std::string doubt;
};

/// An operation after which the program may not go on.
struct Stop : document::LocatedOp {
  /// `kNone` if it comes before the nest.
  Index statement = kNone;
  /// For an assertion that we follow, the condition under which the program goes on.
  std::optional<std::vector<Clause>> condition;
};

class Callers;
struct UseIndex;

struct Access {
  enum class Kind : uint8_t { Read, Write, Atomic };

  Kind kind = Kind::Read;
  Index statement = 0;
  /// The memref with its subscripts, in the document.
  Range range;
  std::string memref;
  ir::Type type;
  /// The subscripts and sizes are those of the memref that it names.
  SmallVector<LinearForm, 2> subscripts;
  SmallVector<LinearForm, 2> sizes;
  /// The subscripts as the user wrote them. Empty if the access covers the whole memref.
  SmallVector<std::string, 2> spellings;
  /// It touches nothing unless each of these has a value, whether or not a subscript uses it.
  SmallVector<Id, 2> lanes;
  /// Set if it may touch fewer elements than its subscripts cover, to say why.
  std::string doubt;
  /// There is a window for each view that may run past its source, from the memref outwards.
  std::vector<Window> windows;

  Index buffer = 0;
  /// The memref nearest to the buffer into which the subscripts could be translated, the depth at
  /// which it is defined, and the translation.
  Index frame = 0;
  unsigned frameDepth = 0;
  SmallVector<LinearForm, 2> coordinates;
  /// Whether different coordinates are different elements.
  Layout layout = Layout::OneToOne;
  DistinctObject object;
  /// The bytes that it covers, from the start of the buffer, where they are known.
  std::optional<LinearForm> address;
  int64_t width = 1;

  bool writes() const { return kind != Kind::Read; }
};

struct Nest {
  std::vector<Variable> variables;
  /// The first is around the whole nest.
  std::vector<Place> places;
  /// The statements are in the order of the text, so the first holds all the others.
  std::vector<Statement> statements;
  std::vector<Buffer> buffers;
  /// The accesses are in the order of their statements.
  std::vector<Access> accesses;
  /// The statements that nothing may be moved across: assertions, and those whose effect on memory
  /// is unknown.
  std::vector<Index> obstacles;
  /// The stops are in the order of the text. Those before the nest are here only if it was read in
  /// its context.
  std::vector<Stop> stops;
  /// What all the calls of its function have in common, if it was read in its context.
  std::vector<Clause> given;
  /// The statements that are past one of the model's limits, and how often a limit was met.
  std::vector<Index> oversized;
  size_t limitsMet = 0;
  /// What the calls of its function pass. It is null outside a function.
  std::shared_ptr<Callers> callers;
  /// Where each value is used. It is made when a reduction is first sought.
  mutable std::shared_ptr<const UseIndex> useIndex;
  /// The nearest operation around it that is isolated from above, or else its section.
  Range function;

  const Variable &variable(Id id) const { return variables[id / 2]; }
  Index placeOf(const Access &access) const { return statements[access.statement].place; }
  unsigned depthOf(const LinearForm &form) const;
  /// The variables of a loop that is understood. Any other statement has none.
  ArrayRef<Id> variablesOf(Index statement) const;
  /// The variables of all the loops around a place, outermost first.
  SmallVector<Id> variablesAround(Index place) const;
  SmallVector<Index> childrenOf(Index statement) const;
  ArrayRef<Access> accessesIn(Index statement) const;
  ArrayRef<Index> obstaclesIn(Index statement) const;
  /// The innermost one that touches the offset.
  Index statementAt(Offset offset) const;

  /// Spells the form in the user's names.
  std::string spell(const LinearForm &form) const;
  /// Equal for nests of equal text whose surroundings mean the same.
  uint64_t fingerprint() const;
};

/// `2 * a - b + 1`, from weights with their names.
std::string spellSum(ArrayRef<std::pair<int64_t, std::string>> terms, int64_t constant);

} // namespace alsp::polyhedral
