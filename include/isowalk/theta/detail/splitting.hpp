// Recognising a surface as a product of curves, in constant time. It is one exactly when one of its ten even theta
// constants vanishes. Each of those has a linear map, after which a point z of the product has z0 z3 = z1 z2, with the
// theta coordinates (z0 : z2) on the first curve and (z0 : z1) on the second.
#pragma once

#include <isowalk/theta/detail/canonical_model.hpp>
#include <isowalk/theta/product.hpp>

namespace isowalk::detail {

template <Field F>
class Splitting {
  using Coordinates = std::array<F, 4>;

 public:
  /// From the dual null point.
  explicit Splitting(const Coordinates& null)
      : i_(null[0].field().i()), row_(vanishing_row(null)), null_(split(null)), models_(Model::of(null_.components)) {}

  [[nodiscard]] CurveProduct<F> curves() const { return {models_[0].coefficient(), models_[1].coefficient()}; }

  [[nodiscard]] ct::Choice is_product() const {
    const auto& [first, second] = null_.components;
    return null_.is_on_product & !(first.x * first.z * second.x * second.z).is_zero() & models_[0].is_smooth();
  }

  /// Whether the map is the one that round 3 of SQIsign fixes.
  [[nodiscard]] ct::Choice is_ordered() const { return ct::Choice::is_zero(row_ ^ (rows - 1)); }

  /// Sets the point that has these dual coordinates, and says whether there is one.
  ct::Choice set_point(ProductPoint<F>& point, const Coordinates& dual) const {
    const Split theta = split(dual);
    point = {models_[0](theta.components[0]), models_[1](theta.components[1])};
    return theta.is_on_product;
  }

 private:
  using Model = CanonicalModel<F>;
  static constexpr std::uint64_t rows = 10;

  struct Split {
    std::array<Point<F>, 2> components;
    ct::Choice is_on_product;
  };

  [[nodiscard]] Coordinates mapped(const Coordinates& x, std::uint64_t row) const {
    const auto& [a, b, c, d] = x;
    switch (row) {
      case 0:
        return {a, b, c, d};
      case 1:
        return {a, b, c, -d};
      case 2:
        return {a, b, d, c};
      case 3:
        return {a, b, d, -c};
      case 4:
        return {a, d, c, b};
      case 5:
        return {a, d, c, -b};
      case 6:
        return {a + c, d + b, d - b, a - c};
      case 7:
        return {a + b, d + c, d - c, a - b};
      case 8: {
        const auto [ib, ic] = F::products({i_, b}, {i_, c});
        return {a + ic, ib + d, ib - d, a - ic};
      }
      default:
        return {a + c, b + d, b - d, a - c};
    }
  }

  static ct::Choice has_rank_one(const Coordinates& z) {
    const auto [left, right] = F::products({z[0], z[3]}, {z[1], z[2]});
    return equal(left, right);
  }

  [[nodiscard]] std::uint64_t vanishing_row(const Coordinates& null) const {
    std::uint64_t found = 0;
    for (std::uint64_t row = 1; row < rows; ++row) found ^= (found ^ row) & has_rank_one(mapped(null, row)).mask();
    return found;
  }

  /// Where a component reads (0 : 0), the other two coordinates give it.
  [[nodiscard]] Split split(const Coordinates& x) const {
    Coordinates z = x;
    for (std::uint64_t row = 1; row < rows; ++row) {
      Coordinates other = mapped(x, row);
      for (std::size_t k = 0; k < 4; ++k) swap_if(ct::Choice::is_zero(row ^ row_), z[k], other[k]);
    }
    const auto zeros = array_of<4>([&](std::size_t k) { return z[k].is_zero(); });
    const auto component = [&](std::size_t own, std::size_t other) {
      const ct::Choice is_blank = zeros[0] & zeros[own];
      return Point<F>{select(is_blank, z[other], z[0]), select(is_blank, z[3], z[own])};
    };
    return {{component(2, 1), component(1, 2)}, has_rank_one(z) & !all_of(zeros)};
  }

  F i_;
  std::uint64_t row_;
  Split null_;
  std::array<Model, 2> models_;
};

}  // namespace isowalk::detail
