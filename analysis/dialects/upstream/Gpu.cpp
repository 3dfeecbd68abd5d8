// What the gpu dialect leaves to C++: kernels, launches and asynchronous tokens.

#include "dialects/core/Func.h"
#include "dialects/upstream/Refine.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::dialects {
namespace {

Type tokenType(OpParser &p) { return Type::dialect(p.context(), "!gpu.async.token"); }

/// `async`? (`[` tokens `]`)?. Returns whether the operation is asynchronous.
bool parseAsync(OpParser &p, Operands &dependencies) {
  LocalRange keyword = p.token().range();
  bool isAsync = p.accept("async");
  if (isAsync && p.namedResultCount() == 0)
    p.fail(Code::ResultNameMismatch, keyword, "an `async` operation must name its token")
        .inMlir("needs to be named when marked 'async'");
  if (p.at("["))
    dependencies = p.operands("[", "]");
  return isAsync;
}

void parseAsyncDependencies(FormatReader &reader, Arguments arguments) {
  Operands dependencies;
  if (parseAsync(reader.parser(), dependencies))
    reader.setType(arguments[0], {tokenType(reader.parser())});
  reader.setOperands(arguments[1], dependencies);
}

void printAsyncDependencies(FormatWriter &writer, Arguments arguments) {
  writer.printer() << (writer.has(arguments[0]) ? " async" : "");
  if (writer.has(arguments[1]))
    (writer.printer() << " [").list(writer.operandsOf(arguments[1])) << "]";
}

/// (`:` type)?, which is the type of all the sizes.
void parseLaunchDimType(FormatReader &reader, Arguments arguments) {
  OpParser &p = reader.parser();
  WrittenType type = p.accept(":") ? p.writtenType() : WrittenType{p.indexType()};
  reader.setType(arguments[0], type);
  if (!reader.operandsOf(arguments[1]).empty())
    for (const schema::Element &cluster : arguments.drop_front(2))
      reader.setType(cluster, type);
}

/// (`args(` (operand `:` type),* `)`)?
void parseLaunchOperands(FormatReader &reader, Arguments arguments) {
  OpParser &p = reader.parser();
  Operands values;
  TypeList types;
  if (p.accept("args"))
    p.delimited("(", ")", [&] {
      values.push_back(p.operand());
      WrittenType type = p.colonType();
      types.add(type.type, type.range);
    });
  reader.setOperands(arguments[0], values);
  reader.setTypes(arguments[1], std::move(types));
}

void parseOptionalKeyword(FormatReader &reader, Arguments arguments) {
  schema::Element keyword = arguments[0];
  keyword.isOptional = false;
  if (reader.parser().at(TokenKind::Word))
    reader.read(keyword);
}

/// (`workgroup(` arguments `)`)? (`private(` arguments `)`)?
void parseAttributions(OpParser &p, SmallVectorImpl<Value> &arguments) {
  for (StringRef keyword : {"workgroup", "private"})
    if (p.accept(keyword))
      p.delimited("(", ")", [&] {
        SmallVector<NamedAttribute> ignored;
        arguments.push_back(p.typedArgument(&ignored));
      });
}

/// keyword `(` ids `)` `in` `(` (name `=` size),* `)`, with three sizes.
Operands parseExtent(OpParser &p, StringRef keyword, SmallVectorImpl<Value> &arguments) {
  Operands sizes;
  p.expect(keyword);
  p.delimited("(", ")", [&] { arguments.push_back(p.argument(p.indexType())); });
  p.expect("in");
  for (StringRef mark : {"(", ",", ","}) {
    p.expect(mark);
    arguments.push_back(p.argument(p.indexType()));
    p.expect("=");
    sizes.push_back(p.operand());
  }
  p.expect(")");
  return sizes;
}

void parseLaunch(OpParser &p) {
  Operands dependencies;
  if (parseAsync(p, dependencies))
    p.addResult({tokenType(p)});
  SmallVector<Value, 12> arguments;
  Operands clusters = p.at("clusters") ? parseExtent(p, "clusters", arguments) : Operands();
  p.add(dependencies, {tokenType(p)});
  p.addIndices(parseExtent(p, "blocks", arguments));
  p.addIndices(parseExtent(p, "threads", arguments));
  p.addIndices(clusters);
  bool hasMemory = p.accept("dynamic_shared_memory_size");
  if (hasMemory)
    p.add(p.operand(), {Type::integer(p.context(), 32)});
  for (StringRef name : {"module", "function"}) {
    if (!p.accept(name) || !p.expect("("))
      continue;
    schema::parseAttributeOf(p, name);
    p.expect(")");
  }
  parseAttributions(p, arguments);
  p.region(arguments);
  p.attributes();
  int64_t cluster = clusters.empty() ? 0 : 1;
  p.op().setSegments(p.context(), {static_cast<int64_t>(dependencies.size()), 1, 1, 1, 1, 1, 1,
                                   cluster, cluster, cluster, hasMemory ? 1 : 0});
}

/// `@name` signature attributions `kernel`? (`attributes` dictionary)? region
void parseKernel(OpParser &p) {
  parseSymbolName(p);
  SmallVector<Value> arguments = parseSignature(p);
  parseAttributions(p, arguments);
  p.accept("kernel");
  p.keywordAttributes();
  p.region(arguments);
}

/// Whether the lanes of a warp, each with a `part`, together hold the `whole`.
bool isDistributed(Type whole, Type part, int64_t lanes) {
  if (!differ(whole, part))
    return true;
  if (!whole.is(TypeKind::Vector) || !part.is(TypeKind::Vector) || whole.rank() != part.rank() ||
      differ(whole.element(), part.element()))
    return false;
  std::optional<int64_t> used = 1;
  for (auto [all, each] : llvm::zip(whole.shape(), part.shape()))
    used = used && all % each == 0 ? llvm::checkedMul(*used, all / each) : std::nullopt;
  return used == lanes;
}

void checkDistribution(Verifier &v, const Operation &op, ArrayRef<Type> wholes,
                       ArrayRef<Type> parts, LocalRange range) {
  int64_t lanes = op.attribute("warp_size").integer();
  // Which distributions are allowed has changed from release to release.
  if (wholes.size() != parts.size() || !llvm::all_of(llvm::zip(wholes, parts), [&](auto pair) {
        return isDistributed(std::get<0>(pair), std::get<1>(pair), lanes);
      }))
    v.report(wholes.size() != parts.size() ? Code::SignatureMismatch : Code::OtherRelease, range,
             say("the region has ", toString(wholes), ", which ", lanes,
                 " lanes cannot share out as ", toString(parts)));
}

void verifyWarp(Verifier &v, const Operation &op) {
  const Region &body = op.regions[0];
  checkDistribution(v, op, typesOf(body.arguments), typesOf(op.group("args")),
                    rangeOf(op, op.group("args")));
  const Operation *last = body.last;
  if (last && !last->isModelled())
    return;
  bool yields = last && last->has(trait::kTerminator) == Proof::Yes;
  checkDistribution(v, op, yields ? typesOf(last->operands) : SmallVector<Type>(), op.resultTypes(),
                    resultRange(op));
}

Effects anyEffects(const Operation &) { return kUnknownEffects; }

} // namespace

