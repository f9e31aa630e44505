#include "keys.hpp"

#include <filesystem>

namespace isowalk::tool {
namespace {

using runtime::KeyFile;

bool is_key_file(std::string_view text) { return ct::find_layout(text, "{") < text.size(); }

SecretText read_filled_file(const std::string& path) {
  SecretText text = runtime::read_file(path);
  if (ct::is_blank(text)) throw Refusal(Cause::bad_file, "the file is empty");
  return text;
}

/// `parse_key_file` reads a file that is not plain hex.
KeyArgument read_argument(const std::string& argument, const std::string& option,
                          const std::function<KeyArgument(const std::string&)>& parse_key_file) {
  if (!argument.starts_with('@')) return {runtime::parse_hex(argument, option + " (write @FILE for a file)")};
  const std::string path = argument.substr(1);
  try {
    const SecretText text = read_filled_file(path);
    return is_key_file(text) ? parse_key_file(text) : KeyArgument{runtime::parse_hex(text, path)};
  } catch (const Refusal& refusal) {
    throw refusal.about(path);
  }
}

[[noreturn]] void refuse_use(const std::string& what, const std::string& kind, std::string_view has,
                             std::string_view needs) {
  throw Refusal(Cause::bad_file, what + " is for the " + kind + " " + std::string(has) + ", not " + std::string(needs));
}

/// Where two schemes share no set, it is the scheme that differs.
void require_comparable_sets(const std::string& what, const runtime::SchemeInfo& found,
                             const runtime::SchemeInfo& expected) {
  if (found.sets == expected.sets) return;
  throw Refusal(Cause::bad_file, what + ": its scheme is " + found.name + ", not \"" + expected.name + "\"");
}

}  // namespace

KeyArgument read_public_key(const std::string& argument, const std::string& option) {
  return read_argument(argument, option, [](const std::string& text) {
    const KeyFile file = runtime::parse_public_key(text);
    return KeyArgument{*file.public_key, file};
  });
}

KeyFile read_secret_key(const std::string& argument, const SchemeArguments& arguments, runtime::Purpose purpose) {
  const bool is_file = argument.starts_with('@');
  const std::string what = is_file ? argument.substr(1) : "--secret-key (write @FILE for a file)";
  SecretText text(argument);
  try {
    if (is_file) text = read_filled_file(what);
    if (is_key_file(text)) return agreed_use("the key", runtime::parse_secret_key_vartime(text), arguments, purpose);
  } catch (const Refusal& refusal) {
    throw refusal.about(what);
  }
  KeyFile key = agreed_use("the key", {}, arguments, purpose);
  key.secret = runtime::parse_secret_vartime(key.suite, {}, text, what);
  return key;
}

Bytes read_bytes(const std::string& argument, const std::string& option) {
  const auto refuse = [&](const std::string& /*text*/) -> KeyArgument {
    throw UsageError(option + " takes hex, and " + argument.substr(1) + " is a key or parameter file");
  };
  return read_argument(argument, option, refuse).bytes;
}

KeyFile key_for(const runtime::Suite& suite, std::optional<Role> role) {
  const runtime::SchemeInfo& scheme = suite.scheme();
  if (!scheme.accepts(role))
    throw UsageError(role ? scheme.name + " takes no --role" : "--role is required for " + scheme.name);
  return {suite, scheme.takes_role ? role : std::nullopt};
}

void require_same_use(const std::string& what, const KeyFile& found, const KeyFile& expected) {
  const runtime::Suite& has = found.suite;
  const runtime::Suite& needs = expected.suite;
  require_comparable_sets(what, has.scheme(), needs.scheme());
  if (has.key_use()->fingerprint != needs.key_use()->fingerprint) {
    const bool same_name = has.set_name() == needs.set_name();
    refuse_use(what, "set", has.set_name(), same_name ? "this other set of that name" : needs.set_name());
  }
  if (has.scheme().key_type != needs.scheme().key_type)
    refuse_use(what, "scheme", has.scheme().name, needs.scheme().name);
  if (has.exchange_name() != needs.exchange_name())
    refuse_use(what, "exchange", has.exchange_name(), needs.exchange_name());
  if (found.role != expected.role) refuse_use(what, "role", name(*found.role), name(*expected.role));
}

KeyFile agreed_use(const std::string& what, const std::optional<KeyFile>& found, const std::string& params,
                   const std::string& scheme, std::optional<Role> role) {
  if (!found) {
    if (params.empty()) throw UsageError("--params is required, since no key file names the set");
    return key_for(runtime::Suite(params, scheme), role);
  }
  const runtime::Suite& own = found->suite;
  const std::string& asked = scheme.empty() ? own.scheme().name : scheme;
  require_comparable_sets(what, own.scheme(), runtime::find_scheme(asked));
  KeyFile file = *found;
  file.suite = own.has_set() ? runtime::Suite(own.set(), asked) : runtime::Suite(own.set_name(), asked);
  require_same_use(what, *found, {params.empty() ? file.suite : runtime::Suite(params, asked), found->role});
  if (role) require_same_use(what, *found, key_for(file.suite, role));
  return file;
}

KeyFile agreed_use(const std::string& what, const std::optional<KeyFile>& found, const SchemeArguments& arguments,
                   runtime::Purpose purpose) {
  std::string scheme = arguments.scheme;
  if (scheme.empty() && !found && !arguments.params.empty())
    return key_for(runtime::Suite(arguments.params, purpose), {});
  if (scheme.empty() && found && found->suite.scheme().purpose != purpose) {
    if (!found->suite.has_set())
      throw Refusal(Cause::bad_file,
                    what + ": its scheme is " + found->suite.scheme().name + ", which has another purpose");
    const bool names_set = arguments.params.empty() && found->suite.is_built_in();
    scheme = runtime::find_scheme(purpose, names_set ? found->suite.set_name() : arguments.params).name;
  }
  return agreed_use(what, found, arguments.params, scheme);
}

void require_new_key_files(const std::string& name) {
  for (const char* const suffix : {".key", ".pub"}) runtime::require_writable(name + suffix);
}

std::string write_key_files(const std::string& name, const runtime::Suite& suite, const runtime::Keys& keys,
                            Console& console) {
  runtime::save_keys(name, suite, keys);
  warn_if_shared(name + ".key", console);
  return "Wrote " + name + ".key (secret) and " + name + ".pub.\n";
}

void warn_if_shared(const std::string& path, Console& console) {
  using std::filesystem::perms;
  if ((std::filesystem::status(path).permissions() & (perms::group_read | perms::others_read)) != perms::none)
    console.warning("this file system has no private files, so whoever may use it can read " + path);
}

}  // namespace isowalk::tool
