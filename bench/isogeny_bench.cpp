// Polynomials, curves, single steps and whole chains, named work/set/backend, on the run-time library's elements.
#include <isowalk/curve/pairing.hpp>
#include <isowalk/isogeny/chain.hpp>
#include <isowalk/lab/policies.hpp>
#include <isowalk/params/verify.hpp>

#include "../src/policies/policies.hpp"
#include "harness.hpp"

namespace isowalk::bench {
namespace {

/// A step's time depends on its degree and not on its points, so the start basis serves for every degree.
template <backend::detail::ValueStorage Storage>
class Layers {
  using Field = runtime::detail::EngineField<Storage>;
  using F = typename Field::Element;

  struct Start {
    ParameterSet set;
    Field field;
    Basis<F> basis = to_basis(field, set.alice);
    Point<F> p = Point<F>::affine(basis.xp);
    PointTriple<F> others = to_basis(field, set.bob).points();
    Curve<F> curve = basis.curve();
    AffineCurve<F> affine{curve};
    Natural order = set.degree(alice);
  };

 public:
  Layers(const ParameterSet& set, const runtime::detail::SharedMethod& method)
      : start_(std::make_shared<const Start>(Start{set, runtime::detail::field_of<Storage>(method)})) {}

  void add_all() const {
    add_curve_arithmetic();
    add_steps();
    add_chains();
  }

 private:
  void add_curve_arithmetic() const {
    add_work("poly/product_tree/16", [](const Start& s) {
      return detail::ProductTree<F>(16, s.field.costs()).product([&](std::size_t /*factor*/) {
        return detail::SplitPolynomial<F>{{s.basis.xp, s.basis.xq}, {s.basis.xpmq}};
      });
    });
    add_work("curve/dbl", [](const Start& s) { return dbl(s.p, s.curve); });
    add_work("curve/add", [](const Start& s) { return isowalk::add(s.others[0], s.others[1], s.others[2]); });
    add_work("curve/three_point_ladder",
             [](const Start& s) { return three_point_ladder(s.basis, Scalar(s.order.bit_length()), s.affine); });
    add_work("curve/weil_pairing", [](const Start& s) { return weil_pairing(s.basis, s.order, s.affine).value; });
  }

  void add_steps() const {
    add_work("step/sike/2", [](const Start& s) { return run_step(Isogeny2(s.p), s); });
    add_work("step/sike/3", [](const Start& s) { return run_step(Isogeny3(s.p), s); });
    add_work("step/sike/4", [](const Start& s) { return run_step(Isogeny4(s.p), s); });
    for (const lab::NamedFormula& formula : lab::all_formulas()) {
      for (const std::uint32_t degree :
           {5U, 7U, 11U, 13U, 17U, 23U, 29U, 37U, 47U, 61U, 79U, 101U, 149U, 223U, 409U, 809U}) {
        add_work("step/" + formula.name() + "/" + std::to_string(degree),
                 [recipe = formula.recipe(degree, start_->field.costs())](const Start& s) {
                   return run_step(lab::NamedFormula::isogeny(recipe, s.curve, s.p), s);
                 });
      }
    }
  }

  /// Alice's. Planning includes the recipes, the addition chains and any table.
  void add_chains() const {
    for (const lab::NamedStrategy& strategy : lab::all_strategies()) {
      const auto plan = [strategy](const Start& s) { return Chain(s.set.alice.factors, strategy, s.field.costs()); };
      add_work("plan/" + strategy.name(), plan);
      const auto prepare = [plan, s = start_] { return [s, chain = plan(*s)] { return chain.run(s->curve, s->p); }; };
      add(tier_of(start_->field.base().bits()) + "chain/" + strategy.name() + suffix(), backend(), prepare,
          benchmark::kMillisecond);
    }
  }

  /// The codomain, and three points pushed through.
  template <Isogeny<F> I>
  static auto run_step(const I& isogeny, const Start& s) {
    PointTriple<F> points = s.others;
    isogeny.evaluate(points);
    return std::pair(isogeny.codomain(), points);
  }

  [[nodiscard]] std::string_view backend() const { return start_->field.backend_name(); }
  [[nodiscard]] std::string suffix() const { return "/" + start_->set.name + "/" + std::string(backend()); }

  template <std::invocable<const Start&> Work>
  void add_work(const std::string& name, const Work& work) const {
    add(
        name + suffix(), backend(), [work, s = start_] { return [work, s] { return work(*s); }; },
        benchmark::kMicrosecond);
  }

  std::shared_ptr<const Start> start_;
};

}  // namespace
}  // namespace isowalk::bench

int main(int argc, char** argv) {
  using namespace isowalk;
  using runtime::detail::SmallStorage;
  for (const ParameterSet& set : runtime::built_in_sets()) {
    for (const std::string& name : runtime::backends()) {
      const auto method = runtime::detail::find_method(name, set.p);
      if (SmallStorage::fits(method->facts().words)) {
        bench::Layers<SmallStorage>(set, method).add_all();
      } else {
        bench::Layers<backend::detail::PooledStorage>(set, method).add_all();
      }
    }
  }
  return bench::run(argc, argv);
}
