// Written by `isowalk params header`, which checked the set. After any edit, remove `verified`.
// clang-format off
#pragma once

#include <isowalk/params/concepts.hpp>

namespace isowalk::params {

/// M-SIDH from a curve over Fp is broken in polynomial time (Castryck-Vercauteren, 2023); for research only.
struct MsidhP992 {
  static constexpr std::string_view name = "msidh-p992";
  static constexpr bool verified = true;
  static constexpr std::uint64_t cofactor = 1U;
  static constexpr ::isowalk::params::CoordinatesText curve_a{
       "0x6",
       "0x0"};
  static constexpr std::array<::isowalk::Factor, 65> alice_factors{{
      {2, 2}, {3}, {7}, {13}, {19}, {29}, {37}, {43}, {53}, {61}, {71}, {79}, {89}, {101}, {107}, {113}, {131}, {139},
      {151}, {163}, {173}, {181}, {193}, {199}, {223}, {229}, {239}, {251}, {263}, {271}, {281}, {293}, {311}, {317},
      {337}, {349}, {359}, {373}, {383}, {397}, {409}, {421}, {433}, {443}, {457}, {463}, {479}, {491}, {503}, {521},
      {541}, {557}, {569}, {577}, {593}, {601}, {613}, {619}, {641}, {647}, {659}, {673}, {683}, {701}, {809},
  }};
  static constexpr ::isowalk::params::BasisText alice_basis{{
      {"0x2da4f53a7e833c9c480748626cbec7b5cef9900633ea2bc5e3cde3271000885d4787aea14d3e3905f9844ff2953cadba80"
       "4c3965c2d24f8920055d75d69f9e8803c4213f375bd4043c3af0d525b9ac1498779bacd33e923bd724adcaaccc5def6c8056"
       "56fdb1fe357c7642cf143b8f2b064d5238d4043b53a6427444",
       "0x615ea48ed231a55cf23b3262bb2c163eb7dc214aa44407558e7830c8c49355b2fb37b72157b3d0d193acabc15c8760a0a1"
       "93abf2e7cb26a202252b4efab7bb8f3fce4aeae086e87ece07ecb0b5b91b69a26e27c0534df577f591b2227e22a0e12d4fc5"
       "0eaecd9cb681b02f71ca8e165cb2d29d1836b72937714d9418"},
      {"0xddba389dc3dc9afc1e1349f2f965a9aedfa758531a84a3312d0f14b7eb694834ea1f6cf6449699ae1cf7c7ea3b9063c459"
       "e4b199d4ca6cfb0daef3ed88a6268b8d91f95840591114483f6d87e2feff72618ca51795084b98a20a468d93ee7082917bb9"
       "efbeada0aa8c2e8d1733d7a5a0914a9fc7a36e71efff9e960",
       "0x769aae60e3979858f6048efddff617ff5d6f0cf374e0aaaa93889001c634f4c98dabb15793815e7111f93a69e6001104e8"
       "c5a8627bcf64a391f42066fc0f29bebff8dfe2c3b1493e2523ad4ddc370ca3a1397b2f0cea152239d826a95b0683b6c173c1"
       "08b3a7bf737fec7c39f4d9c615865aadc738cf984d359ed431"},
      {"0x23665d69325749c62cf51a48dd0251bf0a99e501c081ffffadf66cfc993696f67b7514e01dedefa3cf3b206589a2d4416e"
       "7381c3e382a0173170848e1b83cf6b7793d0c85f3ec36109405dfa71048607addda67bf1540048e8dd1d538daa9bf16d6ff7"
       "5a59354d61b1918174aace704c3eba77f92f4e82580f3cf214",
       "0x33f0f9e3a80d0922bedc8cc2f6414b0464865c0f7de869d9b1b626742011def836309996f7830f2a347552d3c2f34e44bd"
       "51dc923a89d7801811d8be205b5e14df4243e683aa5119a58268380226b114afe92eba9a138bf6e9ce9e05a282c08f768d5f"
       "b94b0fd4583a2ecf70154e54bc12d7ccf56c2815473795634a"},
  }};
  static constexpr std::array<::isowalk::Factor, 63> bob_factors{{
      {5}, {11}, {17}, {23}, {31}, {41}, {47}, {59}, {67}, {73}, {83}, {97}, {103}, {109}, {127}, {137}, {149}, {157},
      {167}, {179}, {191}, {197}, {211}, {227}, {233}, {241}, {257}, {269}, {277}, {283}, {307}, {313}, {331}, {347},
      {353}, {367}, {379}, {389}, {401}, {419}, {431}, {439}, {449}, {461}, {467}, {487}, {499}, {509}, {523}, {547},
      {563}, {571}, {587}, {599}, {607}, {617}, {631}, {643}, {653}, {661}, {677}, {691}, {709},
  }};
  static constexpr ::isowalk::params::BasisText bob_basis{{
      {"0x59b095c72bfd3d79d593a87b4ac30c1132aa39240c197848db9ac44430a27e6c5c92f7d38bce113ca24d106526400f5f4b"
       "88e89104e5b1a19548fb749fc2622dab188397526524cf2cfd1a3e75cff0d3bd5fcb7270ea4836b7ac6aa36eb09bb9e978f8"
       "93f3894098fcb0267fc144abcd0a86a72a4d5b70924cefb8db",
       "0x53ef2e63d4677348c2d5a85adc3f73078b04926a802db0c044ac5526903e3295680a12358031817ed25021616e840e874b"
       "edc87d73b9f9c4adaba830187050d59f0a8eba69741585d47fa58208d501ee0516eb907e9420181d35f6db454aa3e1554042"
       "3ee4658491d82c6b327e35ba6792ac96e376d696ae5197dc20"},
      {"0x780409079f25c9610f5137754c1f4399a938f53c3a72c9548851e68b8f4b7774ae86d520806356b52b6171d1f34afc9f49"
       "110d8877f34231728931aebae9c41ea3de3b53e54f014918add4a880412b024e3fb3c90106c0b87451a71225a3e2e804a172"
       "317259d41cde170be9ab6c9ef90d8c7898de6a94513b209a67",
       "0x51dd236ac1b5e67ff71c83a6a8478b19647e555ee88b9c87dae5b8702dfae8f9b348a04a9533a1ac584deddf9278e8eaeb"
       "c127865fec538762507c1b6f3638ee214543b019756bd091edd37c12c9cbeccfcf98baaf680eca8b2e52b16220056b6c3c59"
       "90c04d6c7c30d3eee72dfb79b3bd62160e5ec59b032436d8e1"},
      {"0x283fe539684344db9ae6ee13a72c9f15249a34fac3572ab5fd8d1228528bbf27d58a7652313028d1c77170ad2e24666c96"
       "146a011874b474243432634a17fa4028b13656e952bf7e672a49b0ca5f4beea8d41a4de682ae287a505057a44ea35f3bc29b"
       "03859eb562f202d1acc1cc723e447e48627bd68a6aecc71ef5",
       "0x3171be1ebda1deb3cb335bd9687683cce1b988b7d934d8add7555bdd905a675457a5795266a3cd3964fae9086f7234857c"
       "5bf5e50e84c9f650fdb6bd8c6d385d5f527648a641f04e94a8ff498eea93831d5a054dcb550a251d9da42dc3830f9d6dcb20"
       "aefe1f816e3e146519f9de8733acab571949169a31760de56c"},
  }};
};

}  // namespace isowalk::params
