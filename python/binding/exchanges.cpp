// Exchange.
#include "file_stream.hpp"
#include "laboratory.hpp"
#include "secrets.hpp"

namespace isowalk::python {
namespace {

using MaybeText = std::optional<std::string>;
using TextOrBytes = std::variant<std::string_view, Blob>;

struct Exchange {
  [[nodiscard]] const runtime::Suite& suite() const { return library.suite(); }
  [[nodiscard]] RoundOptions rounds() const { return {.threads = options.threads, .progress = &options.progress}; }

  runtime::Exchange library;
  runtime::Options options;
  std::shared_ptr<const runtime::Suite> shared_suite;  ///< With its secrets.
  /// For pickles, which hold what a file held.
  struct Given {
    nb::object strategy, costs, plan;
  } given;
};

Exchange make_exchange(const Params& params, const MaybeText& scheme, runtime::Options options,
                       const AnyStrategy& strategy, const Source& costs, const Source& plan) {
  const auto suite = std::make_shared<const runtime::Suite>(suite_of(params, scheme));
  choose_strategy(options, strategy);
  Exchange::Given given{nb::cast(strategy), nb::none(), nb::none()};
  if (costs) {
    const lab::SavedCosts saved = costs_from(*costs, *suite, options.backend);
    options.costs = saved.model;
    given.costs = record_of(runtime::format_costs(saved));
  }
  if (plan) {
    if (strategy.index() != 0) throw nb::type_error("give a plan or a strategy of your own, and not both");
    given.plan = plan_record(*plan, *suite);
    options.plan = plan_from(given.plan, *suite);
  }
  return {long_call([&](const Progress&) { return runtime::Exchange(*suite, options); }), options, suite, given};
}

validation::Level level_named(const std::string& name) {
  const auto& levels = runtime::validation_levels();
  if (const auto found = levels.find(name); found != levels.end()) return found->second;
  throw nb::value_error("validate must be 'full', 'basis', 'kernel' or 'none'");
}

Password password_of(const TextOrBytes& given) {
  const auto* const text = std::get_if<std::string_view>(&given);
  return text != nullptr ? Password(*text) : Password(std::span(std::get<Blob>(given).bytes));
}

using AnyMessage = std::variant<std::string_view, Blob, BinaryFile>;

/// work(bytes) or work(stream), as a long call. Text counts as its UTF-8.
template <std::invocable<std::istream&> Work>
auto with_message(const AnyMessage& given, const Work& work) {
  const LongCall call;
  if (const auto* const file = std::get_if<BinaryFile>(&given)) {
    FileStream stream(*file);
    return work(stream);
  }
  if (const auto* const blob = std::get_if<Blob>(&given)) return work(blob->bytes);
  const auto text = std::get<std::string_view>(given);
  return work(std::span(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

struct PreparedKey {
  PreparedKey(const Exchange& x, const Blob& bytes)
      : exchange(x), key(bytes), library(long_call([&](const Progress&) { return *x.library.prepare(bytes.bytes); })) {}

  Exchange exchange;
  Blob key;
  runtime::PreparedKey library;
};

void bind_prepared_keys(nb::module_& module, nb::class_<Exchange>& type) {
  nb::class_<PreparedKey>(module, "PreparedKey", nb::is_final(),
                          "A signer's public key, with the work done that every signature under it would repeat.")
      .def(nb::init<const Exchange&, const Blob&>(), "exchange"_a, "public_key"_a, "As `exchange.prepare(public_key)`.")
      .def(
          "verify",
          [](const PreparedKey& key, const AnyMessage& message, const Blob& signature) {
            (void)*with_message(
                message, [&](auto&& m) { return key.library.verify(m, {signature.bytes}, key.exchange.rounds()); });
            return true;
          },
          "message"_a, "signature"_a, "True for a good signature. Raises a Refusal for any other.")
      .def("__reduce__",
           [](const PreparedKey& key) { return reduction(nb::type<PreparedKey>(), key.exchange, key.key); });
  type.def(
      "prepare", [](const Exchange& x, const Blob& key) { return PreparedKey(x, key); }, "public_key"_a,
      "For verifying many signatures under one key. Raises a Refusal for a malformed key.");
}

Keys keygen(const Exchange& x, const MaybeText& role_name, nb::handle given, nb::handle mask) {
  const auto role = role_if_given(role_name);
  const runtime::Secret secret = given.is_none()
                                     ? long_call([&](const Progress&) { return x.library.random_secret(role); })
                                     : secret_from(*x.shared_suite, role, given);
  const auto masks = mask.is_none() ? std::vector<Natural>() : masks_from(x.suite(), secret.role, mask);
  const LongCall call;
  return {{x.shared_suite, secret},
          masks.empty() ? x.library.public_key(secret) : x.library.public_key_vartime(secret, masks)};
}

Blob derive(const Exchange& x, const Secret& secret, const Blob& key, const std::string& validate,
            const std::optional<TextOrBytes>& password, const OptionalInteger& counter,
            const std::optional<Blob>& own_key) {
  runtime::DeriveOptions options{.level = level_named(validate)};
  if (password) options.password = password_of(*password);
  if (counter) options.counter = counter->between(0, UINT64_MAX, "the counter");
  if (own_key) options.own_key = own_key->bytes;
  const LongCall call;
  return x.library.derive(secret.value, key.bytes, options)->bytes();
}

void bind_keys(nb::class_<Exchange>& type) {
  type.def("keygen", keygen, "role"_a = nb::none(), "secret"_a = nb::none(), "mask"_a = nb::none(),
           "A key pair, for 'alice' or 'bob' in a scheme that has roles.\n\n"
           "`secret` and `mask` reproduce a vector, and are read in variable time.\n"
           "Each is an integer, or a list where the scheme has several.\n"
           "A secret may also be digits, text, or bytes where the scheme has an encoding of its own.")
      .def("derive", derive, "secret"_a, "public_key"_a, nb::kw_only(), "validate"_a = "full",
           "password"_a = nb::none(), "counter"_a = nb::none(), "own_key"_a = nb::none(),
           "The raw shared value, for `session_key`. Raises a Refusal for a bad key.\n\n"
           "Unless the scheme has lasting keys, a secret serves the first valid key, and any other is refused.\n"
           "The PAKEs need a `password` from `generate_password`, and those that precompute take a `counter`.\n"
           "An `own_key` is checked against the secret.")
      .def(
          "session_key",
          [](const Exchange& x, const Blob& own_key, const Blob& peer_key, const Blob& raw) {
            const SharedSecret shared({raw.bytes.begin(), raw.bytes.end()});
            return Blob(
                std::span<const std::uint8_t>(x.library.session_key(own_key.bytes, peer_key.bytes, shared).bytes()));
          },
          "own_key"_a, "peer_key"_a, "shared"_a, "32 uniform bytes, to use in place of the raw value.")
      .def(
          "validate",
          [](const Exchange& x, const Blob& key, const MaybeText& role) {
            const LongCall call;
            if (const auto refusal = x.library.refusal_of(key.bytes, role_if_given(role))) throw Refusal(*refusal);
          },
          "public_key"_a, "role"_a = nb::none(), "Raises a Refusal unless the key of this role passes full validation.")
      .def(
          "compress",
          [](const Exchange& x, const Blob& key, const MaybeText& role) {
            return Blob(
                long_call([&](const Progress&) { return *x.library.compress(key.bytes, role_if_given(role)); }));
          },
          "public_key"_a, "role"_a = nb::none(), "The key of this role, in fewer bytes.")
      .def(
          "decompress",
          [](const Exchange& x, const Blob& key, const MaybeText& role) {
            return Blob(
                long_call([&](const Progress&) { return *x.library.decompress(key.bytes, role_if_given(role)); }));
          },
          "compressed"_a, "role"_a = nb::none(), "A public key from what `compress` made.");
}

void bind_kems_and_signatures(nb::class_<Exchange>& type) {
  type.def(
          "encapsulate",
          [](const Exchange& x, const Blob& key, const std::string& validate, bool compress) {
            const LongCall call;
            const validation::Level level = level_named(validate);
            const auto sent =
                *(compress ? x.library.encapsulate_compressed(key.bytes) : x.library.encapsulate(key.bytes, level));
            return std::pair<Blob, Blob>(sent.ciphertext, sent.shared.bytes());
          },
          "public_key"_a, nb::kw_only(), "validate"_a = "full", "compress"_a = false,
          "A KEM's (ciphertext, shared key), for a key that may be compressed. The scheme may be BROKEN: see "
          "`security`.")
      .def(
          "decapsulate",
          [](const Exchange& x, const Secret& secret, const Blob& ciphertext, const std::string& validate) {
            const LongCall call;
            return Blob(x.library.decapsulate(secret.value, ciphertext.bytes, level_named(validate))->bytes());
          },
          "secret"_a, "ciphertext"_a, nb::kw_only(), "validate"_a = "full", "A KEM's shared key.")
      .def(
          "encrypt",
          [](const Exchange& x, const Blob& key, const Blob& message) {
            const LongCall call;
            return Blob(*x.library.encrypt(key.bytes, message.bytes));
          },
          "public_key"_a, "message"_a,
          "The encryption inside a KEM, for a message as long as a shared key. It resists only passive attacks.")
      .def(
          "decrypt",
          [](const Exchange& x, const Secret& secret, const Blob& ciphertext) {
            const LongCall call;
            return Blob(*x.library.decrypt(secret.value, ciphertext.bytes));
          },
          "secret"_a, "ciphertext"_a,
          "The message in what `encrypt` made. Never let an attacker choose the ciphertext.")
      .def(
          "sign",
          [](const Exchange& x, const Secret& secret, const AnyMessage& message, bool compress) {
            const SignOptions options{.compress = compress, .rounds = x.rounds()};
            return Blob(
                with_message(message, [&](auto&& m) { return x.library.sign(secret.value, m, options); }).bytes);
          },
          "secret"_a, "message"_a, nb::kw_only(), "compress"_a = false,
          "A signature of text, bytes, or the rest of a binary file of any size. The scheme may be BROKEN: see "
          "`security`.")
      .def(
          "verify",
          [](const Exchange& x, const Blob& key, const AnyMessage& message, const Blob& signature) {
            (void)*with_message(message, [&](auto&& m) {
              return x.library.prepare(key.bytes)->verify(m, {signature.bytes}, x.rounds());
            });
            return true;
          },
          "public_key"_a, "message"_a, "signature"_a, "True for a good signature. Raises a Refusal for any other.");
}

void bind_toolkit_views(nb::class_<Exchange>& type) {
  type.def(
          "curve",
          [](const Exchange& x) {
            return long_call([&](const Progress& progress) { return vartime::start_curve(x.suite(), progress); });
          },
          "The start curve.")
      .def(
          "basis",
          [](const Exchange& x, const std::string& role) {
            const auto [p, q] = long_call(
                [&](const Progress& progress) { return vartime::start_basis(x.suite(), role_of(role), progress); });
            return std::pair(p, q);
          },
          "role"_a, "(P, Q) on the start curve, in whose span this role's kernels lie.")
      .def(
          "points",
          [](const Exchange& x, const Blob& key) {
            return as_tuple(long_call(
                [&](const Progress& progress) { return vartime::key_points(x.suite(), key.bytes, progress); }));
          },
          "public_key"_a,
          "The key's (P, Q), up to their common sign, and not validated. PQDH's key has two such pairs.")
      .def(
          "key_of",
          [](const Exchange& x, const vartime::Point& p, const vartime::Point& q) {
            return Blob(key_of(x.suite(), p, q));
          },
          "P"_a, "Q"_a, "The public key that holds these points.");
}

}  // namespace

void bind_exchanges(nb::module_& module) {
  bind_secrets(module);
  module.def(
      "generate_password", [] { return str_of(generate_password().text()); },
      "A password for the PAKEs: 128 random bits, with a checksum that catches typing errors.");
  nb::class_<Exchange> type(module, "Exchange", nb::is_final(),
                            "A scheme over a parameter set, in constant time. For research only.\n\n"
                            "Most schemes are BROKEN, and `security` says what is known against this one.");
  type.def(
          "__init__",
          [](Exchange* self, const Params& params, const MaybeText& scheme, const std::string& backend,
             const AnyStrategy& strategy, const std::string& formula, const Integer& threads, bool check_images,
             bool allow_reuse, bool weak_password, const Source& costs, const Source& plan) {
            const runtime::Options options{.backend = backend,
                                           .formula = formula,
                                           .progress = LongCall::listener(),
                                           .check_images = check_images,
                                           .threads = threads.between(1, 1024, "threads"),
                                           .allow_reuse = allow_reuse,
                                           .weak_password = weak_password};
            new (self) Exchange(make_exchange(params, scheme, options, strategy, costs, plan));
          },
          "params"_a, "scheme"_a = nb::none(), "backend"_a = "auto", "strategy"_a = "optimal", "formula"_a = "auto",
          "threads"_a = 1, "check_images"_a = false, "allow_reuse"_a = false, "weak_password"_a = false,
          "costs"_a = nb::none(), "plan"_a = nb::none(),
          "Over a built-in name, a path or a ParameterSet. The scheme is one of `schemes()`, by default the set's "
          "own.\n\n"
          "`strategy`, `costs` and `plan` are as in `compare`, and change only the speed.\n"
          "For experiments, `allow_reuse` lets a secret serve many peer keys, from which it can be RECOVERED,\n"
          "and `weak_password` lets a PAKE take any password, which an eavesdropper can GUESS offline.")
      .def_prop_ro(
          "security", [](const Exchange& x) { return x.library.security(); }, "What is known against it, in one line.")
      .def_prop_ro(
          "scheme", [](const Exchange& x) { return x.suite().scheme().name; }, "The scheme's name.")
      .def_prop_ro(
          "backend", [](const Exchange& x) { return x.library.backend(); },
          "The one that runs for this prime on this CPU.")
      .def_prop_ro(
          "params", [](const Exchange& x) { return x.suite().set(); },
          "Its set. Raises ValueError for a scheme with its own kind of set.")
      .def("__repr__",
           [](const Exchange& x) {
             return "<Exchange " + x.suite().scheme().name + " over " + x.suite().set_name() + ": " +
                    x.library.security() + ">";
           })
      .def("__reduce__", [](const Exchange& x) {
        const runtime::Options& o = x.options;
        return reduction(nb::type<Exchange>(), params_of(x.suite()), x.suite().scheme().name, o.backend,
                         x.given.strategy, o.formula, o.threads, o.check_images, o.allow_reuse, o.weak_password,
                         x.given.costs, x.given.plan);
      });
  bind_keys(type);
  bind_kems_and_signatures(type);
  bind_prepared_keys(module, type);
  bind_toolkit_views(type);
}

}  // namespace isowalk::python
