#pragma once

// What is known of the C++ functions and classes that MLIR's own dialects use in their constraints.

#include "tablegen/Basics.h"

namespace alsp::tablegen {

/// A snippet that says the same as a call of the function with the one argument `$_self`, or an
/// empty string. The part that we don't know is the word `unknown`.
StringRef bodyOfFunction(StringRef function);

/// The dialect of a type that is defined in C++ alone, or an empty string. No builtin type is of
/// such a class.
StringRef dialectOfClass(StringRef cppClass);

} // namespace alsp::tablegen
