// What an isogeny is composed of, and the tree that holds those legs.
#pragma once

#include <isowalk/toolkit/detail/quotient.hpp>
#include <isowalk/toolkit/isomorphism.hpp>

namespace isowalk::vartime::detail {

/// Of a quotient that has it in explicit form.
template <QuadraticField F>
struct DualLeg {
  SharedQuotient<F> forward;
};

/// (x, y) -> (x^p, y^p).
template <QuadraticField F>
struct FrobeniusLeg {
  explicit FrobeniusLeg(const Curve<F>& curve)
      : domain(curve),
        codomain(curve.over() == Over::fp
                     ? curve
                     : Access::relative(curve, curve.a().conjugate(), curve.b().conjugate(), Over::fp2)) {}

  Curve<F> domain, codomain;
};

template <QuadraticField F>
using Leg = std::variant<SharedQuotient<F>, DualLeg<F>, Isomorphism<F>, FrobeniusLeg<F>>;

/// The domain and the codomain.
template <QuadraticField F>
[[gnu::noinline]] std::array<Curve<F>, 2> ends_of(const Leg<F>& leg) {
  if (const auto* const quotient = std::get_if<0>(&leg)) return {(*quotient)->domain(), (*quotient)->codomain()};
  if (const auto* const dual = std::get_if<1>(&leg)) return {dual->forward->codomain(), dual->forward->domain()};
  if (const auto* const isomorphism = std::get_if<2>(&leg)) return {isomorphism->domain(), isomorphism->codomain()};
  return {std::get<3>(leg).domain, std::get<3>(leg).codomain};
}

template <QuadraticField F>
[[gnu::noinline]] Natural degree_of(const Leg<F>& leg) {
  if (const auto* const quotient = std::get_if<0>(&leg)) return (*quotient)->degree();
  if (const auto* const dual = std::get_if<1>(&leg)) return dual->forward->degree();
  return leg.index() == 2 ? Natural(1) : ground_of(std::get<3>(leg).domain).prime;
}

/// Replaces points of the domain, over Fp2, by their images.
template <QuadraticField F>
[[gnu::noinline]] void map_by(const Leg<F>& leg, std::span<Xyz<F>> points, const Progress& progress) {
  if (const auto* const quotient = std::get_if<0>(&leg)) return (*quotient)->evaluate(points, progress);
  if (const auto* const dual = std::get_if<1>(&leg)) return dual->forward->evaluate_dual(points, progress);
  progress("images", 0);
  for (Xyz<F>& p : points) {
    if (const auto* const isomorphism = std::get_if<2>(&leg)) {
      p = (*isomorphism)(p);
    } else if (p) {
      p = Projective<F>{p->x.conjugate(), p->y.conjugate(), p->z.conjugate(), p->is_affine};
    }
  }
}

/// One leg, or one tree after another. So a composition takes constant time, and shares both its operands. A tree may
/// be as deep as it is long, and nothing here recurses.
template <QuadraticField F>
class LegTree {
 public:
  using Pointer = std::shared_ptr<const LegTree>;
  /// Repeated squaring would otherwise make trees that no call could finish.
  static constexpr std::size_t most_legs = std::size_t{1} << 24U;

  explicit LegTree(Leg<F> leg) : leg_(std::move(leg)) {}
  LegTree(const Pointer& first, const Pointer& second) : children_{first, second}, size_(first->size_ + second->size_) {
    if (size_ > most_legs)
      throw Refusal(Cause::too_large, phrase({"an isogeny is composed of at most ", most_legs, " maps"}));
  }
  LegTree(const LegTree&) = delete;
  LegTree& operator=(const LegTree&) = delete;

  /// The outermost destructor on a thread frees the children of all the others.
  [[gnu::noinline]] ~LegTree() {
    if (leg_) return;
    std::vector<Pointer> own;
    if (orphans == nullptr) orphans = &own;
    for (Pointer& child : children_) orphans->push_back(std::move(child));
    if (orphans != &own) return;
    while (!own.empty()) {
      const Pointer last = std::move(own.back());
      own.pop_back();
    }
    orphans = nullptr;
  }

  /// In order, from the domain on.
  void for_each(isowalk::detail::Callback<void, const Leg<F>&> use) const {
    walk([&](const LegTree& tree) {
      if (tree.leg_) use(*tree.leg_);
      return true;
    });
  }

  [[nodiscard, gnu::noinline]] const Natural& degree() const {
    return degree_([&] {
      // Partial products stay about as long as each other.
      std::vector<Natural> products;
      const auto join_last = [&] {
        products.end()[-2] = products.end()[-2] * products.back();
        products.pop_back();
      };
      walk([&](const LegTree& tree) {
        const Natural* const known = tree.degree_.peek();
        if (known == nullptr && !tree.leg_) return true;
        products.push_back(known != nullptr ? *known : degree_of(*tree.leg_));
        while (products.size() > 1 && products.back().limbs().size() >= products.end()[-2].limbs().size()) join_last();
        return false;
      });
      while (products.size() > 1) join_last();
      return products[0];
    });
  }

