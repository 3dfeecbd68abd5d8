#pragma once

// The syntax and the checks that the structured operations of linalg share. Each of them has two
// groups of operands: its inputs, and then its outputs.

#include "dialects/linalg/Structured.h"
#include "dialects/tensor/Shapes.h"

namespace alsp::dialects {

constexpr llvm::StringLiteral kIndexingMaps = "indexing_maps";
constexpr llvm::StringLiteral kIteratorTypes = "iterator_types";
/// Where `linalg.map { arith.addf }` keeps the name of its operation, and that one's attributes.
constexpr llvm::StringLiteral kShortBody = "linalg.body";
constexpr llvm::StringLiteral kShortBodyAttributes = "linalg.body_attributes";

extern const AttributeRule kMapList;

inline ArrayRef<Operand> inputsOf(const Operation &op) { return op.group(size_t{0}); }
inline ArrayRef<Operand> outputsOf(const Operation &op) { return op.group(size_t{1}); }
SmallVector<Type> elementsOf(ArrayRef<Operand> operands);
/// Whether the attribute is one of the operation's own. Any other means nothing to it.
inline bool declares(const Operation &op, StringRef attribute) {
  return llvm::is_contained(
      llvm::map_range(op.definition->attributes, std::mem_fn(&AttributeSlot::name)), attribute);
}

/// (`<` dictionary `>`)? dictionary?
void parseLeadingAttributes(OpParser &p);
/// (`keyword(` operands `:` types `)`)?. Returns their number.
int64_t parseOperandGroup(OpParser &p, StringRef keyword);
void printOperandGroups(Printer &out, const Operation &op);

/// A dictionary of the maps and the iterator types, or an alias of one.
void parseTraits(OpParser &p);
/// Prints these attributes as a dictionary, with the iterator types as strings.
void printTraits(Printer &out, const Operation &op, ArrayRef<StringRef> names);
/// Turns the strings among the `iterator_types` into attributes of this dialect.
void readIteratorNames(OpParser &p, StringRef dialect);
bool isReductionIterator(Attribute iterator);

/// The maps of an array, if it holds nothing else.
std::optional<SmallVector<affine::Map>> mapsIn(Attribute array);
affine::Map identityMap(Context &context, size_t rank);

/// Checks that the results are the tensors among the outputs.
bool checkDestinations(Verifier &v, const Operation &op, ArrayRef<Operand> outputs);
/// Checks the results, the maps and the sizes, but not the body.
std::optional<Structured> checkStructured(Verifier &v, const Operation &op);
/// Checks the arguments of a written body, or that the implied one exists for these elements.
bool checkBody(Verifier &v, const Operation &op);

Effects structuredEffects(const Operation &op);
/// Gives a described operation the body, the effects and the loops of a structured one.
void makeStructured(OpDefinition &definition,
                    std::optional<Indexing> (*indexing)(Context &, const Operation &));

void addLinalgGeneric(Registry &registry);
void addLinalgNamed(Registry &registry);
void addLinalgRearranging(Registry &registry);
void addLinalgRelayout(Registry &registry);

} // namespace alsp::dialects
