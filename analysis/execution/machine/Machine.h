#pragma once

// Executes a `Program`, on numbers or with symbolic data. The loop in Dispatch.cpp handles plain
// numbers and plain accesses. It leaves all else to the slow paths of the other files.
//
// Executions are deterministic, so the machine keeps no history. To learn where a value came from,
// execute again with a `Probe`.

#include "execution/Stop.h"
#include "execution/machine/Fingerprints.h"
#include "execution/machine/Memory.h"

#include "llvm/ADT/DenseSet.h"

namespace alsp::execution {

struct CellAddress {
  Handle buffer = 0;
  uint64_t cell = 0;

  bool operator==(const CellAddress &) const = default;
};

/// What to watch for. The machine fills in the moments.
struct Probe {
  std::optional<uint64_t> undefined;
  std::optional<CellAddress> address;

  /// Where the undefined value was made, and how.
  std::optional<Moment> origin;
  std::string cause;
  /// The last accesses of the cell, up to any race.
  std::optional<Moment> lastStore;
  std::optional<Moment> lastLoad;
};

struct Race {
  /// As in `%A[3]`.
  std::string element;
  CellAddress address;
  /// The later of the two accesses.
  Moment moment;
  bool isWithWrite = false;
};

struct MachineOptions {
  Limits limits;
  /// They are needed if any data is symbolic.
  const Fingerprints *fingerprints = nullptr;
  Fingerprints::Laws laws;
  bool findsRaces = false;
  Probe probe;
  /// Takes what the program prints. Without it, that is kept in `printed`.
  std::function<void(StringRef)> print;
};

class Machine {
public:
  Machine(const Program &program, MachineOptions options);

  /// Calls the entry. Throws a `Stop`, or `OutOfMemory`.
  void call(ArrayRef<Cell> arguments);
  /// The operation that is being executed.
  Moment now() const;
  /// Counts steps, and stops at the limits.
  void spend(uint64_t count);

  const Program &program;
  MachineOptions options;
  Memory memory;
  WideNumbers wide;
  /// The buffer of each of the program's globals, which the caller provides.
  std::vector<Handle> globals;

  std::vector<Cell> results;
  std::string printed;
  uint64_t steps = 0;
  /// The first race, after which no other is sought.
  std::optional<Race> race;
  /// The fingerprint of each condition on the data without which the program would have faulted.
  llvm::DenseSet<uint64_t> assumptions;
  /// Some term is poison for some data.
  bool mayHavePoison = false;

private:
  struct Frame {
    const Function *function = nullptr;
    /// The instruction that is being executed. Only a slow path brings it up to date.
    const Instruction *at = nullptr;
    size_t firstRegister = 0;
    size_t stackMark = 0;
  };

  /// An `If` whose condition is symbolic, so that both of its branches run.
  struct Guard {
    uint64_t condition = 0;
    uint32_t end = 0;
    size_t frameCount = 0;
  };

  const Function &function() const { return *frames.back().function; }
  Cell *registers() { return &stack[frames.back().firstRegister]; }
  [[noreturn]] void stop(Stop::Kind kind, std::string message) const;
  [[noreturn]] void stopAtUse(Cell value, StringRef use) const;
  /// Stops unless the cell holds a number. `use` completes "... is undefined".
  int64_t numberIn(Cell value, StringRef use) const;

  // Dispatch.cpp
  void dispatch();

  // Machine.cpp
  /// Executes any instruction, and returns the next. It is null once the entry has returned.
  const Instruction *executeSlowly(const Instruction &instruction);
  const Instruction *enter(const Function &callee);
  const Instruction *leave(const Instruction &instruction);
  const Instruction *branch(const Instruction &instruction);
  void check(const Instruction &instruction);
  void print(const Instruction &instruction);
  void poll();
  void collectWideNumbers();
  void updateCare();

  // Scalars.cpp
  Cell compute(const Instruction &instruction);
  /// Goes straight to the fingerprints in the common case that both operands are symbolic.
  void computeBinary(const Instruction &instruction, Cell *r);
  Cell computeSymbolic(const CompiledScalar &op, Cell a, Cell b, Cell c);
  Cell makeUndefined(llvm::function_ref<std::string()> cause);
  void assume(uint64_t condition);
  uint64_t printOf(Cell cell) const { return options.fingerprints->of(cell, wide); }

  // Elements.cpp
  void access(const Instruction &instruction);
  std::string nameOfElement(const Instruction &instruction);
  Cell &touch(const Instruction &instruction, Buffer &buffer, uint64_t cell);
  void write(Cell &target, Cell value);
  Cell joinBytes(ArrayRef<Cell> bytes, unsigned width);
  Cell byteOf(Cell whole, size_t index, size_t size) const;
  void allocate(const Instruction &instruction);
  void deallocate(const Instruction &instruction);
  void viewBytes(const Instruction &instruction);
  void releaseStack(size_t mark);

  std::vector<Frame> frames;
  std::vector<Cell> stack;
  std::vector<Handle> stackBuffers;
  std::vector<Guard> guards;
  RaceDetector races;
  /// Every access takes the slow path.
  bool isCareful = false;
  uint64_t undefinedCount = 0;
  uint64_t nextPoll = 0;
  /// The wide numbers that are counted against the memory, and how many there may be before those
  /// that no cell names are dropped.
  uint64_t wideBytes = 0;
  size_t mostWideNumbers = 0;
};

} // namespace alsp::execution
