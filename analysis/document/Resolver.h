#pragma once

// Binds operands to their definitions and works out the facts of values. Checking and walking share
// it.

#include "document/Scope.h"
#include "text/Text.h"

namespace alsp::document {

/// What an operand means.
struct Binding {
  Definition definition;
  /// As they hold at the use.
  ir::ValueFacts facts;
};

/// Binds operands and derives the facts of values, as it is led through the statements in order.
/// Checking a document and walking over it share this.
class Resolver : public ir::Verifier {
public:
  Resolver(const text::Text &text, ir::Context &context);

  ir::Context &context() override { return irContext; }
  const ir::ValueFacts &facts(const ir::Operand &operand) override {
    return bindings[&operand - current->operands.data()].facts;
  }
  const ir::Parent &parent() override;
  ir::SymbolFacts symbol(ir::Name name) override;
  std::optional<ArrayRef<ir::Type>> argumentTypes(const ir::Successor &successor) override;
  std::string source(LocalRange range) override {
    return text.slice(range.shifted(scope.top().run.shift));
  }

protected:
  /// Makes statement `index` of the innermost run the current one, and binds its operands.
  const ir::Operation &enterStatement(uint32_t index);
  /// `isSound` is false if the operands do not have the types that the statement gives them.
  void describeResults(ir::ValueFacts *results, bool isSound);
  /// Describes a region of the current statement of the innermost frame.
  void describeRegion(RegionHead &head, const ir::Operation &owner, const ir::Region &region);
  bool isMistyped(size_t operand) const;

  /// Calls `visit` within the frame of a small region, with room for the facts of its values.
  void inSmallRegion(const ir::Operation &owner, const ir::Region &region,
                     llvm::function_ref<void(ir::ValueFacts *)> visit);

  const text::Text &text;
  ir::Context &irContext;
  Scope scope;
  const ir::Operation *current = nullptr;
  SmallVector<Binding, 8> bindings;
  /// Stands among a piece's imports for the operation around it.
  ir::Name parentName;

private:
  void describeUse(Binding &binding, const ir::Operand &operand) const;
  void describeResult(ir::ValueFacts &facts, const ir::Value &result, bool isSound);
  void classifyComputed(ir::ValueFacts &result);
  Proof isPure();

  SmallVector<ir::Type> labelTypes;
};

/// The type that a use of the symbol must agree with, if it has one.
ir::Type typeOfSymbol(const ir::Operation &op);

} // namespace alsp::document
