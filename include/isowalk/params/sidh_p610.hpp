// Written by `isowalk params header`, which checked the set. After any edit, remove `verified`.
// clang-format off
#pragma once

#include <isowalk/params/concepts.hpp>

namespace isowalk::params {

/// SIDH is broken in polynomial time (Castryck-Decru, Maino-Martindale, Robert, 2022); for research only.
struct SidhP610 {
  static constexpr std::string_view name = "sidh-p610";
  static constexpr bool verified = true;
  static constexpr std::uint64_t cofactor = 1U;
  static constexpr ::isowalk::params::CoordinatesText curve_a{
       "0x6",
       "0x0"};
  static constexpr std::array<::isowalk::Factor, 1> alice_factors{{
      {2, 305},
  }};
  static constexpr ::isowalk::params::BasisText alice_basis{{
      {"0x1b368bc6019b46cd802129209b3e65b98bc64a92bc4db2f9f3ac96b97a1b9c124df549b528f18beecb1666d27d47530435"
       "e84221272f3a97fb80527d8f8a359f8f1598d365744ca3070a5f26c",
       "0x1459685dca7112d1f6030dbc98f2c9cbb41617b6ad913e6523416ccbd8ed9c7841d97df83092b9b3f2af00d62e08dad8fa"
       "743cbcccc1782be0186a3432d3c97c37ca16873bede01f0637c1aa2"},
      {"0x25da39ec90cdfb9bc0f772cda52cb8b5a9f478d7af8dbba0aeb3e52432822dd88c38f4e3aec0746e56149f1fe89707c77f"
       "8ba4134568629724f4a8e34b06bfe5c5e66e0867ec38b283798b8a",
       "0x2250e1959256ae502428338cb4715399551aec78d8935b2dc73fcdcfbdb1a0118a2d3ef03489ba6f637b1c7fee7e5f3134"
       "0a1a537b76b5b736b4cdd284918918e8c986fc02741fb8c98f0a0ed"},
      {"0x1b36a006d05f9e370d5078cca54a16845b2bff737c865368707c0dbbe9f5a62a9b9c79adf11932a9fa4806210e25c92db0"
       "19cc146706dfbc7fa2638ecc4343c1e390426faa7f2f07fda163fb5",
       "0x183c9abf2297ca69699357f58fed92553436bbeba2c3600d89522e7009d19ea5d6c18cff993aa3aa33923ed93592b0637e"
       "d0b33adf12388ae912bc4ae4749e2df3c3292994dcf37747518a992"},
  }};
  static constexpr std::array<::isowalk::Factor, 1> bob_factors{{
      {3, 192},
  }};
  static constexpr ::isowalk::params::BasisText bob_basis{{
      {"0x1587822e647707ed4313d3be6a811a694fb201561111838a0816bfb5dec625d23772de48a26d78c04eeb26ca4a571c67ce"
       "4dc4c620282876b2f2fc2633ca548c3ab0c45cc991417a56f7fefeb",
       "0x0"},
      {"0x14e647cb19b7eaaac640a9c26b9c26db7deda8fc9399f4f8ce620d2b2200480f4338755ae16d0e090f15ea1882166836a4"
       "78c6e161c938e4eb8c2dd779b45ffdd17dcdf158af48de126b3a047",
       "0x0"},
      {"0x1db73bc2de666d24e59af5e23b79251ba0d189629ef87e56c38778a448face312d08edfb876c3fd45ecf3746d96e2cadbb"
       "a08b1a206c47ddd93137059e34c90e2e42e10f30f6e5f52ded74222",
       "0x1b2c30180daf5d91871555ce8efec76a4d521f877b754311228c7180a3e2318b4e7a00341ff99f34e35bf7a1053ca76fd7"
       "7c0afae38e2091862ab4f1dd4c8d9c83de37acba6646edb4c238b48"},
  }};
};

}  // namespace isowalk::params
