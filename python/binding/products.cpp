// ProductIsogeny.
#include "laboratory.hpp"

namespace isowalk::python {
namespace {

using Pair = std::pair<vartime::Point, vartime::Point>;

/// With what it was made from, for pickles.
struct ProductIsogeny {
  vartime::ProductIsogeny map;
  Pair p, q;
  bool is_dual = false;
};

vartime::PointPair pair_of(const Pair& p) { return {p.first, p.second}; }

template <class T>
std::pair<T, T> tuple_of(const std::array<T, 2>& both) {
  return {both[0], both[1]};
}

std::vector<Pair> product_images(const ProductIsogeny& phi, const std::vector<Pair>& points) {
  std::vector<vartime::PointPair> given;
  std::ranges::transform(points, std::back_inserter(given), pair_of);
  std::vector<Pair> images;
  for (const auto& image : long_call([&](const Progress& progress) { return phi.map.images(given, progress); }))
    images.push_back(tuple_of(image));
  return images;
}

}  // namespace

void bind_products(nb::module_& module) {
  nb::class_<ProductIsogeny>(module, "ProductIsogeny", nb::is_final(),
                             "A (2^n, 2^n)-isogeny from a product of two supersingular curves. It takes variable time.")
      .def(
          "__init__",
          [](ProductIsogeny* self, const Pair& p, const Pair& q, const Integer& n, const AnyStrategy& strategy) {
            const std::size_t steps = n.between(1, max_prime_bits, "n");
            vartime::ProductOptions options{.progress = LongCall::listener()};
            choose_strategy(options, strategy);
            new (self) ProductIsogeny(long_call([&](const Progress&) {
              return ProductIsogeny{{pair_of(p), pair_of(q), steps, options}, p, q};
            }));
          },
          "P"_a, "Q"_a, "n"_a, nb::kw_only(), "strategy"_a = "optimal",
          "The quotient by the 2^n-torsion of the group that the pairs of points P and Q generate.\n\n"
          "Each has the order 2^n or 2^(n + 2). Raises a Refusal if the kernel is not isotropic.")
      .def(
          "domain", [](const ProductIsogeny& phi) { return tuple_of(phi.map.domain()); },
          "The two curves it starts from.")
      .def(
          "codomain", [](const ProductIsogeny& phi) { return tuple_of(phi.map.codomain()); },
          "The two curves that it leads to. Raises a Refusal if the codomain is no product.")
      .def(
          "splits", [](const ProductIsogeny& phi) { return phi.map.splits(); },
          "Whether the codomain is a product of curves.")
      .def(
          "__call__",
          [](const ProductIsogeny& phi, const vartime::Point& first, const vartime::Point& second) {
            return product_images(phi, {{first, second}})[0];
          },
          "first"_a, "second"_a, "The image of a point of the domain, as a pair of points.")
      .def("images", product_images, "points"_a, "Of several pairs at once, which is much quicker.")
      .def(
          "dual",
          [](const ProductIsogeny& phi) {
            return long_call([&](const Progress& progress) {
              return ProductIsogeny{phi.map.dual(progress), phi.p, phi.q, !phi.is_dual};
            });
          },
          "The isogeny back, whose composition with this one multiplies by 2^n.")
      .def("__repr__",
           [](const ProductIsogeny& phi) {
             const std::string power = "2^" + std::to_string(phi.map.steps());
             const vartime::CurvePair curves = phi.map.domain();
             return "(" + power + ", " + power + ")-isogeny from the product of " + text_of(curves[0]) + " and " +
                    text_of(curves[1]);
           })
      .def("__reduce__", [](const ProductIsogeny& phi) {
        if (!phi.is_dual) return reduction(nb::type<ProductIsogeny>(), phi.p, phi.q, phi.map.steps());
        return reduction(imported("operator").attr("methodcaller")("dual"),
                         nb::type<ProductIsogeny>()(phi.p, phi.q, phi.map.steps()));
      });
}

}  // namespace isowalk::python
