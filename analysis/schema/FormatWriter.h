#pragma once

// Prints the custom form of an operation by its format.

#include "ir/Printer.h"
#include "schema/AssemblyFormat.h"

namespace alsp::schema {

/// The `print` of a definition that has a format.
void writeFormat(ir::Printer &out, const ir::Operation &op);

/// A custom directive writes its arguments through it.
class FormatWriter {
public:
  FormatWriter(ir::Printer &out, const ir::Operation &op) : out(out), op(op) {}
  void run();

  ir::Printer &printer() { return out; }
  const ir::Operation &operation() const { return op; }
  void write(const Element &element);
  /// Whether the operation has anything for the element.
  bool has(const Element &element) const;
  ArrayRef<ir::Operand> operandsOf(const Element &group) const;
  SmallVector<ir::Type> typesOf(const Element &group) const;
  /// Keeps an attribute that is no argument of the directive out of a later dictionary.
  SmallVectorImpl<StringRef> &shownAttributes() { return shown; }

private:
  void plan(ArrayRef<Element> elements, bool areClauses = false);
  void noteShown(const Element &element);
  std::optional<bool> hasAnchor(ArrayRef<Element> part) const;
  void writeLists(const Element &group, size_t count, llvm::function_ref<void(size_t)> item);
  void writeTypes(const Element &group);
  void writeAttribute(const Element &element);
  void writeProperties();

  ir::Printer &out;
  const ir::Operation &op;
  /// The elements that are printed, once the optional parts are decided.
  SmallVector<const Element *, 24> chosen;
  SmallVector<StringRef> shown;
  size_t nextRegion = 0;
  size_t nextSuccessor = 0;
};

} // namespace alsp::schema
