#pragma once

#include <isowalk/curve/detail/bundled_table.hpp>
#include <isowalk/isogeny/detail/bundled_chains.hpp>

namespace isowalk::detail {

template <Field F>
struct BundledTableOf : std::type_identity<bool> {};
template <Field F>
  requires CanBundle<F>
struct BundledTableOf<F> : std::type_identity<std::optional<BundledTable<F>>> {};

/// The quotients of one curve by P + [r]Q, for a basis of prime-power order and many r. For a power of 2, a table then
/// replaces the ladder, and also the doublings with which each traversal begins.
template <Field F, FormulaFor<F> Formula>
class RepeatedIsogeny {
 public:
  /// The chain and the bundler must outlive this.
  RepeatedIsogeny(const Chain<Formula>& chain, const Bundler<F>& bundler, const Basis<F>& basis, Factor order,
                  std::size_t uses)
      : chain_(chain), bundler_(bundler), basis_(basis), curve_(basis.curve()) {
    constexpr std::size_t uses_that_repay_a_table = 8;
    if (order.prime != 2 || uses < uses_that_repay_a_table) return;
    table_.emplace(basis, order.exponent);
    for (const Natural& multiplier : chain.first_multipliers()) doublings_.push_back(multiplier.bit_length() - 1);
    if constexpr (CanBundle<F>) {
      if (bundler.lanes() > 1 && BundledChain<F>::can_follow(ChainAccess::itinerary(chain)))
        bundled_table_.emplace(*table_, bundler);
    }
  }
  RepeatedIsogeny(const RepeatedIsogeny&) = delete;
  RepeatedIsogeny& operator=(const RepeatedIsogeny&) = delete;
  ~RepeatedIsogeny() = default;

  /// `points` has one point for each r, or none. They are replaced by their images.
  Codomains<F> operator()(std::span<const Scalar> scalars, std::span<Point<F>> points = {}) const {
    return run(scalars, points, &WindowTable<F>::operator());
  }

  /// The same for public scalars.
  [[nodiscard]] Codomains<F> at_vartime(std::span<const Scalar> scalars) const {
    return run(scalars, {}, &WindowTable<F>::at_vartime);
  }

 private:
  using Reader = Point<F> (WindowTable<F>::*)(const Scalar&, std::size_t) const;

  [[nodiscard]] Codomains<F> run(std::span<const Scalar> scalars, std::span<Point<F>> points, Reader read) const {
    if (!table_) return run_by_ladders(scalars, points);
    if constexpr (CanBundle<F>) {
      if (bundled_table_ && bundler_.repays(scalars.size())) return run_bundled(scalars, points);
    }
    Codomains<F> codomains;
    for (std::size_t n = 0; n < scalars.size(); ++n) {
      Buffer<Point<F>> multiples;
      for (const std::size_t k : doublings_) multiples.push_back(((*table_).*read)(scalars[n], k));
      codomains.push_back(
          chain_.template run_from_multiples<F>(curve_, multiples, points.empty() ? points : points.subspan(n, 1)));
    }
    return codomains;
  }

  [[nodiscard]] Codomains<F> run_by_ladders(std::span<const Scalar> scalars, std::span<Point<F>> points) const {
    const AffineCurve affine(curve_);
    Buffer<Curve<F>> curves;
    Buffer<Point<F>> kernels;
    for (const Scalar& r : scalars) {
      curves.push_back(curve_);
      kernels.push_back(three_point_ladder(basis_, r, affine));
    }
    return run_on_each<F>(chain_, bundler_, curves, kernels, points);
  }

  [[nodiscard]] Codomains<F> run_bundled(std::span<const Scalar> scalars, std::span<Point<F>> points) const {
    Buffer<Point<typename Bundler<F>::Bundled>> multiples;
    multiples.reserve(doublings_.size());
    for (const std::size_t k : doublings_) multiples.push_back((*bundled_table_)(scalars, k));
    return BundledChain<F>(ChainAccess::itinerary(chain_), bundler_, scalars.size(), points)
        .run({&curve_, 1}, multiples);
  }

  const Chain<Formula>& chain_;
  const Bundler<F>& bundler_;
  Basis<F> basis_;
  Curve<F> curve_;
  std::optional<WindowTable<F>> table_;
  typename BundledTableOf<F>::type bundled_table_{};
  Buffer<std::size_t> doublings_;
};

}  // namespace isowalk::detail
