#pragma once

// Parses the custom form of an operation by its format.

#include "schema/AssemblyFormat.h"
#include "syntax/OpParser.h"

namespace alsp::schema {

/// The `parse` of a definition that has a format.
void readFormat(syntax::OpParser &p);

/// Gathers the operands and types of each group, which the text may give in any order. A custom
/// directive reads its arguments through it, or sets them itself.
class FormatReader {
public:
  explicit FormatReader(syntax::OpParser &p);
  void run();

  syntax::OpParser &parser() { return p; }
  void read(const Element &element);
  void setOperands(const Element &group, ArrayRef<ir::Operand> list);
  void setTypes(const Element &group, syntax::TypeList list);
  void setType(const Element &group, syntax::WrittenType type);
  /// The attribute is written from `start` to here. Nothing is set once the parse has failed.
  void setAttribute(const Element &attribute, ir::Attribute value, Offset start);
  /// Records the sizes of the inner lists of a group that is a list of lists.
  void setInnerSizes(const Element &group, ArrayRef<int64_t> sizes);

  // These give what has been read so far.
  ArrayRef<ir::Operand> operandsOf(const Element &group) const;
  /// Null unless there is just one.
  ir::Type typeOf(const Element &group) const;
  ir::Attribute attributeOf(const Element &attribute) const;

private:
  struct Group {
    size_t start = 0;
    size_t count = 0;
    /// Which of `typeLists` it has.
    std::optional<uint32_t> types;
    /// The format has a place for its types, though the text may have left that part out.
    bool hasPlace = false;
  };

  size_t groupOf(const Element &element) const;
  bool isNext(const Element &element);
  void readAll(ArrayRef<Element> elements);
  bool readOptional(ArrayRef<Element> part);
  void readClauses(ArrayRef<Element> clauses);
  void skip(ArrayRef<Element> part);
  void readOperands(const Element &element);
  void readTypes(const Element &element);
  void readAttribute(const Element &element);
  void readProperties();
  void readLists(const Element &group, llvm::function_ref<size_t()> readList);

  syntax::WrittenType impliedType(size_t slot);
  bool divideOperands();
  void addOperands();
  void addResults();
  void recordSizes(StringRef name, bool isRecorded, ArrayRef<ir::ValueGroup> declared,
                   ArrayRef<int64_t> sizes);

  syntax::OpParser &p;
  const ir::OpDefinition &definition;
  /// One for each slot, then one for all operands together, and one for all results.
  SmallVector<Group, 8> groups;
  syntax::Operands operands;
  SmallVector<syntax::TypeList, 2> typeLists;
  bool hasAllOperands = false;
};

} // namespace alsp::schema
