// The backend boundary.
#pragma once

#include <array>
#include <concepts>
#include <span>
#include <string_view>

#include <isowalk/core/cost.hpp>
#include <isowalk/ct/choice.hpp>
#include <isowalk/mp/modulus.hpp>

namespace isowalk {

/// The operands of N independent products.
template <class Element, std::size_t N>
using Lanes = std::array<const Element*, N>;

/// What a backend offers for one prime, in constant time. It owns four representations: `Base` for Fp, `Element` for
/// Fp2, `Prepared` for a factor that is used again, and `Sum` for unreduced sums of products. The result comes first,
/// and may be one of the operands, except in a batch. Three members are optional: `reduce_pair(z, z, sum, sum)`,
/// `is_zero_element(z)`, and `name()` where that depends on the prime.
template <class A>
concept Arithmetic = std::semiregular<typename A::Base> && std::semiregular<typename A::Element> &&
                     std::semiregular<typename A::Prepared> && std::semiregular<typename A::Sum> &&
                     requires(const A a, typename A::Base x, typename A::Element z, typename A::Prepared ready,
                              typename A::Sum sum, std::span<mp::Limb> limbs, ct::Choice choice,
                              std::array<typename A::Element*, 2> two, Lanes<typename A::Element, 2> two_lanes,
                              std::array<typename A::Element*, 4> four, Lanes<typename A::Element, 4> four_lanes) {
                       { a.prime() } -> std::same_as<std::span<const mp::Limb>>;  // With no zero limb at the top.
                       { a.costs() } -> std::same_as<CostModel>;

                       // Fp. Limbs are the plain integer below p, in as many limbs as p has.
                       a.load(x, limbs);
                       a.store(limbs, x);
                       a.add(x, x, x);
                       a.sub(x, x, x);
                       a.mul(x, x, x);
                       a.sqr(x, x);
                       a.invert(x, x);  // Zero gives zero.
                       a.swap_if(choice, x, x);
                       { a.is_zero(x) } -> std::same_as<ct::Choice>;

                       // Fp2.
                       a.join(z, x, x);
                       a.split(x, x, z);
                       a.add(z, z, z);
                       a.sub(z, z, z);
                       a.mul(z, z, z);
                       a.sqr(z, z);
                       a.swap_if(choice, z, z);
                       a.mul_batch(two, two_lanes, two_lanes);
                       a.mul_batch(four, four_lanes, four_lanes);
                       a.sqr_batch(two, two_lanes);
                       a.sqr_batch(four, four_lanes);

                       // Sums, each of at most max_products() >= 2 products, added or subtracted.
                       { a.max_products() } -> std::same_as<std::size_t>;
                       a.prepare(ready, z);
                       a.set_product(sum, ready, ready);
                       a.add_product(sum, ready, ready);
                       a.add(sum, sum, sum);
                       a.sub(sum, sum, sum);
                       a.reduce(z, sum);
                     };

/// Optional, for an arithmetic in which a scaled factor has done part of the reduction of all its products. While
/// `scales()`, `dot` sums up to max_products() terms: a prepared or scaled factor's data, a scaled one's, and a sign.
/// `Scaling` names the class itself. So a class that derives from it, to count or replace products, sees them all.
template <class A>
concept ScalingArithmetic =
    std::same_as<typename A::Scaling, A> &&
    requires(const A a, typename A::Element z, typename A::Scaled scaled, std::span<const typename A::Term> terms) {
      { a.scales() } -> std::same_as<bool>;
      a.scale(scaled, z);
      a.dot(z, terms);
    };

/// A policy that gives each modulus its arithmetic. An empty arithmetic class is made wherever it is needed.
template <class B, class M>
concept BackendFor = Modulus<M> && requires {
  { B::name() } -> std::same_as<std::string_view>;
  { B::available() } -> std::same_as<bool>;  // On this CPU.
} && Arithmetic<typename B::template For<M>> && std::constructible_from<typename B::template For<M>, const M&>;

}  // namespace isowalk
