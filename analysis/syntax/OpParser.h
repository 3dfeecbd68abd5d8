#pragma once

// What a definition's `parse` function uses to read the custom form of its operation.

#include "syntax/Parser.h"

namespace alsp::syntax {

using Operands = SmallVector<ir::Operand>;

/// A type, and where it is written.
struct WrittenType {
  ir::Type type;
  LocalRange range;
};

/// What an operation's definition uses to read its custom form, which starts after the name.
class OpParser : public Parser {
public:
  using Parser::Parser;

  ir::OperationDraft &op() { return *draft; }

  /// Reports a mistake that leaves the operation broken, but that the parse can go on from.
  ir::LocalDiagnostic &flaw(ir::Code code, LocalRange range, std::string message);
  /// Makes this an operation of another name, and reads that one's custom form.
  void parseAs(StringRef name);
  /// Makes this an operation of another name.
  virtual void redefine(StringRef name) = 0;
  /// Makes this an opaque operation of another name, and reads it again as one.
  virtual void parseAsOpaque(StringRef name) = 0;
  /// The terminator that the enclosing operation asks for, if it does.
  virtual StringRef wantedTerminator() = 0;

  /// How many results the text names.
  virtual uint64_t namedResultCount() const = 0;

  /// `%name` (`#` integer)?
  ir::Operand operand();
  /// (operand (`,` operand)*)?
  Operands operands();
  Operands operands(StringRef open, StringRef close);
  void add(ArrayRef<ir::Operand> operands, WrittenType type);
  void add(ArrayRef<ir::Operand> operands, const TypeList &types);
  void addIndices(ArrayRef<ir::Operand> operands) { add(operands, {indexType()}); }

  ir::Type indexType() { return ir::Type::index(context()); }
  WrittenType writtenType();
  /// Takes the `:` before a type. If the type is missing too, the parse fails without a report: the
  /// checker makes one, as it knows the types of the operands.
  bool typeColon();
  /// `:` type
  WrittenType colonType() { return typeColon(), writtenType(); }
  /// (`->` result-types)?
  TypeList arrowTypes();
  void addResult(WrittenType type);
  void addResults(const TypeList &types);

  /// `%name` location?
  ir::Value argument(ir::Type type);
  /// `%name` `:` type dictionary? location?. Without `attributes`, there may be no dictionary.
  ir::Value typedArgument(SmallVectorImpl<ir::NamedAttribute> *attributes = nullptr);
  void trailingLocation();

  /// dictionary?
  void attributes();
  /// (`attributes` dictionary)?
  void keywordAttributes();

  /// Whether the next token starts a line that is indented more than the operation's first.
  virtual bool isAtIndentedLine() const = 0;
  /// `arguments` are those of the entry block, where the operation's own syntax names them.
  virtual void region(ArrayRef<ir::Value> arguments = {}) = 0;
  /// Adds a region that is left out of the text.
  void absentRegion() { op().regions.push_back({.range = LocalRange::at(previousEnd)}); }
  void successor();

  void mark(ir::PartKind kind, size_t index, LocalRange range) {
    op().parts.push_back(ir::Part{kind, static_cast<uint32_t>(index), range});
  }

protected:
  /// `i =`, where `%i =` is meant.
  bool isAtBareName() const;
  ir::Value valueName();

  ir::OperationDraft *draft = nullptr;
};

} // namespace alsp::syntax
