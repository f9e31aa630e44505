// The packs that a field's formulas run on: in lanes where its backend has quads for its prime, and otherwise plain.
#pragma once

#include <isowalk/field/detail/lane_pack.hpp>
#include <isowalk/field/fp2.hpp>
#include <isowalk/field/power.hpp>

namespace isowalk::detail {

template <Field F>
using FieldOf = decltype(std::declval<const F&>().field());

template <Modulus M, BackendFor<M> B>
std::array<Fp<M, B>, 1> in_prime_field(const Fp<M, B>& x) {
  return {x};
}
template <Modulus M, BackendFor<M> B>
std::array<Fp<M, B>, 2> in_prime_field(const Fp2<M, B>& z) {
  const auto [real, imaginary] = z.parts();
  return {real, imaginary};
}

/// A `Packer` over Fp2 or Fp. Its packs point into it.
template <Field F, std::size_t Room>
class LanePacker {
  using Parts = decltype(in_prime_field(std::declval<const F&>()));
  using Base = typename Parts::value_type;
  static constexpr std::size_t degree = std::tuple_size_v<Parts>;
  using Method = backend::detail::QuadMethod;

 public:
  using Element = F;
  template <std::size_t N>
  using Pack = LanePack<Room, N>;

  /// Throws std::runtime_error if the kernels get a known product wrong.
  [[gnu::cold]] LanePacker(const FieldOf<F>& field, backend::detail::OwnedQuadMethod method)
      : context_{nullptr, method->facts().words, method->facts().heaviest,
                 backend::detail::AlignedWords(method->facts().words)},
        into_lanes_(in_prime_field(field.from_integer(2))[0]) {
    limbs_ = mp::detail::montgomery_limbs(into_lanes_.field().bits());
    const Base radix = power(into_lanes_, Natural(method->facts().radix_bits));
    into_lanes_ = sqr(radix);
    out_of_lanes_ = radix.inverse();
    context_.method = std::move(method);
    std::copy_n(pack(std::array{field.one()}).data(), context_.words, context_.one.data());
    if (!multiplies_correctly(field)) refuse_kernels(ElementAccess::handle(radix)->name());
  }
  LanePacker(const LanePacker&) = delete;
  LanePacker& operator=(const LanePacker&) = delete;
  ~LanePacker() = default;

  template <std::size_t N>
  [[nodiscard]] Pack<N> pack(const std::array<F, N>& elements) const {
    const std::size_t count = ElementAccess::handle(into_lanes_)->prime().size();
    InlineBuffer<mp::Limb, 8 * most_limbs> limbs(2 * N * count);
    Method::Parts parts;
    for (std::size_t k = 0; k < N; ++k) store(limbs.span().subspan(2 * k * count, 2 * count), elements[k]);
    for (std::size_t k = 0; k < 8; ++k) parts[k] = limbs.span().subspan((k / 2 * N / 4 * 2 + k % 2) * count, count);
    Pack<N> r;
    r.context_ = &context_;
    context_.method->load(r.words_.data(), parts);
    return r;
  }

  template <std::size_t N>
  [[nodiscard]] std::array<F, N> unpack(Pack<N> pack) const {
    if (pack.weight_ > 1) pack.set_normal(pack);
    return array_of<N>([&](std::size_t k) {
      if constexpr (degree == 1) {
        return part(pack.data(), 8 / N * k);
      } else {
        return F(part(pack.data(), 8 / N * k), part(pack.data(), 8 / N * k + 1));
      }
    });
  }

 private:
  static constexpr std::size_t most_limbs = degree == 1 ? Room / 4 + 1 : 16;

  [[gnu::noinline]] void store(std::span<mp::Limb> limbs, const F& element) const {
    for (const Base& part : in_prime_field(element)) {
      const Base scaled = part * into_lanes_;
      const auto arithmetic = ElementAccess::handle(scaled);
      arithmetic->store(limbs.first(arithmetic->prime().size()), ElementAccess::value(scaled));
      limbs = limbs.subspan(arithmetic->prime().size());
    }
  }

  [[nodiscard, gnu::noinline]] Base part(const backend::detail::Word* words, std::size_t which) const {
    InlineBuffer<mp::Limb, most_limbs> limbs(limbs_);
    context_.method->store(limbs.span(), words, which);
    Base scaled = out_of_lanes_;
    ElementAccess::handle(scaled)->load(ElementAccess::value(scaled), limbs.span());
    return scaled * out_of_lanes_;
  }

  /// With x = k + c in lane k, H(x)^2 x is (6 + 4c)^2 x, 4x, 16x and 0. In Fp2 c is 3i, and in Fp it is -3.
  [[nodiscard, gnu::cold]] bool multiplies_correctly(const FieldOf<F>& field) const {
    const auto number = [&](std::int64_t real, std::int64_t imaginary, std::int64_t in_fp) {
      if constexpr (degree == 1) {
        return field.from_integer(in_fp);
      } else {
        return field.from_integer(real, imaginary);
      }
    };
    const Pack<4> x = pack(array_of<4>(
        [&](std::size_t k) { return number(static_cast<std::int64_t>(k), 3, static_cast<std::int64_t>(k) - 3); }));
    const auto found = unpack(sqr(hadamard(x)) * x);
    return (equal(found[0], number(-432, -324, -108)) & equal(found[1], number(4, 12, -8)) &
            equal(found[2], number(32, 48, -16)) & found[3].is_zero())
        .reveal_vartime();
  }

  LaneContext context_;
  std::size_t limbs_ = 0;
  Base into_lanes_, out_of_lanes_;
};

template <Field F>
struct QuadsOf {
  static constexpr std::size_t most_words = 0;
};
template <Modulus M, BackendFor<M> B>
struct QuadsOf<Fp2<M, B>> : backend::detail::QuadChooser<M, B> {};
template <Modulus M, BackendFor<M> B>
struct QuadsOf<Fp<M, B>> {
  static constexpr std::size_t most_words = backend::detail::base_quad_words<M, B>();
};

/// Copies share one immutable context. This one is for a field with no quads.
template <Field F>
class Packers {
 public:
  explicit Packers(const FieldOf<F>& /*field*/) {}
  Packers(const FieldOf<F>& /*field*/, const backend::detail::OwnedQuadMethod& /*null*/) {}

  [[nodiscard]] bool has_lanes() const { return false; }
  /// Calls `use` with the field's fastest `Packer`.
  template <std::invocable<PlainPacker<F>> Use>
  auto visit(const Use& use) const {
    return use(PlainPacker<F>());
  }
};

template <Field F>
  requires(QuadsOf<F>::most_words > 0)
class Packers<F> {
  using Chooser = QuadsOf<F>;
  using Lanes = LanePacker<F, Chooser::most_words>;

 public:
  /// For Fp2. The quads of Fp come from `find_base_quads`.
  explicit Packers(const FieldOf<F>& field)
      : Packers(field, Chooser::find(field.backend_name(), field.base().prime())) {}
  /// Plain for a null method.
  [[gnu::cold]] Packers(const FieldOf<F>& field, backend::detail::OwnedQuadMethod method) {
    if (method) lanes_ = std::make_shared<const Lanes>(field, std::move(method));
  }

  [[nodiscard]] bool has_lanes() const { return lanes_ != nullptr; }
  template <std::invocable<PlainPacker<F>> Use>
  auto visit(const Use& use) const {
    return lanes_ ? use(*lanes_) : use(PlainPacker<F>());
  }

 private:
  std::shared_ptr<const Lanes> lanes_;
};

}  // namespace isowalk::detail
