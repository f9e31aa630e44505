// How the library refuses a key, a secret or a parameter set.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include <isowalk/core/detail/phrase.hpp>

namespace isowalk {

/// Why an input was refused, for a program to test. New ones are added at the end, and named in cause_name.hpp.
enum class Cause : std::uint8_t {
  wrong_length,          ///< A key, message or argument has another number of bytes.
  coordinate_too_large,  ///< An encoded integer is not below p.
  zero_coordinate,       ///< x = 0, or infinity, where the formulas cannot take it.
  singular_curve,        ///< A is 2 or -2.
  p_outside_torsion,     ///< [N]P is not infinity.
  q_outside_torsion,     ///< [N]Q is not infinity.
  p_order_too_small,     ///< P's order is a proper divisor of N.
  q_order_too_small,     ///< Q's order is a proper divisor of N.
  dependent_points,      ///< P and Q do not span E[N].
  q_not_above_origin,    ///< N is even, and [N/2]Q is not (0, 0).
  wrong_pairing,         ///< e_N(P, Q) is not the value that every honest key has.
  bad_secret,            ///< A secret is malformed, out of range, or of another scheme or set.
  bad_mask,              ///< A mask is out of range, or not of the kind that the scheme takes.
  bad_parameters,        ///< A set breaks a rule or a limit.
  bad_file,              ///< A file is malformed or too large.
  wrong_sum_order,       ///< P + Q has too small an order.
  wrong_kernel_order,    ///< A kernel point's order is not the degree, or it lies above (0, 0).
  faulty_images,         ///< A result failed its own check, as under a fault attack.
  reflected_key,         ///< The peer's key is this party's own.
  bad_password,          ///< A password is empty, or not of the form that is asked for.
  not_supersingular,     ///< The curve is ordinary.
  bad_compression,       ///< The bytes are not the one compressed form of any value.
  bad_proof,             ///< A round of identification does not verify.
  bad_signature,         ///< It does not verify.
  bad_plan,              ///< A plan is malformed, or is for other degrees.
  bad_prime,             ///< p is not a prime that is 3 mod 4.
  not_on_curve,          ///< No point of the curve has these coordinates.
  different_fields,      ///< The operands are over two fields.
  different_curves,      ///< The operands are on two curves.
  not_a_square,          ///< The element has no such root in its field.
  order_not_smooth,      ///< An order has a prime factor above max_degree.
  wrong_order,           ///< A stated order, or multiple of one, is not right.
  no_logarithm,          ///< The target is outside the subgroup of the base.
  not_isomorphic,        ///< No isomorphism over their field joins the curves.
  no_montgomery_model,   ///< The curve does not take the form y^2 = x^3 + Ax^2 + x.
  secret_reused,         ///< The secret has already served another peer key.
  not_comparable,        ///< Too few points over Fp2 are left to tell whether two isogenies are one map.
  not_isotropic,         ///< The Weil pairing of a kernel's two generators is not 1.
  not_split,             ///< The codomain is no product of curves.
  wrong_lattice,         ///< A lattice, or a quaternion in one, is not of the kind that is needed.
  no_solution,           ///< A norm equation has none that the search finds.
  too_large,             ///< A number is past a stated limit.
  not_in_field,          ///< An operand, or the result, lies only over a larger field.
};

/// The rejection of an input: a `Cause` for programs, and in `what()` a sentence for people.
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

  /// Whether there is a value.
  explicit operator bool() const { return value_.has_value(); }
  /// Throws std::bad_optional_access if there is a value.
  [[nodiscard]] const Refusal& refusal() const { return refusal_.value(); }

  /// Throws the refusal if there is none, as `*` and `->` do.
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
