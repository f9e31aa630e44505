// IsogenySum, and the operators that make one.
#include "binding.hpp"

namespace isowalk::python {
namespace {

using vartime::Isogeny;
using vartime::IsogenySum;
using AnyMap = std::variant<IsogenySum, Isogeny>;
using SumTerm = std::pair<Integer, Isogeny>;

IsogenySum as_sum(const AnyMap& map) {
  return map.index() == 0 ? std::get<IsogenySum>(map) : IsogenySum(std::get<Isogeny>(map));
}

IsogenySum multiple_of(const Isogeny& phi, const Integer& k) { return {k.is_negative ? -phi : phi, k.magnitude}; }

/// In halves, since each sum copies its terms.
IsogenySum sum_of(std::span<const SumTerm> terms) {
  if (terms.empty()) throw nb::value_error("a sum needs a term");
  if (terms.size() == 1) return multiple_of(terms[0].second, terms[0].first);
  return sum_of(terms.first(terms.size() / 2)) + sum_of(terms.subspan(terms.size() / 2));
}

std::vector<SumTerm> terms_of(const IsogenySum& sum) {
  const auto terms = sum.terms();
  return {terms.begin(), terms.end()};
}

/// For Isogeny and for IsogenySum.
template <class T>
void def_linear_operators(nb::class_<T>& type) {
  const auto times = [](const T& map, const Integer& k) { return multiple_of(Isogeny(map.codomain()), k) * map; };
  const auto plus_zero = [](const T& map, const Integer& zero) {
    if (zero.magnitude != Natural()) throw nb::type_error("the only integer that adds to a map is 0");
    return map;
  };
  type.def(
          "__add__", [](const T& a, const AnyMap& b) { return IsogenySum(a) + as_sum(b); }, nb::is_operator())
      .def("__radd__", plus_zero, nb::is_operator())
      .def(
          "__sub__", [](const T& a, const AnyMap& b) { return IsogenySum(a) - as_sum(b); }, nb::is_operator())
      .def(
          "__mul__", [](const T& a, const IsogenySum& b) { return IsogenySum(a) * b; }, nb::is_operator())
      .def("__mul__", times, nb::is_operator())
      .def("__rmul__", times, nb::is_operator());
}

}  // namespace

void bind_sums(nb::class_<vartime::Curve>& curve, nb::class_<Isogeny>& isogeny, nb::class_<IsogenySum>& sum) {
  curve.def(
      "scalar_multiplication", [](const vartime::Curve& e, const Integer& k) { return multiple_of(Isogeny(e), k); },
      "k"_a, "P -> k*P, as an IsogenySum.");
  def_linear_operators(isogeny);
  def_linear_operators(sum);
  sum.def(
         "__init__", [](IsogenySum* self, const std::vector<SumTerm>& terms) { new (self) IsogenySum(sum_of(terms)); },
         "terms"_a, "The sum of k*phi over the pairs (k, phi).")
      .def("domain", &IsogenySum::domain, "The curve that it starts from.")
      .def("codomain", &IsogenySum::codomain, "The curve that it leads to.")
      .def("terms", terms_of, "The pairs (k, phi) whose k*phi it adds up.")
      .def(
          "__call__",
          [](const IsogenySum& map, const PointOperand& operand) {
            const vartime::Point p = point_of(map.domain(), operand);
            return long_call([&](const Progress& progress) { return map(p, progress); });
          },
          "point"_a, "The image of a point of the domain.")
      .def(
          "dual",
          [](const IsogenySum& map) { return long_call([&](const Progress& progress) { return map.dual(progress); }); },
          "The sum of the duals.")
      .def(
          "__mul__", [](const IsogenySum& a, const Isogeny& b) { return a * b; }, nb::is_operator())
      .def("__neg__", [](const IsogenySum& map) { return -map; })
      .def(
          "__eq__",
          [](const IsogenySum& a, const AnyMap& b) {
            return long_call([&](const Progress& progress) { return a.equals(as_sum(b), progress); });
          },
          nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__", [](const IsogenySum& map) { return nb::hash(nb::make_tuple(map.domain(), map.codomain())); })
      .def("__repr__",
           [](const IsogenySum& map) {
             return "Sum of isogenies from " + text_of(map.domain()) + " to " + text_of(map.codomain());
           })
      .def("__reduce__", [](const IsogenySum& map) { return reduction(nb::type<IsogenySum>(), terms_of(map)); });
}

}  // namespace isowalk::python
