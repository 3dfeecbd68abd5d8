#pragma once

// A dialect as plain data: all that its TableGen files say of its operations, types and attributes.
// Descriptions are fetched from a `Catalog`, and never change.

#include "schema/Term.h"

#include <optional>
#include <string_view>

namespace alsp::schema {

/// Where a record is defined. Lines and columns count from 1, and columns are in bytes.
struct SourceLocation {
  /// An absolute path; or, for one of MLIR's embedded files, its include path, "mlir/...".
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
};

struct Documentation {
  std::string summary;
  /// Markdown, without the indentation that it has in the file.
  std::string description;
  SourceLocation location;
};

struct EnumCase {
  /// As it is written in IR.
  std::string spelling;
  uint64_t value = 0;
};

struct EnumDescription {
  /// The unqualified C++ name.
  std::string name;
  std::vector<EnumCase> cases;
  uint32_t bitWidth = 32;
  /// What joins the cases of a bit enum, such as "|" or ", ". It is empty for any other enum.
  std::string separator;
  /// Whether several cases of a bit enum are printed as one quoted string.
  bool isQuoted = false;
};

struct TypeConstraint {
  /// Completes "must be ...". It does not mention that a group is variadic.
  std::string summary;
  Term predicate;
  /// Whether there is only one such type, so that a format need not spell it.
  bool isBuildable = false;
  /// That type. It may be unknown even so.
  Term builder;
  /// The C++ class, with its namespaces. Unless it is `::mlir::Type`, a format may leave out the
  /// `!dialect.mnemonic` of a dialect's type.
  std::string cppClass;
  /// The name of the `Definition` that the class is, such as `llvm.ptr`, if it is a dialect's.
  std::string definition;
};

struct AttributeConstraint {
  std::string summary;
  Term predicate;
  /// The C++ class that stores it, with its namespaces, such as `::mlir::DenseI64ArrayAttr`.
  std::string cppClass;
  /// The name of the `Definition` that the class is, such as `arith.fastmath`, if it is a
  /// dialect's. A format may then leave out `#dialect.mnemonic`.
  std::string definition;
  /// Whether the attribute's type is implied, so that a format writes `1` for `1 : i32`.
  bool hasImpliedType = false;
  /// That type, which is `none` for strings, arrays and the like. It may be unknown even so.
  Term impliedType;
  /// Set if the attribute is an integer that a format writes as the cases of an enum. An enum that
  /// is wrapped in a dialect's attribute has a `definition` instead.
  std::optional<EnumDescription> enumeration;
  /// Whether a format writes it as `@name`, though it is a string.
  bool isSymbolName = false;
};

enum class Variadicity : uint8_t { One, Optional, Variadic, VariadicOfVariadic };

/// Effects on memory, as bits.
using MemoryEffects = uint8_t;
constexpr MemoryEffects kReads = 1U << 0;
constexpr MemoryEffects kWrites = 1U << 1;
constexpr MemoryEffects kAllocates = 1U << 2;
constexpr MemoryEffects kFrees = 1U << 3;

/// A group of operands or results.
struct ValueDescription {
  /// It may be empty.
  std::string name;
  std::string summary;
  TypeConstraint type;
  Variadicity variadicity = Variadicity::One;
  /// The attribute that holds the sizes of the inner lists of a variadic of variadics.
  std::string segmentAttribute;
  MemoryEffects effects = 0;
};

/// How a property that is not an attribute is written in a format.
enum class PropertySyntax : uint8_t {
  /// It is an attribute.
  NotProperty,
  /// Only C++ knows.
  Unknown,
  Integer,
  Bool,
  String,
  /// It anchors an optional group, or else is `unit` or `unit_absent`.
  Unit,
  /// The cases of the constraint's `enumeration`.
  Enum,
  /// `[1, 2]`.
  IntegerArray,
};

/// An inherent attribute, or a property. The predicate of a property is unknown.
struct AttributeDescription {
  std::string name;
  std::string summary;
  AttributeConstraint constraint;
  /// Whether it may be absent, because it is optional or has a default.
  bool isOptional = false;
  /// In C++, or empty.
  std::string defaultValue;
  PropertySyntax property = PropertySyntax::NotProperty;
};

struct RegionDescription {
  std::string name;
  bool isVariadic = false;
  uint32_t minBlocks = 0;
  uint32_t maxBlocks = UINT32_MAX;
};

struct SuccessorDescription {
  std::string name;
  bool isVariadic = false;
};

/// A condition on a whole operation or definition, in terms of `Named` parts.
struct Relation {
  /// Completes "failed to verify that ...".
  std::string summary;
  Term predicate;
};

/// The type of `target` follows from `source`, so a format need not spell it. It is also checked by
/// one of the operation's relations.
struct TypeDerivation {
  /// The name of an operand, a result or an attribute.
  std::string source;
  std::string target;
  /// `Self` is the type of the source. It may be unknown.
  Term transform;
};

struct OpDescription {
  /// With its dialect's prefix.
  std::string name;
  /// With its namespaces.
  std::string cppClass;
  Documentation documentation;
  std::vector<ValueDescription> operands;
  std::vector<ValueDescription> results;
  std::vector<AttributeDescription> attributes;
  std::vector<RegionDescription> regions;
  std::vector<SuccessorDescription> successors;

