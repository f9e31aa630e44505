// ParameterSet, and generating one.
#include "binding.hpp"

namespace isowalk::python {

std::string path_of(nb::handle path) {
  PyObject* encoded = nullptr;
  if (PyUnicode_FSConverter(result_of(PyOS_FSPath, path.ptr()).ptr(), static_cast<void*>(&encoded)) == 0)
    throw nb::python_error();
  return nb::steal<nb::bytes>(encoded).c_str();
}

runtime::Suite suite_of(const Params& params, const std::optional<std::string>& scheme) {
  if (nb::isinstance<ParameterSet>(params.source))
    return runtime::Suite(nb::cast<const ParameterSet&>(params.source), scheme.value_or(""));
  const std::string name_or_path = path_of(params.source);
  return long_call([&](const Progress&) { return runtime::Suite(name_or_path, scheme.value_or("")); });
}

Role role_of(const std::string& name) {
  if (const auto role = role_named(name)) return *role;
  throw runtime::UsageError("the role must be alice or bob, not " + name);
}

namespace {

using Text = std::optional<std::string>;

/// The degree itself, its factors as text, or a list of primes and of (prime, exponent).
using DegreeSpelling =
    std::variant<Integer, std::string, std::vector<std::variant<Integer, std::pair<Integer, Integer>>>>;

std::vector<Factor> factors_from(const DegreeSpelling& degree, const std::string& what) {
  if (const auto* const number = std::get_if<Integer>(&degree)) return vartime::smooth_factors(number->natural(what));
  if (const auto* const text = std::get_if<std::string>(&degree)) return runtime::parse_factors(*text, what);
  std::vector<Factor> factors;
  for (const auto& item : std::get<2>(degree)) {
    const auto [prime, exponent] =
        item.index() == 0 ? std::pair(std::get<0>(item), Integer(Natural(1))) : std::get<1>(item);
    factors.push_back({static_cast<std::uint32_t>(prime.between(2, max_degree, "a prime of " + what)),
                       static_cast<std::uint32_t>(exponent.between(1, max_prime_bits, "an exponent of " + what))});
  }
  return factors;
}

/// Bytes, or hex as on the command line.
using Seed = std::optional<std::variant<Blob, std::string>>;

paramgen::Options named_and_seeded(const std::string& name, const Seed& seed) {
  paramgen::Options options{.name = name, .progress = LongCall::listener()};
  if (!seed) return options;
  options.seed = seed->index() == 0 ? std::get<0>(*seed).bytes : runtime::parse_hex(std::get<1>(*seed), "the seed");
  if (options.seed.empty()) throw nb::value_error("the seed is empty");
  return options;
}

paramgen::Start start_named(const std::string& start) {
  if (start == "random") return paramgen::Start::random;
  if (start == "a6") return paramgen::Start::a6;
  if (start == "j1728") return paramgen::Start::j1728;
  throw nb::value_error("the start must be 'random', 'a6' or 'j1728'");
}

ParameterSet generate(const OptionalInteger& lambda, const OptionalInteger& factors_per_side,
                      const std::optional<DegreeSpelling>& of_alice, const std::optional<DegreeSpelling>& of_bob,
                      const std::string& name, const Text& scheme, const std::string& start, const Seed& seed,
                      const OptionalInteger& cofactor, const OptionalInteger& prime,
                      const std::optional<std::pair<Integer, Integer>>& curve) {
  const std::array ways{lambda.has_value(), factors_per_side.has_value(), of_alice.has_value()};
  if (std::ranges::count(ways, true) != 1 || of_alice.has_value() != of_bob.has_value())
    throw nb::type_error("generate needs just one of lambda_, factors_per_side, and alice with bob");
  paramgen::Options options = named_and_seeded(name, seed);
  options.start = start_named(start);
  if (scheme) options.scheme = runtime::find_exchange(*scheme);
  if (cofactor) options.cofactor = cofactor->between(1, UINT64_MAX, "the cofactor");
  options.prime = natural_if_given(prime, "the prime");
  if (curve) options.curve = {curve->first.natural("the curve"), curve->second.natural("the curve")};

  const LongCall call;
  if (lambda)
    return runtime::generate_set(lambda->between(paramgen::min_lambda, paramgen::max_lambda, "lambda_"), options);
  if (factors_per_side)
    return runtime::generate_set(runtime::dealt_degrees(factors_per_side->between(1, max_degree, "factors_per_side")),
                                 options);
  return runtime::generate_set({factors_from(*of_alice, "alice"), factors_from(*of_bob, "bob")}, options);
}

Record checked(const ParameterSet& set) {
  const paramgen::Report report =
      long_call([&](const Progress& progress) { return runtime::check_set(set, progress); });
  nb::dict found;
  found["strength"] = report.strength;
  found["conjugate_degree"] = report.conjugate_degree;
  found["searched"] = describe(report.searched);
  found["warnings"] = report.warnings;
  return Record(found);
}

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& all) {
  std::vector<std::string> names;
  std::ranges::transform(all, std::back_inserter(names), &Named::name);
  return names;
}

void bind_set(nb::module_& module) {
  nb::class_<ParameterSet> type(module, "ParameterSet", nb::is_final(),
                                "A prime, two degrees, a start curve and its bases.");
  type.def(
          "__init__",
          [](ParameterSet* self, const std::optional<Params>& source, const Text& json) {
            if (source.has_value() == json.has_value()) throw nb::type_error("give a name or a path, or else json");
            new (self) ParameterSet(json ? runtime::parse_set(*json) : suite_of(*source, {}).set());
          },
          "source"_a = nb::none(), "json"_a = nb::none(), "From a built-in name or a path, or from the text of a file.")
      .def_prop_ro(
          "name", [](const ParameterSet& set) { return set.name; }, "Its name.")
      .def_prop_ro(
          "p", [](const ParameterSet& set) { return Integer(set.p); }, "Its prime.")
      .def_prop_ro(
          "security",
          [](const ParameterSet& set) { return long_call([&](const Progress&) { return runtime::set_status(set); }); },
          "What is known against its own exchange, in one line.")
      .def(
          "degree", [](const ParameterSet& set, const std::string& role) { return Integer(set.degree(role_of(role))); },
          "role"_a, "The degree of 'alice' or 'bob'.")
      .def(
          "factors",
          [](const ParameterSet& set, const std::string& role) {
            std::vector<std::pair<std::uint32_t, std::uint32_t>> factors;
            for (const Factor& factor : set.side(role_of(role)).factors)
              factors.emplace_back(factor.prime, factor.exponent);
            std::ranges::sort(factors);
            return factors;
          },
          "role"_a, "That degree as (prime, exponent), by ascending prime.")
      .def("check", checked, "Raises a Refusal unless it is valid, which does not mean secure. Returns what was found.")
      .def(
          "walk_on",
          [](const ParameterSet& set, const std::string& name, const Seed& seed) {
            const paramgen::Options options = named_and_seeded(name, seed);
            return long_call([&](const Progress&) { return runtime::walk_on_from(set, options); });
          },
          "name"_a = "custom", "seed"_a = nb::none(), "The same prime and degrees, at the end of a further walk.")
      .def("to_json", runtime::format_set, "The text of its file.")
      .def("__hash__", [](const ParameterSet& set) { return nb::hash(nb::cast(Blob(runtime::set_fingerprint(set)))); })
      .def("__repr__",
           [](const ParameterSet& set) {
             return nb::str("<ParameterSet {!r}, {} bits>").format(set.name, set.p.bit_length());
           })
      .def("__reduce__", [](const ParameterSet& set) {
        return reduction(nb::type<ParameterSet>(), nb::none(), runtime::format_set(set));
      });
  def_equality(type);
}

}  // namespace

