// Isogeny, and the methods of Curve that make one.
#include "laboratory.hpp"

namespace isowalk::python {
namespace {

using vartime::Curve;
using vartime::Element;
using vartime::Isogeny;
using vartime::Point;

using Kernel = std::variant<Point, std::vector<Point>>;
using OptionalText = std::optional<std::string>;

/// Sage's other arguments are taken so that its scripts run. None changes the map.
Isogeny isogeny_from(const Curve& domain, const Kernel& kernel, const std::optional<Curve>& codomain,
                     const OptionalInteger& degree, const OptionalText& model, bool /*check*/,
                     const OptionalText& algorithm, const OptionalInteger& /*velu_sqrt_bound*/,
                     const AnyStrategy& strategy, const std::string& formula) {
  if (model && *model != "montgomery") throw nb::value_error("the only model is 'montgomery'");
  if (algorithm && *algorithm != "factored" && *algorithm != "velusqrt" && *algorithm != "traditional")
    throw nb::value_error("the algorithm must be 'factored', 'velusqrt' or 'traditional'");
  const auto* const single = std::get_if<Point>(&kernel);
  const std::vector<Point> generators = single != nullptr ? std::vector{*single} : std::get<1>(kernel);
  vartime::IsogenyOptions options{
      .formula = formula, .degree = natural_if_given(degree, "the degree"), .progress = LongCall::listener()};
  choose_strategy(options, strategy);
  return long_call([&](const Progress&) {
    const Isogeny phi(domain, generators, options);
    return codomain ? isomorphism(phi.codomain(), *codomain) * phi : phi;
  });
}

std::vector<Isogeny> all_isomorphisms(const Curve& from, const Curve& to) {
  return long_call([&](const Progress&) { return isomorphisms(from, to); });
}

std::vector<Isogeny> of_prime_degrees(const Curve& curve,
                                      const std::optional<std::variant<Integer, std::vector<Integer>>>& given,
                                      const Integer& largest) {
  std::vector<std::uint32_t> primes;
  if (given) {
    for (const Integer& each : given->index() == 0 ? std::vector{std::get<0>(*given)} : std::get<1>(*given))
      primes.push_back(static_cast<std::uint32_t>(each.between(2, max_degree, "a prime degree")));
  } else {
    for (std::uint32_t k = 2; k <= largest.between(0, max_degree, "max_l"); ++k) {
      if (is_small_prime(k)) primes.push_back(k);
    }
  }
  const LongCall call;
  std::vector<Isogeny> all;
  for (const std::uint32_t prime : primes)
    std::ranges::copy(isogenies_prime_degree(curve, prime, {.progress = LongCall::listener()}),
                      std::back_inserter(all));
  return all;
}

/// In the order of `vartime::IsogenyPart`. An isomorphism may name its codomain, and the empty tuple is Frobenius.
using Part = std::variant<std::pair<Point, Integer>, std::pair<Element, Element>, std::tuple<Element, Element, Curve>,
                          std::pair<Element, Integer>, std::tuple<>>;

std::vector<Part> parts_of(const Isogeny& phi) {
  std::vector<Part> parts;
  for (const auto& part : long_call([&](const Progress& progress) { return phi.parts(progress); })) {
    if (const auto* const kernel = std::get_if<vartime::CyclicKernel>(&part)) {
      parts.emplace_back(std::pair(kernel->generator, Integer(kernel->order)));
    } else if (const auto* const abscissa = std::get_if<vartime::KernelAbscissa>(&part)) {
      parts.emplace_back(std::pair(abscissa->x, Integer(abscissa->order)));
    } else if (const auto* const map = std::get_if<vartime::Isomorphism>(&part)) {
      parts.push_back(map->codomain ? Part(std::tuple(map->u, map->r, *map->codomain))
                                    : Part(std::pair(map->u, map->r)));
    } else {
      parts.emplace_back(std::tuple());
    }
  }
  return parts;
}

vartime::IsogenyPart part_from(const Curve& domain, const Part& part) {
  if (const auto* const kernel = std::get_if<0>(&part))
    return vartime::CyclicKernel{kernel->first, kernel->second.natural("the order")};
  if (const auto* const map = std::get_if<1>(&part)) return vartime::Isomorphism{domain, map->first, map->second};
  if (const auto* const map = std::get_if<2>(&part))
    return vartime::Isomorphism{domain, std::get<0>(*map), std::get<1>(*map), std::get<2>(*map)};
  if (const auto* const kernel = std::get_if<3>(&part))
    return vartime::KernelAbscissa{kernel->first, kernel->second.natural("the order")};
  return vartime::Frobenius();
}

Isogeny composed(const Curve& domain, const std::vector<Part>& parts, const Progress& progress) {
  Isogeny phi(domain);
  for (const Part& part : parts)
    phi = Isogeny::from_parts(phi.codomain(), {part_from(phi.codomain(), part)}, progress) * phi;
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
           "model"_a = nb::none(), "check"_a = true, "algorithm"_a = nb::none(), "velu_sqrt_bound"_a = nb::none(),
           nb::kw_only(), "strategy"_a = "optimal", "formula"_a = "auto",
           "The quotient by a point or a list of points, whose orders have no prime above 65535.\n\n"
           "With `codomain`, an isomorphism to that curve follows. A `degree` is checked. `strategy` and `formula`\n"
           "are as in `compare`, and change only the speed. Sage's other arguments change nothing.")
      .def("isogenies_prime_degree", of_prime_degrees, "l"_a = nb::none(), "max_l"_a = 31,
           "One isogeny for each kernel over the curve's field, of this prime order, of these, or of all up to "
           "max_l.\n\n"
           "An odd prime needs a supersingular curve, and raises a Refusal if the kernels' x lie in a larger field.")
      .def(
          "frobenius_isogeny",
          [](const Curve& e, const Integer& n) { return frobenius_isogeny(e, n.between(0, max_degree, "n")); },
          "n"_a = 1, "(x, y) -> (x^(p^n), y^(p^n)).")
      .def(
          "identity_morphism", [](const Curve& e) { return Isogeny(e); }, "The identity, as an Isogeny.")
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
          "is_isomorphic",
          [](const Curve& a, const Curve& b, const std::optional<vartime::Field>& field) {
            const LongCall call;
            return field ? is_isomorphic(a.change_ring(*field), b.change_ring(*field)) : is_isomorphic(a, b);
          },
          "other"_a, "field"_a = nb::none(), "Whether there is an isomorphism over their field, or over this one.");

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
          "degree", [](const Isogeny& phi) { return Integer(phi.degree()); }, "Its degree.")
      .def(
          "__call__",
          [](const Isogeny& phi, const Point& p) {
            return long_call([&](const Progress& progress) { return phi(p, progress); });
          },
          "point"_a, "The image of a point of the domain.")
      .def(
          "__call__",
          [](const Isogeny& phi, const std::variant<Integer, std::vector<Operand>>& operand) {
            const Point p = point_of(phi.domain(),
                                     operand.index() == 0 ? PointOperand(std::get<0>(operand)) : std::get<1>(operand));
            return long_call([&](const Progress& progress) { return phi(p, progress); });
          },
          "point"_a, "The same from 0, or from coordinates.")
      .def(
          "images",
          [](const Isogeny& phi, const std::vector<Point>& points) {
            return long_call([&](const Progress& progress) { return phi.images(points, progress); });
          },
          "points"_a, "Several at once, which is quicker over the largest primes.")
      .def("dual", dual_of, "The isogeny back with dual(phi(P)) == degree*P. The curves must be supersingular.")
      .def("inverse", inverse_of, "The inverse of an isomorphism.")
      .def("__invert__", inverse_of)
      .def(
          "factors",
          [](const Isogeny& phi) {
            return as_tuple(long_call([&](const Progress& progress) { return factors(phi, progress); }));
          },
          "Isogenies of prime degree whose composition is this one, from the domain on.")
      .def(
          "kernel_polynomial",
          [](const Isogeny& phi) {
            return long_call([&](const Progress& progress) { return phi.kernel_polynomial(progress); });
          },
          "The coefficients of the monic kernel polynomial, from the constant up, for a degree of up to 16384.")
      .def("parts", parts_of,
           "What it is composed of, from the domain on.\n\n"
           "(K, order) is the quotient by K, and (x, order) that by a point with this x. (u, r) is the isomorphism\n"
           "(x, y) -> ((x - r)/u^2, y/u^3), with its codomain as a third item unless B is 1 there. () is Frobenius.")
      .def("__mul__", &Isogeny::operator*, nb::is_operator())
      .def("__neg__", [](const Isogeny& phi) { return -phi; })
      .def(
          "__eq__",
          [](const Isogeny& a, const Isogeny& b) {
            return long_call([&](const Progress& progress) { return a.equals(b, progress); });
          },
          nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__", [](const Isogeny& phi) { return nb::hash(nb::make_tuple(phi.domain(), phi.codomain())); })
      .def("__repr__",
           [](const Isogeny& phi) {
             return "Isogeny of degree " + decimal(phi.degree()) + " from " + text_of(phi.domain()) + " to " +
                    text_of(phi.codomain());
           })
      .def("__reduce__",
           [](const Isogeny& phi) { return reduction(nb::type<Isogeny>(), phi.domain(), parts_of(phi)); });
}

}  // namespace isowalk::python
