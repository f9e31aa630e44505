// Written by `isowalk params header`, which checked the set. After any edit, remove `verified`.
// clang-format off
#pragma once

#include <isowalk/params/concepts.hpp>

namespace isowalk::params {

/// SIDH is broken in polynomial time (Castryck-Decru, Maino-Martindale, Robert, 2022); for research only.
struct SidhP503 {
  static constexpr std::string_view name = "sidh-p503";
  static constexpr bool verified = true;
  static constexpr std::uint64_t cofactor = 1U;
  static constexpr ::isowalk::params::CoordinatesText curve_a{
       "0x6",
       "0x0"};
  static constexpr std::array<::isowalk::Factor, 1> alice_factors{{
      {2, 250},
  }};
  static constexpr ::isowalk::params::BasisText alice_basis{{
      {"0x2ed31a03825fa14bc1d92c503c061d843223e611a92d7c5fbec0f2c915ee7eee73374df6a1161ea00cdcb786155e21fd38"
       "220c3772ce670bc68274b851678",
       "0x1ee4e4e9448fbbab4b5baef280a99b7bf86a1ce05d55bd603c3ba9d7c08fd8de7968b49a78851ffbc6d0a17cb2fa1b57f3"
       "babef87720dd9a489b5581f915d2"},
      {"0x325cf6a8e2c6183a8b9932198039a7f965ba8587b67925d08d809dbf9a69de1b621f7f134fa2dab82ff5a2615f92cc7141"
       "9fffaaf86a290d604ab167616461",
       "0x3e7b0494c8e60a8b72308ae09ed34845b34ea0911e356b77a11872cf7feeff745d98d0624097bc1ad7cd2adf7ffc2c1aa5"
       "ba3c6684b964fa555a0715e57db1"},
      {"0x3d24cf1f347f1da54c1696442e6afc192cee5e320905e0eab3c9d3fb595ca26c154f39427a0416a9f36337354cf1e6e5ae"
       "dd73df80c710026d49550ac8ce9f",
       "0x6869ea28e4cee05dcee8b08acd59775d03daa0dc8b094c85156c212c23c72cb2ab2d2d90d46375aa6d66e58e44f8f21943"
       "1d3006fded7993f51649c029498"},
  }};
  static constexpr std::array<::isowalk::Factor, 1> bob_factors{{
      {3, 159},
  }};
  static constexpr ::isowalk::params::BasisText bob_basis{{
      {"0x32d03fd1e99ed0cb05c0707af74617cbea5ac6b75905b4b54b1b0c2d73697840155e7b1005efb02b5d02797a8b66a5d258"
       "c76a3c9ef745cece11e9a178badf",
       "0x0"},
      {"0x39014a74763076675d24cf3fa28318dac75bcb04e54addc6494693f72ebb7da7dc6a3bbcd188dad5bece9d6bb4abdd05db"
       "38c5fbe52d985dcaf74422c24d53",
       "0x0"},
      {"0xc1465fd048ffb8bf2158ed57f0cfff0c4d5a4397c7542d722567700fdbb8b2825cab4b725764f5f528294b7f95c17d560e"
       "25660ad3d07ab011d95b2cb522",
       "0x288165466888be1e78db339034e2b8c7bdf0483bfa7ab943dfa05b2d1712317916690f5e713740e7c7d4838296e67357dc"
       "34e3460a95c330d5169721981758"},
  }};
};

}  // namespace isowalk::params
