// Comparisons, plans and cost models, in the library.
#include <random>

#include <isowalk/lab/compare.hpp>
#include <isowalk/lab/files.hpp>

#include "catch.hpp"
#include "support/exchanges.hpp"

namespace isowalk::test {
namespace {

using LabSet = params::Runtime<test_capacity>;

template <Scheme Kind>
Tally tally_of_exchange(const ParameterSet& set, const lab::NamedStrategy& strategy, const lab::NamedFormula& formula,
                        const CostModel& costs) {
  const BasicExchange<Kind, LabSet, backend::Counting<>, lab::NamedStrategy, lab::NamedFormula> exchange(
      set, {.strategy = strategy, .formula = formula, .costs = costs});
  (void)take_tally(exchange.field());
  const auto a = exchange.template keygen<alice>();
  const auto b = exchange.template keygen<bob>();
  CHECK(*exchange.derive(a.secret, b.public_key, validation::none) ==
        *exchange.derive(b.secret, a.public_key, validation::none));
  return take_tally(exchange.field());
}

TEST_CASE("Each row's predicted counts are the counting field's") {
  const ParameterSet set = test_set(GENERATE("msidh-l8", "prime-powers", "twice-odd", "sidh-toy"));
  // Without `as`, Catch2 would hold references to the temporaries.
  const lab::Comparison comparison{
      .costs = GENERATE(as<CostModel>{}, lab::operation_count, CostModel{.product = 0.1, .paired_products = false},
                        CostModel{.karatsuba_length = 4, .paired_products = false}),
      .rounds = 0};
  const auto rows = detail::count_rows(set, comparison, FpField(ModulusOf<LabSet>(set.p)).arithmetic().max_products());
  const auto real =
      default_scheme(set) == Scheme::sidh ? tally_of_exchange<Scheme::sidh> : tally_of_exchange<Scheme::msidh>;
  auto row = rows.begin();
  for (const lab::NamedStrategy& strategy : comparison.strategies) {
    for (const lab::NamedFormula& formula : comparison.formulas) {
      CAPTURE(set.name, row->strategy, row->formula);
      CHECK(row++->tally == real(set, strategy, formula, comparison.costs));
    }
  }
}

TEST_CASE("The predicted counts hold for secret degrees too, whatever the secret") {
  const ParameterSet set = test_set("mixed-powers");
  const auto [scheme, real] = GENERATE(
      table<Scheme, decltype(&tally_of_exchange<Scheme::sidh>)>({{Scheme::tersidh, tally_of_exchange<Scheme::tersidh>},
                                                                 {Scheme::binsidh, tally_of_exchange<Scheme::binsidh>},
                                                                 {Scheme::mdsidh, tally_of_exchange<Scheme::mdsidh>}}));
  const lab::Comparison comparison{.formulas = {lab::NamedFormula()}, .rounds = 0, .scheme = scheme};
  const auto rows = detail::count_rows(set, comparison, FpField(ModulusOf<LabSet>(set.p)).arithmetic().max_products());
  for (std::size_t k = 0; k < rows.size(); ++k)
    CHECK(rows[k].tally == real(set, comparison.strategies[k], comparison.formulas[0], comparison.costs));
}

/// Any order that keeps the even steps in theirs, and any tree.
struct RandomPlans {
  [[nodiscard]] Plan plan(std::span<const Step> steps) const {
    std::mt19937 generator(seed);
    auto order = Plan::given_order(steps.size());
    std::ranges::shuffle(order, generator);
    std::size_t next_even = 0;
    for (std::size_t& step : order) {
      if (steps[step].degree % 2 == 0) step = next_even++;
    }
    return {order, [&](std::size_t begin, std::size_t end) { return begin + 1 + generator() % (end - begin - 1); },
            seed % 2 == 0 ? Multiplication::by_chains : Multiplication::by_table};
  }

  unsigned seed;
};

TEST_CASE("Any plan survives export and import, and gives the same keys") {
  const ParameterSet set = test_set(GENERATE("msidh-l4", "prime-powers", "twice-odd", "sidh-toy"));
  const auto standard = exchange_for(set.name);
  for (unsigned seed = 0; seed < 10; ++seed) {
    CAPTURE(set.name, seed);
    const auto exported = to_json(lab::ExchangePlan(set, RandomPlans{seed}, CostModel()));
    const lab::ExchangePlan imported = lab::parse_plan(exported.dump(), set);
    CHECK(to_json(imported) == exported);
    const auto exchange = exchange_for(set.name, {.plan = lab::NamedStrategy("imported", imported)});
    for (const Role role : {alice, bob}) {
      const runtime::Secret secret = exchange.random_secret(role);
      CHECK(exchange.public_key(secret, seeded("mask")) == standard.public_key(secret, seeded("mask")));
    }
  }
}

TEST_CASE("A plan is refused for another set, or with its even steps out of order") {
  const lab::ExchangePlan plan(test_set("msidh-l4"), strategy::Optimal{}, CostModel());
  check_refused([&] { return Chain(test_set("msidh-l8").bob.factors, plan, CostModel()); }, "other degrees");
  check_refused([&] { return lab::ExchangePlan(test_set("msidh-l8"), plan.of(alice), plan.of(bob)); },
                "another number of steps");

  const ParameterSet set = test_set("sidh-p610");
  auto document = to_json(lab::ExchangePlan(set, strategy::Balanced{}, CostModel()));
  std::swap(document["alice"]["degrees"][0], document["alice"]["degrees"][1]);
  check_refused([&] { return lab::parse_plan(document.dump(), set); }, "must come before");
}

TEST_CASE("The longest plan that any set can have opens") {
  ParameterSet set;
  set.alice.factors = {{2, 2}};
  set.bob.factors = {{3, 10335}};
  const auto document = to_json(lab::ExchangePlan(set, strategy::Balanced{}, CostModel()));
  CHECK(to_json(lab::parse_plan(document.dump(), set)) == document);
}

TEST_CASE("The optimal strategy follows the cost model that it is given") {
  const ParameterSet set = test_set("sidh-p434");
  const CostModel free_squares{.sqr = 0};
  const CostModel dear_squares{.sqr = 50};
  const auto counts = [&](const CostModel& costs) {
    return Chain(set.alice.factors, strategy::Optimal{}, costs).operations(0);
  };
  CHECK(free_squares(counts(free_squares)) < free_squares(counts(dear_squares)));
  CHECK(dear_squares(counts(dear_squares)) < dear_squares(counts(free_squares)));
}

TEST_CASE("A comparison times a user's strategy, and refuses a row that gives another value") {
  const ParameterSet set = test_set("msidh-l4");
  lab::Comparison comparison{.strategies = {{"mine", RandomPlans{1}}}, .rounds = 2};
  const auto rows = lab::compare<LabSet>(set, comparison);
  REQUIRE(rows.size() == 3);
  CHECK(rows[2].seconds > 0);
  check_mentions(lab::table(rows), "mine      sqrt-velu");

  struct WrongDegree : formula::Velu {
    static Recipe recipe(std::uint32_t degree, const CostModel& costs) {
      return formula::Velu::recipe(degree + 2, costs);
    }
  };
  comparison.formulas.emplace_back("wrong", WrongDegree{});
  check_refused([&] { return lab::compare<LabSet>(set, comparison); }, "mine with wrong gives another shared value");
}

}  // namespace
}  // namespace isowalk::test
