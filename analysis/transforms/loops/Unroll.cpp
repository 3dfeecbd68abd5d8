#include "polyhedral/Iterations.h"
#include "transforms/loops/Terms.h"
#include "transforms/loops/Transforms.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::transforms {

using namespace ir;

namespace {

/// The bytes of the operation that gives a copy its value of the variable, roughly.
constexpr size_t kBytesPerCopy = 64;

/// Writes copies of a loop's body.
class Unroller {
public:
  Unroller(Rewriter &out, Terms terms, Extent extent)
      : out(out), loop(out.subject), terms(std::move(terms)), extent(std::move(extent)) {
    for (const polyhedral::Statement &each :
         ArrayRef(loop.nest.statements).take_front(loop.statement.end).drop_front(loop.index + 1)) {
      noteDefinitions(each.op->results);
      for (const Region &region : each.op->regions)
        noteDefinitions(region.arguments);
      for (const Operand &operand : each.op->operands)
        usesVariable |= operand.name == loop.loop.variables[0].name;
    }
  }

  void writeAll(int64_t trips) {
    Expr start = extent.lower[0];
    if (extent.lower.size() > 1 && usesVariable) {
      std::string name = out.fresh(extent.name, "lb");
      out.line() << say(name, " = affine.max ", terms.applied(extent.lower));
      start = terms.dimension(name);
    }
    Names values = writeCopies(start, trips, spellingsOf(loop.inits));
    for (auto [i, value] : llvm::enumerate(values))
      out.replaceResult(i, value);
  }

  void writeBy(int64_t factor, std::optional<int64_t> trips) {
    Extent wide = extent;
    wide.step *= factor;
    Expr variable = terms.dimension(extent.name);
    auto writeFull = [&] {
      return writeCopies(variable, factor, carriedNames(), /*keepsFirst=*/true);
    };
    if (trips && *trips % factor == 0) {
      writeLoop(wide, /*isLast=*/true, writeFull);
    } else if (extent.lower.size() == 1 && (trips || extent.upper.size() == 1)) {
      Expr start = extent.lower[0];
      Expr count =
          trips ? terms.constant(*trips) : stepsBetween(start, extent.upper[0], extent.step);
      wide.upper = {start + (divide(affine::ExprKind::FloorDiv, count, factor) * wide.step)};
      Names values = writeLoop(wide, /*isLast=*/false, writeFull);
      // Where the range is empty, the end of the full rounds lies before its start.
      Extent leftover{extent.name, wide.upper, extent.upper, extent.step};
      if (!trips)
        leftover.lower.push_back(start);
      writeLeftover(leftover, values, {});
    } else {
      // The end of the full rounds is no affine bound, so each round asks whether it is full.
      Exprs margins;
      for (Expr end : extent.upper)
        margins.push_back(end - variable + (extent.step - wide.step - 1));
      writeLoop(wide, /*isLast=*/true, [&] {
        return out.branch(terms.condition(margins), writeFull, [&] {
          llvm::StringMap<std::string> names;
          names[extent.name] = out.freshWithin(extent.name, "left");
          for (const Value &value : loop.carried)
            names[value.name.text()] = out.freshWithin(value.name.text(), "left");
          return writeLeftover({names[extent.name], {variable}, extent.upper, extent.step},
                               carriedNames(), names);
        });
      });
    }
  }

private:
  void noteDefinitions(ArrayRef<Value> values) {
    for (const Value &value : values)
      if (value.name && !value.isTentative && isDefined.insert(value.name.text()).second)
        definitions.push_back(value.name.text());
  }

  Names carriedNames() const {
    Names names;
    for (const Value &value : loop.carried)
      names.push_back(value.name.str());
    return names;
  }

  std::vector<text::Edit> renamed(Range range, const llvm::StringMap<std::string> &names) const {
    std::vector<text::Edit> edits;
    forEachValueToken(
        loop.snapshot.text(), range, [&](const syntax::Token &token, Range withNumber) {
          if (auto found = names.find(token.text); found != names.end())
            edits.push_back(
                {isDefined.contains(token.text) ? token.range() : withNumber, found->second});
        });
    return edits;
  }

