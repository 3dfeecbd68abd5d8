#include "transforms/Verify.h"

#include "document/Walk.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace alsp::transforms {

using namespace ir;

namespace {

void (*internalErrorHandler)(const std::string &) = nullptr;

std::vector<Diagnostic> allErrorsOf(const document::Snapshot &snapshot) {
  std::vector<Diagnostic> errors = snapshot.diagnostics(document::FileFixes::Omit);
  llvm::erase_if(
      errors, [](const Diagnostic &each) { return infoOf(each.code).severity != Severity::Error; });
  return errors;
}

/// Errors are counted by their codes, since a message may hold a line number that an edit changes.
std::optional<Diagnostic> findNewError(const document::Snapshot &before,
                                       const document::Snapshot &after, Range changed) {
  std::vector<Diagnostic> errors = allErrorsOf(after);
  if (errors.empty())
    return std::nullopt;
  std::map<Code, size_t> allowed;
  for (const Diagnostic &error : allErrorsOf(before))
    ++allowed[error.code];
  // The old errors are most likely those outside the change.
  std::ranges::stable_partition(
      errors, [&](const Diagnostic &each) { return !changed.touches(each.range); });
  for (Diagnostic &error : errors)
    if (allowed[error.code]-- == 0)
      return std::move(error);
  return std::nullopt;
}

std::optional<Diagnostic> findUnmendedError(const document::Snapshot &before,
                                            const document::Snapshot &after,
                                            const Diagnostic &mended, Offset shift) {
  auto isSame = [&](const Diagnostic &each) {
    return each.code == mended.code && each.message == mended.message;
  };
  std::vector<Diagnostic> errors = allErrorsOf(after);
  for (const Diagnostic &error : errors)
    if (isSame(error) && error.range == mended.range.shifted(shift) &&
        llvm::count_if(errors, isSame) >= llvm::count_if(allErrorsOf(before), isSame))
      return error;
  return std::nullopt;
}

/// Within one inline map, mlir-opt 22 looks a value up by its name without the `#1`. It takes a
/// later `%p` for the result that came first, and rejects a later `%p#1`.
class MisreadMaps final : public document::Visitor {
public:
  MisreadMaps(const text::Text &text, Range range) {
    for (size_t i = text.chunkAt(range.begin); i <= text.chunkAt(range.end); ++i) {
      Offset start = text.chunkStart(i);
      StringRef bytes = text.chunk(i).take_front(range.end - start);
      for (size_t at = std::max(range.begin, start) - start;
           (at = bytes.find('#', at)) != StringRef::npos; ++at)
        if (at + 1 < bytes.size() && llvm::isDigit(bytes[at + 1]))
          numbers.push_back(start + at);
    }
  }

  /// Only a statement that spells a result's number can be misread.
  bool wants(Range range) override {
    auto next = llvm::lower_bound(numbers, range.begin);
    return next != numbers.end() && *next < range.end;
  }

  void enter(const document::Visit &visit) override {
    const Operation &op = *visit.op;
    bool repeatsName = !op.parts.empty() && op.parts[0].kind == PartKind::Mention;
    if (op.form != Form::Custom || !op.isModelled() ||
        (!repeatsName && llvm::none_of(op.operands, hasNumber)))
      return;
    SmallVector<Operand> mentions(op.operands);
    SmallVector<LocalRange> groups;
    for (const Part &part : op.parts) {
      if (part.kind == PartKind::Mention)
        mentions.emplace_back(op.operands[part.index]).range = part.range;
      // The groups of an `affine.for` hold a map and its list of operands, which is read rightly.
      else if ((part.kind == PartKind::LowerGroup || part.kind == PartKind::UpperGroup) &&
               !op.part(PartKind::Variables).empty())
        groups.push_back(part.range);
    }
    std::ranges::sort(mentions, {}, [](const Operand &each) { return each.range.begin; });
    if (op.regions.empty())
      for (const NamedAttribute &entry : op.attributes)
        if (entry.value.is(AttributeKind::AffineMap))
          groups.push_back(entry.range);
    for (LocalRange group : groups)
      check(visit, mentions, group);
  }

