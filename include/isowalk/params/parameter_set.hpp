// A parameter set as a value, and the checks that need no field arithmetic.
#pragma once

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <vector>

#include <isowalk/core/result.hpp>
#include <isowalk/curve/addition_chain.hpp>
#include <isowalk/mp/factor.hpp>

namespace isowalk {

/// Alice's degree is the even one.
enum class Role : std::uint8_t { alice, bob };
inline constexpr Role alice = Role::alice;
inline constexpr Role bob = Role::bob;

constexpr Role other(Role role) { return role == alice ? bob : alice; }
constexpr std::string_view name(Role role) { return role == alice ? "alice" : "bob"; }

/// An element of Fp2 as integers: real, then imaginary.
using Coordinates = std::array<Natural, 2>;

/// One party's degree, and a basis of the start curve's torsion of that order.
struct Side {
  std::vector<Factor> factors;
  std::array<Coordinates, 3> basis;  ///< x(P), x(Q), x(P - Q).

  friend bool operator==(const Side&, const Side&) = default;
};

/// How a set's maker says its start curve was made. Nothing can check the claim.
struct Origin {
  enum class Walk : std::uint8_t { unknown, none, secret, seeded };

  Walk walk = Walk::unknown;
  std::string start;  ///< Where the walk began: "j1728", "a6", or the name of another set.
  std::string seed;   ///< In hex, for a seeded walk, which is therefore public.

  friend bool operator==(const Origin&, const Origin&) = default;
};

/// p = (Alice's degree)(Bob's degree)(cofactor) - 1, and the start curve y^2 = x^3 + Ax^2 + x over Fp2.
struct ParameterSet {
  std::string name;
  Natural p;
  std::uint64_t cofactor = 1;
  Coordinates curve_a;
  Side alice;
  Side bob;
  Origin origin = {};

  [[nodiscard]] const Side& side(Role role) const { return role == Role::alice ? alice : bob; }
  [[nodiscard]] Natural degree(Role role) const { return product(side(role).factors); }
  [[nodiscard]] std::size_t public_key_size() const { return 6 * ((p.bit_length() + 7) / 8); }

  friend bool operator==(const ParameterSet&, const ParameterSet&) = default;
};

inline constexpr std::size_t max_name_bytes = 100;

namespace detail {

inline std::vector<Factor> concatenate(std::span<const Factor> first, std::span<const Factor> second) {
  std::vector<Factor> all(first.begin(), first.end());
  all.insert(all.end(), second.begin(), second.end());
  return all;
}

[[noreturn]] inline void refuse_parameters(const std::string& why) { throw Refusal(Cause::bad_parameters, why); }

inline void check_name(std::string_view name, const std::string& where = "name") {
  if (name.empty() || name.size() > max_name_bytes) {
    refuse_parameters(where + " must have 1 to " + std::to_string(max_name_bytes) + " bytes");
  }
  if (std::ranges::any_of(name, [](unsigned char c) { return c < 0x20 || c == 0x7f; })) {
    refuse_parameters(where + " has a control character");
  }
}

/// Bounds the factors before anything multiplies them out.
inline void check_factors(std::span<const Factor> alice_factors, std::span<const Factor> bob_factors) {
  std::set<std::uint32_t> seen;
  std::uint64_t least_bits = 0;
  for (const Role role : {alice, bob}) {
    const auto factors = role == alice ? alice_factors : bob_factors;
    const std::string where = std::string(name(role)) + ".factors";
    if (factors.empty()) refuse_parameters(where + " is empty");
    for (const auto [prime, exponent] : factors) {
      const std::string subject = where + ": " + std::to_string(prime);
      if (prime > max_degree) refuse_parameters(subject + " is over the limit of 65535 for a prime degree");
      if (!is_small_prime(prime)) refuse_parameters(subject + " is not a prime");
      if (exponent == 0) refuse_parameters(subject + " has exponent 0");
      if (!seen.insert(prime).second) refuse_parameters(subject + " appears twice, but the degrees must be coprime");
      least_bits += std::uint64_t{exponent} * static_cast<std::uint64_t>(31 - std::countl_zero(prime));
      if (least_bits > max_prime_bits) refuse_parameters("the factors multiply to over the limit of 16384 bits");
    }
    if (role == alice && !seen.contains(2)) refuse_parameters("alice.factors lacks 2: her degree is the even one");
  }
  if (product(alice_factors) == Natural(2)) refuse_parameters("alice.factors: her degree must be more than 2");
}

}  // namespace detail

/// Throws a Refusal unless the set is within the limits and its integers agree with one another.
inline void check_structure(const ParameterSet& set) {
  detail::check_name(set.name);
  if (!set.origin.start.empty()) detail::check_name(set.origin.start, "origin.start");
  if (set.p.bit_length() > max_prime_bits) detail::refuse_parameters("p has more than 16384 bits");
  detail::check_factors(set.alice.factors, set.bob.factors);

  if (product(detail::concatenate(set.alice.factors, set.bob.factors)) * set.cofactor != set.p + 1) {
    detail::refuse_parameters("p + 1 is not the product of alice.factors, bob.factors and the cofactor");
  }
  if (set.p % 4 != 3) detail::refuse_parameters("p is not 3 mod 4");

  const auto check_range = [&](const Coordinates& x, const std::string& where) {
    if (x[0] >= set.p || x[1] >= set.p) detail::refuse_parameters(where + " has a coordinate that is not below p");
  };
  check_range(set.curve_a, "curve.A");
  for (const Role role : {alice, bob}) {
    for (const Coordinates& x : set.side(role).basis) check_range(x, std::string(name(role)) + ".basis");
  }
}

}  // namespace isowalk
