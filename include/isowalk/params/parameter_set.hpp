// A parameter set, with the checks that need no field arithmetic.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <isowalk/core/printable.hpp>
#include <isowalk/core/result.hpp>
#include <isowalk/curve/addition_chain.hpp>
#include <isowalk/params/set.hpp>

namespace isowalk {

namespace detail {

inline std::vector<Factor> concatenate(std::span<const Factor> first, std::span<const Factor> second) {
  std::vector<Factor> all(first.size() + second.size());
  std::copy_n(second.data(), second.size(), std::copy_n(first.data(), first.size(), all.data()));
  return all;
}

[[noreturn]] inline void refuse_parameters(const std::string& why) { throw Refusal(Cause::bad_parameters, why); }

[[noreturn]] inline void refuse_prime_form() {
  refuse_parameters("p is not 3 mod 4, which isowalk needs, since it writes Fp2 as Fp(i) with i^2 = -1");
}

[[gnu::cold]] inline void check_name(std::string_view name, std::string_view where = "name") {
  if (name.empty() || name.size() > max_name_bytes) {
    refuse_parameters(phrase({where, " must have 1 to ", max_name_bytes, " bytes"}));
  }
  if (!ct::is_utf8(name).reveal_vartime()) refuse_parameters(phrase({where, " is not UTF-8"}));
  for (std::size_t k = 0; k < name.size(); ++k) {
    if (starts_unprintably(name.substr(k)))
      refuse_parameters(phrase({where, " has a control character, or U+FFFE or U+FFFF, which are no characters"}));
  }
}

/// Bounds the factors before anything multiplies them out.
[[gnu::cold]] inline void check_factors(std::span<const Factor> alice_factors, std::span<const Factor> bob_factors) {
  Buffer<bool> seen(max_degree + 1);
  std::uint64_t least_bits = 0;
  for (const Role role : {alice, bob}) {
    const auto factors = role == alice ? alice_factors : bob_factors;
    if (factors.empty()) refuse_parameters(phrase({name(role), ".factors is empty"}));
    for (const auto [prime, exponent] : factors) {
      const auto refuse = [&, subject = prime](const char* why) {
        refuse_parameters(phrase({name(role), ".factors: ", subject, why}));
      };
      if (prime > max_degree) refuse(" is over the limit of 65535 for a prime degree");
      if (!is_small_prime(prime)) refuse(" is not a prime");
      if (exponent == 0) refuse(" has exponent 0");
      if (std::exchange(seen[prime], true)) refuse(" appears twice, but the degrees must be coprime");
      least_bits += std::uint64_t{exponent} * static_cast<std::uint64_t>(31 - std::countl_zero(prime));
      if (least_bits > max_prime_bits) refuse_parameters("the factors multiply to over the limit of 16384 bits");
    }
    if (factors.size() == 1 && factors[0] == Factor{2, 1}) {
      refuse_parameters(
          phrase({name(role), ".factors: the degree must be more than 2, or its basis would hold (0, 0)"}));
    }
  }
}

}  // namespace detail

/// Throws a Refusal unless the set is within the limits and its integers agree with one another.
[[gnu::cold]] inline void check_structure(const ParameterSet& set) {
  detail::check_name(set.name);
  if (!set.origin.start.empty()) detail::check_name(set.origin.start, "origin.start");
  if (set.p.bit_length() > max_prime_bits) detail::refuse_parameters("p has more than 16384 bits");
  detail::check_factors(set.alice.factors, set.bob.factors);

  if (product(detail::concatenate(set.alice.factors, set.bob.factors)) * set.cofactor != set.p + 1) {
    detail::refuse_parameters("p + 1 is not the product of alice.factors, bob.factors and the cofactor");
  }
  if (set.p % 4 != 3) detail::refuse_prime_form();

  const auto check_range = [&](const Coordinates& x, std::string_view where, const char* part) {
    if (x[0] >= set.p || x[1] >= set.p)
      detail::refuse_parameters(detail::phrase({where, part, " has a coordinate that is not below p"}));
  };
  check_range(set.curve_a, "curve", ".A");
  for (const Role role : {alice, bob}) {
    for (const Coordinates& x : set.side(role).basis) check_range(x, name(role), ".basis");
  }
}

}  // namespace isowalk
