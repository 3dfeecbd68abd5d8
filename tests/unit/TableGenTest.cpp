// Snippets of C++ as terms, the archive, and the dialects that are embedded.

#include "schema/Catalog.h"
#include "schema/archive/Archive.h"
#include "support/Support.h"
#include "tablegen/snippets/Snippet.h"
#include "tablegen/snippets/Vocabulary.h"

namespace alsp::test {

using schema::Term;
using schema::TermKind;
using tablegen::decodeCondition;
using tablegen::decodeType;
using tablegen::integerTerm;
using tablegen::textTerm;

TEST_CASE("a snippet becomes a term") {
  Term self{TermKind::Self};
  Term element{TermKind::ElementType, {self}};
  Term rank{TermKind::Size, {{TermKind::Shape, {self}}}};
  CHECK(decodeCondition("::llvm::cast<::mlir::ShapedType>($_self).getRank() >= 2") ==
        Term{TermKind::Not, {{TermKind::Less, {rank, integerTerm(2)}}}});
  CHECK(decodeCondition("[](::mlir::Type t) { return t.isF32(); }($_self.getElementType())") ==
        Term{TermKind::Equal, {element, textTerm(TermKind::Type, "f32")}});
  CHECK(decodeCondition("!getFirstMask()", {"first_mask"}) ==
        Term{TermKind::Not, {textTerm(TermKind::IsPresent, "first_mask")}});
  CHECK(decodeType("$_builder.getIntegerType(8, /*isSigned=*/false)") ==
        textTerm(TermKind::Type, "ui8"));
  CHECK(decodeType("$_builder.getType<Float8E5M2Type>()") == textTerm(TermKind::Type, "f8E5M2"));
}

TEST_CASE("what a snippet says outside the vocabulary is unknown, and no more than that") {
  Term isIndex = decodeCondition("$_self.isIndex()");
  CHECK(decodeCondition("isMine($_self) || $_self.isIndex()") ==
        Term{TermKind::Or, {Term(), isIndex}});
  CHECK(decodeCondition("$_self.isIndex() && ($_self.getRank() % 2 == 0)") ==
        Term{TermKind::And, {isIndex, Term()}});
  // An operator that we don't follow may bind more loosely than all that we do.
  CHECK(decodeCondition("$_self.isIndex() && a ? b : c").isUnknown());
  // The values are compared, and not their types.
  CHECK(decodeCondition("$lhs == $rhs").isUnknown());
  // Within the lambda there is no term for the outer value.
  CHECK(decodeCondition("llvm::all_of($_self.getShape(), [&](auto) { return $_self.hasRank(); })")
            .operands.back()
            .isUnknown());
  for (const std::string &broken :
       {std::string("(("), std::string("isa<"), std::string("[](T t) {"), std::string("\"a"),
        std::string("f(a, [, )"), std::string(2000, '(') + std::string(2000, ')')})
    CHECK(decodeCondition(broken).isUnknown());
}

TEST_CASE("an archive gives back what was put in, and is refused if it is cut short") {
  const schema::DialectDescription &ub = *schema::Catalog::builtIn().find("ub");
  std::string bytes = schema::encode(ub);
  std::optional<schema::DialectDescription> copy =
      schema::decode<schema::DialectDescription>(bytes);
  REQUIRE(copy);
  CHECK(copy->findOperation("ub.poison")->assemblyFormat ==
        ub.findOperation("ub.poison")->assemblyFormat);
  CHECK(schema::encode(*copy) == bytes);
  for (size_t size = 0; size < bytes.size(); size += 7)
    CHECK_FALSE(schema::decode<schema::DialectDescription>(StringRef(bytes).take_front(size)));
}

TEST_CASE("MLIR's dialects are embedded, with their classes resolved") {
  const schema::Catalog &catalog = schema::Catalog::builtIn();
  CHECK_FALSE(catalog.find("acme"));
  CHECK(catalog.find("linalg")->findOperation("linalg.conv_2d"));
  CHECK(catalog.findOperation("gpu.return")->parents == std::vector<std::string>{"gpu.func"});
  CHECK(catalog.findOperation("scf.for")->implicitTerminator == "scf.yield");
  CHECK(catalog.findOperation("func.func")->defaultDialect == "func");
  CHECK(catalog.findOperation("math.sin")->attributes[0].constraint.definition == "arith.fastmath");
  CHECK(catalog.findOperation("async.execute")->results[0].type.builder ==
        textTerm(TermKind::Type, "!async.token"));

  const schema::OpDescription &store = *catalog.findOperation("vector.store");
  CHECK(store.hasKnownEffects);
  CHECK(store.operands[1].effects == schema::kWrites);
  CHECK(store.operands[2].variadicity == schema::Variadicity::Variadic);
  CHECK(store.documentation.location.file == "mlir/Dialect/Vector/IR/VectorOps.td");
  // Its effects are in C++.
  CHECK_FALSE(catalog.findOperation("vector.transfer_write")->hasKnownEffects);
}

} // namespace alsp::test
