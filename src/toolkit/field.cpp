#include <map>
#include <mutex>

#include <isowalk/protocols/detail/bytes.hpp>

#include "../policies/policies.hpp"
#include "values.hpp"

namespace isowalk::runtime::vartime {

using detail::wrap;

namespace {

using SharedField = std::shared_ptr<const detail::FieldValue>;

/// The fields in use, and the last few that were, so that equal fields are one object and a prime is tested once.
class Fields {
 public:
  /// With the backend as it was asked for, or as it runs.
  using Key = std::pair<Natural, std::string>;

  /// Never freed, since a thread may still be at work when the program ends.
  static Fields& all() {
    static auto* const fields = new Fields;
    return *fields;
  }

  /// The one in use. If there is none, `made` becomes it, and may be null.
  SharedField share(const Key& key, const SharedField& made) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = known_.find(key); found != known_.end()) {
      if (SharedField field = found->second.lock()) return field;
    }
    if (!made) return made;
    recent_[next_++ % recent_.size()] = made;
    std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
    known_[key] = made;
    return made;
  }

  bool has_tested(const Natural& p) {
    const std::scoped_lock lock(mutex_);
    const auto found = known_.lower_bound({p, ""});
    return found != known_.end() && found->first.first == p;
  }

 private:
  std::mutex mutex_;
  std::map<Key, std::weak_ptr<const detail::FieldValue>> known_;
  std::array<SharedField, 32> recent_;
  std::size_t next_ = 0;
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

SharedField make_field(const Natural& p, const std::string& backend, const Progress& progress) {
  const auto method = runtime::detail::find_method(backend, p);
  const std::string name(method->facts().name);
  if (SharedField known = Fields::all().share({p, name}, nullptr)) return known;
  const auto field = runtime::detail::field_of<backend::detail::PooledStorage>(method);
  if (!Fields::all().has_tested(p)) require_prime(field, progress);
  const std::size_t limbs = method->facts().words.base;
  const Natural radix = Natural::power_of_two(limbs * mp::limb_bits) % p;
  decltype(detail::FieldValue::small) small;
  for (std::size_t k = 1; k < small.size(); ++k) small[k] = radix * k % p;
  return Fields::all().share(
      {p, name},
      std::make_shared<const detail::FieldValue>(detail::FieldValue{
          .value = field,
          .ground = std::make_shared<const detail::inner::Ground<detail::F>>(field.one()),
          .limbs = name == backend::Generic::name() ? method : runtime::detail::scalar_method(p),
          .small = std::move(small),
          .zeros = std::vector<mp::Limb>(2 * limbs),
          .is_default = backend == "auto" || runtime::detail::find_method("auto", p)->facts().name == name}));
}

}  // namespace

Field::Field(const Natural& p, const std::string& backend, const Progress& progress) {
  require_modulus(p);
  value_ = Fields::all().share({p, backend}, nullptr);
  if (!value_) value_ = Fields::all().share({p, backend}, make_field(p, backend, progress));
}

const Natural& Field::prime() const { return value_->ground->prime; }
Natural Field::order() const { return degree_ == 1 ? prime() : prime() * prime(); }
Field Field::prime_subfield() const { return detail::Access::over(*this, detail::Over::fp); }
Field Field::extension() const { return detail::Access::over(*this, detail::Over::fp2); }
std::string Field::backend() const { return std::string(value_->value.backend_name()); }
bool Field::has_default_backend() const { return value_->is_default; }
std::size_t Field::byte_size() const { return degree_ * value_->value.base().byte_size(); }

Element Field::decode(std::span<const std::uint8_t> bytes) const {
  if (bytes.size() != byte_size()) throw isowalk::detail::wrong_length(bytes.size(), "an element", byte_size());
  const std::size_t width = bytes.size() / degree_;
  const Natural real = Natural::from_bytes(bytes.first(width)), imaginary = Natural::from_bytes(bytes.subspan(width));
  if (real >= prime() || imaginary >= prime())
    throw Refusal(Cause::coordinate_too_large, "a coordinate is not below p");
  return from_naturals(real, imaginary);
}

Element Field::random_element(const Random& random) const {
  const auto& base = value_->value.base();
  const detail::Base real = isowalk::random_element(base, random);
  return degree_ == 1 ? wrap(*this, real) : wrap(*this, std::array{real, isowalk::random_element(base, random)});
}

std::vector<Factor> smooth_factors(const Natural& n) {
  detail::inner::require_order_in_range(n);
  return detail::inner::smooth_factors(detail::inner::factor_smooth_part(n), "the number");
}

}  // namespace isowalk::runtime::vartime
