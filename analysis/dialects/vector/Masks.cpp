// The operations that make masks, and `vector.mask`, which applies one to the operation in it.

#include "dialects/vector/Shared.h"
#include "dialects/vector/Transfer.h"

namespace alsp::dialects {
namespace {

constexpr llvm::StringLiteral kMaskSizes = "mask_dim_sizes";

/// A mask of rank 0 has one size, as one of a single lane does.
Lengths maskLengthsOf(const Operation &op) {
  Lengths lengths = lengthsOf(op.results[0].type);
  return lengths.empty() ? Lengths{{1}} : lengths;
}

bool checkMaskSizeCount(Verifier &v, const Operation &op, size_t count, LocalRange range,
                        StringRef inMlir) {
  size_t wanted = maskLengthsOf(op).size();
  return count == wanted || reject(v, Code::RankMismatch, range, inMlir, op.results[0].type,
                                   " needs ", counted(wanted, "size"), ", but this has ", count);
}

bool verifyCreateMask(Verifier &v, const Operation &op) {
  return checkMaskSizeCount(v, op, op.operands.size(), rangeOf(op, op.operands),
                            "must specify an operand for each result vector dimension");
}

bool verifyConstantMask(Verifier &v, const Operation &op) {
  ArrayRef<int64_t> sizes = op.attribute(kMaskSizes).values();
  LocalRange range = op.rangeOf(kMaskSizes);
  if (!checkMaskSizeCount(v, op, sizes.size(), range,
                          "must specify array attr of size equal vector result rank"))
    return false;
  for (auto [size, length] : llvm::zip(sizes, maskLengthsOf(op))) {
    if (size < 0 || size > length.size)
      return reject(v, Code::InvalidAttribute, range,
                    "array attr of size out of bounds of vector result dimension size",
                    "a dimension of ", counted(length.size, "lane"), " cannot have ", size, " set");
    if (length.isScalable && size != 0 && size != length.size)
      return reject(v, Code::InvalidAttribute, range,
                    "only supports 'none set' or 'all set' scalable dimensions",
                    "a scalable dimension has all of its lanes set, or none");
  }
  size_t zeros = llvm::count(sizes, 0);
  return zeros == 0 || zeros == sizes.size() ||
         reject(v, Code::InvalidAttribute, range, "expected all mask dim sizes to be zeros",
                "if one size is 0 then no lane is set, and all must be 0");
}

/// mask (`,` pass-through)? region dictionary? `:` type (`->` types)?
void parseMask(OpParser &p) {
  Operand mask = p.operand();
  Operands passThrough;
  if (p.accept(","))
    passThrough.push_back(p.operand());
  p.region();
  p.attributes();
  p.add(mask, p.colonType());
  TypeList results = p.arrowTypes();
  if (!passThrough.empty() && results.size() == 0)
    p.expected("`->` and the type of the lanes that pass through")
        .inMlir("expects a result if passthru operand is provided");
  else if (!passThrough.empty())
    p.add(passThrough, WrittenType{results.types[0]});
  p.addResults(results);
}

void printMask(Printer &out, const Operation &op) {
  (out << " ").list(op.operands) << " ";
  out.region(op, op.regions[0]);
  out.attributes(op, {});
  printArrowTypes(out << " : " << op.operands[0].type, op);
}

/// The type of mask that an operation takes. It is null if the operation is too wrong to say, and
/// missing if it takes none.
std::optional<Type> expectedMaskOf(Context &context, const Operation &op) {
  if (op.is("vector.transfer_read") || op.is("vector.transfer_write")) {
    std::optional<Transfer> transfer = asTransfer(op);
    return transfer ? maskTypeOf(context, transfer->vector, transfer->permutation) : Type();
  }
  if (op.is("vector.contract")) {
    std::optional<Lengths> loops = loopLengthsOf(op);
    return loops ? maskOf(context, *loops) : Type();
  }
  if (op.is("vector.reduction") || op.is("vector.multi_reduction"))
    return maskOf(context, lengthsOf(op.operands[0].type));
  if (op.is("vector.outerproduct") || op.is("vector.gather"))
    return maskOf(context, lengthsOf(op.results[0].type));
  return std::nullopt;
}

/// Whether there are statements between the first and the last of a region. A large region lies in
/// other pieces, so this goes by the text and by the sizes of its ends.
bool holdsMoreThanItsEnds(Verifier &v, const Region &body) {
  if (body.entryLabel || body.first == body.last)
    return false;
  std::string text = v.source(body.range);
  StringRef rest = text;
  for (Offset size : {Offset{1}, body.first->range.size(), body.last->range.size()})
    for (rest = rest.substr(size).ltrim(); rest.starts_with("//");)
      rest = rest.substr(rest.find_first_of("\r\n")).ltrim();
  return rest.size() > 1;
}

bool verifyMask(Verifier &v, const Operation &op) {
  const Region &body = op.regions[0];
  // A large region lies in other pieces, so only its ends are looked at, and never their places.
  if (body.first && (!body.first->isModelled() || !body.last->isModelled()))
    return false;
  const Operation *yield = body.last && body.last->is("vector.yield") ? body.last : nullptr;
  if (yield ? holdsMoreThanItsEnds(v, body) : body.first != body.last)
    return reject(v, Code::InvalidRegion, op.nameRange, "expects only one operation to mask",
                  "vector.mask holds one operation");
  const Operation *masked = body.first == yield ? nullptr : body.first;
  SmallVector<Type> given = masked  ? masked->resultTypes()
                            : yield ? typesOf(yield->operands)
                                    : SmallVector<Type>();
  if (listsDiffer(given, op.resultTypes()) ||
      (yield && listsDiffer(given, typesOf(yield->operands))))
    return reject(v, Code::YieldMismatch, resultRange(op),
                  "expects number of results to match maskable operation number of results",
                  "vector.mask must hand on what the operation in it gives: ", toString(given));
  if (!masked)
    return true;
  std::optional<Type> wanted = expectedMaskOf(v.context(), *masked);
  // A project's operation may say in C++ that it takes a mask.
  if (!wanted)
    return !llvm::is_contained({"arith", "vector"}, dialectOf(masked->name.text())) ||
           reject(v, Code::OtherRelease, op.nameRange,
                  "expects a MaskableOpInterface within the mask region", "in MLIR 22, ",
                  masked->name, " cannot be masked");
  const Operand &mask = op.operands[0];
  return !differ(mask.type, *wanted) ||
         reject(v, Code::InvalidType, typeRangeOf(mask),
                say("expects a '", *wanted, "' mask for the maskable operation"), "this ",
                masked->name, " needs a mask of ", *wanted, ", not ", mask.type);
}

} // namespace

void addVectorMasks(Registry &registry) {
  registry.refine("vector.create_mask", [](OpDefinition &d) {
    setVerifier(d, verifyCreateMask);
    d.means.maskSizes = [](const Operation &op) { return MixedList{.operands = op.operands}; };
  });
  registry.refine("vector.constant_mask", [](OpDefinition &d) {
    setVerifier(d, verifyConstantMask);
    d.means.maskSizes = [](const Operation &op) {
      return MixedList{op.attribute(kMaskSizes).values()};
    };
  });
  registry.refine("vector.mask", [](OpDefinition &d) {
    d.syntax = "$mask (`,` $passthru^)? $maskRegion attr-dict `:` type($mask) "
               "(`->` type($results)^)?";
    d.parse = parseMask;
    d.print = printMask;
    setVerifier(d, verifyMask);
    // The terminator that is left out hands on the results of the operation before it.
    d.yieldedTypes = [](const Operation &, size_t) { return SmallVector<Type>(); };
    d.means.effects = noEffects;
    d.means.control = Control::Masked;
  });
}

} // namespace alsp::dialects
