#pragma once

// What each named operation of linalg abbreviates: its loops, its subscripts and its arithmetic.

#include "ir/Interfaces.h"

namespace alsp::dialects {

struct Kernel {
  enum class Kind : uint8_t {
    /// It applies `function` to the elements of its inputs, which have any rank.
    Elementwise,
    Copy,
    Fill,
    Random,
    /// It adds the product of two inputs to the output.
    Product,
    /// The same, once two further inputs are subtracted from the first two.
    QuantizedProduct,
    /// It combines the output with the first input by `function`.
    Pooling,
  };

  Kind kind = Kind::Elementwise;
  /// One of linalg's scalar functions, such as `max_signed`.
  StringRef function;
  size_t inputCount = 1;

  /// Each loop is a letter, and each operand lists those of its subscripts. `d`, `h` and `w` move
  /// a window, and their capitals move within it, so the first operand has the sum of the two.
  std::string loops;
  std::string first;
  std::string second;
  std::string output;
};

/// The kernel of an operation such as `linalg.matmul`, if it has a fixed one. Null otherwise.
const Kernel *kernelNamed(StringRef operation);

/// How many operands a scalar function takes, or 0 if there is no such function.
size_t arityOf(StringRef function);

/// The maps of a kernel that has loops. The strides and dilations may be empty, for all ones.
SmallVector<affine::Map> mapsOf(affine::Context &algebra, const Kernel &kernel,
                                ArrayRef<int64_t> strides = {}, ArrayRef<int64_t> dilations = {});

/// How many of the loops move a window.
size_t windowRankOf(const Kernel &kernel);

} // namespace alsp::dialects
