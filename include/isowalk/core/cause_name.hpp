#pragma once

#include <string_view>

#include <isowalk/core/result.hpp>

namespace isowalk {

/// The enumerator's own spelling.
constexpr std::string_view name(Cause cause) {
#define ISOWALK_NAME_OF(each) \
  case Cause::each:           \
    return #each
  switch (cause) {
    ISOWALK_NAME_OF(wrong_length);
    ISOWALK_NAME_OF(coordinate_too_large);
    ISOWALK_NAME_OF(zero_coordinate);
    ISOWALK_NAME_OF(singular_curve);
    ISOWALK_NAME_OF(p_outside_torsion);
    ISOWALK_NAME_OF(q_outside_torsion);
    ISOWALK_NAME_OF(p_order_too_small);
    ISOWALK_NAME_OF(q_order_too_small);
    ISOWALK_NAME_OF(dependent_points);
    ISOWALK_NAME_OF(q_not_above_origin);
    ISOWALK_NAME_OF(wrong_pairing);
    ISOWALK_NAME_OF(bad_secret);
    ISOWALK_NAME_OF(bad_mask);
    ISOWALK_NAME_OF(bad_parameters);
    ISOWALK_NAME_OF(bad_file);
    ISOWALK_NAME_OF(wrong_sum_order);
    ISOWALK_NAME_OF(wrong_kernel_order);
    ISOWALK_NAME_OF(faulty_images);
    ISOWALK_NAME_OF(reflected_key);
    ISOWALK_NAME_OF(bad_password);
    ISOWALK_NAME_OF(not_supersingular);
    ISOWALK_NAME_OF(bad_compression);
    ISOWALK_NAME_OF(bad_proof);
    ISOWALK_NAME_OF(bad_signature);
    ISOWALK_NAME_OF(bad_plan);
    ISOWALK_NAME_OF(bad_prime);
    ISOWALK_NAME_OF(not_on_curve);
    ISOWALK_NAME_OF(different_fields);
    ISOWALK_NAME_OF(different_curves);
    ISOWALK_NAME_OF(not_a_square);
    ISOWALK_NAME_OF(order_not_smooth);
    ISOWALK_NAME_OF(wrong_order);
    ISOWALK_NAME_OF(no_logarithm);
    ISOWALK_NAME_OF(not_isomorphic);
    ISOWALK_NAME_OF(no_montgomery_model);
    ISOWALK_NAME_OF(secret_reused);
    ISOWALK_NAME_OF(not_comparable);
    ISOWALK_NAME_OF(not_isotropic);
    ISOWALK_NAME_OF(not_split);
    ISOWALK_NAME_OF(wrong_lattice);
    ISOWALK_NAME_OF(no_solution);
    ISOWALK_NAME_OF(too_large);
    ISOWALK_NAME_OF(not_in_field);
  }
#undef ISOWALK_NAME_OF
  return {};
}

}  // namespace isowalk
