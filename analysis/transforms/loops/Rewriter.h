#pragma once

#include "syntax/Lexer.h"
#include "transforms/loops/Draft.h"
#include "transforms/loops/Overflow.h"

#include "llvm/ADT/StringSet.h"

namespace alsp::transforms {

/// The `%name` tokens of a range, each with the `#1` that may follow it.
void forEachValueToken(const text::Text &text, Range range,
                       llvm::function_ref<void(const syntax::Token &, Range withNumber)> visit);

/// What the rewrites of one function's loops share. Each part is found when it is first needed.
class Surroundings {
public:
  Surroundings(const document::Snapshot &snapshot, Range function)
      : snapshot(snapshot), function(function) {}

  llvm::StringSet<> &takenNames();
  /// Each with the position of the result that it uses.
  ArrayRef<std::pair<Range, size_t>> usesOf(const ir::Operation &loop);

private:
  using Uses = llvm::DenseMap<const ir::Operation *, std::vector<std::pair<Range, size_t>>>;

  const document::Snapshot &snapshot;
  Range function;
  std::optional<llvm::StringSet<>> names;
  std::optional<Uses> uses;
};

/// Writes what replaces a loop.
class Rewriter : public Draft {
public:
  Rewriter(const Subject &subject, Surroundings &surroundings);

  /// A new name, such as `%i_tile`, for a definition at the current depth.
  std::string fresh(StringRef base, StringRef suffix);
  /// The same for one in a region that is about to open.
  std::string freshWithin(StringRef base, StringRef suffix);

  /// Starts a statement that has results like the subject's. If it is the last at depth 0 they are
  /// the subject's own, and nothing is returned.
  Names startStatement(bool isLast = true);
  /// Writes an `affine.for` up to its `{`, and returns what its `iter_args` binds.
  Names openLoop(StringRef bounds, ArrayRef<std::string> inits);
  /// Ends a region that has results like the subject's.
  void closeWith(ArrayRef<std::string> yielded);
  /// `affine.if`, around two branches that return what they yield. Without `otherwise` it has no
  /// `else`.
  Names branch(StringRef condition, llvm::function_ref<Names()> then,
               llvm::function_ref<Names()> otherwise);

  /// Writes the operations that compute the clamps of the variable `name`.
  void writeClamps(Terms &terms, StringRef name, ArrayRef<Clamp> clamps);
  /// Gives each result of a pack among the terms a name of its own, as inline bounds need.
  void unpack(Terms &terms);

  /// Has the uses of one of the subject's results name another value.
  void replaceResult(size_t position, const std::string &value);

  const Subject &subject;
  /// Edits outside the subject.
  std::vector<text::Edit> renames;

private:
  Surroundings &surroundings;
  llvm::StringSet<> ownNames;
};

/// What a transform makes of a loop. It has either a refusal or a way to write the result.
struct Plan {
  /// Why the loop must stay as it is.
  std::string refusal;
  std::function<void(Rewriter &)> write;
  /// The loop is refused only because it is already as the transform would leave it.
  bool isNeedless = false;
  /// An estimate of the bytes that it adds by copying the body.
  size_t growth = 0;
  /// What the user asked for and does not get, such as a size that has no loop.
  std::string remark;

  static Plan needless(std::string why) { return {.refusal = std::move(why), .isNeedless = true}; }
};

} // namespace alsp::transforms
