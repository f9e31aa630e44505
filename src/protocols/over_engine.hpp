// What the schemes over a set share: a key is one or more two-role keys, one after the other.
#pragma once

#include <isowalk/protocols/sidh/key_compression.hpp>
#include <isowalk/protocols/sidh/secret_encoding.hpp>

#include "schemes.hpp"
#include "typed_engine.hpp"

namespace isowalk::runtime::detail {

class OverEngine : public Protocol {
 public:
  OverEngine(const Suite& suite, const Options& options)
      : Protocol(suite),
        exchange_(make_engine(suite.set(), exchange_under(suite), options), suite.key_use(),
                  {options.allow_reuse, options.weak_password}),
        progress_(options.progress) {}

  [[nodiscard]] std::string_view backend() const override { return engine().backend(); }
  [[nodiscard]] std::size_t threads() const override { return engine().threads(); }
  void prepare_validation() const override {
    for (const Role role : {alice, bob}) {
      progress_("preparing", role == alice ? 0 : 0.5);
      engine().precompute(role);
    }
  }

  [[nodiscard]] Secret random_secret(std::optional<Role> role, const Random& random) const override {
    Secret secret{.role = role, .record = isowalk::detail::SecretRecord(suite().key_use())};
    for (const Role each : suite().roles(role)) secret.scalars.push_back(engine().secrets(each).draw(random));
    return secret;
  }

  [[nodiscard]] Bytes public_key(const Secret& secret, const Random& random) const override {
    Bytes key;
    for (const auto& [role, scalar] : parts_of(secret))
      isowalk::detail::append(key, engine().public_key(role, scalar, random));
    return key;
  }

  [[nodiscard]] Bytes public_key_vartime(const Secret& secret, std::span<const Natural> masks) const override {
    const std::vector<Part> parts = parts_of(secret);
    const std::size_t each = suite().masks_per_secret();
    if (masks.size() != each * parts.size())
      throw UsageError(std::string("a key takes ") + (each == 1 ? "one mask" : "two masks") +
                       " for each of its secrets");
    Bytes key;
    for (std::size_t k = 0; k < parts.size(); ++k)
      isowalk::detail::append(
          key, engine().public_key_vartime(parts[k].role, parts[k].scalar, masks.subspan(k * each, each)));
    return key;
  }

  [[nodiscard]] std::optional<Refusal> refusal_of(const Bytes& key, std::optional<Role> role) const override {
    const auto checked = each_key(key, role, [&](Role sender, const Bytes& part) {
      const auto refusal = engine().refusal_of(sender, part);
      return refusal ? Result<Bytes>(*refusal) : Bytes();
    });
    return checked ? std::nullopt : std::optional(checked.refusal());
  }

  Result<Bytes> j_invariant(const Bytes& key) const override {
    const auto any_role = suite().scheme().takes_role ? std::optional(alice) : std::nullopt;
    return each_key(key, any_role, [&](Role /*sender*/, const Bytes& part) { return engine().j_invariant(part); });
  }

  Result<Bytes> compress(const Bytes& key, std::optional<Role> role) const override {
    return each_key(key, role, [&](Role sender, const Bytes& part) { return engine().compress(sender, part); });
  }

  Result<Bytes> decompress(const Bytes& compressed, std::optional<Role> role) const override {
    if (const auto roles = suite().roles(role); roles.size() == 1) return engine().decompress(roles[0], compressed);
    if (const auto refusal = suite().check_compressed_size(compressed, role)) return *refusal;
    return each_part(
        compressed, role, [&](Role sender) { return compressed_key_size(suite().set(), sender); },
        [&](Role sender, const Bytes& part) { return engine().decompress(sender, part); });
  }

 protected:
  struct Part {
    Role role;
    Scalar scalar;
  };

  [[nodiscard]] const TypedEngine& exchange() const { return exchange_; }
  [[nodiscard]] const Engine& engine() const { return exchange_.engine(); }

  /// The secret's scalars, each in its role's width. Timing shows only whether they are in range.
  [[nodiscard]] std::vector<Part> parts_of(const Secret& secret) const {
    const std::vector<Role> roles = suite().roles(secret.role);
    if (secret.scalars.size() != roles.size())
      throw Refusal(Cause::bad_secret, "the secret is empty, or is for another scheme");
    std::vector<Part> parts;
    for (const Role role : roles) {
      const auto& space = engine().secrets(role);
      const auto scalar = space.fitted(secret.scalars[parts.size()]);
      if (!scalar) throw space.out_of_range();
      parts.push_back({role, *scalar});
    }
    return parts;
  }

 private:
  using Convert = std::function<Result<Bytes>(Role, const Bytes&)>;

  /// Joins what `convert` makes of each two-role key in a key.
  Result<Bytes> each_key(const Bytes& key, std::optional<Role> role, const Convert& convert) const {
    if (const auto refusal = suite().check_key_size(key)) return *refusal;
    return each_part(
        key, role, [&](Role /*sender*/) { return suite().set().public_key_size(); }, convert);
  }

  Result<Bytes> each_part(isowalk::detail::ByteView rest, std::optional<Role> role,
                          const std::function<std::size_t(Role)>& size, const Convert& convert) const {
    Bytes joined;
    for (const Role sender : suite().roles(role)) {
      const auto part = convert(sender, isowalk::detail::join<Bytes>(isowalk::detail::take(rest, size(sender))));
      if (!part) return part.refusal();
      isowalk::detail::append(joined, *part);
    }
    return joined;
  }

  TypedEngine exchange_;
  Progress progress_;
};

}  // namespace isowalk::runtime::detail