  std::vector<Diagnostic> found;

private:
  static bool hasNumber(const Operand &operand) {
    return operand.range.size() > operand.name.text().size();
  }

  void check(const document::LocatedOp &statement, ArrayRef<Operand> mentions, LocalRange group) {
    llvm::SmallDenseMap<Name, uint32_t> firsts;
    const Operand *next = llvm::partition_point(
        mentions, [&](const Operand &each) { return each.range.begin < group.begin; });
    for (; next != mentions.end() && group.contains(next->range); ++next) {
      auto [first, isFirst] = firsts.try_emplace(next->name, next->number);
      if (isFirst || (!hasNumber(*next) && first->second == next->number))
        continue;
      found.push_back(
          {Code::InternalError, statement.inDocument(next->range),
           say("mlir-opt 22 misreads an inline map that names ", next->name, " twice like this")});
      return;
    }
  }

  /// Where a `#` stands before a digit, in order.
  std::vector<Offset> numbers;
};

std::vector<Diagnostic> misreadMapsIn(const document::Snapshot &snapshot, Range range) {
  // The statements at the ends of the range may reach beyond it.
  struct Widener final : document::Visitor {
    void enter(const document::Visit &visit) override {
      const Operation &op = *visit.op;
      Range header{visit.range().begin,
                   op.regions.empty() ? visit.range().end : visit.regionRange(0).begin};
      if (op.isOperation() && header.begin < header.end)
        if (header.touches(Range::at(range.begin)) || header.touches(Range::at(range.end)))
          range = {std::min(range.begin, header.begin), std::max(range.end, header.end)};
    }
    Range range;
  } widener;
  widener.range = range;
  for (Offset end : {range.begin, range.end})
    snapshot.walk(Range::at(end), widener);
  MisreadMaps maps(snapshot.text(), widener.range);
  snapshot.walk(range, maps);
  return std::move(maps.found);
}

} // namespace

std::optional<Diagnostic> findFault(const document::Snapshot &before,
                                    const document::Snapshot &after, const Diagnostic *mended) {
  text::Damage damage = after.text().damageSince(before.text());
  if (mended && infoOf(mended->code).severity == Severity::Error) {
    Offset shift = mended->range.begin >= damage.oldEnd ? damage.newEnd - damage.oldEnd : 0;
    return findUnmendedError(before, after, *mended, shift);
  }
  if (std::optional<Diagnostic> error = findNewError(before, after, {damage.begin, damage.newEnd}))
    return error;
  // A map that the user wrote like this may be copied many times, as by unrolling.
  std::vector<Diagnostic> misread = misreadMapsIn(after, {damage.begin, damage.newEnd});
  if (misread.empty() || !misreadMapsIn(before, {damage.begin, damage.oldEnd}).empty())
    return std::nullopt;
  return misread[0];
}

std::optional<Diagnostic> verifyChange(const document::Snapshot &before,
                                       const document::Snapshot &after, const Diagnostic *mended) {
  std::optional<Diagnostic> fault = findFault(before, after, mended);
  if (!fault)
    return std::nullopt;
  const text::Text &text = after.text();
  std::string line = text.slice(text.lineRange(text.lineOf(fault->range.begin)));
  std::string message =
      say("this is a bug in affine-lsp, not in your program: its result would be invalid at `",
          abbreviate(StringRef(line).trim()), "`: ", fault->message);
  if (internalErrorHandler)
    internalErrorHandler(message);
  return Diagnostic{Code::InternalError, fault->range, std::move(message)};
}

Rewrite verified(const document::Snapshot &snapshot, std::vector<text::Edit> edits,
                 const Diagnostic *mended) {
  if (std::optional<Diagnostic> error =
          verifyChange(snapshot, snapshot.update(snapshot.text().apply(edits)), mended))
    return {.refusal = std::move(error->message)};
  return {std::move(edits)};
}

void onInternalError(void (*handler)(const std::string &message)) {
  internalErrorHandler = handler;
}

} // namespace alsp::transforms
