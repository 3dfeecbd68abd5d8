// The machine's inner loop. Each case either does the whole of an instruction and continues, or
// changes nothing and breaks to the slow path.

#include "dialects/evaluate/Floats.h"
#include "dialects/evaluate/Integers.h"
#include "dialects/evaluate/Word.h"
#include "execution/machine/Machine.h"

#include <bit>
#include <cmath>

namespace alsp::execution {

using dialects::Primitive;
using dialects::Word;

namespace {

/// It is 0 for a plain number, so one test serves several cells.
inline unsigned tagOf(const Cell &cell) { return static_cast<unsigned>(cell.tag); }

template <typename Float>
using BitsOf = std::conditional_t<sizeof(Float) == 4, int32_t, int64_t>;

template <typename Float>
inline Float floatIn(const Cell &cell) {
  return std::bit_cast<Float>(static_cast<BitsOf<Float>>(cell.bits));
}

template <Primitive Which>
[[gnu::always_inline]] inline bool tryIntegers(const Instruction &in, Cell *r) {
  Word a = Word::ofSigned(in.width, r[in.a].bits);
  Word b = Word::ofSigned(in.width, r[in.c].bits);
  if ((tagOf(r[in.a]) | tagOf(r[in.c])) != 0 ||
      validityOf(Which, a, b) != dialects::Validity::Defined)
    return false;
  Word result = combineIntegers(Which, a, b);
  if (in.detail != 0 && !keepsPromises(Which, in.detail, a, b, result))
    return false;
  r[in.result] = {result.getSExtValue()};
  return true;
}

template <Primitive Which, typename Float>
[[gnu::always_inline]] inline bool tryFloats(const Instruction &in, Cell *r) {
  if ((tagOf(r[in.a]) | tagOf(r[in.c])) != 0)
    return false;
  auto a = floatIn<Float>(r[in.a]);
  auto b = floatIn<Float>(r[in.c]);
  if constexpr (Which == Primitive::CompareF) {
    r[in.result] = {dialects::compareFloats(in.detail, a, b) ? -1 : 0};
  } else {
    Float result = combineFloats(Which, a, b);
    if (in.detail != 0 && !(std::isfinite(a) && std::isfinite(b) && std::isfinite(result)))
      return false;
    r[in.result] = {std::bit_cast<BitsOf<Float>>(result)};
  }
  return true;
}

/// Returns null unless all is plain and within bounds.
[[gnu::always_inline]] inline Cell *locate(const Instruction &in, const Cell *r,
                                           const uint32_t *lists, const Buffer *buffers,
                                           uint64_t Buffer::*extent) {
  const uint32_t *list = lists + in.a;
  auto handle = static_cast<Handle>(r[list[0]].bits);
  auto element = static_cast<uint64_t>(r[list[1]].bits);
  unsigned faults = tagOf(r[list[0]]) | tagOf(r[list[1]]);
  const uint32_t *end = list + 2 + (size_t{3} * in.b);
  if (in.detail != 0) {
    for (list = end, end += size_t{3} * in.b; list != end; list += 3) {
      auto index = static_cast<uint64_t>(r[list[0]].bits);
      if (index >= list[1])
        return nullptr;
      faults |= tagOf(r[list[0]]);
      element += index * list[2];
    }
  } else {
    for (list += 2; list != end; list += 3) {
      auto index = static_cast<uint64_t>(r[list[0]].bits);
      if (index >= static_cast<uint64_t>(r[list[1]].bits))
        return nullptr;
      faults |= tagOf(r[list[0]]) | tagOf(r[list[1]]) | tagOf(r[list[2]]);
      element += index * static_cast<uint64_t>(r[list[2]].bits);
    }
  }
  if (faults != 0)
    return nullptr;
  const Buffer &buffer = buffers[handle & Memory::kPlaceMask];
  uint64_t cell = (element * in.lanes) + in.c;
  return buffer.handle == handle && cell < buffer.*extent ? buffer.data + cell : nullptr;
}

} // namespace

// NOLINTNEXTLINE(readability-function-size): one loop keeps its state in the processor's registers.
void Machine::dispatch() {
  const Instruction *next = function().code.data();
  const Instruction *code = next;
  const uint32_t *lists = function().lists.data();
  Cell *r = registers();
  while (true) {
    const Instruction &in = *next++;
    switch (in.opcode) {
#define ALSP_TRY(opcode, ...)                                                                      \
  case Opcode::opcode:                                                                             \
    if (!__VA_ARGS__(in, r))                                                                       \
      computeBinary(in, r);                                                                        \
    continue;
#define ALSP_INTEGER(name) ALSP_TRY(name, tryIntegers<Primitive::name>)
#define ALSP_FLOAT(name)                                                                           \
  ALSP_TRY(name##32, tryFloats<Primitive::name, float>)                                            \
  ALSP_TRY(name##64, tryFloats<Primitive::name, double>)
      ALSP_INTEGER_OPCODES(ALSP_INTEGER)
      ALSP_FLOAT_OPCODES(ALSP_FLOAT)
      ALSP_FLOAT(CompareF)
#undef ALSP_TRY
#undef ALSP_INTEGER
#undef ALSP_FLOAT
    case Opcode::CompareI:
      if ((tagOf(r[in.a]) | tagOf(r[in.c])) != 0)
        break;
      r[in.result] = {
          compareIntegers(in.detail, Word(64, r[in.a].bits), Word(64, r[in.c].bits)) ? -1 : 0};
      continue;
    case Opcode::ResizeS:
      if (tagOf(r[in.a]) != 0)
        break;
      r[in.result] = {Word(in.width, r[in.a].bits).getSExtValue()};
      continue;
    case Opcode::ResizeU:
      if (tagOf(r[in.a]) != 0)
        break;
      r[in.result] = {Word(in.width, Word(in.detail, r[in.a].bits).getZExtValue()).getSExtValue()};
      continue;
    case Opcode::Select:
      if (tagOf(r[in.a]) != 0)
        break;
      r[in.result] = r[r[in.a].bits != 0 ? in.b : in.c];
      continue;
    case Opcode::Move:
      r[in.result] = r[in.a];
      continue;
    case Opcode::Load:
      if (const Cell *cell = locate(in, r, lists, memory.buffers.data(), &Buffer::readable);
          cell && cell->tag != Tag::Unwritten && !isCareful) {
        r[in.result] = *cell;
        continue;
      }
      break;
    case Opcode::Store:
      if (Cell *cell = locate(in, r, lists, memory.buffers.data(), &Buffer::writable);
          cell && !isCareful) {
        *cell = r[in.result];
        continue;
      }
      break;
    case Opcode::JumpUnless:
    case Opcode::If:
      if (tagOf(r[in.a]) != 0)
        break;
      next = r[in.a].bits != 0 ? next : code + in.extra;
      continue;
    case Opcode::Else:
    case Opcode::EndIf:
      if (!guards.empty())
        break;
      next = in.opcode == Opcode::Else ? code + in.extra : next;
      continue;
    case Opcode::Check:
      if (tagOf(r[in.a]) != 0 || r[in.a].bits == 0)
        break;
      continue;
    case Opcode::Next: {
      auto variable = static_cast<uint64_t>(r[in.result].bits);
      auto step = static_cast<uint64_t>(r[in.b].bits);
      if ((tagOf(r[in.result]) | tagOf(r[in.a]) | tagOf(r[in.b])) != 0 || steps >= nextPoll)
        break;
      steps += next - (code + in.extra);
      if (static_cast<uint64_t>(r[in.a].bits) - variable > step) {
        r[in.result].bits = static_cast<int64_t>(variable + step);
        next = code + in.extra;
      }
      continue;
    }
    case Opcode::Jump:
      if (steps >= nextPoll)
        break;
      steps += std::max<ptrdiff_t>(next - (code + in.extra), 0);
      next = code + in.extra;
      continue;
    default:
      break;
    }
    next = executeSlowly(in);
    if (!next)
      return;
    code = function().code.data();
    lists = function().lists.data();
    r = registers();
  }
}

} // namespace alsp::execution
