#pragma once

// The locations of which a walk knows something, each with the access that tells it. Going
// forwards that is the value which they hold, and going backwards that they will be overwritten.
//
// Each block has a table of its own, which also sees those of the blocks around it.

#include "transforms/memory/MemoryModel.h"

namespace alsp::transforms {

class KnownElements {
public:
  /// How a block runs, seen from the one around it.
  enum class Entry : uint8_t {
    /// It runs at most once, so what it does reaches the outer table as the walk gets there.
    Once,
    /// It may run many times, so the outer table must already have forgotten all that it harms.
    Repeatedly,
    /// The same, but perhaps in other threads.
    Concurrently,
  };

  explicit KnownElements(MemoryModel &model, KnownElements *outer = nullptr,
                         Entry entry = Entry::Once)
      : model(model), outer(outer), entry(entry), index(model.buffers) {}

  static Entry entryOf(const Op &owner);

  /// Returns null if nothing is known. With `inThisThread`, it looks past no parallel loop.
  const MemoryUse *find(Index location, bool inThisThread = false) const;
  /// The premise for lack of which a location was forgotten, or null.
  const polyhedral::Premise *premiseFor(Index location) const;
  /// The location must not be known to this table.
  void add(const MemoryUse &use);

  /// Forgets what the operation's own writes may harm, or with `byReads` its reads.
  void forgetBy(const Op &op, bool byReads);

private:
  MemoryModel &model;
  KnownElements *outer;
  Entry entry;
  polyhedral::FootprintIndex index;
  llvm::DenseMap<Index, const MemoryUse *> known;
  std::map<Index, polyhedral::Premise> lost;
};

} // namespace alsp::transforms
