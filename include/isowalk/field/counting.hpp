// The counting field: any backend, with a tally of what is asked of it.
#pragma once

#include <mutex>

#include <isowalk/field/fp2.hpp>
#include <isowalk/field/tally.hpp>

namespace isowalk {

namespace detail {

template <Arithmetic A, class Mutex = std::mutex>
class CountingArithmetic : public A {
 public:
  using A::A;
  using typename A::Base;
  using typename A::Element;
  using typename A::Prepared;
  using typename A::Sum;

  /// Returns the tally, and starts a new one.
  Tally take_tally() const {
    const std::scoped_lock lock(mutex_);
    return std::exchange(tally_, {});
  }

  void charge(const Tally& work) const {
    const std::scoped_lock lock(mutex_);
    tally_ = tally_ + work;
  }

  template <class T>
  void add(T& r, const T& a, const T& b) const {
    count(std::same_as<T, Base> ? tally_.fp_add : tally_.fp2_add);
    A::add(r, a, b);
  }
  template <class T>
  void sub(T& r, const T& a, const T& b) const {
    count(std::same_as<T, Base> ? tally_.fp_add : tally_.fp2_add);
    A::sub(r, a, b);
  }
  template <class T>
  void mul(T& r, const T& a, const T& b) const {
    count(std::same_as<T, Base> ? tally_.fp_mul : tally_.fp2.mul);
    A::mul(r, a, b);
  }
  template <class T>
  void sqr(T& r, const T& a) const {
    count(std::same_as<T, Base> ? tally_.fp_sqr : tally_.fp2.sqr);
    A::sqr(r, a);
  }
  void invert(Base& r, const Base& a) const {
    count(tally_.fp2.invert);
    A::invert(r, a);
  }

  template <std::size_t N>
  void mul_batch(const std::array<Element*, N>& r, const Lanes<Element, N>& a, const Lanes<Element, N>& b) const {
    count(tally_.fp2.mul, N);
    A::mul_batch(r, a, b);
  }
  template <std::size_t N>
  void sqr_batch(const std::array<Element*, N>& r, const Lanes<Element, N>& a) const {
    count(tally_.fp2.sqr, N);
    A::sqr_batch(r, a);
  }

  void set_product(Sum& r, const Prepared& a, const Prepared& b) const {
    count(tally_.fp2.product);
    A::set_product(r, a, b);
  }
  void add_product(Sum& r, const Prepared& a, const Prepared& b) const {
    count(tally_.fp2.product);
    A::add_product(r, a, b);
  }
  void reduce(Element& r, const Sum& sum) const {
    count(tally_.fp2.reduce);
    A::reduce(r, sum);
  }
  void reduce_pair(Element& r, Element& s, const Sum& a, const Sum& b) const {
    reduce(r, a);
    reduce(s, b);
  }

 private:
  void count(std::uint64_t& counter, std::uint64_t times = 1) const {
    const std::scoped_lock lock(mutex_);
    counter += times;
  }

  mutable Mutex mutex_;
  mutable Tally tally_;
};

}  // namespace detail

namespace backend {

/// Each field on this backend has a tally of its own, which its copies share.
template <class Inner = Default>
struct Counting : Inner {
  template <Modulus M>
  using For = isowalk::detail::CountingArithmetic<typename Inner::template For<M>>;
};

}  // namespace backend

/// Fp2 on the backend `Inner`, with a tally of its operations for `take_tally`.
template <Modulus M, BackendFor<M> Inner = backend::Default>
using CountingField = Fp2Field<M, backend::Counting<Inner>>;

/// The operations since the field was made, or since the last call.
template <Modulus M, BackendFor<M> Inner>
Tally take_tally(const CountingField<M, Inner>& field) {
  return field.base().arithmetic().take_tally();
}

}  // namespace isowalk
