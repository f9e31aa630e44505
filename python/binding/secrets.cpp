#include "secrets.hpp"

#include <isowalk/mp/scalar_text.hpp>

namespace isowalk::python {
namespace {

/// One secret, from a list of its digits.
SecretText digits_in(const nb::list& items) {
  SecretText text;
  for (const nb::handle item : items) {
    Integer digit;
    if (!nb::try_cast(item, digit) || digit.is_negative || digit.magnitude > Natural(2))
      throw Refusal(Cause::bad_secret, "each item of the secret must be one of the digits 0, 1 and 2");
    text += ct::hex_digit(digit.magnitude % 16);
  }
  return text;
}

/// The command line's spelling. A list's items have commas between, except the digits of one secret.
SecretText spelling(nb::handle given, bool has_digits, const std::string& what, int depth = 0) {
  if (nb::isinstance<nb::str>(given)) return SecretText(nb::cast<std::string_view>(given));
  if (Integer integer; nb::try_cast(given, integer)) {
    const std::size_t bits = integer.magnitude.bit_length();
    if (bits > max_prime_bits) throw runtime::UsageError(what + " is far too large");
    SecretText text(integer.is_negative ? "-" : "");
    if (has_digits) return text += decimal(integer.magnitude);
    return text +=
           detail::format_scalar(Scalar::from_natural_vartime(integer.magnitude, bits), detail::Spelling::fixed);
  }
  if (nb::isinstance<nb::bytes>(given) && depth == 0) return ct::hex_text(nb::cast<Blob>(given).bytes);
  if (depth == 2 || !nb::isinstance<nb::sequence>(given) || nb::isinstance<nb::bytes>(given))
    throw nb::type_error((what + " must be an integer, text, or a list of those").c_str());
  const nb::list items(given);
  const auto is_integer = [](nb::handle item) { return PyIndex_Check(item.ptr()) != 0; };
  if (has_digits && std::any_of(items.begin(), items.end(), is_integer)) return digits_in(items);
  SecretText text;
  for (std::size_t k = 0; k < items.size(); ++k)
    (text += k == 0 ? "" : ",") += spelling(items[k], has_digits, what, depth + 1);
  return text;
}

std::optional<std::string> role_name(const Secret& secret) {
  return secret.value.role ? std::optional(std::string(name(*secret.value.role))) : std::nullopt;
}

nb::str revealed(const Secret& secret) { return str_of(runtime::format_secret_vartime(*secret.suite, secret.value)); }

std::string purpose_of(const Secret& secret) {
  const auto role = role_name(secret);
  return (role ? *role + " in " : "") + secret.suite->scheme().name + " over " + secret.suite->set_name();
}

/// A copy shares the binding, and a pickle would hold the secret in the clear.
template <class T>
void keep_in_process(nb::class_<T>& type) {
  type.def("__copy__", [](const T& value) { return value; })
      .def(
          "__deepcopy__", [](const T& value, nb::handle /*memo*/) { return value; }, "memo"_a)
      .def("__reduce__", [](const T& /*value*/) -> Reduction {
        throw nb::type_error(
            "a secret cannot be pickled: store it with Keys.save, or export it with Secret.reveal_vartime");
      });
}

Keys checked_pair(const Secret& secret, const Blob& key) {
  if (!secret.value.record.knows(key.bytes)) {
    long_call([&](const Progress& progress) {
      runtime::Exchange(*secret.suite, {.progress = progress}).require_own_key(secret.value, key.bytes);
    });
  }
  return {secret, key};
}

Keys load_keys(nb::handle source) {
  const std::string path = path_of(source);
  const runtime::KeyFile file = long_call([&](const Progress&) { return runtime::load_secret_key_vartime(path); });
  if (!file.public_key) throw Refusal(Cause::bad_file, path + ": public_key is missing");
  return checked_pair({std::make_shared<const runtime::Suite>(file.suite), *file.secret}, *file.public_key);
}

void save_keys(const Keys& keys, nb::handle name) {
  const std::string stem = path_of(name);
  const LongCall call;
  runtime::save_keys(stem, *keys.secret.suite, {keys.secret.value, keys.public_key.bytes});
}

}  // namespace

std::optional<Role> role_if_given(const std::optional<std::string>& name) {
  return name ? std::optional(role_of(*name)) : std::nullopt;
}

runtime::Secret secret_from(const runtime::Suite& suite, std::optional<Role> role, nb::handle given) {
  if (nb::isinstance<Secret>(given)) {
    const runtime::Secret& secret = nb::cast<const Secret&>(given).value;
    if (const auto refusal = secret.record.check_use(*suite.key_use())) throw Refusal(*refusal);
    if (role && secret.role && role != secret.role) throw Refusal(Cause::bad_secret, "the secret is the other role's");
    return secret;
  }
  if (nb::isinstance<nb::bytes>(given) && suite.secret_spelling() != runtime::SecretSpelling::bytes)
    throw nb::type_error(("a secret of " + suite.scheme().name + " is not bytes").c_str());
  const bool has_digits = suite.secret_spelling() == runtime::SecretSpelling::digits;
  return runtime::parse_secret_vartime(suite, role, spelling(given, has_digits, "the secret"));
}

std::vector<Natural> masks_from(const runtime::Suite& suite, std::optional<Role> role, nb::handle given) {
  if (!suite.has_masks()) throw runtime::UsageError(suite.scheme().name + " over " + suite.set_name() + " has no mask");
  if (nb::isinstance<nb::bytes>(given)) throw nb::type_error("a mask is an integer, not bytes");
  return runtime::parse_integers(spelling(given, false, "the mask"),
                                 suite.masks_per_secret() * suite.roles(role).size(), "the mask");
}

nb::object params_of(const runtime::Suite& suite) {
  return suite.is_built_in() ? nb::cast(suite.set_name()) : nb::cast(ParameterSet(suite.set()));
}

void bind_secrets(nb::module_& module) {
  nb::class_<Secret> secret_type(
      module, "Secret", nb::is_final(),
      "A secret key, which is wiped when it is freed. Its repr hides it, and it cannot be pickled.\n\n"
      "Unless its scheme has lasting keys, it and its copies serve one peer key.");
  secret_type
      .def(
          "__init__",
          [](Secret* self, const Params& params, const std::optional<std::string>& scheme,
             const std::optional<std::string>& role, nb::handle value) {
            const auto suite = std::make_shared<const runtime::Suite>(suite_of(params, scheme));
            new (self) Secret{suite, secret_from(*suite, role_if_given(role), value)};
          },
          "params"_a, "scheme"_a.none(), "role"_a.none(), "value"_a, "From what `reveal_vartime` gives.")
      .def_prop_ro("role", role_name, "'alice' or 'bob', in a scheme that has roles.")
      .def("reveal_vartime", revealed,
           "As text, which `keygen` takes as its `secret`. It holds no binding, and Python does not wipe it.")
      .def("__repr__", [](const Secret& secret) { return "<Secret of " + purpose_of(secret) + ">"; });
  keep_in_process(secret_type);

  nb::class_<Keys> keys_type(module, "Keys", nb::is_final(), "A secret with its public key. It cannot be pickled.");
  keys_type
      .def(
          "__init__",
          [](Keys* self, const Secret& secret, const Blob& key) { new (self) Keys(checked_pair(secret, key)); },
          "secret"_a, "public_key"_a, "Raises a Refusal unless the key is the secret's.")
      .def_static("load", load_keys, "path"_a,
                  "From a NAME.key, in which `derive` then records the peer key that it serves.")
      .def("save", save_keys, "name"_a, "Writes NAME.key and NAME.pub as the command does, and replaces neither.")
      .def_prop_ro(
          "secret", [](const Keys& keys) { return keys.secret; }, "To keep.")
      .def_prop_ro(
          "public_key", [](const Keys& keys) { return keys.public_key; }, "To send.")
      .def("__repr__", [](const Keys& keys) { return "<Keys of " + purpose_of(keys.secret) + ">"; });
  keep_in_process(keys_type);
}

}  // namespace isowalk::python
