// Step, and the functions costs, plan and compare.
#include "laboratory.hpp"

namespace isowalk::python {
namespace {

/// A strategy from a function that splits each range of steps, in the order of the traversal.
class PythonStrategy {
 public:
  explicit PythonStrategy(const nb::callable& function)
      : function_(nb::object(function).release().ptr(), [](PyObject* held) {
          if (!nb::is_alive()) return;
          const WithGil gil;
          run_or_park([&] { Py_DECREF(held); });
        }) {}

  [[nodiscard]] Plan plan(std::span<const Step> steps) const {
    std::vector<std::size_t> order = Plan::given_order(steps.size()), middles;
    {
      const WithGil gil;
      (void)Plan(order, [&](std::size_t begin, std::size_t end) {
        return middles.emplace_back(begin + split(steps, std::span(order).subspan(begin, end - begin)));
      });
    }
    const auto of_degree = [&](std::uint32_t degree) {
      return [=](std::size_t k) { return steps[k].degree == degree; };
    };
    if (std::any_of(std::ranges::find_if(order, of_degree(4)), order.end(), of_degree(2)))
      throw Refusal(Cause::bad_plan, "the strategy must keep the step of degree 2 before those of degree 4");
    return {order, [next = middles.begin()](std::size_t, std::size_t) mutable { return *next++; }};
  }

 private:
  /// Puts the steps in the function's order, and returns how many run first.
  [[nodiscard]] std::size_t split(std::span<const Step> steps, std::span<std::size_t> places) const {
    std::vector<PlacedStep> given;
    given.reserve(places.size());
    for (const std::size_t place : places) given.push_back({steps[place], place});
    Split answer;
    if (!nb::try_cast(call_python(function_.get(), std::move(given)), answer))
      throw nb::type_error("a strategy must return the number of steps that run first, or two lists of its steps");
    if (const auto* const count = std::get_if<Integer>(&answer))
      return count->between(1, places.size() - 1, "the number of steps that a strategy runs first");

    const auto& [first, second] = std::get<1>(answer);
    std::vector<std::size_t> before(places.begin(), places.end()), after;
    for (const auto* const part : {&first, &second})
      std::ranges::transform(*part, std::back_inserter(after), &PlacedStep::place);
    std::ranges::copy_n(after.begin(), std::ssize(after.size() < places.size() ? after : before), places.begin());
    for (auto* const list : {&before, &after}) std::sort(list->begin(), list->end());
    if (first.empty() || second.empty() || before != after)
      throw Refusal(Cause::bad_plan,
                    "a strategy's two lists must hold each of its steps once, and neither may be empty");
    return first.size();
  }