void bind_sets(nb::module_& module) {
  bind_set(module);
  module
      .def("generate", generate, "lambda_"_a = nb::none(), nb::kw_only(), "factors_per_side"_a = nb::none(),
           "alice"_a = nb::none(), "bob"_a = nb::none(), "name"_a = "custom", "scheme"_a = nb::none(),
           "start"_a = "random", "seed"_a = nb::none(), "cofactor"_a = nb::none(), "prime"_a = nb::none(),
           "curve"_a = nb::none(),
           "A new set, for a security level, a number of factors, or two degrees. Read its `security`.\n\n"
           "A degree is an integer, a list of primes or of (prime, exponent), or text such as '2^216'.\n"
           "From the `start` 'a6' or 'j1728', M-SIDH is BROKEN.\n"
           "A `seed`, in bytes or hex, makes the set repeat, and its walk public.\n"
           "`cofactor`, `prime` and `curve`, which is A as (real, imag), enter a set from its printed numbers.")
      .def(
          "built_in_sets", [] { return names_of(runtime::built_in_sets()); },
          "The names of the sets that are built in.")
      .def(
          "schemes", [] { return names_of(runtime::schemes()); }, "The schemes of `Exchange`. Most are BROKEN.")
      .def("backends", runtime::backends, "The backends that this CPU runs, the default first.")
      .def("strategies", runtime::strategies, "The strategies, the default first.")
      .def("formulas", runtime::formulas, "The formulas, the default first.");
}

}  // namespace isowalk::python