 private:
  /// `visit` says whether to go on to a tree's children.
  [[gnu::noinline]] void walk(isowalk::detail::Callback<bool, const LegTree&> visit) const {
    if (!visit(*this) || leg_) return;
    for (std::vector pending{children_[1].get(), children_[0].get()}; !pending.empty();) {
      const LegTree& tree = *pending.back();
      pending.pop_back();
      if (visit(tree) && !tree.leg_) pending.insert(pending.end(), {tree.children_[1].get(), tree.children_[0].get()});
    }
  }

  static inline constinit thread_local std::vector<Pointer>* orphans = nullptr;

  std::optional<Leg<F>> leg_;
  std::array<Pointer, 2> children_;
  std::size_t size_ = 1;
  Lazy<Natural> degree_;
};

/// A composition of legs, with no checks.
template <QuadraticField F>
class Path {
 public:
  explicit Path(const Curve<F>& curve) : domain_(curve), codomain_(curve) {}
  [[gnu::noinline]] Path(const Leg<F>& leg) : Path(ends_of(leg)[0]) { append(leg); }

  [[nodiscard]] const Curve<F>& domain() const { return domain_; }
  [[nodiscard]] const Curve<F>& codomain() const { return codomain_; }
  [[nodiscard]] const Natural& degree() const {
    static const auto* const one = new Natural(1);  // A thread may outlive every static.
    return tree_ ? tree_->degree() : *one;
  }
  [[nodiscard]] bool is_copy_of(const Path& other) const { return tree_ == other.tree_; }

  [[gnu::noinline]] void append(const Leg<F>& leg) {
    join(std::make_shared<const LegTree<F>>(leg));
    codomain_ = ends_of(leg)[1];
  }
  [[gnu::noinline]] void append(const Path& next) {
    if (next.tree_) join(next.tree_);
    codomain_ = next.codomain_;
  }
  /// `first`, and then `second`.
  friend Path operator*(const Path& second, Path first) {
    first.append(second);
    return first;
  }

  /// From the domain on, with no two isomorphisms in a row.
  [[nodiscard, gnu::noinline]] std::vector<Leg<F>> legs() const {
    std::vector<Leg<F>> all;
    if (!tree_) return all;
    tree_->for_each([&](const Leg<F>& leg) {
      if (leg.index() == 2 && !all.empty() && all.back().index() == 2) {
        all.back() = std::get<2>(leg) * std::get<2>(all.back());
      } else {
        all.push_back(leg);
      }
    });
    return all;
  }

  /// Whether each image's y is just the point's y times a function of x. It then takes any (x, y), on the curve or not.
  [[nodiscard]] bool is_explicit() const {
    bool all = true;
    if (tree_)
      tree_->for_each([&](const Leg<F>& leg) {
        all = all && leg.index() != 3 && (leg.index() != 0 || std::get<0>(leg)->is_short());
      });
    return all;
  }

  /// Replaces points of the domain, over Fp2, by their images.
  [[gnu::noinline]] void evaluate(std::span<Xyz<F>> points, const Progress& progress) const {
    if (tree_ && !points.empty()) tree_->for_each([&](const Leg<F>& leg) { map_by(leg, points, progress); });
  }
  [[nodiscard]] Xyz<F> operator()(const Xyz<F>& start, const Progress& progress) const {
    Xyz<F> p = start;
    evaluate({&p, 1}, progress);
    return p;
  }

 private:
  void join(const typename LegTree<F>::Pointer& next) {
    tree_ = tree_ ? std::make_shared<const LegTree<F>>(tree_, next) : next;
  }

  Curve<F> domain_, codomain_;
  isowalk::detail::Shared<const LegTree<F>> tree_;  ///< Null for the identity.
};

/// Points over Fp2 that depend only on the curve and on their purpose. For explicit maps y = 1 serves, and takes no
/// root.
template <QuadraticField F>
class TestPoints {
 public:
  TestPoints(std::string_view purpose, const Curve<F>& curve, const Progress& progress, bool for_explicit_maps = false)
      : curve_(curve.base_extend()), random_(purpose, curve, progress), is_formal_(for_explicit_maps) {}

  [[gnu::noinline]] Xyz<F> operator()() {
    if (!is_formal_) return Access::xyz(curve_.random_point(random_));
    return Access::equation(curve_).affine(Access::random_x(curve_, random_), ground_of(curve_).one);
  }

 private:
  Curve<F> curve_;
  CurveRandom random_;
  bool is_formal_;
};

/// The isomorphisms s with s first(P) = second(P) for the points that are drawn, until at most one is left.
template <QuadraticField F>
[[gnu::noinline]] std::vector<Isomorphism<F>> closing_isomorphisms(const Path<F>& first, const Path<F>& second,
                                                                   const Progress& progress) {
  auto candidates = isomorphisms(first.codomain(), second.codomain());
  TestPoints<F> draw("square", first.domain(), progress, first.is_explicit() && second.is_explicit());
  for (int drawn = 0; drawn < 64 && candidates.size() > 1; ++drawn) {
    const Xyz<F> p = draw(), by_first = first(p, progress), by_second = second(p, progress);
    std::erase_if(candidates,
                  [&](const Isomorphism<F>& each) { return !Equation<F>::are_equal(each(by_first), by_second); });
  }
  return candidates;
}

[[gnu::cold]] inline Refusal not_comparable() {
  return {Cause::not_comparable, "the maps agree on every point over Fp2, and those do not show whether they are one"};
}

}  // namespace isowalk::vartime::detail
