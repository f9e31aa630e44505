// Isogeny, and the methods of Curve that make one.
#include "binding.hpp"

namespace isowalk::python {
namespace {

using vartime::Curve;
using vartime::Element;
using vartime::Isogeny;
using vartime::Point;

using Kernel = std::variant<Point, std::vector<Point>>;
using OptionalText = std::optional<std::string>;

/// Sage's `algorithm` and `model` are taken so that its scripts run. Neither changes the map.
Isogeny isogeny_from(const Curve& domain, const Kernel& kernel, const std::optional<Curve>& codomain,
                     const OptionalInteger& degree, const OptionalText& model, const OptionalText& algorithm,
                     const std::string& strategy, const std::string& formula) {
  if (model && *model != "montgomery") throw nb::value_error("the only model is 'montgomery'");
  if (algorithm && *algorithm != "factored" && *algorithm != "velusqrt" && *algorithm != "traditional")
    throw nb::value_error("the algorithm must be 'factored', 'velusqrt' or 'traditional'");
  const auto* const single = std::get_if<Point>(&kernel);
  const std::vector<Point> generators = single != nullptr ? std::vector{*single} : std::get<1>(kernel);
  const auto order = natural_if_given(degree, "the degree");
  return long_call([&](const Progress& progress) {
    const Isogeny phi(domain, generators, {strategy, formula, order, progress});
    return codomain ? isomorphism(phi.codomain(), *codomain) * phi : phi;
  });
}

std::vector<Isogeny> all_isomorphisms(const Curve& from, const Curve& to) {
  return long_call([&](const Progress&) { return isomorphisms(from, to); });
}

/// A kernel point with its order, or the (u, r) of an isomorphism.
using Part = std::variant<std::pair<Point, Integer>, std::pair<Element, Element>>;

std::vector<Part> parts_of(const Isogeny& phi) {
  std::vector<Part> parts;
  for (const auto& part : phi.parts()) {
    if (const auto* const kernel = std::get_if<vartime::CyclicKernel>(&part)) {
      parts.emplace_back(std::pair(kernel->generator, Integer(kernel->order)));
    } else {
      parts.emplace_back(std::pair(std::get<1>(part).u, std::get<1>(part).r));
    }
  }
  return parts;
}

Isogeny composed(const Curve& domain, const std::vector<Part>& parts, const Progress& progress) {
  Isogeny phi(domain);
  for (const Part& part : parts) {
    if (const auto* const kernel = std::get_if<0>(&part)) {
      phi = Isogeny(kernel->first, {.degree = kernel->second.natural("the order"), .progress = progress}) * phi;
    } else {
      phi = Isogeny(vartime::Isomorphism{phi.codomain(), std::get<1>(part).first, std::get<1>(part).second}) * phi;
    }
  }
  return phi;
}

Isogeny dual_of(const Isogeny& phi) {
  return long_call([&](const Progress& progress) { return phi.dual(progress); });
}

Isogeny inverse_of(const Isogeny& phi) {
  if (phi.degree() != Natural(1)) throw nb::value_error("only an isogeny of degree 1 has an inverse: see dual()");
  return dual_of(phi);
}

}  // namespace

void bind_isogenies(nb::class_<Curve>& curve, nb::class_<Isogeny>& isogeny) {
  curve
      .def("isogeny", isogeny_from, "kernel"_a, "codomain"_a = nb::none(), "degree"_a = nb::none(),
           "model"_a = nb::none(), nb::kw_only(), "algorithm"_a = nb::none(), "strategy"_a = "optimal",
           "formula"_a = "auto",
           "The quotient by a point or a list of points, whose orders have no prime above 65535.\n\n"
           "With `codomain`, an isomorphism to that curve follows. A `degree` is checked. `strategy` and `formula`\n"
           "change only the speed. Sage's `model` and `algorithm` change nothing.")
      .def(
          "isomorphism_to",
          [](const Curve& from, const Curve& to) {
            return long_call([&](const Progress&) { return isomorphism(from, to); });
          },
          "other"_a, "An isomorphism, as an Isogeny of degree 1. Raises a Refusal if there is none.")
      .def("isomorphisms", all_isomorphisms, "other"_a, "Every isomorphism to the other curve.")
      .def(
          "automorphisms", [](const Curve& e) { return all_isomorphisms(e, e); }, "Every one, from the identity on.")
      .def(
          "is_isomorphic", [](const Curve& a, const Curve& b) { return !all_isomorphisms(a, b).empty(); }, "other"_a,
          "Whether there is an isomorphism over the field.");

  isogeny
      .def(
          "__init__",
          [](Isogeny* self, const Curve& domain, const std::vector<Part>& parts) {
            new (self) Isogeny(long_call([&](const Progress& progress) { return composed(domain, parts, progress); }));
          },
          "domain"_a, "parts"_a = nb::tuple(), "The composition of what `parts()` lists. With none, the identity.")
      .def("domain", &Isogeny::domain, "The curve that it starts from.")
      .def("codomain", &Isogeny::codomain, "The curve that it leads to.")
      .def(
          "degree", [](const Isogeny& phi) { return Integer(phi.degree()); }, "The order of its kernel.")
      .def(
          "__call__",
          [](const Isogeny& phi, const Point& p) {
            return long_call([&](const Progress& progress) { return phi(p, progress); });
          },
          "point"_a, "The image of a point of the domain.")
      .def(
          "images",
          [](const Isogeny& phi, const std::vector<Point>& points) {
            return long_call([&](const Progress& progress) { return phi.images(points, progress); });
          },
          "points"_a, "Several at once, which is quicker over the largest primes.")
      .def("dual", dual_of, "The isogeny back with dual(phi(P)) == degree*P. The curves must be supersingular.")
      .def("inverse", inverse_of, "The inverse of an isomorphism.")
      .def("__invert__", inverse_of)
      .def("parts", parts_of,
           "What it is composed of, from the domain on.\n\n"
           "(K, order) is the quotient by K, and (u, r) the isomorphism (x, y) -> ((x - r)/u^2, y/u^3).")
      .def("__mul__", &Isogeny::operator*, nb::is_operator())
      .def("__neg__", [](const Isogeny& phi) { return -phi; })
      .def(
          "__eq__",
          [](const Isogeny& a, const Isogeny& b) {
            return long_call([&](const Progress& progress) { return a.equals(b, progress); });
          },
          nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__",
           [](const Isogeny& phi) {
             return nb::hash(nb::make_tuple(phi.domain(), phi.codomain(), Integer(phi.degree())));
           })
      .def("__repr__",
           [](const Isogeny& phi) {
             return "Isogeny of degree " + decimal(phi.degree()) + " from " + text_of(phi.domain()) + " to " +
                    text_of(phi.codomain());
           })
      .def("__reduce__",
           [](const Isogeny& phi) { return reduction(nb::type<Isogeny>(), phi.domain(), parts_of(phi)); });
}

}  // namespace isowalk::python
