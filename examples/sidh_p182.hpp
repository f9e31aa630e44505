// Written by `isowalk params header`, which checked the set. After any edit, remove `verified`.
// clang-format off
#pragma once

#include <isowalk/params/concepts.hpp>

namespace app {

/// SIDH is broken in polynomial time (Castryck-Decru, Maino-Martindale, Robert, 2022); for research only.
struct SidhP182 {
  static constexpr std::string_view name = "sidh-p182";
  static constexpr bool verified = true;
  static constexpr std::uint64_t cofactor = 1U;
  static constexpr ::isowalk::params::OriginText origin{::isowalk::Origin::Walk::seeded, "j1728", "01"};
  static constexpr ::isowalk::params::CoordinatesText curve_a{
       "0x120d20a9c9830bf0f63df780407fda1881e97c9abe79e",
       "0x9a708741de153dc86df3800c3c7a8694a1d4beffeccd5"};
  static constexpr std::array<::isowalk::Factor, 1> alice_factors{{
      {2, 91},
  }};
  static constexpr ::isowalk::params::BasisText alice_basis{{
      {"0x2985f6e07f5971c6d4bf9dbbdb66341f78c0efa38235e",
       "0x64a94cea487056c73729d9e0504970aedeb60f4ac7087"},
      {"0x113d4a64cd3ba221526ed15cb1aa95ee56ff0b9bfb7d68",
       "0x183c8a4d20e4cd91cbeb559774dc6cad473c94e607f21a"},
      {"0x2d1fbd4978c412be7ab47f99c578e563469eeb3d33474",
       "0x175231c24fbebbd5aa8a453e429f577ad90586bd4a79ed"},
  }};
  static constexpr std::array<::isowalk::Factor, 1> bob_factors{{
      {3, 57},
  }};
  static constexpr ::isowalk::params::BasisText bob_basis{{
      {"0xe039763296f4837f94fb583d6503760a96a3d8fe69b38",
       "0x1db9498023aa16d9ed20dff0d0ca489d63b6a54976e50b"},
      {"0x9c266fa291de94b46a1ea35c2e51feb9abbed6cbf33e0",
       "0x3d3fee424302c76b6604c76a30ac98bab46c7cb31479a"},
      {"0xac82575b28dc37ec0f391996a8c916ca13f7bcd0223ca",
       "0x1ca5d0510491b46166ea8d45320c12882a0b4ba817c132"},
  }};
};

}  // namespace app
