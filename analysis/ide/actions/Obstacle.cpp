#include "ide/actions/Obstacle.h"

#include "transforms/Verify.h"

namespace alsp::ide {

std::optional<ir::Diagnostic> findObstacle(const document::Snapshot &before,
                                           const document::Snapshot &after,
                                           const ir::Diagnostic *mended, bool isGuess) {
  std::optional<ir::Diagnostic> fault = transforms::findFault(before, after, mended);
  if (!fault)
    return std::nullopt;
  auto isError = [](const ir::Diagnostic &each) {
    return infoOf(each.code).severity == ir::Severity::Error;
  };
  if (!isGuess && llvm::none_of(before.diagnostics(document::FileFixes::Omit), isError))
    return transforms::verifyChange(before, after, mended);
  fault->message = "its result would have a new error: " + fault->message;
  return fault;
}

} // namespace alsp::ide
