#pragma once

// What the files that add to MLIR's described dialects share.

#include "dialects/Common.h"
#include "ir/Spelling.h"
#include "schema/Attributes.h"
#include "schema/FormatReader.h"
#include "schema/FormatWriter.h"

namespace alsp::dialects {

using schema::Directive;
using schema::FormatReader;
using schema::FormatWriter;
using Arguments = ArrayRef<schema::Element>;

/// Lets each operation of the dialect use these in its format.
void addDirectives(Registry &registry, StringRef dialect, ArrayRef<Directive> directives);

/// Our parser does not make these attributes as MLIR's does, so they are left unchecked.
void waive(OpDefinition &definition, ArrayRef<StringRef> attributes);

/// The results of a function whose "function_type" is a builtin one. Otherwise they are unknown.
SmallVector<Type> returnedTypes(const Operation &function, size_t region);

/// A list of types that MLIR infers in C++.
TypeList unknownTypes(size_t count);

} // namespace alsp::dialects