  /// Each copy takes what the one before it yields. With `keepsFirst`, the first keeps its names.
  Names writeCopies(Expr start, int64_t count, Names values, bool keepsFirst = false) {
    for (int64_t copy = 0; copy < count; ++copy) {
      llvm::StringMap<std::string> names;
      if (copy > 0 || !keepsFirst) {
        for (auto [argument, value] : llvm::zip(loop.carried, values))
          names[argument.name.text()] = value;
        for (StringRef name : definitions)
          names[name] = out.fresh(name, say(copy));
        if (usesVariable)
          out.line() << say(names[extent.name] = out.fresh(extent.name, say(copy)), " = ",
                            terms.computation(start + (terms.constant(copy) * extent.step)));
      }
      out.copyLines(loop.body, renamed(loop.body, names));
      for (auto [value, operand] : llvm::zip(values, loop.yielded)) {
        auto found = names.find(operand.name.text());
        value = found == names.end()
                    ? operand.spelling()
                    : say(found->second, operand.number == 0 ? "" : say("#", operand.number));
      }
    }
    return values;
  }

  Names writeLoop(const Extent &bounds, bool isLast, llvm::function_ref<Names()> body) {
    Names results = out.startStatement(isLast);
    out.copy({loop.rest.begin, loop.region.begin}, {{loop.bounds, terms.forBounds(bounds)}});
    out.open();
    out.closeWith(body());
    out.copy({loop.region.end, loop.rest.end});
    return results;
  }

  Names writeLeftover(const Extent &bounds, ArrayRef<std::string> inits,
                      const llvm::StringMap<std::string> &names) {
    std::vector<text::Edit> edits = renamed({loop.bounds.end, loop.rest.end}, names);
    edits.push_back({loop.bounds, terms.forBounds(bounds)});
    llvm::append_range(edits, loop.initsReplaced(inits));
    std::ranges::sort(edits, {}, [](const text::Edit &edit) { return edit.range.begin; });
    Names results = out.startStatement();
    out.copy(loop.rest, edits);
    return results;
  }

  Rewriter &out;
  const Subject &loop;
  Terms terms;
  Extent extent;
  std::vector<StringRef> definitions;
  llvm::StringSet<> isDefined;
  bool usesVariable = false;
};

} // namespace

Plan unroll(const Subject &subject, int64_t factor) {
  if (factor == 1)
    return Plan::needless("the factor is 1");
  std::optional<polyhedral::Interval> range = tripsOf(subject.solver, subject.index, subject.id());
  std::optional<int64_t> trips = range && range->isSingle() ? range->least : std::nullopt;
  if (factor == kFully && !trips)
    return {"its trip count is not constant"};
  bool isFull = factor == kFully || (trips && *trips < factor);
  int64_t copies = isFull ? *trips : factor;
  if (copies > kMostCopies)
    return {say("it would take ", copies, " copies of its body, and the limit is ", kMostCopies)};
  std::optional<int64_t> stride = llvm::checkedMul(subject.loop.steps[0], copies);
  if (!stride)
    return {"its step would overflow"};
  Terms terms(subject.snapshot.context().affine());
  SafeExtent safe{terms.leanExtentOf(subject)};
  if (!trips) {
    // Rounding a negative distance down to a power of two cannot overflow.
    bool isExact = safe.extent.lower.size() == 1 && safe.extent.lower[0].constant() == 0 &&
                   llvm::isPowerOf2_64(*stride);
    safe = safeExtentOf(terms, subject, 0, isExact ? 0 : *stride, /*joinsStarts=*/false);
  }
  bool asksEachRound = !isFull && !(trips && *trips % factor == 0) &&
                       (safe.extent.lower.size() > 1 || (!trips && safe.extent.upper.size() > 1));
  if (safe.refusal.empty() && asksEachRound && !hasHeadroom(subject, 0, *stride))
    safe.refusal = say("the last step of ", subject.name(), " could overflow");
  if (!safe.refusal.empty())
    return {safe.refusal};
  return {.write =
              [=](Rewriter &out) mutable {
                out.writeClamps(terms, safe.extent.name, safe.clamps);
                Unroller unroller(out, terms, safe.extent);
                isFull ? unroller.writeAll(copies) : unroller.writeBy(factor, trips);
              },
          .growth = copies * (subject.body.size() + kBytesPerCopy),
          .remark = isFull && factor != kFully
                        ? say("this loop has only ", counted(copies, "iteration"),
                              ", so it is unrolled fully and not by ", factor)
                        : ""};
}

} // namespace alsp::transforms
