// Runs the secret operations under Valgrind with every secret marked as undefined, so that Memcheck reports any branch
// or address that depends on one. Memcheck does not see divisions. The argument names a case.
#include <cstdio>
#include <map>

#include <isowalk/params/msidh_p2017.hpp>
#include <isowalk/params/msidh_p992.hpp>
#include <isowalk/params/sidh_p434.hpp>
#include <isowalk/params/sidh_p610.hpp>
#include <isowalk/params/sidh_p751.hpp>
#include <isowalk/protocols/binsidh.hpp>
#include <isowalk/protocols/csidh.hpp>
#include <isowalk/protocols/csidh/detail/exponent_text.hpp>
#include <isowalk/protocols/mdsidh.hpp>
#include <isowalk/protocols/msidh.hpp>
#include <isowalk/protocols/pake.hpp>
#include <isowalk/protocols/signature.hpp>
#include <isowalk/protocols/sike.hpp>
#include <isowalk/protocols/tersidh.hpp>

#include "../../src/files/secret_fields.hpp"
#include "../support/portable_avx512.hpp"
#include "../support/small_basis.hpp"
#include "mixed_set.hpp"
#include "single_step.hpp"
#include "small_set.hpp"

namespace isowalk::test {
namespace {

using detail::ByteView;

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

struct SecretRandom {
  void fill(std::span<std::uint8_t> bytes) {
    source.fill(bytes);
    ct::declare_secret(bytes.data(), bytes.size());
  }

