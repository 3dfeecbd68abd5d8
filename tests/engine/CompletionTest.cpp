#include "ide/completion/Completion.h"
#include "dialects/Dialects.h"
#include "ide/completion/Signatures.h"
#include "ide/hover/Hover.h"
#include "support/Marked.h"

namespace alsp::test {
namespace {

/// The first labels, in order.
std::string offered(const std::string &fixture, size_t most = SIZE_MAX) {
  Marked marked(fixture);
  ide::Completions found = ide::complete(marked.snapshot, marked.cursor);
  std::string labels;
  for (const ide::Completion &item : ArrayRef(found.items).take_front(most))
    labels += say(labels.empty() ? "" : " ", item.label);
  return labels;
}

std::string offeredIn(const std::string &body, size_t most = SIZE_MAX) {
  return offered(inFunction(body), most);
}

std::string inLoops(const std::string &body) {
  return "affine.for %i = 0 to 8 {\n%loaded = acme.any : index\n%sum = arith.addi %i, %i : index\n"
         "affine.for %j = 0 to 8 {\n" +
         body + "\n}\n}";
}

/// The cursor's line after the item is taken, with its fields in `«»`.
std::string accepted(const std::string &fixture, const std::string &label) {
  Marked marked(fixture);
  ide::Completions found = ide::complete(marked.snapshot, marked.cursor);
  auto item =
      llvm::find_if(found.items, [&](const ide::Completion &each) { return each.label == label; });
  REQUIRE_MESSAGE(item != found.items.end(), fixture);
  std::string inserted = item->snippet.pieces.empty() ? label : "";
  for (const auto &[kind, text] : item->snippet.pieces)
    inserted += kind == ide::Snippet::Piece::Kind::Text ? text : say("«", text, "»");
  Range line = marked.snapshot.text().lineRange(marked.snapshot.text().lineOf(marked.cursor));
  return marked.slice({line.begin, found.range.begin}) + inserted +
         marked.slice({found.range.end, line.end});
}

/// The active parameter is marked with `«»`.
std::string signatureIn(const std::string &body) {
  Marked marked(inFunction(body));
  std::optional<ide::Signature> found = ide::signatureAt(marked.snapshot, marked.cursor);
  if (!found || found->active >= found->parameters.size())
    return found ? found->label : "nothing";
  return Marked(found->label).mark(found->parameters[found->active]);
}

std::string hoverIn(const std::string &body) {
  Marked marked(inFunction(body));
  std::string text;
  if (std::optional<ide::Hover> found = ide::hover(marked.snapshot, marked.cursor))
    for (const ide::Paragraph &paragraph : found->paragraphs)
      text += paragraph.text + "\n";
  return text;
}

} // namespace

TEST_CASE("completion offers the operations that may stand here") {
  CHECK(offered("$0", 4) == "builtin.module func.func memref.global module");
  CHECK_HAS(offeredIn("  ari$0"), "arith.addf");
  CHECK(offeredIn("$0", 2) == "call return");
  CHECK(!has(offeredIn("$0"), "affine.yield"));
  CHECK(!has(offeredIn("$0"), "func.func"));
  CHECK_HAS(offeredIn("affine.for %i = 0 to 8 { $0 }"), "affine.yield");
  CHECK_HAS(offeredIn("acme.op %x\n%y = affine.$0"), "affine.load");
  CHECK(!has(offeredIn("%y = $0"), "affine.store"));
  for (const char *nothing : {"// ari$0", "%$0", "%c = arith.constant 1$0", "a.b \"ar$0i\""})
    CHECK(offeredIn(nothing) == "");
}

TEST_CASE("an operation comes with a snippet, unless its operands are there") {
  CHECK(accepted(inFunction("arith.ad$0"), "arith.addf") ==
        "%«result» = arith.addf %«lhs», %«rhs» : «type»");
  CHECK(accepted(inFunction("%y = $0"), "affine.load") ==
        "%y = affine.load %«memref»[«%subscripts»] : «type»");
  CHECK(accepted(inFunction("aff$0"), "affine.for") ==
        "affine.for %«iv» = «%lower» to «%upper» {\n\t«»\n}");
  CHECK(accepted(inFunction("%y = arith.ad$0df %x, %x : f32"), "arith.mulf") ==
        "%y = arith.mulf %x, %x : f32");
}

TEST_CASE("typing over a snippet's field keeps the sigil of a name") {
  CHECK(accepted("func.f$0", "func.func") ==
        "func.func @«name»(«%argument: type») {\n\t«»\n\treturn\n}");
  CHECK(accepted("memref.gl$0", "memref.global") == "memref.global @«name» : «type»");
  CHECK_HAS(accepted(inFunction("func.c$0"), "func.call"), "func.call @«callee»(«%");
  CHECK(accepted(inFunction("cf.b$0"), "cf.br") == "cf.br ^«block»");
  CHECK(accepted(inFunction("aff$0"), "affine.parallel") ==
        "affine.parallel (%«ivs») = («%lower») to («%upper») {\n\t«»\n}");
}

TEST_CASE("a typed blank brings a list only where a type must follow") {
  auto firstAfterBlank = [](const std::string &fixture) -> std::string {
    Marked marked(fixture);
    ide::Completions found = ide::completeAfterBlank(marked.snapshot, marked.cursor);
    return found.items.empty() ? "" : found.items[0].label;
  };
  CHECK(firstAfterBlank(inFunction("%y = arith.addi %k, %k : $0")) == "i32");
  CHECK(firstAfterBlank(inFunction("%y = func.call @scale(%x, %k) : (f32, i32) -> $0")) == "f32");
  CHECK(firstAfterBlank(inFunction("cf.br ^a\n^a(%v: $0")) == "index");
  CHECK(firstAfterBlank("func.func @f(%a: $0) {\n  return\n}") == "index");
  for (const char *nothing :
       {"  $0", "%y = $0", "%y = arith.addi %k, $0", "affine.for %i = 0 to $0", "// note: $0",
        "cf.br ^a\n^a: $0", "a.b {c = \"d: $0\"}", "%y = affine.apply affine_map<(d0) -> $0",
        "affine.if affine_set<(d0) : $0", "a.b : memref<4xf32, strided<[1], offset: $0"})
    CHECK_MESSAGE(firstAfterBlank(inFunction(nothing)) == "", std::string(nothing));
}

TEST_CASE("completion offers the values in scope, those of the right type first") {
  CHECK(offeredIn("affine.for %gone = 0 to 8 {}\n%y = arith.addf %$0\n%later = a.b") ==
        "%x %A %N %k");
  CHECK(offeredIn("%y = arith.addi %k, %$0", 1) == "%k");
  CHECK(offeredIn("%y = arith.addi %$0 : i32", 1) == "%k");
  CHECK(offeredIn("affine.store %$0, %A[0, 0] : !buffer", 1) == "%x");
  CHECK(offeredIn("%y = memref.load %A[%N, $0", 1) == "%N");
  CHECK(offeredIn("%y = func.call @scale(%x, %$0", 1) == "%k");
  CHECK(offeredIn("%y = affine.for %i = 0 to 8 iter_args(%s = %k) -> i32 {\naffine.yield %$0\n}",
                  2) == "%s %k");
  CHECK(offeredIn("%r:2 = acme.pair\nacme.use %r$0") == "%r#0 %r#1");
  CHECK(offeredIn("acme.loop %t = %N {\n%bad = arith.addf\nacme.use %$0\n}", 6) ==
        "%A %N %x %k %bad %t");
  CHECK(offeredIn("affine.for %$0") == "");
  CHECK(offered("func.func @f(%c: i1) {\ncf.cond_br %c, ^a, ^b\n^a:\n%one = a.b\ncf.br "
                "^b\n^b:\na.use %$0\n}") == "%c");
}

TEST_CASE("in a subscript or a bound, only dimensions and symbols are offered, innermost first") {
  CHECK(offeredIn(inLoops("%v = affine.load %A[%$0")) == "%j %i %N %loaded");
  CHECK(offeredIn(inLoops("%v = affine.load %A[%i, symbol(%$0)] : !buffer")) == "%N %loaded");
  CHECK(offeredIn(inLoops("affine.for %t = 0 to %$0 {}")) == "%N %loaded");
  CHECK(offeredIn(inLoops("affine.for %t = 0 to min #ub(%$0")) == "%j %i %N %loaded");
  CHECK(offeredIn(inLoops("affine.for %t = 0 to min #ub(%i)[%$0")) == "%N %loaded");
  CHECK(offeredIn(inLoops("affine.parallel (%t) = (0)\n  to (min(%i +\n %$0")) ==
        "%j %i %N %loaded");
  CHECK(offeredIn(inLoops("affine.if #inside(%i)[$0] {}")) == "%N %loaded");
}

TEST_CASE("completion goes on after the # of a result") {
  CHECK(offeredIn("%r:2 = acme.pair\n%y = arith.addi %r#$0") == "%r#0 %r#1");
}

TEST_CASE("completion knows the words of affine operations") {
  CHECK(offeredIn("affine.parallel (%i) = (m$0") == "max symbol");
  CHECK(offeredIn("affine.parallel (%i, %j) = (0, 0) to (4, m$0) {}") == "min symbol");
  CHECK(offeredIn("affine.for %i = $0") == "%N #ub max affine_map");
  CHECK(offeredIn("affine.for %i = 0 to m$0 {}") == "min affine_map");
  CHECK(offeredIn("affine.for %i = 0 $0") == "to");
  CHECK(offeredIn("affine.for %i = 0 to 8 $0") == "step iter_args");
  CHECK(offeredIn("%v = affine.load %A[%N $0") == "floordiv ceildiv mod");
  CHECK(offered("#m = affine_map<(i, j)[n] -> (i f$0)>") == "floordiv ceildiv mod");
  CHECK(offered("#m = affine_map<(i, j)[n] -> (i + $0") == "i j n");
  CHECK(offeredIn("%s = affine.parallel (%i) = (0) to (8) reduce (\"$0", 2) == "\"addf\" \"addi\"");
  CHECK(accepted(inFunction("%s = affine.parallel (%i) = (0) to (8) reduce (\"m$0\") {}"),
                 "\"mulf\"") == "%s = affine.parallel (%i) = (0) to (8) reduce (\"mulf\") {}");
  CHECK(offeredIn("%c = arith.cmpi $0", 3) == "eq ne slt");
  CHECK(offeredIn("%c = arith.cmpf o$0, %x, %x : f32", 2) == "false oeq");
  CHECK(offeredIn("%c = arith.addf %x, %x fastmath<nnan, $0", 2) == "none reassoc");
}

TEST_CASE("after a colon, completion offers the operand's own type") {
  CHECK(offeredIn("%y = arith.addi %k, %k : $0", 1) == "i32");
  CHECK(offeredIn("affine.store %x, %A[0, 0] : $0", 2) == "!buffer memref<8x8xf32>");
  CHECK(offeredIn("%y = arith.sitofp %k : i$0 to f32", 1) == "i32");
  CHECK(offeredIn("%y = func.call @scale(%x, %k) : $0", 1) == "(f32, i32) -> f32");
  CHECK(offeredIn("%y = memref.get_global @table : $0", 1) == "memref<4xi32>");
  CHECK(offeredIn("affine.for %i = 0 to 1 {\naffine.yield %x, %k : $0\n}", 1) == "f32, i32");
  CHECK(offeredIn("\"a.b\"(%x, %N) : $0", 1) == "(f32, index) -> ");
  CHECK(offeredIn("acme.op %k : $0", 1) == "i32");
  CHECK(accepted(inFunction("%m = memref.alloc() : memref<4x8xf$0>"), "f64") ==
        "%m = memref.alloc() : memref<4x8xf64>");
}

TEST_CASE("completion offers aliases, callees and labels of the right kind") {
  CHECK(offeredIn("%y = affine.apply #$0") == "#ub");
  CHECK(offeredIn("affine.if #$0") == "#inside");
  CHECK(offeredIn("a.b {c = #$0") == "#ub #inside");
  CHECK(offeredIn("a.b : !$0") == "!buffer");
  CHECK(offeredIn("func.call @$0") == "@scale @f");
  CHECK(offeredIn("%g = memref.get_global $0") == "@table");
  CHECK(offeredIn("cf.br ^$0\n^next:") == "^next");
  CHECK(offered("module @m { func.func private @g() }\n%0 = a.b @m::@$0") == "@g");
  CHECK(accepted(inFunction("%y = affine.min #$0"), "#ub") == "%y = affine.min #ub(%«d0»)[%«s0»]");
  CHECK(accepted(inFunction("%y = call @s$0"), "@scale") ==
        "%y = call @scale(%«factor», %«count») : (f32, i32) -> f32");
}

TEST_CASE("a long list of values is cut, but keeps the arguments") {
  std::string body;
  for (int i = 0; i < 3000; ++i)
    body += say("%v", i, " = arith.addf %x, %x : f32\n");
  Marked marked(inFunction(body + "%y = arith.negf %$0"));
  ide::Completions found = ide::complete(marked.snapshot, marked.cursor);
  CHECK(found.isIncomplete);
  REQUIRE(found.items.size() == 204);
  CHECK(found.items[0].label == "%v2999");
  CHECK(found.items[200].label == "%x");
  CHECK(offeredIn(body + "%y = arith.negf %v1234$0") == "%v1234");
}

TEST_CASE("signature help follows calls and applications of maps") {
  CHECK(signatureIn("func.call @scale($0") == "@scale(«%factor: f32», %count: i32) -> f32");
  CHECK(signatureIn("acme.call @scale(%x,\n %k$0)") ==
        "@scale(%factor: f32, «%count: i32») -> f32");
  CHECK(signatureIn("%y = affine.min #ub($0") == "#ub(«i»)[n] -> (i + 32, n)");
  CHECK(signatureIn("affine.for %i = 0 to min #ub(%N)[$0] {}") == "#ub(i)[«n»] -> (i + 32, n)");
  CHECK(signatureIn("%y = affine.min #ub(%N, $0") == "#ub(i)[n] -> (i + 32, n)");
  CHECK(signatureIn("%y = affine.apply affine_map<(a, b) -> (a + b)>(%N, $0") ==
        "(a, «b») -> (a + b)");
  CHECK(signatureIn("func.call @scale(%x, %k) $0") == "nothing");
  CHECK(signatureIn("%v = affine.load %A[$0") == "nothing");
}

TEST_CASE("a described dialect is offered by name, and then its operations with their syntax") {
  CHECK_HAS(offeredIn("compl$0"), " complex.");
  CHECK_FALSE(has(offeredIn("compl$0"), "complex.abs"));
  CHECK_HAS(accepted(inFunction("complex.cr$0"), "complex.create"),
            "%«complex» = complex.create %«real», %«imaginary» : «type»");
  CHECK(offeredIn("%t = gpu.thread_id $0", 3) == "x y z");
  CHECK(offeredIn("%z = complex.create %x, %x : complex<f32>\n%a = complex.abs $0", 1) == "%z");
  CHECK_HAS(offeredIn("%r = gpu.subgroup_reduce add %x $0"), "uniform");
}

TEST_CASE("every operation has a meaning and a syntax to show") {
  for (StringRef name : dialects::registry().names()) {
    const ir::OpDefinition &definition = *dialects::registry().find(name);
    CHECK_MESSAGE(!definition.summary.empty(), definition.name);
    CHECK_MESSAGE((definition.format && definition.parse && definition.print), definition.name);
  }
  CHECK_HAS(hoverIn("%y = arith.ad$0df %x, %x : f32"),
            "The sum of two floats.\nOn vectors and tensors it works element by element.\n"
            "%result = arith.addf %lhs, %rhs : type\n%result = arith.addf %lhs, %rhs "
            "fastmath<flags> : type\n");
  CHECK_HAS(hoverIn("affine.$0for %i = "), "affine.for %iv = %lower to %upper { ... }");
}

TEST_CASE("a dialect's types and attributes are offered after their sigil") {
  CHECK_HAS(offeredIn("%p = llvm.mlir.zero : !$0"), " !llvm.ptr");
  CHECK_HAS(offeredIn("%p = llvm.mlir.zero : $0"), " !llvm.ptr");
  CHECK_HAS(offeredIn("a.b : !asy$0"), "!async.");
  CHECK_FALSE(has(offeredIn("a.b : !asy$0"), "!async.token"));
  CHECK_HAS(offeredIn("a.b : !async.$0"), "!async.token");
  CHECK_HAS(offeredIn("a.b : memref<4xf32, #gpu.add$0>"), "#gpu.address_space");
  CHECK_HAS(accepted(inFunction("a.b : !llvm.ar$0"), "!llvm.array"), ": !llvm.array<");
  CHECK_FALSE(has(offeredIn("%r = affine.apply #g$0"), "#gpu"));
}

TEST_CASE("hover on a memref type gives its elements, bytes and strides") {
  CHECK(hoverIn("a.b : mem$0ref<64x32xf32>") ==
        "memref<64x32xf32>\n"
        "2,048 elements of f32, 4 bytes each: 8,192 bytes (8 KiB).\nStrides [32, 1] and offset 0, "
        "in elements.\n");
  CHECK_HAS(hoverIn("a.b : memref<?x4xi1$06, strided<[?, 2], offset: ?>>"),
            "A dynamic multiple of 4 elements of i16, 2 bytes each.\nStrides [?, 2] and offset ?");
  CHECK_HAS(hoverIn("a.b : !buf$0fer"), "64 elements of f32, 4 bytes each: 256 bytes.");
  CHECK_HAS(hoverIn("a.b : memref<3$0xi24>"), "3 elements of i24.");
  CHECK_HAS(hoverIn("a.b : memref<2$0xvector<4xf64>>"), "32 bytes each: 64 bytes.");
  CHECK_HAS(hoverIn("a.b : mem$0ref<4294967296x4294967296xi8>"), "more elements than");
  CHECK_HAS(hoverIn("func.call @sc$0ale("),
            "func.func @scale(%factor: f32, %count: i32) -> f32\nDefined on line 5.");
}

} // namespace alsp::test
