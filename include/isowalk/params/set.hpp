// The two roles, and a parameter set as a value.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <isowalk/mp/factor.hpp>

namespace isowalk {

/// A party to an exchange. Each has its own degree.
enum class Role : std::uint8_t { alice, bob };
/// The party whose kernels lie in E[A].
inline constexpr Role alice = Role::alice;
/// The party whose kernels lie in E[B].
inline constexpr Role bob = Role::bob;

/// The peer.
constexpr Role other(Role role) { return role == alice ? bob : alice; }

/// "alice" or "bob".
constexpr std::string_view name(Role role) { return role == alice ? "alice" : "bob"; }

/// The role of that name, if there is one.
constexpr std::optional<Role> role_named(std::string_view text) {
  for (const Role role : {alice, bob}) {
    if (text == name(role)) return role;
  }
  return std::nullopt;
}

/// Its place in an array of two.
constexpr std::size_t role_index(Role role) { return static_cast<std::size_t>(role); }

/// The two-role exchanges. A new one is a name here, and a row of rules in scheme.hpp.
enum class Scheme : std::uint8_t { sidh, msidh, tersidh, binsidh, mdsidh };

/// An element of Fp2 as integers: real, then imaginary.
using Coordinates = std::array<Natural, 2>;

/// One party's degree, and a basis of the start curve's torsion of that order.
struct Side {
  std::vector<Factor> factors;       ///< Of the degree.
  std::array<Coordinates, 3> basis;  ///< x(P), x(Q), x(P - Q).

  friend bool operator==(const Side&, const Side&) = default;
};

/// How a set's maker says its start curve was made. Nothing can check the claim.
struct Origin {
  /// What led to the curve: no claim, no walk, a walk that was not kept, or one that a public seed repeats.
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
  Coordinates curve_a;  ///< A.
  Side alice;
  Side bob;
  Origin origin = {};
  /// The exchange that the set is meant for, where its degrees do not tell.
  std::optional<Scheme> default_scheme = {};

  [[nodiscard]] const Side& side(Role role) const { return role == Role::alice ? alice : bob; }
  /// Of the role's isogenies.
  [[nodiscard]] Natural degree(Role role) const { return product(side(role).factors); }
  /// In bytes, uncompressed: three elements of Fp2.
  [[nodiscard]] std::size_t public_key_size() const { return 6 * ((p.bit_length() + 7) / 8); }

  friend bool operator==(const ParameterSet&, const ParameterSet&) = default;
};

/// The limit on a set's name, in UTF-8.
inline constexpr std::size_t max_name_bytes = 100;

}  // namespace isowalk
