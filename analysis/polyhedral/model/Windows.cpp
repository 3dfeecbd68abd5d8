// Nothing checks that a view fits its source, so an access that is within the view may still be
// outside the buffer.

#include "polyhedral/model/Windows.h"

namespace alsp::polyhedral {

using namespace ir;
using affine::ExprKind;
using From = Provenance::Kind;

namespace {

class WindowFinder {
public:
  WindowFinder(ViewChain &chain, Coordinates subscripts)
      : chain(chain), links(chain.links()), variables(chain.values.variables),
        coordinates(std::move(subscripts)) {}

  std::vector<Window> find() {
    size_t end = links.size() - 1;
    while (end > 0 && !mayOverrun(end - 1))
      --end;
    for (size_t link = 0; link < end;)
      link = stepFrom(link);
    return std::move(windows);
  }

private:
  bool mayOverrun(size_t link) {
    if (!links[link].is(From::Cast))
      return links[link].is(From::Slice) || links[link].is(From::Bytes) ||
             links[link].is(From::Reinterpret);
    // A cast asserts its sizes, which is wrong if the source is known to have others.
    return llvm::any_of(llvm::zip(chain.sizesOf(link), chain.sizesOf(link + 1)), [](auto sizes) {
      auto [claimed, real] = sizes;
      return real.asConstant() && claimed != real;
    });
  }

  /// Returns the link that the coordinates are then in.
  size_t stepFrom(size_t link) {
    if (links[link].is(From::Reinterpret))
      return stepToBuffer(link);
    if (!chain.translate(link, coordinates, /*needsAffine=*/false) && !regroup(link) &&
        !countBytes(link))
      coverAllOf(link + 1);
    if (mayOverrun(link))
      windows.push_back(
          {nameOf(link + 1), coordinates, chain.sizesOf(link + 1), /*isFlat=*/false, doubt});
    return link + 1;
  }

  std::string nameOf(size_t link) const { return links[link].memref->spelling(); }

  void coverAllOf(size_t link) {
    coordinates.clear();
    for (const LinearForm &size : chain.sizesOf(link))
      coordinates.push_back(variables.lane(size));
    doubt = say("it is not known where ", nameOf(0), " lies in ", nameOf(link));
  }

  LinearForm productOf(ArrayRef<LinearForm> sizes) {
    LinearForm product = 1;
    for (const LinearForm &size : sizes)
      product = variables.usable(variables.combine(ExprKind::Mul, product, size));
    return product;
  }

  LinearForm flatten(ArrayRef<LinearForm> digits, ArrayRef<LinearForm> sizes) {
    LinearForm flat;
    for (auto [digit, size] : llvm::zip(digits, sizes))
      flat = variables.usable(variables.combine(ExprKind::Mul, flat, size) + digit);
    return flat;
  }

  /// Handles an expansion or a collapse in which only the first size of a group is not a constant.
  bool regroup(size_t link) {
    bool expands = links[link].is(From::Expand);
    if (!expands && !links[link].is(From::Collapse))
      return false;
    Coordinates sizes = chain.sizesOf(expands ? link : link + 1);
    SmallVector<Attribute> groups = links[link].from.groups.elements();
    if (groups.size() != links[expands ? link + 1 : link].type().rank())
      return false;
    Coordinates outer;
    size_t first = 0;
    for (auto [i, group] : llvm::enumerate(groups)) {
      size_t count = group.elements().size();
      if (count == 0 || first + count > sizes.size())
        return false;
      ArrayRef<LinearForm> own = ArrayRef(sizes).slice(first, count);
      if (llvm::any_of(own.drop_front(), [](const auto &each) { return each.asConstant() < 1; }))
        return false;
      if (expands)
        outer.push_back(flatten(ArrayRef(coordinates).slice(first, count), own));
      for (size_t k = 0; !expands && k < count; ++k) {
        LinearForm digit =
            variables.combine(ExprKind::FloorDiv, coordinates[i], productOf(own.drop_front(k + 1)));
        outer.push_back(k == 0 ? digit : variables.combine(ExprKind::Mod, digit, own[k]));
      }
      first += count;
    }
    if (!expands && first != sizes.size())
      return false;
    coordinates = std::move(outer);
    return true;
  }

  bool countBytes(size_t link) {
    if (!links[link].is(From::Bytes))
      return false;
    std::optional<int64_t> bytes = bytesOf(links[link].type().element());
    LinearForm start = chain.values.formsOf(links[link].from.offsets)->front();
    coordinates = {bytes ? variables.usable(start + variables.lane(LinearForm(*bytes)) +
                                            (flatten(coordinates, chain.sizesOf(link)) * *bytes))
                         : variables.free(say("the byte at which ", nameOf(link), " is accessed"),
                                          kInnermost)};
    return true;
  }

  /// A reinterpretation counts from the start of the buffer, whatever views lie between.
  size_t stepToBuffer(size_t link) {
    size_t base = link + 1;
    while (base + 1 < links.size() && !links[base].is(From::Bytes))
      ++base;
    auto offsets = chain.values.formsOf(links[link].from.offsets);
    auto strides = chain.values.formsOf(links[link].from.strides);
    Type type = links[base].type();
    std::string unknownSize =
        say("it is not known how large the buffer behind ", nameOf(link), " is");
    if (!offsets || offsets->size() != 1 || !strides || !type.isRanked() || type.layout()) {
      windows.push_back({nameOf(base), {0}, {0}, /*isFlat=*/true, unknownSize});
    } else if (LinearForm size = productOf(chain.sizesOf(base));
               offsets->front().asConstant() != 0 || !chain.isRowMajor(link) ||
               productOf(chain.sizesOf(link)) != size) {
      LinearForm flat = offsets->front();
      for (auto [coordinate, stride] : llvm::zip(coordinates, *strides))
        flat = variables.usable(flat + variables.combine(ExprKind::Mul, coordinate, stride));
      // An argument or a view of bytes may be the start of a larger buffer.
      bool isWhole = !links[base].is(From::Unknown) && !links[base].is(From::Bytes);
      windows.push_back(
          {nameOf(base), {flat}, {size}, /*isFlat=*/true, isWhole ? doubt : unknownSize});
    }
    coverAllOf(base);
    return base;
  }

  ViewChain &chain;
  ArrayRef<ViewChain::Link> links;
  Variables &variables;
  Coordinates coordinates;
  std::string doubt;
  std::vector<Window> windows;
};

} // namespace

std::vector<Window> windowsOf(ViewChain &chain, Coordinates subscripts) {
  return WindowFinder(chain, std::move(subscripts)).find();
}

} // namespace alsp::polyhedral
