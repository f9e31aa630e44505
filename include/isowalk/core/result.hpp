// How the library refuses a key, a secret or a parameter set.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include <isowalk/core/detail/phrase.hpp>

namespace isowalk {

/// New causes are added at the end, and named in cause_name.hpp.
enum class Cause : std::uint8_t {
  wrong_length,
  coordinate_too_large,
  zero_coordinate,
  singular_curve,
  p_outside_torsion,
  q_outside_torsion,
  p_order_too_small,
  q_order_too_small,
  dependent_points,
  q_not_above_origin,
  wrong_pairing,
  bad_secret,
  bad_mask,
  bad_parameters,
  bad_file,
  wrong_sum_order,
  wrong_kernel_order,
  faulty_images,
  reflected_key,
  bad_password,
  not_supersingular,
  bad_compression,
  bad_proof,
  bad_signature,
  bad_plan,
  bad_prime,
  not_on_curve,
  different_fields,
  different_curves,
  not_a_square,
  order_not_smooth,
  wrong_order,
  no_logarithm,
  not_isomorphic,
  no_montgomery_model,
  secret_reused,
  not_comparable,
};

class Refusal : public std::invalid_argument {
 public:
  [[gnu::cold]] Refusal(Cause cause, const std::string& message) : std::invalid_argument(message), cause_(cause) {}
  [[gnu::cold]] Refusal(Cause cause, const char* message) : std::invalid_argument(message), cause_(cause) {}
  [[nodiscard]] Cause cause() const { return cause_; }

  /// The same refusal, saying what it is about.
  [[nodiscard, gnu::cold]] Refusal about(const std::string& subject) const {
    return {cause_, detail::phrase({subject, ": ", what()})};
  }

 private:
  Cause cause_;
};

/// A value, or why there is none. Reading a missing value throws the refusal.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(const T& value) : value_(value) {}
  Result(T&& value) : value_(std::move(value)) {}
  Result(Refusal refusal) : refusal_(std::move(refusal)) {}

  explicit operator bool() const { return value_.has_value(); }
  [[nodiscard]] const Refusal& refusal() const { return refusal_.value(); }

  [[nodiscard]] const T& value() const& {
    if (!*this) throw Refusal(refusal());
    return *value_;
  }
  [[nodiscard]] T value() && { return value(); }
  const T& operator*() const& { return value(); }
  T operator*() && { return value(); }
  const T* operator->() const { return &value(); }

 private:
  // Just one of these is there.
  std::optional<T> value_;
  std::optional<Refusal> refusal_;
};

}  // namespace isowalk