  /// The C++ names of its traits and interfaces, without parameters, and of those that
  /// they imply: `IsTerminator`, `SameOperandsAndResultType`, `AttrSizedOperandSegments`,
  /// `SymbolOpInterface`, `InferTypeOpInterface`, `AlwaysSpeculatableImplTrait`. They are sorted.
  /// One that is not in `mlir` or `mlir::OpTrait` itself has its namespace, as
  /// `gpu::AsyncOpInterface`.
  std::vector<std::string> traits;
  /// The operations that it may stand directly in. It is empty if any will do, or if one of them is
  /// not known by name.
  std::vector<std::string> parents;
  /// The terminator that its regions have and may leave out. It is empty if that is not known by
  /// name, even with the trait `SingleBlockImplicitTerminator`.
  std::string implicitTerminator;
  std::vector<Relation> relations;
  /// Each list names operands, results and attributes that have one type (`AllTypesMatch`).
  std::vector<std::vector<std::string>> sameTypes;
  std::vector<TypeDerivation> derivations;

  /// Whether `effects` and those of the operands and results are all that it has, apart from what
  /// its regions do. If it is false they are decided in C++, or not at all.
  bool hasKnownEffects = false;
  /// The effects that are not tied to an operand or a result.
  MemoryEffects effects = 0;

  /// As it is written in TableGen. With neither this nor a C++ parser, there is no custom form.
  std::optional<std::string> assemblyFormat;
  bool hasCppParser = false;
  bool hasCppVerifier = false;
  /// Whether C++ can infer the types of its results, so that a format need not spell them.
  bool infersResultTypes = false;
  /// The dialect whose prefix may be left out in its regions. It is empty if there is none, and not
  /// set if C++ decides in a way that we cannot read.
  std::optional<std::string> defaultDialect = "";
};

/// How a parameter of a type or an attribute is written.
enum class ParameterSyntax : uint8_t {
  /// Only C++ knows.
  Unknown,
  Integer,
  Bool,
  Float,
  /// A quoted string.
  String,
  Type,
  Attribute,
  AffineMap,
  Enum,
};

struct ParameterDescription {
  std::string name;
  std::string summary;
  /// With its namespaces. For a list, it is the type of an element.
  std::string cppClass;
  ParameterSyntax syntax = ParameterSyntax::Unknown;
  /// Whether it is any number of those, with commas between them and no brackets around them.
  bool isList = false;
  /// Whether it has a default, and so may be left out.
  bool isOptional = false;
  /// Whether it is the `: type` that follows an attribute, and no part of the format.
  bool isSelfType = false;
  /// What a type or an attribute must satisfy.
  Term predicate;
  /// The name of the dialect's type or attribute that it is, whose prefix may then be left out.
  std::string definition;
  std::optional<EnumDescription> enumeration;
};

/// A type or an attribute of a dialect.
struct Definition {
  /// `dialect.mnemonic`, without a sigil. It ends with its dot if the name is not known.
  std::string name;
  /// With its namespaces.
  std::string cppClass;
  Documentation documentation;
  std::vector<ParameterDescription> parameters;
  /// As for an operation, but all are unqualified.
  std::vector<std::string> traits;
  /// What follows the mnemonic. With neither this nor a C++ parser, nothing does.
  std::optional<std::string> assemblyFormat;
  bool hasCppParser = false;
  bool hasCppVerifier = false;
};

struct DialectDescription {
  std::string name;
  Documentation documentation;
  /// Each of these is sorted by name.
  std::vector<OpDescription> operations;
  std::vector<Definition> types;
  std::vector<Definition> attributes;
  /// Whether its types, or attributes, are found by their mnemonics alone. If not, C++ may accept
  /// spellings that are not listed here.
  bool hasGeneratedTypeParser = false;
  bool hasGeneratedAttributeParser = false;
  /// Whether it is MLIR's own, as it was when we were built, and not read from a project's files.
  bool isBuiltIn = false;
  /// Whether an operation that is not listed does not exist. It is false if one of the dialect's
  /// files could not be read, or if the dialect can be extended at run time.
  bool isComplete = true;

  /// Each takes a name with the dialect's prefix, and returns null if there is no such thing.
  const OpDescription *findOperation(std::string_view fullName) const;
  const Definition *findType(std::string_view fullName) const;
  const Definition *findAttribute(std::string_view fullName) const;
};

} // namespace alsp::schema
