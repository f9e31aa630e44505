// Written by `isowalk params header`, which checked the set. After any edit, remove `verified`.
// clang-format off
#pragma once

#include <isowalk/params/concepts.hpp>

namespace isowalk::test {

/// M-SIDH from a curve over Fp is broken in polynomial time (Castryck-Vercauteren, 2023); for research only.
struct Mixed {
  static constexpr std::string_view name = "mixed";
  static constexpr bool verified = true;
  static constexpr std::uint64_t cofactor = 28U;
  static constexpr ::isowalk::params::OriginText origin{::isowalk::Origin::Walk::none, "a6", "01"};
  static constexpr ::isowalk::params::CoordinatesText curve_a{
       "0x6",
       "0x0"};
  static constexpr std::array<::isowalk::Factor, 3> alice_factors{{
      {2, 67}, {5}, {101},
  }};
  static constexpr ::isowalk::params::BasisText alice_basis{{
      {"0x1cba71b710364c073a98ab1c8b37112",
       "0x212d9a0d0795124b88561a0771eec6b"},
      {"0x1b12c2ff29dde33271bd89fd362bf21",
       "0x44fa2b6c924fd46cfe3a3bd24a4961"},
      {"0x2d10769e201c24bf8e830d7aa135f8a",
       "0x1afe5f4d3accf4b0232bc38f9bc93dd"},
  }};
  static constexpr std::array<::isowalk::Factor, 3> bob_factors{{
      {3, 20}, {7}, {131},
  }};
  static constexpr ::isowalk::params::BasisText bob_basis{{
      {"0x40fb868fc35dbaf2f63fbc98a3569f0",
       "0x3fdba81d73bce9fac8d3f442700653d"},
      {"0x285ab32c713841c62b15ffaa61ef5e8",
       "0x3c2790e3c8c7d3bb10ab127b134a78c"},
      {"0x2573238bdd9f36e076bda495a128bda",
       "0x21fc349bc61f0bcaf4513e201538d0f"},
  }};
};

}  // namespace isowalk::test