  SeededRandom source{"constant time"};
};

/// Shows that Memcheck followed the secrets all the way through the arithmetic.
void require_secret(ByteView bytes) {
  Bytes undefined_bits(bytes.size());
  require(VALGRIND_GET_VBITS(bytes.data(), undefined_bits.data(), bytes.size()) == 1, "this must run under Memcheck");
  require(undefined_bits[0] != 0, "a result does not depend on the secrets");
}

void send(const Bytes& bytes) {
  require_secret(bytes);
  ct::declare_public(bytes.data(), bytes.size());
}

template <class Pair>
Pair sent(Pair pair) {
  send(pair.public_key.bytes);
  return pair;
}

template <class Secret>
void require_agreement(const Secret& one, const Secret& two) {
  require_secret(one.bytes());
  require_secret(two.bytes());
  require(one == two, "the parties disagree");
}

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

/// A ladder and a sum of products, by default at a size where products use Karatsuba's method or the FFT.
template <class Backend, std::size_t Capacity = 2048>
void run_large_field(SecretRandom& random, const ParameterSet& set = describe<params::MsidhP2017>()) {
  const Fp2Field<RuntimeModulus<Capacity>, Backend> field{RuntimeModulus<Capacity>(set.p)};
  const auto basis = to_basis(field, set.bob);
  const auto x = ladder(basis.xp, detail::random_bits(random, 8), AffineCurve(basis.curve())).affine_x();
  typename decltype(x)::Sum sum;
  sum.add_product(x.prepare(), basis.xq.prepare());
  auto longer = sum;
  longer.add_product(x.prepare(), x.prepare());
  require_secret(detail::encode_element(((longer += sum) -= sum).reduce()));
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

using backend::detail::AnySize;

/// The run-time library's elements for large primes, whose words are on the heap, over the method that a case chooses.
struct Pooled : backend::Generic {
  static inline backend::detail::SharedMethod (*method)(const AnySize&);
  template <Modulus M>
  using For = backend::detail::DispatchedArithmetic<M, Pooled, backend::detail::PooledStorage>;

  template <Modulus M>
  static auto bundles(const backend::detail::Method& chosen) {
    return PortableAvx512::bundles<M>(chosen);
  }
};

void run_looped() {
  Pooled::method = [](const AnySize& p) {
    return backend::detail::limb_method<
        backend::Montgomery<backend::detail::ViewKernels<backend::detail::RuntimeAdxKernels<AnySize, false>>>>("adx",
                                                                                                               p);
  };
  run_runtime<Pooled, max_prime_bits>();
}

/// The schemes over an exchange add no field operation, so the exchanges alone cover these.
void run_lanes() {
  SecretRandom random;
  const Sidh<params::SidhP434> sidh;
  require(sidh.field().backend_name() == "avx2", "the default backend is not avx2");
  run_exchange(sidh, random);
  run_exchange(Msidh<Mixed>(), random);
  run_large_field<backend::Default, 1024>(random, describe<params::SidhP751>());  // Its surds are multiplied in loops.
  run_large_field<backend::Default, 1024>(random,
                                          describe<params::MsidhP992>());  // Long enough for the reduction to fold.
}

/// The digits must be those of the backend's own instruction set.
template <class Backend>
void choose_digits() {
  Pooled::method = [](const AnySize& p) {
    auto method = Backend::method(p);
    require(method->facts().name == Backend::name(), "another backend runs");
    return method;
  };
}

/// Seven baby steps, which by FFT make two blocks. A step does the same work at a point of any order.
void run_long_table(SecretRandom& random) {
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
void run_secret_degrees() {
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
void run_bundles() {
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

void run_portable_ifma() {
  run_digits<PortableAvx512>(1, {describe<params::SidhP434>(), describe<params::SidhP610>(),
                                 describe<params::SidhP751>(), describe<params::MsidhP992>()});
  run_bundles();
}

/// Portable doubles are too slow under Valgrind for an exchange. A ladder and a sum run every kernel.
void run_portable_fft() {
  SecretRandom random;
  choose_digits<PortableAvx512Fft>();
  run_large_field<Pooled, max_prime_bits>(random);
}

using NativeArithmetic =
    backend::detail::AnyBackend<backend::detail::InlineStorage<backend::Avx512Fft::room<AnySize>, false>>::For<AnySize>;

/// Every kernel that works in vectors alone. The rest are plain C++, and Memcheck sees them in the portable cases.
template <bool Leaks>
struct NativeWork {
  static void run() {
    field->sub(r, a, b);
    field->mul_batch<2>({&r, &s}, {&a, &b}, {&b, &b});
    field->add(s, r, s);
    field->sqr_batch<2>({&a, &b}, {&r, &s});
    field->prepare(prepared, a);
    field->set_product(sum, prepared, prepared);
    field->reduce(r, sum);
    if (bundles) {
      bundles->sub(y.data(), x.data(), y.data());
      bundles->mul(y.data(), x.data(), y.data());
      bundles->add(x.data(), x.data(), y.data());
      bundles->sqr(x.data(), x.data());
      bundles->pick(x.data(), x.data(), y.data(), choices.data());
    }
    if (Leaks) table[r.data()[0] % table.size()] = 1;
  }

  static Trace trace(const NativeArithmetic& arithmetic, std::span<const mp::Limb> secret) {
    field = &arithmetic;
    NativeArithmetic::Base part;
    field->load(part, secret);
    field->join(a, part, part);
    field->sqr(b, a);
    for (std::size_t lane = 0; bundles && lane < choices.size(); ++lane) {
      bundles->insert(x.data(), lane, a.in());
      bundles->insert(y.data(), lane, b.in());
      choices[lane] = (a.data()[0] >> lane) % 16;
    }
    return trace_of(run);
  }

  static inline const NativeArithmetic* field;
  static inline decltype(field->bundles()) bundles;
  static inline std::array<mp::Limb, 256> x, y;
  static inline std::array<mp::Limb, 8> choices;
  static inline NativeArithmetic::Element a, b, r, s;
  static inline NativeArithmetic::Prepared prepared;
  static inline NativeArithmetic::Sum sum;
  static inline std::array<volatile int, 256> table;
};

template <bool Leaks>
bool traces_agree(const NativeArithmetic& arithmetic) {
  require(arithmetic.name() == "avx512", "another backend runs");
  const Natural p(arithmetic.prime());
  NativeWork<Leaks>::bundles = arithmetic.bundles();
  require(NativeWork<Leaks>::bundles.has_value() == (p.bit_length() < 800), "an SIDH prime has no bundles");
  std::vector<Trace> traces;
  // The first run also binds the library's symbols.
  for (const Natural& secret : {p / 3, Natural(), Natural(1), p - 1, p / 7})
    traces.push_back(NativeWork<Leaks>::trace(arithmetic, secret.limbs()));
  require(traces.back().steps > 1000, "the kernels were not stepped through");
  return std::count(traces.begin() + 1, traces.end(), traces.back()) == 4;
}

void run_native_avx512() {
  if (!backend::Avx512::available()) return void(std::puts("test skipped: this CPU has no AVX-512 with IFMA"));
  const AnySize middle(describe<params::MsidhP992>().p);
  std::vector<NativeArithmetic> fields{NativeArithmetic(middle), NativeArithmetic(backend::Avx512Fft::method(middle))};
  for (const ParameterSet& set :
       {describe<params::SidhP434>(), describe<params::SidhP610>(), describe<params::SidhP751>()})
    fields.emplace_back(AnySize(set.p));
  for (const NativeArithmetic& field : fields) require(traces_agree<false>(field), "a register depends on a secret");
  require(!traces_agree<true>(fields.back()), "the control's secret address went unseen");
}

/// Signing adds no field operation of its own, so one backend covers it.
void run_signature() {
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

/// Each secret goes to text and back, and through a key file's reader.
void run_text() {
  SecretRandom random;
  const ParameterSet set = describe<Mixed>();
  for (const detail::SchemeRules& rules : detail::scheme_rules) {
    const detail::SecretSpace space(detail::secret_bound(rules.secret, set.alice.factors));
    const Scalar secret = space.draw(random);
    SecretText file("{\"secret\": \"");
    (file += detail::format_secret(rules, set.alice.factors, secret, detail::Spelling::fixed)) += "\"}";
    Scalar read;
    (void)runtime::detail::replace_secret_fields(file, [&](std::string_view text) {
      read = space.fitted(detail::parse_secret(rules, set.alice.factors, text)).value();
      return "";
    });
    require_secret(read.bytes());
    require(ct::declare_public(read.equals(secret)), "a secret changed as text");
  }
  const auto exponents = Csidh<>::random_secret(random).exponents;
  const auto again = detail::parse_exponents(detail::format_exponents(exponents, detail::Spelling::fixed));
  require(ct::declare_public(ct::equal(again.data(), exponents.data(), exponents.size())), "an exponent changed");

  const Password password = generate_password(random);
  require_agreement(*as_generated(detail::password_in_line(password.text() += "\r\n")), password);
  require_agreement(Password(detail::parse_bytes(ct::hex_text(password.bytes()))), password);
}

void run_csidh() {
  SecretRandom random;
  const Csidh csidh;
  const auto own = sent(csidh.keygen(random));
  // With public points, only the exponents can make the result secret.
  require_secret(csidh.derive(own.secret, own.public_key, SeededRandom("points"))->bytes());
}

/// The controls, each of which leaks a value that came through the default backend's arithmetic.
void leak(bool by_branch) {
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

/// run.sh shows that the ADX cases execute ADX instructions, and that the generic ones do not.
void run(const std::string& name) {
  using backend::Adx, backend::Generic;
  using Prime = RuntimeModulus<2048>;
  require(backend::detail::RuntimeAdxKernels<Prime, true>(Prime(describe<Mixed>().p)).is_emitted(),
          "no code is emitted");
  const std::map<std::string, void (*)()> cases{
      {"adx-static", run_static<Adx>},
      {"adx-emitted", run_runtime<Adx>},
      {"adx-looped", run_looped},
      {"avx2-lanes", run_lanes},
      {"avx2-fft", [] { run_digits<backend::Avx2Fft>(2, {describe<params::MsidhP2017>()}); }},
      {"avx512-portable-ifma", run_portable_ifma},
      {"avx512-portable-fft", run_portable_fft},
      {"avx512-native", run_native_avx512},
      {"avx2-secret-degrees", run_secret_degrees},
      {"avx2-signature", run_signature},
      {"adx-csidh", run_csidh},
      {"generic-text", run_text},
      {"generic-static", run_static<Generic>},
      {"generic-runtime", run_runtime<Generic>},
      {"leaky-branch", [] { leak(true); }},
      {"leaky-address", [] { leak(false); }}};
  cases.at(name)();
}

}  // namespace
}  // namespace isowalk::test

int main(int argc, char** argv) {
  try {
    isowalk::test::run(argc == 2 ? argv[1] : "");
    return 0;
  } catch (const std::exception& error) {
    std::printf("failed: %s\n", error.what());
    return 1;
  }
}
