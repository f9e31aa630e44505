#include <map>
#include <mutex>

#include <isowalk/protocols/detail/bytes.hpp>

#include "../policies/policies.hpp"
#include "values.hpp"

namespace isowalk::runtime::vartime {

using detail::value_in;
using detail::value_of;
using detail::wrap;

namespace {

using SharedField = std::shared_ptr<const detail::FieldValue>;

/// The fields in use, by prime and backend, so that equal fields are one object and a prime is tested once.
class Fields {
 public:
  using Key = std::pair<Natural, std::string>;

  /// Never freed, since a thread may still be at work when the program ends.
  static Fields& all() {
    static auto* const fields = new Fields;
    return *fields;
  }

  /// The one in use. If there is none, `made` becomes it, and may be null.
  SharedField share(const Key& key, const SharedField& made) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
    if (SharedField field = known_[key].lock()) return field;
    known_[key] = made;
    return made;
  }

 private:
  std::mutex mutex_;
  std::map<Key, std::weak_ptr<const detail::FieldValue>> known_;
};

void require_modulus(const Natural& p) {
  using isowalk::detail::phrase;
  if (p.bit_length() > max_prime_bits)
    throw Refusal(Cause::bad_prime, phrase({"p has ", p.bit_length(), " bits, above the limit of ", max_prime_bits}));
  if (p % 4 == 3) return;
  throw Refusal(Cause::bad_prime, phrase({"p must be a prime that is 3 mod 4, and this is ", p % 4, " mod 4"}));
}

/// Random bases catch a composite that was made to pass the fixed tests. Large primes get fewer, for their cost.
void require_prime(const isowalk::detail::AnyField& field, const Progress& progress) {
  const std::size_t rounds = std::clamp<std::size_t>(16384 / field.base().bits(), 2, 32);
  SystemRandom random;
  bool is_prime = is_probable_prime_vartime(field);
  for (std::size_t round = 0; is_prime && round < rounds; ++round) {
    progress("testing the prime", static_cast<double>(round) / static_cast<double>(rounds));
    is_prime = passes_miller_rabin_vartime(field.base(), 1, random);
  }
  if (!is_prime) throw Refusal(Cause::bad_prime, "p is not a prime: it is composite");
}

}  // namespace

Field::Field(const Natural& p, const std::string& backend, const Progress& progress) {
  require_modulus(p);
  const auto method = runtime::detail::find_method(backend, p);
  const Fields::Key key{p, method->facts().name};
  value_ = Fields::all().share(key, nullptr);
  if (value_) return;
  const auto field = runtime::detail::field_of<backend::detail::PooledStorage>(method);
  require_prime(field, progress);
  value_ = Fields::all().share(key, std::make_shared<const detail::FieldValue>(detail::FieldValue{field, p}));
}

const Natural& Field::prime() const { return value_->prime; }
std::string Field::backend() const { return std::string(value_->value.backend_name()); }
std::size_t Field::byte_size() const { return value_->value.byte_size(); }

Element Field::from_naturals(const Natural& real, const Natural& imaginary) const {
  return wrap(*this, value_->value.from_naturals(real % prime(), imaginary % prime()));
}

Element Field::from_integer(mp::SignedWord real, mp::SignedWord imaginary) const {
  return wrap(*this, value_->value.from_integer(real, imaginary));
}

Element Field::decode(std::span<const std::uint8_t> bytes) const {
  if (bytes.size() != byte_size()) throw isowalk::detail::wrong_length(bytes.size(), "an element", byte_size());
  const auto z = value_->value.decode(bytes);
  if (!z) throw Refusal(Cause::coordinate_too_large, "a coordinate is not below p");
  return wrap(*this, *z);
}

Element Field::random_element(const Random& random) const {
  return wrap(*this, isowalk::random_element(value_->value, random));
}

const Field& Element::field() const { return value_->field; }
Coordinates Element::parts() const { return isowalk::detail::to_coordinates(value_->value); }
Bytes Element::encode() const { return detail::typed::detail::bytes_of(value_->value); }
bool Element::is_zero() const { return value_->value.is_zero().reveal_vartime(); }
Element Element::conjugate() const { return wrap(field(), value_->value.conjugate()); }

Element Element::inverse() const {
  if (is_zero()) throw std::domain_error("division by zero");
  return wrap(field(), value_->value.inverse());
}

Element Element::operator+(const Element& other) const {
  return wrap(field(), value_->value + value_in(field(), other));
}
Element Element::operator-(const Element& other) const {
  return wrap(field(), value_->value - value_in(field(), other));
}
Element Element::operator*(const Element& other) const {
  return wrap(field(), value_->value * value_in(field(), other));
}
Element Element::operator/(const Element& other) const { return *this * other.inverse(); }
Element Element::operator-() const { return wrap(field(), -value_->value); }

bool Element::operator==(const Element& other) const {
  return field() == other.field() && equal_vartime(value_->value, value_of(other));
}

std::vector<Factor> smooth_factors(const Natural& n) {
  namespace inner = detail::typed::detail;
  inner::require_order_in_range(n);
  return inner::smooth_factors(inner::factor_smooth_part(n), "the number");
}

Element power(const Element& z, const Natural& exponent) {
  if (z.is_zero() && exponent != Natural()) return z;
  const Natural& p = z.field().prime();
  return wrap(z.field(), isowalk::power(value_of(z), exponent % (p * p - 1)));
}

bool is_square(const Element& z) { return isowalk::is_square(value_of(z)).reveal_vartime(); }

std::optional<Element> square_root(const Element& z) {
  const auto root = detail::typed::square_root(value_of(z));
  return root ? std::optional(wrap(z.field(), *root)) : std::nullopt;
}

Natural multiplicative_order(const Element& z, const Progress& progress) {
  return detail::typed::multiplicative_order(value_of(z), progress);
}

Natural log(const Element& z, const Element& base, const Progress& progress) {
  return detail::typed::log(value_of(z), value_in(z.field(), base), progress);
}

}  // namespace isowalk::runtime::vartime
