#include "dialects/AsmNames.h"

#include "ir/Spelling.h"
#include "ir/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::dialects {

using namespace ir;

namespace {

/// The operations whose results MLIR names, each with its names.
constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> kResultNames[] = {
    {"arith.addui_extended", "sum overflow"},
    {"arith.mulsi_extended", "low high"},
    {"arith.mului_extended", "low high"},
    {"func.constant", "f"},
    {"math.sincos", "sin cos"},
    {"memref.alloc", "alloc"},
    {"memref.alloca", "alloca"},
    {"memref.assume_alignment", "assume_align"},
    {"memref.cast", "cast"},
    {"memref.collapse_shape", "collapse_shape"},
    {"memref.dim", "dim"},
    {"memref.expand_shape", "expand_shape"},
    {"memref.extract_aligned_pointer_as_index", "intptr"},
    {"memref.extract_strided_metadata", "base_buffer offset sizes strides"},
    {"memref.memory_space_cast", "memspacecast"},
    {"memref.reinterpret_cast", "reinterpret_cast"},
    {"memref.reshape", "reshape"},
    {"memref.subview", "subview"},
    {"memref.transpose", "transpose"},
    {"memref.view", "view"},
};

std::string nameOfConstant(const Operation &op) {
  Attribute value = op.attribute("value");
  if (!value.is(AttributeKind::Integer))
    return "cst";
  std::string digits;
  Speller(digits).writeUntyped(value);
  if (value.isBoolean())
    return digits;
  return say(op.is("index.constant") ? "idx" : "c", digits,
             value.type().isIndex() ? "" : say("_", value.type()));
}

} // namespace

SmallVector<std::string> asmResultNames(const Operation &op) {
  for (auto [operation, names] : kResultNames) {
    if (op.is(operation)) {
      auto words = llvm::split(names, ' ');
      return SmallVector<std::string>(
          llvm::map_range(words, [](StringRef word) { return word.str(); }));
    }
  }
  if (op.isModelled() && op.has(trait::kConstant) == Proof::Yes)
    return {nameOfConstant(op)};
  return {};
}

StringRef asmArgumentName(const Operation &owner, size_t position) {
  if (!owner.is("linalg.generic"))
    return {};
  return position < owner.group("ins").size() ? "in" : "out";
}

} // namespace alsp::dialects
