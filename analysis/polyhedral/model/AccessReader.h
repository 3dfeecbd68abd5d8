#pragma once

// Turns what one statement does to memory into the accesses of a nest.

#include "polyhedral/model/Buffers.h"

namespace alsp::polyhedral {

/// Each function adds accesses to the nest's last statement. It returns false if it cannot say
/// which memory the statement touches.
class AccessReader {
public:
  AccessReader(Nest &nest, Values &values, ir::Context &context)
      : nest(nest), values(values), context(context), buffers(nest, values, context) {}

  /// One element or one vector.
  bool readElement(const ir::ElementAccess &element);
  /// The elements that the loops of a structured operation reach in each of its memrefs.
  bool readStructured();
  /// Any or all of the elements of a memref.
  bool readWhole(const ir::Effect &effect);

private:
  const Statement &current() const { return nest.statements.back(); }

  bool readSubscripts(Access &access, const ir::ElementAccess &element);
  bool addLanes(Access &access, const ir::ElementAccess &element);
  /// For each of the mask's dimensions, how many of its first lanes are set.
  std::optional<std::vector<LinearForm>> extentsOf(const ir::Operand &mask);
  void add(Access access, const ir::Operand &memref);

  Nest &nest;
  Values &values;
  ir::Context &context;
  Buffers buffers;
};

} // namespace alsp::polyhedral
