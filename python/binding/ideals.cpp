// QuaternionOrder, QuaternionIdeal, and the maps that they give.
#include "quaternions.hpp"

namespace isowalk::python {
namespace {

using Lattice = vartime::QuaternionLattice;
using Generators = std::variant<QuaternionOperand, std::vector<QuaternionOperand>>;
using QuaternionTuple = nb::typed<nb::tuple, vartime::Quaternion, nb::ellipsis>;

// The library has one type for both. Python has Sage's two.
struct Order : Lattice {};
struct Ideal : Lattice {};
using AnyLattice = std::variant<Order, Ideal>;

const Lattice& lattice_of(const AnyLattice& any) {
  return *std::visit([](const Lattice& lattice) { return &lattice; }, any);
}

struct Endomorphism {
  vartime::Quaternion x;
};

struct IdealIsogeny {
  Ideal ideal;
  vartime::IdealIsogeny map;
};

std::vector<vartime::Quaternion> quaternions_of(const vartime::Field& field, const Generators& given) {
  if (given.index() == 0) return {quaternion_of(field, std::get<0>(given))};
  std::vector<vartime::Quaternion> list;
  for (const QuaternionOperand& x : std::get<1>(given)) list.push_back(quaternion_of(field, x));
  return list;
}

QuaternionTuple basis_tuple(const std::vector<vartime::Quaternion>& basis) { return nb::tuple(nb::cast(basis)); }

std::string basis_text(const Lattice& lattice) { return nb::repr(basis_tuple(lattice.basis())).c_str(); }

template <std::invocable Work>
Ideal ideal_from(const Work& work) {
  const LongCall call;
  return {work()};
}

Order require_special(const Order& order) {
  if (order == Lattice::maximal_order(order.field())) return order;
  throw Refusal(Cause::wrong_lattice, "only the algebra's maximal_order() acts on a curve");
}

vartime::Curve special_curve(const vartime::Field& field) { return vartime::Curve(field.from_integer(0)); }

/// What orders and ideals both have. `maker` is the algebra's method that takes a basis.
template <std::derived_from<Lattice> T>
void def_lattice(nb::class_<T>& type, const char* maker) {
  type.def(
          "basis", [](const T& a) { return basis_tuple(a.basis()); }, "In echelon form over 1, i, j and k.")
      .def(
          "quaternion_algebra", [](const T& a) { return QuaternionAlgebra{a.field()}; }, "The algebra that it lies in.")
      .def("__contains__",
           [](const T& a, const QuaternionOperand& x) {
             return a.contains(x.index() == 0 ? std::get<0>(x) : quaternion_of(a.field(), x));
           })
      .def(
          "__mul__", [](const T& a, const AnyLattice& b) { return ideal_from([&] { return a * lattice_of(b); }); },
          nb::is_operator())
      .def(
          "__mul__",
          [](const T& a, const QuaternionOperand& x) {
            return ideal_from([&] { return a * quaternion_of(a.field(), x); });
          },
          nb::is_operator())
      .def(
          "__rmul__",
          [](const T& a, const QuaternionOperand& x) {
            return ideal_from([&] { return quaternion_of(a.field(), x) * a; });
          },
          nb::is_operator())
      .def(
          "__add__", [](const T& a, const AnyLattice& b) { return ideal_from([&] { return a + lattice_of(b); }); },
          nb::is_operator())
      .def(
          "intersection",
          [](const T& a, const T& b) { return T{long_call([&](const Progress&) { return a.intersection(b); })}; },
          "other"_a, "The elements of both.")
      .def(
          "__eq__", [](const T& a, const AnyLattice& b) { return static_cast<const Lattice&>(a) == lattice_of(b); },
          nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__", [](const T& a) { return nb::hash(basis_tuple(a.basis())); })
      .def("__reduce__", [maker](const T& a) {
        return reduction(imported("operator").attr("methodcaller")(maker, a.basis()), QuaternionAlgebra{a.field()});
      });
}

void bind_order(nb::class_<Order>& type) {
  def_lattice(type, "quaternion_order");
  type.def(
          "left_ideal",
          [](const Order& order, const Generators& generators) {
            return ideal_from([&] { return order.left_ideal(quaternions_of(order.field(), generators)); });
          },
          "gens"_a, "The left ideal that quaternions and numbers generate.")
      .def(
          "unit_ideal", [](const Order& order) { return Ideal{order}; }, "The order itself, as an ideal.")
      .def(
          "discriminant", [](const Order& order) { return order.discriminant(); }, "That of a maximal order is p.")
      .def(
          "random_ideal",
          [](const Order& order, const Integer& norm, const OptionalInteger& seed) {
            return ideal_from(
                [&] { return random_ideal(order, norm.natural("the norm"), random_from(seed), LongCall::listener()); });
          },
          "norm"_a, nb::kw_only(), "seed"_a = nb::none(),
          "A left ideal of a maximal order, uniform among those of this norm that no integer but a power of p divides.")
      .def(
          "represent_integer",
          [](const Order& order, const Integer& n, const OptionalInteger& seed) {
            const LongCall call;
            return represent_integer(order, n.natural("the norm"), random_from(seed), LongCall::listener());
          },
          "n"_a, nb::kw_only(), "seed"_a = nb::none(),
          "A random element of the norm n. Below about p log p, it raises a Refusal if it finds none.")
      .def(
          "endomorphism",
          [](const Order& order, const QuaternionOperand& given) {
            const vartime::Quaternion x = quaternion_of(require_special(order).field(), given);
            (void)image_under(x, special_curve(x.field()).zero());  // Refuses one outside the order.
            return Endomorphism{x};
          },
          "x"_a, "The element as a map on y^2 = x^3 + x, where i is (x, y) -> (-x, iy) and j is the p-th power.")
      .def(
          "ideal_of_kernel",
          [](const Order& order, const vartime::Point& kernel) {
            // The order's own 1 refuses a point over another prime.
            return ideal_from([&] {
              return ideal_of_kernel(image_under(quaternion_of(require_special(order).field(), 1), kernel),
                                     LongCall::listener());
            });
          },
          "K"_a, "The left ideal of all elements that kill a point of y^2 = x^3 + x.")
      .def("__repr__", [](const Order& order) {
        return "Order of " + text_of(QuaternionAlgebra{order.field()}) + " with basis " + basis_text(order);
      });
}

void bind_ideal(nb::class_<Ideal>& type) {
  def_lattice(type, "ideal");
  type.def(
          "norm", [](const Ideal& ideal) { return ideal.norm(); },
          "The greatest common divisor of its elements' norms.")
      .def(
          "conjugate", [](const Ideal& ideal) { return ideal_from([&] { return ideal.conjugate(); }); },
          "The conjugates of its elements.")
      .def(
          "left_order", [](const Ideal& ideal) { return Order{ideal_from([&] { return ideal.left_order(); })}; },
          "All x with x I in I.")
      .def(
          "right_order", [](const Ideal& ideal) { return Order{ideal_from([&] { return ideal.right_order(); })}; },
          "All x with I x in I.")
      .def(
          "reduced_basis",
          [](const Ideal& ideal) {
            return basis_tuple(long_call([&](const Progress& progress) { return ideal.reduced_basis(progress); }));
          },
          "A basis that is reduced by LLL, with delta = 1.")
      .def(
          "is_left_equivalent",
          [](const Ideal& ideal, const AnyLattice& other) {
            return long_call(
                [&](const Progress& progress) { return ideal.is_left_equivalent(lattice_of(other), progress); });
          },
          "J"_a, "Whether this is J times some quaternion. Raises a Refusal unless both have one left order.")
      .def(
          "isogeny",
          [](const Ideal& ideal) {
            return long_call([&](const Progress& progress) {
              return IdealIsogeny{ideal, vartime::IdealIsogeny(ideal, progress)};
            });
          },
          "Its isogeny from y^2 = x^3 + x, for a left ideal of the algebra's maximal_order().\n\n"
          "The prime is c 2^f - 1, with f >= 3 floor(log2 c) + 5.")
      .def("__repr__", [](const Ideal& ideal) { return "Fractional ideal " + basis_text(ideal); });
}

void bind_maps(nb::class_<Endomorphism>& endomorphism, nb::class_<IdealIsogeny>& isogeny) {
  const auto curve = [](const Endomorphism& map) { return special_curve(map.x.field()); };
  endomorphism.def("domain", curve, "y^2 = x^3 + x.")
      .def("codomain", curve, "The same curve.")
      .def(
          "degree", [](const Endomorphism& map) { return Integer(map.x.reduced_norm().numerator); },
          "The reduced norm.")
      .def(
          "__call__",
          [](const Endomorphism& map, const vartime::Point& point) {
            return long_call([&](const Progress&) { return image_under(map.x, point); });
          },
          "point"_a, "The image of any point of the curve.")
      .def("__repr__", [](const Endomorphism& map) { return "Endomorphism " + text_of(map.x) + " of y^2 = x^3 + x"; })
      .def("__reduce__", [](const Endomorphism& map) {
        return reduction(imported("operator").attr("methodcaller")("endomorphism", map.x),
                         Order{Lattice::maximal_order(map.x.field())});
      });
  isogeny
      .def(
          "domain", [](const IdealIsogeny& phi) { return phi.map.domain(); }, "y^2 = x^3 + x.")
      .def(
          "codomain", [](const IdealIsogeny& phi) { return phi.map.codomain(); },
          "In SQIsign's canonical model, so that equivalent ideals have equal codomains.")
      .def(
          "degree", [](const IdealIsogeny& phi) { return Integer(phi.map.degree()); }, "The ideal's norm.")
      .def(
          "__call__",
          [](const IdealIsogeny& phi, const vartime::Point& point) {
            return long_call([&](const Progress& progress) { return phi.map(point, progress); });
          },
          "point"_a, "The image of a point whose order is a power of two.")
      .def("__repr__",
           [](const IdealIsogeny& phi) {
             return "Isogeny of degree " + decimal(phi.map.degree()) + " from " + text_of(phi.map.domain()) + " to " +
                    text_of(phi.map.codomain());
           })
      .def("__reduce__", [](const IdealIsogeny& phi) {
        return reduction(imported("operator").attr("methodcaller")("isogeny"), phi.ideal);
      });
}

}  // namespace

void bind_ideals(nb::module_& module, nb::class_<QuaternionAlgebra>& algebra) {
  nb::class_<Order> order(module, "QuaternionOrder", nb::is_final(), "An order of a QuaternionAlgebra.");
  nb::class_<Ideal> ideal(module, "QuaternionIdeal", nb::is_final(), "A fractional ideal: any lattice of rank 4.");
  nb::class_<Endomorphism> endomorphism(module, "Endomorphism", nb::is_final(), "A quaternion, as a map on points.");
  nb::class_<IdealIsogeny> isogeny(module, "IdealIsogeny", nb::is_final(),
                                   "An ideal's isogeny, on the points whose order is a power of two.");
  bind_order(order);
  bind_ideal(ideal);
  bind_maps(endomorphism, isogeny);
  const auto span = [](const QuaternionAlgebra& b, const std::vector<QuaternionOperand>& generators) {
    return ideal_from([&] { return Lattice(b.field, quaternions_of(b.field, generators)); });
  };
  algebra
      .def(
          "maximal_order", [](const QuaternionAlgebra& b) { return Order{Lattice::maximal_order(b.field)}; },
          "<1, i, (i + j)/2, (1 + k)/2>, the endomorphism ring of y^2 = x^3 + x.")
      .def("ideal", span, "gens"_a, "Their span over Z, which must have rank 4.")
      .def(
          "quaternion_order",
          [span](const QuaternionAlgebra& b, const std::vector<QuaternionOperand>& basis) {
            const Lattice lattice = span(b, basis);
            if (lattice.left_order() != lattice)
              throw Refusal(Cause::wrong_lattice, "the lattice is not a ring with 1");
            return Order{lattice};
          },
          "basis"_a, "The order with this basis.");
}

}  // namespace isowalk::python
