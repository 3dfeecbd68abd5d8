#pragma once

// Syntax and checks that several dialects share.

#include "dialects/Define.h"
#include "schema/Directives.h"

namespace alsp::dialects {

using schema::parseMixedList;
using schema::printMixedList;

/// Checks that each placeholder among the constants has its value.
bool checkMixedList(Verifier &v, const Operation &op, StringRef attribute,
                    ArrayRef<Operand> values);

/// `(%a = %x, %b = %y)`: the arguments of a region, and their first values.
struct Carried {
  SmallVector<Value> arguments;
  Operands values;
  LocalRange range;

  void parse(OpParser &p);
  /// Gives both their types, and adds the values to the operation.
  void bind(OpParser &p, const TypeList &types, StringRef mlirMessage);
};

void printCarried(Printer &out, ArrayRef<Value> arguments, ArrayRef<Operand> values);
/// ` -> (a, b)`, if there are results.
void printResultList(Printer &out, const Operation &op);
/// ` -> a` or ` -> (a, b)`, if there are results.
void printArrowTypes(Printer &out, const Operation &op);

/// region (`else` region)? dictionary?
void parseThenElse(OpParser &p);
void printThenElse(Printer &out, const Operation &op, ArrayRef<StringRef> shownAttributes);
void checkThenElse(Verifier &v, const Operation &op, std::string mlirMessage);

/// `,` (`read` | `write`) `, locality<` integer `>,` (`data` | `instr`)
void parsePrefetchHints(OpParser &p);
void printPrefetchHints(Printer &out, const Operation &op);

/// How MLIR words the two faults of a terminator.
struct YieldWording {
  std::string count;
  std::string type;
};

/// Checks the values that a terminator hands on against those that its parent expects.
void checkYield(Verifier &v, const Operation &op, ArrayRef<Operand> values,
                const YieldWording &inMlir = {});

/// Checks the values that go to a successor against its arguments.
void checkBranch(Verifier &v, const Operation &op, size_t index, ArrayRef<Operand> values);

/// Checks that a region has a block, and that its arguments have these types.
bool checkArguments(Verifier &v, const Operation &op, const Region &body, ArrayRef<Type> wanted,
                    std::string mlirMessage = {});

/// Whether the lists differ in length, or for certain in a type.
bool listsDiffer(ArrayRef<Type> a, ArrayRef<Type> b);

/// The range from the first operand to the last, or the operation's name if there is none.
LocalRange rangeOf(const Operation &op, ArrayRef<Operand> operands);
/// Where the result types are written, or else the operation's name.
LocalRange resultRange(const Operation &op);

/// Reports `invalid-operation` unless the condition holds, and returns the condition.
bool require(Verifier &v, bool condition, LocalRange range,
             llvm::function_ref<std::string()> message, StringRef mlirMessage = {});

/// Checks that there is one subscript for each dimension of the memref.
bool checkSubscriptCount(Verifier &v, const Operand &memref, size_t count, std::string mlirMessage);

/// Whether the divisor of a division is a constant that cannot trap.
Proof hasSafeUnsignedDivisor(Verifier &v, const Operation &op);
Proof hasSafeSignedDivisor(Verifier &v, const Operation &op);

} // namespace alsp::dialects
