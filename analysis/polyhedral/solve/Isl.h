#pragma once

// Ownership and conversion for isl's C interface.

#include "polyhedral/model/LinearForm.h"

#include <isl/aff.h>
#include <isl/constraint.h>
#include <isl/set.h>
#include <isl/val.h>

#include <memory>

namespace alsp::polyhedral {

struct IslFree {
  void operator()(isl_val *value) const { isl_val_free(value); }
  void operator()(isl_aff *sum) const { isl_aff_free(sum); }
  void operator()(isl_set *set) const { isl_set_free(set); }
  void operator()(isl_point *point) const { isl_point_free(point); }
  void operator()(isl_basic_set *set) const { isl_basic_set_free(set); }
  void operator()(isl_basic_set_list *list) const { isl_basic_set_list_free(list); }
  void operator()(isl_constraint *constraint) const { isl_constraint_free(constraint); }
  void operator()(isl_constraint_list *list) const { isl_constraint_list_free(list); }
};

template <typename T>
using Owned = std::unique_ptr<T, IslFree>;

template <typename T>
Owned<T> own(T *object) {
  return Owned<T>(object);
}

/// Takes the value. Nothing unless it is an integer of 64 bits.
inline std::optional<int64_t> takeInteger(isl_val *taken) {
  Owned<isl_val> value(taken);
  if (isl_val_is_int(taken) != isl_bool_true || isl_val_cmp_si(taken, INT64_MAX) > 0 ||
      isl_val_cmp_si(taken, -INT64_MAX) < 0)
    return std::nullopt;
  return isl_val_get_num_si(taken);
}

/// Visits the constraints of a basic set, whose quotients must be known.
inline void forEachConstraint(isl_basic_set *set,
                              llvm::function_ref<void(isl_aff *, bool isEquality)> visit) {
  Owned<isl_constraint_list> list = own(isl_basic_set_get_constraint_list(set));
  for (int i = 0; i < isl_constraint_list_size(list.get()); ++i) {
    Owned<isl_constraint> each = own(isl_constraint_list_get_at(list.get(), i));
    visit(own(isl_constraint_get_aff(each.get())).get(),
          isl_constraint_is_equality(each.get()) == isl_bool_true);
  }
}

} // namespace alsp::polyhedral
