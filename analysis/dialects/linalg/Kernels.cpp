#include "dialects/linalg/Kernels.h"

#include "dialects/Define.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace alsp::dialects {
namespace {

using KernelKind = Kernel::Kind;

struct ProductRow {
  const char *name;
  const char *loops;
  const char *first;
  const char *second;
  const char *output;
  /// The name of its quantized twin, if it has one.
  const char *quantized = nullptr;
};

constexpr ProductRow kProducts[] = {
    {"dot", "k", "k", "k", ""},
    {"matvec", "mk", "mk", "k", "m"},
    {"vecmat", "nk", "k", "kn", "n"},
    {"matmul", "mnk", "mk", "kn", "mn", "quantized_matmul"},
    {"mmt4d", "mnkMNK", "mkMK", "nkNK", "mnMN"},
    {"batch_matvec", "bmk", "bmk", "bk", "bm"},
    {"batch_vecmat", "bnk", "bk", "bkn", "bn"},
    {"batch_matmul", "bmnk", "bmk", "bkn", "bmn", "quantized_batch_matmul"},
    {"batch_reduce_matmul", "bmnk", "bmk", "bkn", "mn"},
    {"batch_mmt4d", "bmnkMNK", "bmkMK", "bnkNK", "bmnMN"},
    {"conv_1d", "wW", "w", "W", "w"},
    {"conv_2d", "hwHW", "hw", "HW", "hw"},
    {"conv_3d", "dhwDHW", "dhw", "DHW", "dhw"},
    {"conv_1d_nwc_wcf", "nwfWc", "nwc", "Wcf", "nwf"},
    {"conv_1d_ncw_fcw", "nfwcW", "ncw", "fcW", "nfw"},
    {"conv_2d_nhwc_hwcf", "nhwfHWc", "nhwc", "HWcf", "nhwf", "conv_2d_nhwc_hwcf_q"},
    {"conv_2d_nhwc_fhwc", "nhwfHWc", "nhwc", "fHWc", "nhwf", "conv_2d_nhwc_fhwc_q"},
    {"conv_2d_nchw_fchw", "nfhwcHW", "nchw", "fcHW", "nfhw", "conv_2d_nchw_fchw_q"},
    {"conv_2d_ngchw_fgchw", "ngfhwcHW", "ngchw", "fgcHW", "ngfhw"},
    {"conv_2d_ngchw_gfchw", "ngfhwcHW", "ngchw", "gfcHW", "ngfhw", "conv_2d_ngchw_gfchw_q"},
    {"conv_2d_nhwgc_gfhwc", "nhwgfHWc", "nhwgc", "gfHWc", "nhwgf", "conv_2d_nhwgc_gfhwc_q"},
    {"conv_3d_ndhwc_dhwcf", "ndhwfDHWc", "ndhwc", "DHWcf", "ndhwf", "conv_3d_ndhwc_dhwcf_q"},
    {"conv_3d_ncdhw_fcdhw", "nfdhwcDHW", "ncdhw", "fcDHW", "nfdhw"},
    {"depthwise_conv_1d_nwc_wc", "nwcW", "nwc", "Wc", "nwc"},
    {"depthwise_conv_1d_ncw_cw", "nwcW", "ncw", "cW", "ncw"},
    {"depthwise_conv_1d_nwc_wcm", "nwcmW", "nwc", "Wcm", "nwcm"},
    {"depthwise_conv_2d_nhwc_hwc", "nhwcHW", "nhwc", "HWc", "nhwc", "depthwise_conv_2d_nhwc_hwc_q"},
    {"depthwise_conv_2d_nchw_chw", "nhwcHW", "nchw", "cHW", "nchw"},
    {"depthwise_conv_2d_nhwc_hwcm", "nhwcmHW", "nhwc", "HWcm", "nhwcm",
     "depthwise_conv_2d_nhwc_hwcm_q"},
    {"depthwise_conv_3d_ndhwc_dhwc", "ndhwDHWc", "ndhwc", "DHWc", "ndhwc"},
    {"depthwise_conv_3d_ncdhw_cdhw", "ndhwDHWc", "ncdhw", "cDHW", "ncdhw"},
    {"depthwise_conv_3d_ndhwc_dhwcm", "ndhwmDHWc", "ndhwc", "DHWcm", "ndhwcm"},
};

constexpr llvm::StringLiteral kUnaryFunctions =
    "exp log abs ceil floor negf reciprocal round sqrt rsqrt square tanh erf";
constexpr llvm::StringLiteral kBinaryFunctions =
    "add sub mul div div_unsigned max_signed min_signed max_unsigned min_unsigned powf";

/// The last word of the name of a pooling, and its function.
constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> kPoolings[] = {
    {"sum", "add"},
    {"max", "max_signed"},
    {"min", "min_signed"},
    {"max_unsigned", "max_unsigned"},
    {"min_unsigned", "min_unsigned"}};

bool movesWindow(char loop) { return StringRef("dhw").contains(loop); }

/// It may hold names that no release has. Those are never looked up.
llvm::StringMap<Kernel> makeKernels() {
  llvm::StringMap<Kernel> all;
  for (auto [name, loops, first, second, output, quantized] : kProducts) {
    all[name] = {KernelKind::Product, "", 2, loops, first, second, output};
    if (quantized)
      all[quantized] = {KernelKind::QuantizedProduct, "", 4, loops, first, second, output};
  }
  for (StringRef layout : words("nwc ncw nhwc nchw ndhwc")) {
    std::string window;
    for (char loop : llvm::make_filter_range(layout, movesWindow))
      window += llvm::toUpper(loop);
    for (auto [suffix, function] : kPoolings)
      all[say("pooling_", layout, "_", suffix)] = {KernelKind::Pooling, function,     2,
                                                   say(layout, window), layout.str(), window,
                                                   layout.str()};
  }
  for (StringRef functions : {kUnaryFunctions, kBinaryFunctions, llvm::StringLiteral("select")})
    for (StringRef function : words(functions))
      all[function.ends_with("_signed") ? function.split('_').first : function] = {
          KernelKind::Elementwise, function, arityOf(function)};
  all["copy"] = {KernelKind::Copy};
  all["fill"] = {KernelKind::Fill};
  all["fill_rng_2d"] = {KernelKind::Random, "", 3, "mn", "", "", "mn"};
  return all;
}

} // namespace

