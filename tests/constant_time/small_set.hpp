// Written by `isowalk params header`, which checked the set. After any edit, remove `verified`.
// clang-format off
#pragma once

#include <isowalk/params/concepts.hpp>

namespace isowalk::test {

/// SIDH is broken in polynomial time (Castryck-Decru, Maino-Martindale, Robert, 2022); for research only.
struct Small {
  static constexpr std::string_view name = "small";
  static constexpr bool verified = true;
  static constexpr std::uint64_t cofactor = 34U;
  static constexpr ::isowalk::params::OriginText origin{::isowalk::Origin::Walk::none, "a6", "01"};
  static constexpr ::isowalk::params::CoordinatesText curve_a{
       "0x6",
       "0x0"};
  static constexpr std::array<::isowalk::Factor, 1> alice_factors{{
      {2, 37},
  }};
  static constexpr ::isowalk::params::BasisText alice_basis{{
      {"0x837f86c1363f0e7e93d",
       "0x53eec2764fb85c37189"},
      {"0x543dda301726b5a5a0",
       "0x91a19f08b8f8182d31c"},
      {"0x6a16c5e1b5dcbd227a3",
       "0x1f32fdab126f2382b47"},
  }};
  static constexpr std::array<::isowalk::Factor, 1> bob_factors{{
      {3, 21},
  }};
  static constexpr ::isowalk::params::BasisText bob_basis{{
      {"0x69e180c027f99711cc2",
       "0x747789f8c3973c899b7"},
      {"0x9c92b93b2d14ad61269",
       "0x1bd66c9706267b07648"},
      {"0x8e0c87ca598f5e8c368",
       "0x715033a756c5e266492"},
  }};
};

}  // namespace isowalk::test
