#include "execution/Inputs.h"

#include "execution/Hashing.h"

#include "llvm/ADT/APFloat.h"

#include <cmath>

namespace alsp::execution {

using namespace ir;
using llvm::APFloat;
using llvm::APInt;

namespace {

APInt floatBitsOf(double number, const llvm::fltSemantics &semantics) {
  APFloat value(APFloat::semanticsHasSignedRepr(semantics) ? number : std::abs(number));
  bool losesInformation = false;
  value.convert(semantics, APFloat::rmNearestTiesToEven, &losesInformation);
  return value.bitcastToAPInt();
}

APInt smallBitsOf(int64_t number, Type type) {
  return type.isFloat() ? floatBitsOf(static_cast<double>(number), type.floatSemantics())
                        : APInt(64, number).sextOrTrunc(type.width());
}

void addExtremes(Type type, ArrayRef<Attribute> constants, std::vector<APInt> &choices) {
  if (type.isFloat()) {
    const llvm::fltSemantics &semantics = type.floatSemantics();
    choices.insert(choices.end(), {floatBitsOf(-0.0, semantics), floatBitsOf(0.5, semantics),
                                   APFloat::getLargest(semantics).bitcastToAPInt(),
                                   APFloat::getSmallest(semantics).bitcastToAPInt()});
    if (APFloat::semanticsHasInf(semantics))
      choices.insert(choices.end(), {APFloat::getInf(semantics).bitcastToAPInt(),
                                     APFloat::getInf(semantics, true).bitcastToAPInt(),
                                     APFloat::getNaN(semantics).bitcastToAPInt()});
  } else {
    choices.insert(choices.end(), {APInt::getSignedMinValue(type.width()),
                                   APInt::getSignedMaxValue(type.width())});
  }
  // The constants may be of another document, in which types are other objects.
  for (Attribute constant : constants)
    if (dialects::formatOf(constant.type()) == dialects::formatOf(type))
      choices.insert(choices.end(), {constant.bits(), constant.bits() + 1, constant.bits() - 1});
}

} // namespace

DataSource::DataSource(const Inputs &inputs, uint64_t source, Type type)
    : key(hashOf(inputs.seed, source)), type(type) {
  auto addRange = [&](int64_t least, int64_t most) {
    for (int64_t number = least; number <= most; ++number)
      choices.push_back(smallBitsOf(number, type));
  };
  switch (inputs.seed % kKindsOfData) {
  case 0:
    addRange(1, type.isFloat() && type.width() <= 8 ? 6 : 99);
    break;
  case 1:
    break;
  case 2:
    // Without negative numbers, the data can serve as subscripts.
    addRange(inputs.seed / kKindsOfData % 2 == 0 ? 0 : -2, 2);
    break;
  default:
    addRange(-1, 2);
    addExtremes(type, inputs.constants, choices);
  }
}

APInt DataSource::at(uint64_t index) const {
  uint64_t word = hashOf(key, index);
  if (!choices.empty())
    return choices[word % choices.size()];
  if (type.isFloat()) {
    double fraction = std::ldexp(static_cast<double>(static_cast<int64_t>(word)), -62);
    return floatBitsOf(fraction, type.floatSemantics());
  }
  SmallVector<uint64_t> words{word};
  while (words.size() * 64 < type.width())
    words.push_back(hashOf(words.back(), key));
  return {type.width(), words};
}

bool applyChoice(const SizeChoice &choice, ArrayRef<Parameter> parameters, Inputs &inputs) {
  auto [name, dimension] = StringRef(choice.name).ltrim('%').split(':');
  const Parameter *found = llvm::find_if(parameters, [name = name](const Parameter &each) {
    return StringRef(each.name).ltrim('%') == name;
  });
  if (found == parameters.end())
    return false;
  size_t position = found - parameters.begin();
  if (isIntegerOrIndex(found->type) && dimension.empty()) {
    inputs.scalars[position] = APInt(64, choice.value).sextOrTrunc(found->type.width());
    return true;
  }
  if (!found->type.isMemRef() || !found->type.isRanked() || choice.value < 0)
    return false;
  bool isApplied = false;
  for (size_t i = 0, dynamic = 0; i < found->type.rank(); ++i) {
    if (found->type.shape()[i] != kDynamic)
      continue;
    if (dimension.empty() || dimension == say(i)) {
      inputs.sizes[position].resize(found->type.dynamicSizeCount(), kDynamic);
      inputs.sizes[position][dynamic] = choice.value;
      isApplied = true;
    }
    ++dynamic;
  }
  return isApplied;
}

void completeSizes(ArrayRef<Parameter> parameters, Inputs &inputs,
                   llvm::function_ref<int64_t(Type)> choose) {
  for (auto [position, parameter] : llvm::enumerate(parameters)) {
    if (!parameter.type.isMemRef() || parameter.type.dynamicSizeCount() == 0)
      continue;
    SmallVector<int64_t> &sizes = inputs.sizes[position];
    sizes.resize(parameter.type.dynamicSizeCount(), kDynamic);
    for (int64_t &size : sizes)
      size = size == kDynamic ? choose(parameter.type) : size;
  }
}

SmallVector<int64_t> shapeOf(size_t position, Type type, const Inputs &inputs) {
  SmallVector<int64_t> shape(type.shape());
  size_t next = 0;
  for (int64_t &size : shape)
    size = size == kDynamic ? inputs.sizes.at(position)[next++] : size;
  return shape;
}

} // namespace alsp::execution
