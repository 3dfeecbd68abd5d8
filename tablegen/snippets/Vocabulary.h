#pragma once

// What the functions, methods and classes of MLIR's C++ mean as terms.

#include "tablegen/Basics.h"

namespace alsp::tablegen {

/// A C++ expression that has been decoded.
struct Value {
  Term term;
  /// The class that it was cast to, if any, which decides what its methods mean.
  std::string castClass;
};

/// A function or a method, as it is written.
struct Callee {
  /// With its namespaces, and without its template arguments.
  std::string name;
  std::vector<std::string> templateArguments;
};

/// An operator with an unknown operand is unknown, unless it is `And`, `Or`, `AllOf` or `List`.
Term apply(TermKind kind, std::vector<Term> operands);
Term integerTerm(int64_t number);
Term textTerm(TermKind kind, StringRef text);

/// The value where C++ wants a `bool`, and where it wants a range.
Term asCondition(Term term);
Term asList(Value value);

/// Whether `subject` is of the C++ class. For a dialect's class the term is unlinked.
Term isInstance(Term subject, StringRef cppClass);
bool isBuiltinClass(StringRef cppClass);

Value callFunction(const Callee &callee, std::vector<Value> arguments);
Value callMethod(Value object, const Callee &callee, std::vector<Value> arguments);

} // namespace alsp::tablegen
