#pragma once

#include <memory>
#include <optional>

#include <isowalk/isogeny/sqrt_velu.hpp>

namespace isowalk {

namespace detail {

/// A step by a formula whose type is not known here.
template <Field F>
class OpaqueIsogeny {
 public:
  OpaqueIsogeny() = default;
  OpaqueIsogeny(const OpaqueIsogeny&) = delete;
  OpaqueIsogeny& operator=(const OpaqueIsogeny&) = delete;
  virtual ~OpaqueIsogeny() = default;

  [[nodiscard]] virtual Curve<F> codomain() const = 0;
  virtual void evaluate(std::span<Point<F>> points) const = 0;
};

}  // namespace detail

/// A step of odd degree, by a formula that was chosen at run time.
template <Field F>
class OddIsogeny {
 public:
  /// By a formula that a program has added at run time.
  explicit OddIsogeny(std::shared_ptr<const detail::OpaqueIsogeny<F>> isogeny) : other_(std::move(isogeny)) {}

  /// By Velu's formula.
  OddIsogeny(const Curve<F>& e, const Point<F>& kernel, std::uint32_t degree)
      : velu_(std::in_place, e, kernel, degree) {}
  /// By square-root Velu.
  OddIsogeny(const Curve<F>& e, const Point<F>& kernel, const SqrtVeluRecipe& recipe, Workers workers)
      : square_root_(std::in_place, e, kernel, recipe, workers) {}

  [[nodiscard]] Curve<F> codomain() const {
    if (velu_) return velu_->codomain();
    return square_root_ ? square_root_->codomain() : other_->codomain();
  }

  /// Replaces each point by its image.
  void evaluate(std::span<Point<F>> points) const {
    if (velu_) return velu_->evaluate(points);
    if (square_root_) return square_root_->evaluate(points);
    other_->evaluate(points);
  }

 private:
  // Just one of these is there.
  std::optional<VeluIsogeny<F>> velu_;
  std::optional<SqrtVeluIsogeny<F>> square_root_;
  std::shared_ptr<const detail::OpaqueIsogeny<F>> other_;
};

namespace formula {

/// For each degree, the cheaper of Velu and SqrtVelu on the backend at hand.
struct Auto {
  /// Either formula's recipe.
  struct Recipe {
    explicit Recipe(const Velu::Recipe& velu) : degree(velu.degree), cost(velu.cost) {}
    explicit Recipe(const SqrtVelu::Recipe& sqrt) : degree(sqrt.degree), cost(sqrt.cost), square_root(sqrt) {}

    std::uint32_t degree;
    FormulaCost cost;
    std::optional<SqrtVelu::Recipe> square_root;  ///< Empty for Velu's formula.
  };

  /// The one with the lower `FormulaCost::typical`.
  [[gnu::cold]] static Recipe recipe(std::uint32_t degree, const CostModel& costs) {
    const Recipe plain(Velu::recipe(degree, costs));
    const Recipe square_root(SqrtVelu::recipe(degree, costs));
    return square_root.cost.typical(costs) < plain.cost.typical(costs) ? square_root : plain;
  }

  template <Field F>
  static OddIsogeny<F> isogeny(const Recipe& recipe, const Curve<F>& e, const Point<F>& kernel, Workers workers = {}) {
    if (recipe.square_root) return {e, kernel, *recipe.square_root, workers};
    return {e, kernel, recipe.degree};
  }
};

}  // namespace formula

namespace detail {

template <class Formula>
concept LibraryFormula = std::same_as<Formula, formula::Auto> || std::same_as<Formula, formula::Velu> ||
                         std::same_as<Formula, formula::SqrtVelu>;

}  // namespace detail
}  // namespace isowalk
