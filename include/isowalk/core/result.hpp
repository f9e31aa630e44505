// How the library refuses a key, a secret or a parameter set.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace isowalk {

/// New causes are added at the end.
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
};

class Refusal : public std::invalid_argument {
 public:
  [[gnu::cold]] Refusal(Cause cause, const std::string& message) : std::invalid_argument(message), cause_(cause) {}
  [[gnu::cold]] Refusal(Cause cause, const char* message) : std::invalid_argument(message), cause_(cause) {}
  [[nodiscard]] Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

/// A value, or why there is none. Reading a missing value throws the refusal.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(const T& value) : state_(value) {}
  Result(T&& value) : state_(std::move(value)) {}
  Result(Refusal refusal) : state_(std::move(refusal)) {}

  explicit operator bool() const { return std::holds_alternative<T>(state_); }
  [[nodiscard]] const Refusal& refusal() const { return std::get<Refusal>(state_); }

  [[nodiscard]] const T& value() const& {
    if (!*this) throw Refusal(refusal());
    return std::get<T>(state_);
  }
  [[nodiscard]] T value() && { return value(); }
  const T& operator*() const& { return value(); }
  T operator*() && { return value(); }
  const T* operator->() const { return &value(); }

 private:
  std::variant<T, Refusal> state_;
};

}  // namespace isowalk
