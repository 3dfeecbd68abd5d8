#include "document/Cancellation.h"

#include <utility>

namespace alsp::document {
namespace {

thread_local const std::atomic<bool> *current = nullptr;

} // namespace

CancellationScope::CancellationScope(const std::atomic<bool> &flag)
    : outer(std::exchange(current, &flag)) {}

CancellationScope::~CancellationScope() { current = outer; }

void pollCancellation() {
  if (current && current->load(std::memory_order_relaxed))
    throw Cancelled();
}

} // namespace alsp::document