  std::shared_ptr<PyObject> function_;
};

std::string json_of(nb::handle record) {
  return nb::cast<std::string>(call_python(imported("json").attr("dumps"), record));
}

Record row_record(const lab::Row& row) {
  nb::dict record;
  record["strategy"] = row.strategy;
  record["formula"] = row.formula;
  record["mul"] = row.multiplications();
  record["sqr"] = row.operations().sqr;
  record["add"] = row.additions();
  record["invert"] = row.operations().invert;
  record["reduce"] = row.reductions();
  record["unreduced"] = row.operations().product;
  record["cost"] = row.cost;
  record["peak_points"] = row.peak_points;
  record["seconds"] = row.seconds;
  record["cpu_seconds"] = row.cpu_seconds;
  return Record(record);
}

using MaybeName = std::optional<std::string>;

std::vector<Record> compare(const Params& params, const std::optional<std::vector<AnyStrategy>>& strategies,
                            const std::optional<std::vector<std::string>>& formulas, const Integer& rounds,
                            const MaybeName& scheme, const std::string& backend, const Source& costs,
                            const Source& plan) {
  const runtime::Suite suite = suite_of(params, scheme);
  runtime::Comparison comparison{.formulas = formulas.value_or(runtime::formulas()),
                                 .rounds = rounds.between(0, 1'000'000, "rounds"),
                                 .backend = backend,
                                 .progress = LongCall::listener()};
  const std::string running = runtime::backend_costs(suite, backend).backend;
  if (costs) comparison.costs = costs_from(*costs, suite, backend).model;
  if (strategies) {
    comparison.strategies.clear();
    for (const AnyStrategy& strategy : *strategies) {
      if (strategy.index() == 0) comparison.strategies.push_back(std::get<0>(strategy));
      if (strategy.index() == 1) comparison.own_strategies.push_back(strategy_from(std::get<1>(strategy)));
    }
  }
  if (plan) comparison.own_strategies.push_back(plan_from(plan->source, suite));
  std::vector<Record> records;
  for (const lab::Row& row : long_call([&](const Progress&) { return runtime::compare(suite, comparison); })) {
    const Record& record = records.emplace_back(row_record(row));
    record["params"] = suite.set_name();
    record["bits"] = suite.bits();
    record["scheme"] = suite.scheme().name;
    record["backend"] = running;
  }
  return records;
}

Record plans_of(const runtime::Suite& suite, const runtime::Options& options) {
  const runtime::Plans plans = long_call([&](const Progress&) { return runtime::make_plans(suite, options); });
  Record record = record_of(runtime::format_plans(plans));
  for (const runtime::ChainPlan& chain : plans.chains) {
    record[chain.name.c_str()]["cost"] = chain.cost;
    record[chain.name.c_str()]["peak_points"] = chain.peak_points;
  }
  return record;
}

}  // namespace

lab::NamedStrategy strategy_from(const nb::callable& function) {
  const nb::str name(nb::getattr(function, "__name__", nb::str("own")));
  return {nb::cast<std::string>(name), PythonStrategy(function)};
}

Record record_of(const std::string& json) {
  return nb::borrow<Record>(call_python(imported("json").attr("loads"), json));
}

lab::SavedCosts costs_from(const PathOrRecord& costs, const runtime::Suite& suite, const std::string& backend) {
  if (nb::isinstance<nb::dict>(costs.source)) {
    Record whole = record_of(runtime::format_costs(runtime::named_costs("count", suite, backend).value()));
    whole.update(costs.source);
    return runtime::read_costs(json_of(whole));
  }
  const std::string name = path_of(costs.source);
  const bool may_be_name = nb::isinstance<nb::str>(costs.source);
  const LongCall call;
  const auto named = may_be_name ? runtime::named_costs(name, suite, backend) : std::nullopt;
  return named ? *named : runtime::load_costs(name);
}

lab::NamedStrategy plan_from(nb::handle plan, const runtime::Suite& suite) {
  return nb::isinstance<nb::dict>(plan) ? runtime::read_plan(json_of(plan), suite)
                                        : runtime::load_plan(path_of(plan), suite);
}

Record plan_record(const PathOrRecord& plan, const runtime::Suite& suite) {
  return plans_of(suite, {.plan = plan_from(plan.source, suite)});
}

void bind_step(nb::module_& module) {
  nb::class_<PlacedStep>(module, "Step", nb::is_final(),
                         "One step of a chain, as a strategy sees it. Costs are in multiplications.")
      .def_prop_ro(
          "degree", [](const PlacedStep& step) { return step.degree; }, "Its degree: a prime, or 4.")
      .def_prop_ro(
          "multiply", [](const PlacedStep& step) { return step.multiply; },
          "The cost of multiplying a point by the degree.")
      .def_prop_ro(
          "evaluate", [](const PlacedStep& step) { return step.evaluate; }, "The cost of pushing a point through it.")
      .def("__repr__", [](const PlacedStep& step) {
        return nb::str("<Step of degree {}: multiply {:g}, evaluate {:g}>")
            .format(step.degree, step.multiply, step.evaluate);
      });
}

void bind_laboratory(nb::module_& module) {
  module
      .def("compare", compare, "params"_a, nb::kw_only(), "strategies"_a = nb::none(), "formulas"_a = nb::none(),
           "rounds"_a = 1, "scheme"_a = nb::none(), "backend"_a = "auto", "costs"_a = nb::none(), "plan"_a = nb::none(),
           "One row for each strategy with each formula, for `pandas.DataFrame`.\n\n"
           "A row counts the field operations of one exchange without validation, and has the median `seconds` and\n"
           "`cpu_seconds` of `rounds` exchanges. With rounds=0 nothing is timed.\n\n"
           "A strategy is a name, or a function that takes a list of two or more Steps. It returns how many run\n"
           "first, or those that do and the others as two lists, and is then asked about each part.\n"
           "`costs` is 'count', which is the default, 'backend', 'measure', a file, or a dict of changes to 'count'.\n"
           "`plan` is a file, or a dict from `plan`. Functions come after the names, and the plan last.")
      .def(
          "costs",
          [](const Params& params, const Source& source, const std::string& backend) {
            const runtime::Suite suite = suite_of(params, {});
            const nb::str measure("measure");
            return record_of(runtime::format_costs(costs_from(source.value_or(PathOrRecord{measure}), suite, backend)));
          },
          "params"_a, "source"_a = nb::none(), nb::kw_only(), "backend"_a = "auto",
          "A cost model, as the content of its file. It is measured now, unless a `source` is given as in `compare`.")
      .def(
          "plan",
          [](const Params& params, const AnyStrategy& strategy, const std::string& formula, const MaybeName& scheme,
             const std::string& backend, const Source& costs) {
            const runtime::Suite suite = suite_of(params, scheme);
            runtime::Options options{.backend = backend, .formula = formula};
            choose_strategy(options, strategy);
            if (costs) options.costs = costs_from(*costs, suite, backend).model;
            return plans_of(suite, options);
          },
          "params"_a, "strategy"_a = "optimal", nb::kw_only(), "formula"_a = "auto", "scheme"_a = nb::none(),
          "backend"_a = "auto", "costs"_a = nb::none(),
          "What a strategy plans, as the content of a plan file. By default it has the backend's costs.");
}

}  // namespace isowalk::python