void addGpu(Registry &registry) {
  addDirectives(registry, "gpu",
                {{.name = "AsyncDependencies",
                  .parameters = "to",
                  .parse = parseAsyncDependencies,
                  .print = printAsyncDependencies,
                  .printsOwnBlank = true},
                 {"LaunchDimType", "tottt", parseLaunchDimType},
                 {"LaunchFuncOperands", "ot", parseLaunchOperands, nullptr, "args(%value : type)"},
                 {"AllReduceOperation", "a", parseOptionalKeyword, nullptr, "add"},
                 {"ArrowTypes", "t",
                  [](FormatReader &reader, Arguments types) {
                    reader.setTypes(types[0], reader.parser().arrowTypes());
                  },
                  [](FormatWriter &writer, Arguments) {
                    printResultList(writer.printer(), writer.operation());
                  },
                  "", /*printsOwnBlank=*/true}});
  registry.refineEach("gpu", [](OpDefinition &d) {
    // It may still be at work when the next operation starts, or run its region on many threads.
    if (d.hasNativeTrait("gpu::AsyncOpInterface") || d.regionCount != 0)
      d.means.effects = anyEffects;
  });
  registry.refine("gpu.launch", [](OpDefinition &d) {
    d.syntax = "`blocks` `(` custom<Example>(`%bx, %by, %bz`) `)` `in` ` ` "
               "`(` custom<Example>(`%gx = %x, %gy = %y, %gz = %z`) `)` "
               "`threads` `(` custom<Example>(`%tx, %ty, %tz`) `)` `in` ` ` "
               "`(` custom<Example>(`%sx = %x, %sy = %y, %sz = %z`) `)` $body attr-dict";
    d.parse = parseLaunch;
  });
  registry.refine("gpu.func", [](OpDefinition &d) {
    d.syntax = "custom<Example>(`@name`) `(` custom<Example>(`%argument: type`) `)` (`kernel`)? "
               "attr-dict-with-keyword $body";
    d.parse = parseKernel;
    d.yieldedTypes = returnedTypes;
  });
  registry.refine("gpu.return", [](OpDefinition &d) {
    d.verify = [](Verifier &v, const Operation &op) { checkYield(v, op, op.operands); };
  });
  registry.refine("gpu.warp_execute_on_lane_0", [](OpDefinition &d) {
    d.syntax = "`(` $laneid `)` `` `[` $warp_size `]` (`args` `(` $args^ `:` type($args) `)`)? "
               "custom<ArrowTypes>(type($results)) $warpRegion attr-dict";
    d.verify = verifyWarp;
  });
}

} // namespace alsp::dialects
