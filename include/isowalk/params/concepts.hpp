// A parameter set as a type.
#pragma once

#include <string_view>

#include <isowalk/mp/modulus.hpp>
#include <isowalk/params/parameter_set.hpp>

namespace isowalk {
/// Parameter sets as types.
namespace params {

/// Real and imaginary part, in decimal or 0x hex. Text keeps large bases out of constant evaluation.
using CoordinatesText = std::array<std::string_view, 2>;
/// x(P), x(Q) and x(P - Q).
using BasisText = std::array<CoordinatesText, 3>;

/// A set's optional `origin`.
struct OriginText {
  Origin::Walk walk;
  std::string_view start;
  std::string_view seed;
};

/// Stands for whichever set of up to `MaxBits` bits is given to the constructor.
template <std::size_t MaxBits = max_prime_bits>
struct Runtime {
  static constexpr std::size_t max_bits = MaxBits;
};

}  // namespace params

/// A set known at compile time. Each exchange over it checks it first, unless it also has `verified = true`: the claim
/// that it is valid, and that for an even degree N, [N/2]Q = (0, 0).
template <class P>
concept StaticParams = requires {
  { P::name } -> std::convertible_to<std::string_view>;
  { P::cofactor } -> std::convertible_to<std::uint64_t>;
  { P::curve_a } -> std::convertible_to<params::CoordinatesText>;
  { P::alice_factors } -> std::convertible_to<std::span<const Factor>>;
  { P::bob_factors } -> std::convertible_to<std::span<const Factor>>;
  { P::alice_basis } -> std::convertible_to<params::BasisText>;
  { P::bob_basis } -> std::convertible_to<params::BasisText>;
};

/// A `params::Runtime` of any capacity.
template <class P>
concept RuntimeParams = std::same_as<P, params::Runtime<P::max_bits>>;

/// What an exchange takes as its set: a type that holds one, or one that stands for a value.
template <class P>
concept Params = StaticParams<P> || RuntimeParams<P>;

/// The set's prime as a modulus, derived from its factors.
template <StaticParams P>
struct PrimeOf {
  /// The limbs of p, lowest first.
  static constexpr auto value = mp::detail::smooth_minus_one<mp::detail::product_bits(P::alice_factors) +
                                                             mp::detail::product_bits(P::bob_factors)>(
      P::cofactor, P::alice_factors, P::bob_factors);
};

namespace detail {

template <class P>
struct ModulusOf : std::type_identity<RuntimeModulus<P::max_bits>> {};
template <StaticParams P>
struct ModulusOf<P> : std::type_identity<PrimeOf<P>> {};

template <class P>
concept Verified = P::verified;

[[gnu::cold]] inline Coordinates parse_coordinates(const params::CoordinatesText& text) {
  return {Natural::parse(text[0]), Natural::parse(text[1])};
}

[[gnu::cold]] inline Side parse_side(std::span<const Factor> factors, const params::BasisText& basis) {
  return {{factors.begin(), factors.end()},
          {parse_coordinates(basis[0]), parse_coordinates(basis[1]), parse_coordinates(basis[2])}};
}

}  // namespace detail

/// `PrimeOf` a static set, or the `RuntimeModulus` of a run-time one's capacity.
template <Params P>
using ModulusOf = typename detail::ModulusOf<P>::type;

/// The type's set as a value.
template <StaticParams P>
[[gnu::cold]] ParameterSet describe() {
  ParameterSet set{.name = std::string(P::name),
                   .p = Natural(PrimeOf<P>::value),
                   .cofactor = P::cofactor,
                   .curve_a = detail::parse_coordinates(P::curve_a),
                   .alice = detail::parse_side(P::alice_factors, P::alice_basis),
                   .bob = detail::parse_side(P::bob_factors, P::bob_basis)};
  if constexpr (requires { P::origin; }) {
    set.origin = {P::origin.walk, std::string(P::origin.start), std::string(P::origin.seed)};
  }
  if constexpr (requires {
                  { P::default_scheme } -> std::convertible_to<Scheme>;
                })
    set.default_scheme = P::default_scheme;
  return set;
}

}  // namespace isowalk
