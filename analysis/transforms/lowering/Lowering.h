#pragma once

// The passes that rewrite one operation at a time and need no analysis of loops. Each returns
// whether it changed anything.

#include "module/Module.h"

namespace alsp::transforms {

class PatternBuilder;

bool lowerAffine(module::Module &module);
bool expandIndexOperations(module::Module &module);
bool expandArith(module::Module &module);
bool simplifyStructures(module::Module &module);
bool convertLinalgToLoops(module::Module &module);

/// The pattern of `lowerAffine`. It returns false for an operation of another dialect.
bool lowerOperation(PatternBuilder &builder, module::Op &op);

} // namespace alsp::transforms
