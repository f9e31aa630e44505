// Written by `isowalk params header`, which checked the set. After any edit, remove `verified`.
// clang-format off
#pragma once

#include <isowalk/params/concepts.hpp>

namespace isowalk::params {

/// SIDH is broken in polynomial time (Castryck-Decru, Maino-Martindale, Robert, 2022); for research only.
struct SidhP434 {
  static constexpr std::string_view name = "sidh-p434";
  static constexpr bool verified = true;
  static constexpr std::uint64_t cofactor = 1U;
  static constexpr ::isowalk::params::CoordinatesText curve_a{
       "0x6",
       "0x0"};
  static constexpr std::array<::isowalk::Factor, 1> alice_factors{{
      {2, 216},
  }};
  static constexpr ::isowalk::params::BasisText alice_basis{{
      {"0x3ccfc5e1f050030363e6920a0f7a4c6c71e63de63a0e6475af621995705f7c84500cb2bb61e950e19eab8661d25c4a50ed"
       "279646cb48",
       "0x1ad1c1cae7840edda6d8a924520f60e573d3b9dfac6d189941cb22326d284a8816cc4249410fe80d68047d823c97d70524"
       "6f869e3ea50"},
      {"0xc7461738340efcf09ce388f666eb38f7f3afd42dc0b664d9f461f31aa2edc6b4ab71bd42f4d7c058e13f64b237ef7ddd2a"
       "bc0deb0c6c",
       "0x25de37157f50d75d320dd0682ab4a67e471586fbc2d31aa32e6957fa2b2614c4cd40a1e27283eaaf4272ae517847197432"
       "e2d61c85f5"},
      {"0xf37ab34ba0cead94f43cdc50de06ad19c67ce4928346e829cb92580da84d7c36506a2516696bbe3aeb523ad7172a6d2395"
       "13c5fd2516",
       "0x196ca2ed06a657e90a73543f3902c208f410895b49cf84cd89be9ed6e4ee7e8df90b05f3fdb8bdfe489d1b3558e987013f"
       "9806036c5ac"},
  }};
  static constexpr std::array<::isowalk::Factor, 1> bob_factors{{
      {3, 137},
  }};
  static constexpr ::isowalk::params::BasisText bob_basis{{
      {"0x8664865ea7d816f03b31e223c26d406a2c6cd0c3d667466056aae85895ec37368bfc009dfafcb3d97e639f65e9e45f4657"
       "3b0637b7a9",
       "0x0"},
      {"0x12e84d7652558e694bf84c1fbdaaf99b83b4266c32ec65b10457bcaf94c63eb063681e8b1e7398c0b241c19b9665fdb9e1"
       "406da3d3846",
       "0x0"},
      {"0x1cd28597256d4ffe7e002e87870752a8f8a64a1cc78b5a2122074783f51b4fde90e89c48ed91a8f4a0ccbacbfa7f51a89c"
       "e518a52b76c",
       "0x147073290d78dd0cc8420b1188187d1a49dbfa24f26aad46b2d9bb547dbb6f63a760ecb0c2b20be52fb77bd2776c3d14bc"
       "bc404736ae4"},
  }};
};

}  // namespace isowalk::params
