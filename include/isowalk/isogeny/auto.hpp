#pragma once

#include <optional>
#include <variant>

#include <isowalk/isogeny/sqrt_velu.hpp>

namespace isowalk {

template <Field F>
class OddIsogeny {
 public:
  explicit OddIsogeny(std::variant<VeluIsogeny<F>, SqrtVeluIsogeny<F>> isogeny) : isogeny_(std::move(isogeny)) {}

  [[nodiscard]] Curve<F> codomain() const {
    return std::visit([](const auto& isogeny) { return isogeny.codomain(); }, isogeny_);
  }
  void evaluate(std::span<Point<F>> points) const {
    std::visit([&](const auto& isogeny) { isogeny.evaluate(points); }, isogeny_);
  }

 private:
  std::variant<VeluIsogeny<F>, SqrtVeluIsogeny<F>> isogeny_;
};

namespace formula {

/// For each degree, the cheaper of Velu and SqrtVelu on the backend at hand.
struct Auto {
  struct Recipe {
    explicit Recipe(const Velu::Recipe& velu) : degree(velu.degree), cost(velu.cost) {}
    explicit Recipe(const SqrtVelu::Recipe& sqrt) : degree(sqrt.degree), cost(sqrt.cost), square_root(sqrt) {}

    std::uint32_t degree;
    FormulaCost cost;
    std::optional<SqrtVelu::Recipe> square_root;
  };

  static Recipe recipe(std::uint32_t degree, const CostModel& costs) {
    const Recipe plain(Velu::recipe(degree, costs));
    const Recipe square_root(SqrtVelu::recipe(degree, costs));
    return square_root.cost.typical(costs) < plain.cost.typical(costs) ? square_root : plain;
  }

  template <Field F>
  static OddIsogeny<F> isogeny(const Recipe& recipe, const Curve<F>& e, const Point<F>& kernel,
                               detail::Team* team = nullptr) {
    if (recipe.square_root) return OddIsogeny<F>(SqrtVeluIsogeny<F>(e, kernel, *recipe.square_root, team));
    return OddIsogeny<F>(VeluIsogeny<F>(e, kernel, recipe.degree));
  }
};

}  // namespace formula
}  // namespace isowalk
