#pragma once

// What unrolling and unroll-and-jam share: the wider step, and the iterations that are left over.

#include "transforms/loops/LoopBuilder.h"
#include "transforms/loops/Transforms.h"

#include <functional>
#include <vector>

namespace alsp::transforms {

/// Has one iteration of the loop do the work of several. The loop still has its old bounds then.
using BodyRepeater = std::function<void(LoopBuilder &)>;

/// Has a loop take `factor` steps at once. It must be able to have that many iterations.
Plan planRounds(const LoopView &loop, int64_t factor, BodyRepeater repeat);

/// Appends further copies of some neighbouring statements.
class StatementCopier {
public:
  /// `uncopied` stand among the statements, and serve all the copies.
  StatementCopier(LoopBuilder &b, std::vector<Op *> statements, std::vector<Op *> uncopied = {})
      : b(b), statements(std::move(statements)), uncopied(std::move(uncopied)) {}

  /// Inserts the copy with this number, in whose values' names the number appears.
  void copy(int64_t number, module::ValueMap &map);
  /// Renames those originals whose names a region of a later copy would define a second time.
  void finish();

private:
  LoopBuilder &b;
  std::vector<Op *> statements;
  std::vector<Op *> uncopied;
};

/// Names a value after the one that it is a copy of, as in `%sum_1`.
void nameCopy(LoopBuilder &b, MutableArrayRef<ir::Value> values, int64_t number);

/// Whether anything within a loop uses a value.
bool isUsedIn(const module::Module &module, const Op &loop, const ir::Value &value);

} // namespace alsp::transforms