const Kernel *kernelNamed(StringRef operation) {
  static const llvm::StringMap<Kernel> kKernels = makeKernels();
  auto found = operation.consume_front("linalg.") ? kKernels.find(operation) : kKernels.end();
  return found == kKernels.end() ? nullptr : &found->second;
}

size_t arityOf(StringRef function) {
  auto isAmong = [&](StringRef list) {
    return llvm::is_contained(llvm::split(list, ' '), function);
  };
  return isAmong(kUnaryFunctions)    ? 1
         : isAmong(kBinaryFunctions) ? 2
         : function == "select"      ? 3
                                     : 0;
}

SmallVector<affine::Map> mapsOf(affine::Context &algebra, const Kernel &kernel,
                                ArrayRef<int64_t> strides, ArrayRef<int64_t> dilations) {
  auto variable = [&](char loop) { return algebra.dim(kernel.loops.find(loop)); };
  auto mapOf = [&](StringRef subscripts, bool hasWindows) {
    SmallVector<affine::Expr> results;
    size_t axis = 0;
    for (char loop : subscripts) {
      results.push_back(variable(loop));
      if (!hasWindows || !movesWindow(loop))
        continue;
      auto factor = [&](ArrayRef<int64_t> list) {
        return algebra.constant(list.empty() ? 1 : list[axis]);
      };
      results.back() =
          (variable(loop) * factor(strides)) + (variable(llvm::toUpper(loop)) * factor(dilations));
      ++axis;
    }
    return algebra.map(kernel.loops.size(), 0, results);
  };
  SmallVector<affine::Map> maps{mapOf(kernel.first, true), mapOf(kernel.second, false)};
  maps.resize(kernel.inputCount, mapOf("", false));
  maps.push_back(mapOf(kernel.output, false));
  return maps;
}

size_t windowRankOf(const Kernel &kernel) { return llvm::count_if(kernel.loops, movesWindow); }

} // namespace alsp::dialects
