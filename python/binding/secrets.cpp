#include "secrets.hpp"

namespace isowalk::python {
namespace {

/// The command line's spelling. A list's items have commas between, except the digits of one secret.
std::string spelling(nb::handle given, bool has_digits, const std::string& what, int depth = 0) {
  if (nb::isinstance<nb::str>(given)) return nb::cast<std::string>(given);
  if (Integer integer; nb::try_cast(given, integer)) {
    if (integer.magnitude.bit_length() > max_prime_bits) throw runtime::UsageError(what + " is far too large");
    return (integer.is_negative ? "-" : "") + decimal(integer.magnitude);
  }
  if (nb::isinstance<nb::bytes>(given)) return runtime::to_hex(nb::cast<Blob>(given).bytes);
  if (depth == 2 || !nb::isinstance<nb::sequence>(given))
    throw nb::type_error((what + " must be an integer, text, or a list of those").c_str());
  std::string text;
  for (const nb::handle item : nb::list(given)) {
    const bool is_digit = has_digits && PyIndex_Check(item.ptr()) != 0;
    text += (text.empty() || is_digit ? "" : ",") + spelling(item, has_digits, what, depth + 1);
  }
  return text;
}

std::optional<std::string> role_name(const Secret& secret) {
  return secret.value.role ? std::optional(std::string(name(*secret.value.role))) : std::nullopt;
}

std::string revealed(const Secret& secret) { return runtime::format_secret_vartime(*secret.suite, secret.value); }

std::string purpose_of(const Secret& secret) {
  const auto role = role_name(secret);
  return (role ? *role + " in " : "") + secret.suite->scheme().name + " over " + secret.suite->set_name();
}

}  // namespace

std::optional<Role> role_if_given(const std::optional<std::string>& name) {
  return name ? std::optional(role_of(*name)) : std::nullopt;
}

const runtime::Secret& secret_for(const runtime::Suite& suite, const Secret& secret) {
  const runtime::Suite& own = *secret.suite;
  const auto same_set = [&] {
    return !suite.has_set() || (own.exchange_name() == suite.exchange_name() &&
                                runtime::set_fingerprint(own.set()) == runtime::set_fingerprint(suite.set()));
  };
  if (&own == &suite || (own.scheme().family == suite.scheme().family && same_set())) return secret.value;
  throw Refusal(Cause::bad_secret, "the secret is for " + purpose_of(secret) + ", not for this exchange");
}

runtime::Secret secret_from(const runtime::Suite& suite, std::optional<Role> role, nb::handle given) {
  if (nb::isinstance<Secret>(given)) {
    const runtime::Secret& secret = secret_for(suite, nb::cast<const Secret&>(given));
    if (role && secret.role && role != secret.role) throw Refusal(Cause::bad_secret, "the secret is the other role's");
    return secret;
  }
  if (nb::isinstance<nb::bytes>(given) && suite.scheme().purpose != runtime::Purpose::encapsulation)
    throw nb::type_error("only SIKE's secret is bytes");
  const bool has_digits = suite.has_set() && (suite.exchange_name() == "tersidh" || suite.exchange_name() == "binsidh");
  return runtime::parse_secret_vartime(suite, role, spelling(given, has_digits, "the secret"));
}

std::vector<Natural> masks_from(const runtime::Suite& suite, std::optional<Role> role, nb::handle given) {
  if (!suite.has_masks()) throw runtime::UsageError(suite.scheme().name + " over " + suite.set_name() + " has no mask");
  if (nb::isinstance<nb::bytes>(given)) throw nb::type_error("a mask is an integer, not bytes");
  return runtime::parse_integers(spelling(given, false, "the mask"),
                                 suite.masks_per_secret() * suite.roles(role).size(), "the mask");
}

nb::object params_of(const runtime::Suite& suite) {
  const bool is_built_in = !suite.has_set() || runtime::built_in_set(suite.set_name()) == suite.set();
  return is_built_in ? nb::cast(suite.set_name()) : nb::cast(ParameterSet(suite.set()));
}

void bind_secrets(nb::module_& module) {
  nb::class_<Secret>(module, "Secret", nb::is_final(),
                     "A secret key, which is wiped when it is freed. Its repr hides it, and its pickle does not.")
      .def(
          "__init__",
          [](Secret* self, const Params& params, const std::optional<std::string>& scheme,
             const std::optional<std::string>& role, nb::handle value) {
            const auto suite = std::make_shared<const runtime::Suite>(suite_of(params, scheme));
            new (self) Secret{suite, secret_from(*suite, role_if_given(role), value)};
          },
          "params"_a, "scheme"_a.none(), "role"_a.none(), "value"_a, "From what `reveal_vartime` gives.")
      .def_prop_ro("role", role_name, "'alice' or 'bob', in a scheme that has roles.")
      .def("reveal_vartime", revealed, "As text, which `keygen` takes as its `secret`. This takes variable time.")
      .def("__repr__", [](const Secret& secret) { return "<Secret of " + purpose_of(secret) + ">"; })
      .def("__reduce__", [](const Secret& secret) {
        return reduction(nb::type<Secret>(), params_of(*secret.suite), secret.suite->scheme().name, role_name(secret),
                         revealed(secret));
      });

  nb::class_<Keys>(module, "Keys", nb::is_final(), "A secret with its public key.")
      .def(nb::init<Secret, Blob>(), "secret"_a, "public_key"_a)
      .def_prop_ro(
          "secret", [](const Keys& keys) { return keys.secret; }, "To keep.")
      .def_prop_ro(
          "public_key", [](const Keys& keys) { return keys.public_key; }, "To send.")
      .def("__repr__", [](const Keys& keys) { return "<Keys of " + purpose_of(keys.secret) + ">"; })
      .def("__reduce__", [](const Keys& keys) { return reduction(nb::type<Keys>(), keys.secret, keys.public_key); });
}

}  // namespace isowalk::python
