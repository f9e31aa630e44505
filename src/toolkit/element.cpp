// Elements, which do their own ring operations on limbs, and go to the headers' toolkit for the rest.
#include "values.hpp"

namespace isowalk::runtime::vartime {
namespace detail {
namespace {

using backend::detail::BaseField;
using backend::detail::In;
using backend::detail::Method;
using backend::detail::Out;

const Method& limbs_of(const Field& field) { return *Access::held(field).limbs; }
std::size_t width_of(const Field& field) { return limbs_of(field).facts().words.base; }
In words_of(const Element& z) { return Access::held(z).in(); }

/// An element of Fp has zeros for its imaginary part.
In part_of(const Element& z, unsigned part) {
  if (part == z.field().degree()) return In(Access::held(z.field()).zeros.data());
  return In(words_of(z).data() + part * width_of(z.field()));
}

Element from_words(const Field& field, In real, In imaginary) {
  return Access::element(field, [&](Out out) {
    const std::size_t n = width_of(field);
    mp::Limb* const words = std::copy_n(real.data(), n, out.claim(n));
    if (field.degree() == 2) std::copy_n(imaginary.data(), n, words);
  });
}

Base base_of(const Element& z, unsigned part) {
  const std::size_t n = width_of(z.field());
  Base value(inner::ElementAccess::handle(Access::held(z.field()).ground->one));
  std::copy_n(part_of(z, part).data(), n, inner::ElementAccess::value(value).out(n).claim(n));
  return value;
}

/// Both are below 2p, so equal residues differ by 0 or by p. Their lowest limbs mostly tell.
bool have_one_residue(const Field& field, In a, In b) {
  const mp::Limb gap = a.data()[0] - b.data()[0], lowest = field.prime().limbs()[0];
  if (gap == 0) return std::equal(a.data(), a.data() + width_of(field), b.data());
  if (gap != lowest && gap != 0 - lowest) return false;
  backend::detail::FixedBlock<backend::detail::Kind::base, backend::detail::limb_footprint(max_prime_bits).base>
      difference;
  const BaseField& base = *limbs_of(field).base();
  base.sub(difference.out(), a, b);
  return base.is_zero(difference.in()).reveal_vartime();
}

bool is_zero_residue(const Field& field, In a) {
  return have_one_residue(field, a, In(Access::held(field).zeros.data()));
}
bool is_real(const Element& z) { return z.field().degree() == 1 || is_zero_residue(z.field(), part_of(z, 1)); }

using BaseOperation = void (BaseField::*)(Out, In, In) const noexcept;
using Operation = void (Method::*)(Out, In, In) const noexcept;

Element combine(const Element& a, const Element& b, BaseOperation in_fp, Operation in_fp2) {
  const Field& field = a.field();
  if (field != b.field()) {
    const Field both = field.extension();
    return combine(both.convert(a), both.convert(b), in_fp, in_fp2);
  }
  return Access::element(field, [&](Out out) {
    const Method& limbs = limbs_of(field);
    field.degree() == 1 ? (*limbs.base().*in_fp)(out, words_of(a), words_of(b))
                        : (limbs.*in_fp2)(out, words_of(a), words_of(b));
  });
}

/// From this many limbs, one row of a product and of a division is quicker than a whole product.
constexpr std::size_t long_prime = 12;

/// words = a k, where `a` is in Montgomery's form, and so stays in it.
void scale_by_word(const Field& field, mp::Limb* words, std::span<const mp::Limb> a, mp::Limb k) {
  const auto p = field.prime().limbs();
  std::array<mp::Limb, backend::detail::limb_footprint(max_prime_bits).base + 2> product, divisor;
  product[a.size()] = mp::detail::mul_word(product.data(), a.data(), k, a.size());
  std::fill_n(&product[a.size() + 1], width_of(field) + 1 - a.size(), 0);
  std::ranges::copy(p, divisor.begin());
  mp::detail::divide_vartime(product.data(), width_of(field) + 2, divisor.data(), p.size());
  std::fill(std::copy_n(product.data(), p.size(), words), words + width_of(field), 0);
}

/// It may write a header before the words.
void load(const Field& field, mp::Limb* words, std::span<const mp::Limb> value) {
  const auto p = field.prime().limbs();
  const auto& small = Access::held(field).small;
  if (value.empty() || (value.size() == 1 && value[0] < small.size())) {
    const auto form = small[value.empty() ? 0 : value[0]].limbs();
    std::fill(std::ranges::copy(form, words).out, words + width_of(field), 0);
  } else if (value.size() == 1 && p.size() >= long_prime) {
    scale_by_word(field, words, small[1].limbs(), value[0]);
  } else if (value.size() <= p.size()) {
    limbs_of(field).base()->load(Out(words), value);  // Any value below R is reduced with the rest.
  } else {
    load(field, words, (Natural(value) % field.prime()).limbs());
  }
}

Element from_limbs(const Field& field, std::span<const mp::Limb> real, std::span<const mp::Limb> imaginary) {
  return Access::element(field, [&](Out out) {
    mp::Limb* const words = out.claim(width_of(field));
    if (field.degree() == 2) load(field, words + width_of(field), imaginary);
    load(field, words, real);
  });
}

/// In an Fp of one limb, where a call to the backend costs more than its product. The two chains overlap.
Element word_power(const Element& z, mp::Limb k) {
  const mp::Limb p = z.field().prime().limbs()[0], inverse = mp::detail::negated_inverse(p);
  const auto times = [=](mp::Limb a, mp::Limb b) {
    const auto product = mp::detail::DoubleLimb{a} * b;
    const mp::Limb quotient = mp::detail::low(product) * inverse;
    return mp::detail::high(product + mp::detail::DoubleLimb{quotient} * p);
  };
  mp::Limb result = Access::held(z.field()).small[1].limbs()[0];
  for (mp::Limb square = words_of(z).data()[0]; k != 0; k /= 2, square = times(square, square))
    if (k % 2 == 1) result = times(result, square);
  return Access::element(z.field(), [&](Out out) { *out.claim(1) = result; });
}

/// For k >= 1, by squaring and multiplying in place.
Element short_power(const Element& z, mp::Limb k) {
  const Method& limbs = limbs_of(z.field());
  const bool is_in_fp = z.field().degree() == 1;
  return Access::element(z.field(), [&](Out out) {
    std::copy_n(words_of(z).data(), z.field().degree() * width_of(z.field()), out.claim(width_of(z.field())));
    for (auto bit = static_cast<unsigned>(std::bit_width(k)) - 1; bit-- > 0;) {
      is_in_fp ? limbs.base()->mul(out, out, out) : limbs.sqr(out, out);
      if ((k >> bit) % 2 == 1) is_in_fp ? limbs.base()->mul(out, out, words_of(z)) : limbs.mul(out, out, words_of(z));
    }
  });
}

const Coordinates& parts_of(const Element& z) {
  return Access::held(z).parts([&] {
    Coordinates parts;
    isowalk::detail::LimbBuffer limbs(z.field().prime().limbs().size());
    for (unsigned part = 0; part < z.field().degree(); ++part) {
      limbs_of(z.field()).base()->store(limbs.span(), part_of(z, part));
      parts[part] = Natural(limbs.span());
    }
    return parts;
  });
}

}  // namespace

ElementValue::ElementValue(const Field& its_field) : field(its_field) {
  const std::size_t count = 1 + field.degree() * width_of(field);
  if (count > few_words_.size()) many_words_.reset(new mp::Limb[count]);
  words_ = (many_words_ ? many_words_.get() : few_words_.data()) + 1;
}

void require_mixing(const Field& a, const Field& b) {
  if (mix(a, b)) return;
  if (a.prime() != b.prime()) throw inner::different_fields();
  throw Refusal(Cause::different_fields, "the operands are from fields with different backends");
}

F value_of(const Element& z) { return {base_of(z, 0), base_of(z, 1)}; }

Element wrap(const Field& field, const Base& real) {
  return from_words(field, inner::ElementAccess::value(real).in(), In(Access::held(field).zeros.data()));
}

Element wrap(const Field& field, const std::array<Base, 2>& parts) {
  const In real = inner::ElementAccess::value(parts[0]).in(), imaginary = inner::ElementAccess::value(parts[1]).in();
  return from_words(field.degree() == 2 || is_zero_residue(field, imaginary) ? field : field.extension(), real,
                    imaginary);
}

}  // namespace detail

using detail::value_in;
using detail::value_of;
using detail::wrap;

Element Field::from_naturals(const Natural& real, const Natural& imaginary) const {
  if (degree_ == 1 && imaginary != Natural()) return convert(extension().from_naturals(real, imaginary));
  return detail::from_limbs(*this, real.limbs(), imaginary.limbs());
}

Element Field::from_integer(mp::SignedWord real, mp::SignedWord imaginary) const {
  if (degree_ == 1 && imaginary.magnitude != 0) return convert(extension().from_integer(real, imaginary));
  const Element z = detail::from_limbs(*this, {&real.magnitude, 1}, {&imaginary.magnitude, 1});
  const Element one_sign = real.is_negative == imaginary.is_negative ? z : z.conjugate();
  return real.is_negative ? -one_sign : one_sign;
}

/// Montgomery's form of a uniform element is uniform, so it is drawn as it is.
Element Field::random_element() const {
  const auto p = prime().limbs();
  const std::size_t n = detail::width_of(*this);
  return detail::Access::element(*this, [&](detail::Out out) {
    std::fill_n(out.claim(n), degree_ * n, 0);
    for (unsigned part = 0; part < degree_; ++part) {
      const std::span form(out.claim(n) + part * n, p.size());
      do {
        SystemRandom::fill({reinterpret_cast<std::uint8_t*>(form.data()), form.size_bytes()});
        form.back() &= ~mp::Limb{0} >> std::countl_zero(p.back());
      } while (!std::lexicographical_compare(form.rbegin(), form.rend(), p.rbegin(), p.rend()));
    }
  });
}

Element Field::convert(const Element& z) const {
  if (z.field() == *this) return z;
  detail::require_mixing(*this, z.field());
  if (!detail::is_real(z)) throw detail::inner::outside_prime_field();
  return detail::from_words(*this, detail::part_of(z, 0), detail::part_of(z, 1));
}

const Field& Element::field() const { return value_->field; }
Coordinates Element::parts() const { return detail::parts_of(*this); }
const Natural& Element::real() const { return detail::parts_of(*this)[0]; }
const Natural& Element::imaginary() const { return detail::parts_of(*this)[1]; }

std::vector<Element> Element::coefficients() const {
  if (field().degree() == 1) return {*this};
  const auto part = [&](unsigned k) {
    return detail::from_words(field().prime_subfield(), detail::part_of(*this, k), value_->in());
  };
  return {part(0), part(1)};
}

Bytes Element::encode() const {
  Bytes bytes(field().byte_size());
  const std::size_t width = bytes.size() / field().degree();
  for (unsigned part = 0; part < field().degree(); ++part)
    detail::base_of(*this, part).encode(std::span(bytes).subspan(part * width, width));
  return bytes;
}

bool Element::is_zero() const { return detail::is_zero_residue(field(), value_->in()) && detail::is_real(*this); }

Element Element::conjugate() const {
  return detail::is_real(*this) ? *this
                                : wrap(field(), std::array{detail::base_of(*this, 0), -detail::base_of(*this, 1)});
}

Element Element::norm() const {
  if (field().degree() == 1) return *this;
  return wrap(field().prime_subfield(), sqr(detail::base_of(*this, 0)) + sqr(detail::base_of(*this, 1)));
}

Element Element::trace() const {
  return field().degree() == 1 ? *this : wrap(field().prime_subfield(), twice(detail::base_of(*this, 0)));
}

Element Element::inverse() const {
  if (is_zero()) throw std::domain_error("division by zero");
  if (detail::is_real(*this)) return wrap(field(), detail::inner::inverse(detail::base_of(*this, 0)));
  return wrap(field(), detail::inner::inverse(value_of(*this)));
}

Element Element::operator+(const Element& other) const {
  return detail::combine(*this, other, &detail::BaseField::add, &detail::Method::add);
}
Element Element::operator-(const Element& other) const {
  return detail::combine(*this, other, &detail::BaseField::sub, &detail::Method::sub);
}
Element Element::operator*(const Element& other) const {
  return detail::combine(*this, other, &detail::BaseField::mul, &detail::Method::mul);
}
Element Element::operator*(mp::SignedWord k) const {
  const std::size_t n = detail::width_of(field());
  if (n < detail::long_prime) return *this * field().from_integer(k);
  const Element product = detail::Access::element(field(), [&](detail::Out out) {
    for (unsigned part = 0; part < field().degree(); ++part)
      detail::scale_by_word(field(), out.claim(n) + part * n, {detail::part_of(*this, part).data(), n}, k.magnitude);
  });
  return k.is_negative ? -product : product;
}
Element Element::operator/(const Element& other) const { return *this * other.inverse(); }

Element Element::operator-() const {
  return detail::Access::element(field(), [&](detail::Out out) {
    const detail::Method& limbs = detail::limbs_of(field());
    const detail::In zero(detail::Access::held(field()).zeros.data());
    field().degree() == 1 ? limbs.base()->sub(out, zero, value_->in()) : limbs.sub(out, zero, value_->in());
  });
}

bool Element::operator==(const Element& other) const {
  return detail::mix(field(), other.field()) && detail::have_one_residue(field(), value_->in(), other.value_->in()) &&
         (field().degree() + other.field().degree() == 2 ||
          detail::have_one_residue(field(), detail::part_of(*this, 1), detail::part_of(other, 1)));
}

std::strong_ordering Element::operator<=>(const Element& other) const {
  detail::require_mixing(field(), other.field());
  return detail::inner::compare(detail::parts_of(*this), detail::parts_of(other), field().prime());
}

Element power(const Element& z, const Natural& exponent) {
  const Field& field = z.field();
  const auto limbs = exponent.limbs();
  if (limbs.size() == 1 && field.degree() == 1 && detail::width_of(field) == 1) return detail::word_power(z, limbs[0]);
  // A vector backend's products must first repay its conversions.
  if (limbs.size() == 1 && (limbs[0] < 16 || detail::width_of(field) <= 4)) return detail::short_power(z, limbs[0]);
  if (z.is_zero() && !limbs.empty()) return z;
  if (limbs.size() > field.degree() * field.prime().limbs().size()) return power(z, exponent % (field.order() - 1));
  return wrap(field, detail::inner::raised(value_of(z), exponent));
}

bool is_square(const Element& z) {
  return (z.field().degree() == 2 && detail::is_real(z)) || detail::inner::legendre(detail::base_of(z.norm(), 0)) >= 0;
}

std::optional<Element> square_root(const Element& z) {
  const auto root = detail::typed::square_root(value_of(z), detail::over(z.field()));
  return root ? std::optional(wrap(z.field(), *root)) : std::nullopt;
}

std::optional<Element> nth_root(const Element& z, const Natural& n, const Progress& progress) {
  const auto root = detail::typed::nth_root(value_of(z), n, detail::over(z.field()), progress);
  return root ? std::optional(wrap(z.field(), *root)) : std::nullopt;
}

std::vector<Element> nth_roots(const Element& z, const Natural& n, const Progress& progress) {
  return detail::wrap_each(z.field(), detail::typed::nth_roots(value_of(z), n, detail::over(z.field()), progress));
}

Natural multiplicative_order(const Element& z, const Progress& progress) {
  return detail::typed::multiplicative_order(value_of(z), progress);
}

Natural log(const Element& z, const Element& base, const Progress& progress) {
  return detail::typed::log(value_of(z), value_in(z.field(), base), progress);
}

}  // namespace isowalk::runtime::vartime
