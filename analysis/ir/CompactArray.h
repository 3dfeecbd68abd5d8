#pragma once

// The lists of an operation. A large file has millions of them, and most are empty or short, so a
// list takes one word where an `ArrayRef` takes two.

#include "ir/Basics.h"

#include "llvm/Support/Allocator.h"

#include <memory>
#include <type_traits>

namespace alsp::ir {

using Arena = llvm::BumpPtrAllocator;

/// Refers to items in an arena, and is used like an `ArrayRef`. A small size is kept in the low
/// bits of the pointer, and a larger one in the word before the items.
template <typename T>
class CompactArray {
  using Item = std::remove_const_t<T>;
  using View = std::conditional_t<std::is_const_v<T>, ArrayRef<Item>, MutableArrayRef<Item>>;

public:
  using value_type = Item;

  CompactArray() = default;
  CompactArray(Arena &arena, ArrayRef<Item> items) {
    if (items.empty())
      return;
    size_t sizeWords = items.size() < kLong ? 0 : 1;
    size_t *start = static_cast<size_t *>(
        arena.Allocate((sizeWords * sizeof(size_t)) + (items.size() * sizeof(Item)), kLong + 1));
    std::fill_n(start, sizeWords, items.size());
    std::uninitialized_copy(items.begin(), items.end(),
                            reinterpret_cast<Item *>(start + sizeWords));
    tagged = reinterpret_cast<char *>(start + sizeWords) + std::min(items.size(), kLong);
  }
  template <typename Mutable>
    requires std::is_same_v<const Mutable, T>
  CompactArray(CompactArray<Mutable> other) : tagged(other.tagged) {}

  template <unsigned N>
  explicit operator llvm::SmallVector<Item, N>() const {
    return {begin(), end()};
  }

  T *data() const { return reinterpret_cast<T *>(tagged - tag()); }
  size_t size() const {
    return tag() < kLong ? tag() : reinterpret_cast<const size_t *>(tagged - kLong)[-1];
  }
  bool empty() const { return tagged == nullptr; }
  T *begin() const { return data(); }
  T *end() const { return data() + size(); }
  T &operator[](size_t index) const { return view()[index]; }
  T &front() const { return view().front(); }
  T &back() const { return view().back(); }

  // NOLINTBEGIN(readability-identifier-naming): these are the names that `ArrayRef` has.
  View slice(size_t start, size_t count) const { return view().slice(start, count); }
  View take_front(size_t count = 1) const { return view().take_front(count); }
  View take_back(size_t count = 1) const { return view().take_back(count); }
  View drop_front(size_t count = 1) const { return view().drop_front(count); }
  View drop_back(size_t count = 1) const { return view().drop_back(count); }
  // NOLINTEND(readability-identifier-naming)

private:
  template <typename>
  friend class CompactArray;

  /// The tag of a list whose size does not fit in one.
  static constexpr size_t kLong = sizeof(size_t) - 1;

  size_t tag() const { return reinterpret_cast<uintptr_t>(tagged) & kLong; }
  View view() const { return {data(), size()}; }

  char *tagged = nullptr;
};

template <typename T>
CompactArray<T> copyInto(Arena &arena, ArrayRef<T> items) {
  return {arena, items};
}

} // namespace alsp::ir
