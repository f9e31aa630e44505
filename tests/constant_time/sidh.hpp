// The cases of SIDH's family, which also take each backend through a whole exchange.
#pragma once

#include <cstdio>

#include <isowalk/params/msidh_p992.hpp>
#include <isowalk/params/sidh_p434.hpp>
#include <isowalk/params/sidh_p610.hpp>
#include <isowalk/params/sidh_p751.hpp>
#include <isowalk/protocols/binsidh.hpp>
#include <isowalk/protocols/mdsidh.hpp>
#include <isowalk/protocols/msidh.hpp>
#include <isowalk/protocols/pake.hpp>
#include <isowalk/protocols/signature.hpp>
#include <isowalk/protocols/sike.hpp>
#include <isowalk/protocols/tersidh.hpp>

#include "../support/small_basis.hpp"
#include "fields.hpp"
#include "mixed_set.hpp"
#include "small_set.hpp"

namespace isowalk::test {

template <BaseExchange E>
void run_exchange(const E& exchange, SecretRandom& random) {
  const auto a = sent(exchange.template keygen<alice>(random));
  const auto b = sent(exchange.template keygen<bob>(random));
  const auto stored = *decode_secret<bob>(exchange, encode_secret(exchange, b.secret));
  require_agreement(*exchange.derive(a.secret, b.public_key),
                    *exchange.derive(stored, a.public_key, validation::kernel));
}

template <BaseExchange E>
void run_pakes(const E& exchange, SecretRandom& random) {
  const Password password = generate_password(random);
  const auto one = sent(exchange.template keygen<alice>(random));
  const auto two = sent(exchange.template keygen<alice>(random));
  const Pake<E> pake(exchange);
  require_agreement(
      pake.session_key(one.public_key, two.public_key, *pake.derive(one, two.public_key, password)),
      pake.session_key(two.public_key, one.public_key, *PakeTb<E>(exchange).derive(two, one.public_key, password)));
  const PakeP<E> early(exchange);
  require_secret(early.derive(*early.precompute(one, password, 1), two.public_key, validation::basis)->bytes());
}

template <BaseExchange E>
void run_sike(const E& sidh, SecretRandom& random) {
  const BasicSike sike(sidh);
  const auto receiver = sent(sike.keygen(random));
  auto [ciphertext, shared] = *sike.encapsulate(receiver.public_key, random);
  send(ciphertext.bytes);
  require_agreement(*sike.decapsulate(receiver.secret, ciphertext), shared);
  ciphertext.bytes.back() ^= 1U;
  require(*sike.decapsulate(receiver.secret, ciphertext) != shared, "a damaged ciphertext was accepted");
}

template <class Backend>
void run_static() {
  SecretRandom random;
  const Sidh<params::SidhP434, Backend> sidh;
  run_exchange(sidh, random);
  run_sike(sidh, random);
  const Msidh<Mixed, Backend> msidh({.check_images = true});
  run_exchange(msidh, random);
  run_pakes(msidh, random);
}

template <class Backend, std::size_t Capacity = 2048>
void run_runtime() {
  SecretRandom random;
  using Set = params::Runtime<Capacity>;
  const Msidh<Set, Backend> msidh(describe<Mixed>());
  run_exchange(msidh, random);
  run_pakes(msidh, random);
  run_sike(Sidh<Set, Backend>(describe<params::SidhP434>()), random);
  run_large_field<Backend, Capacity>(random);
}

inline void run_looped() {
  Pooled::method = [](const AnySize& p) {
    return backend::detail::limb_method<
        backend::Montgomery<backend::detail::ViewKernels<backend::detail::RuntimeAdxKernels<AnySize, false>>>>("adx",
                                                                                                               p);
  };
  run_runtime<Pooled, max_prime_bits>();
}

/// The schemes over an exchange add no field operation, so the exchanges alone cover these.
inline void run_lanes() {
  SecretRandom random;
  const Sidh<params::SidhP434> sidh;
  require(sidh.field().backend_name() == "avx2", "the default backend is not avx2");
  run_exchange(sidh, random);
  run_exchange(Msidh<Mixed>(), random);
  run_large_field<backend::Default, 1024>(random, describe<params::SidhP751>());  // Its surds are multiplied in loops.
  run_large_field<backend::Default, 1024>(random,
                                          describe<params::MsidhP992>());  // Long enough for the reduction to fold.
}

/// Seven baby steps, which by FFT make two blocks. A step does the same work at a point of any order.
inline void run_long_table(SecretRandom& random) {
  const ParameterSet set = describe<Mixed>();
  const Fp2Field<AnySize, Pooled> field{AnySize(set.p)};
  const auto basis = to_basis(field, set.bob);
  const auto curve = basis.curve();
  auto point = ladder(basis.xp, detail::random_bits(random, 8), AffineCurve(curve));
  SqrtVeluIsogeny(curve, point, SqrtVeluRecipe(29, 7, field.costs())).evaluate({&point, 1});
  require_secret(detail::encode_element(point.x));
}

template <class Backend>
void run_digits(std::size_t threads, std::initializer_list<ParameterSet> larger_sets) {
  SecretRandom random;
  choose_digits<Backend>();
  run_exchange(Msidh<params::Runtime<>, Pooled>(describe<Mixed>(), {.threads = threads}), random);
  run_long_table(random);
  for (const ParameterSet& set : larger_sets) run_large_field<Pooled, max_prime_bits>(random, set);
}

/// The digits, the divisor and the masks all come from the secret source.
inline void run_secret_degrees() {
  SecretRandom random;
  using Set = params::Runtime<>;
  choose_digits<backend::Avx2>();
  const Tersidh<Set, Pooled> tersidh(describe<Mixed>(), {.check_images = true});
  run_exchange(tersidh, random);
  run_pakes(tersidh, random);
  run_exchange(Binsidh<Set, Pooled>(describe<Mixed>()), random);
  run_exchange(Mdsidh<Set, Pooled>(describe<Mixed>(), {.threads = 2}), random);
  run_exchange(Tersidh<params::Runtime<2048>, backend::Generic>(describe<Mixed>()), random);
}

/// A signature's rounds, cut down to a degree of 2^7 and one of 3^4.
inline void run_bundles() {
  using F = Fp2<AnySize, Pooled>;
  SecretRandom random;
  const ParameterSet set = describe<params::SidhP434>();
  const Fp2Field<AnySize, Pooled> field{AnySize(set.p)};
  const detail::Bundler<F> bundler(field.one(), 8);
  require(bundler.lanes() == 8, "there are no bundles");
  std::vector<Scalar> scalars(8);
  for (Scalar& r : scalars) r = detail::random_bits(random, 7);
  std::vector images(8, Point<F>::affine(small_basis(field, set.bob, 4).xp));

  const Factor twos{2, 7}, threes{3, 4};
  const Chain<> first({&twos, 1}, strategy::Optimal(), field.costs());
  const Chain<> second({&threes, 1}, strategy::Optimal(), field.costs());
  const detail::RepeatedIsogeny quotient(first, bundler, small_basis(field, set.alice, 7), twos, 8);
  std::vector<Curve<F>> curves(8);
  std::ranges::transform(quotient(scalars, images), curves.begin(), &CheckedCodomain<F>::curve);
  const auto ends = detail::run_on_each<F>(second, bundler, curves, images);
  require_secret(detail::encode_element(ends.back().curve.a24));
  require(ct::declare_public(ends.back().kernel_is_valid), "a kernel has the wrong order");
}

inline void run_portable_ifma() {
  run_digits<PortableAvx512>(1, {describe<params::SidhP434>(), describe<params::SidhP610>(),
                                 describe<params::SidhP751>(), describe<params::MsidhP992>()});
  run_bundles();
}

/// Signing adds no field operation of its own, so one backend covers it.
inline void run_signature() {
  SecretRandom random;
  choose_digits<backend::Avx2>();
  const BasicSignatureScheme scheme(Sidh<params::Runtime<>, Pooled>(describe<Small>()));
  const auto signer = sent(scheme.keygen(random));
  for (const bool compress : {false, true}) {
    const Signature signature = scheme.sign(signer.secret, Message("m"), {compress}, random);
    ct::declare_public(signature.bytes.data(), signature.bytes.size());
    require(static_cast<bool>(scheme.verify(signer.public_key, Message("m"), signature)), "the signature is refused");
  }
}

/// The controls, each of which leaks a value that came through the default backend's arithmetic.
inline void leak(bool by_branch) {
  SecretRandom random;
  const Msidh<Mixed> msidh;
  const auto b = sent(msidh.keygen<bob>(random));
  const std::uint8_t byte = msidh.derive(msidh.random_secret<alice>(random), b.public_key)->bytes()[0];
  static std::array<volatile int, 256> table{};
  if (by_branch) {
    if (byte > 100) std::puts("large");
  } else {
    require(table[byte] == 0, "the table has changed");
  }
}

inline Cases sidh_cases() {
  using backend::Adx, backend::Generic;
  return {{"adx-static", run_static<Adx>},
          {"adx-emitted", run_runtime<Adx>},
          {"adx-looped", run_looped},
          {"avx2-lanes", run_lanes},
          {"avx2-fft", [] { run_digits<backend::Avx2Fft>(2, {describe<params::MsidhP2017>()}); }},
          {"avx512-portable-ifma", run_portable_ifma},
          {"avx2-secret-degrees", run_secret_degrees},
          {"avx2-signature", run_signature},
          {"generic-static", run_static<Generic>},
          {"generic-runtime", run_runtime<Generic>},
          {"leaky-branch", [] { leak(true); }},
          {"leaky-address", [] { leak(false); }}};
}

}  // namespace isowalk::test
