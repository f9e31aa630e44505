// Reading files and JSON documents, with errors that name the field.
#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <set>
#include <system_error>

#include <nlohmann/json.hpp>

#include <isowalk/core/result.hpp>
#include <isowalk/ct/text.hpp>
#include <isowalk/mp/natural.hpp>

namespace isowalk {

/// A longer file of parameters, keys or plans is refused.
inline constexpr std::size_t max_file_bytes = std::size_t{4} << 20U;

namespace detail {

using Json = nlohmann::ordered_json;

/// Up to one byte past the limit, which is enough to show that a file is too long. Throws std::system_error if the file
/// cannot be read. It may hold a secret, so it passes through no buffer that is not wiped.
inline SecretText read_start(const std::filesystem::path& path, std::size_t limit) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (file) std::setvbuf(file.get(), nullptr, _IONBF, 0);
  SecretText text;
  ct::WipedVector<char> block(std::size_t{1} << 14U);
  while (file && std::ferror(file.get()) == 0) {
    if (std::feof(file.get()) != 0 || text.size() > limit) return text;
    const std::size_t wanted = std::min(block.size(), limit + 1 - text.size());
    text += std::string_view(block.data(), std::fread(block.data(), 1, wanted, file.get()));
  }
  throw std::system_error(errno, std::generic_category(), "cannot read " + path.string());
}

/// Also throws a Refusal if the file is over the limit.
inline SecretText read_file(const std::filesystem::path& path, Cause cause) {
  SecretText text = read_start(path, max_file_bytes);
  if (text.size() > max_file_bytes) throw Refusal(cause, "the file is over the limit of 4 MB");
  return text;
}

/// Returns parse(the file's text), and adds the file's name to any refusal.
template <std::invocable<const std::string&> Parse>
auto parse_file(const std::filesystem::path& path, const Parse& parse) {
  try {
    return parse(read_file(path, Cause::bad_file));
  } catch (const Refusal& refusal) {
    throw refusal.about(path.string());
  }
}

/// Refuses a repeated key, which would be ambiguous, and bulk or depth that no file of ours has.
inline Json parse_json(std::string_view text, Cause cause, std::size_t most_items = 20'000) {
  constexpr int deepest = 16;
  if (ct::is_blank(text)) throw Refusal(cause, "the file is empty");
  if (text.find('\0') != std::string_view::npos)
    throw Refusal(cause, "not valid JSON in UTF-8: it has zero bytes, as UTF-16 has");
  std::vector<std::set<std::string>> keys;
  std::size_t items = 0;
  const auto guard = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > deepest) throw Refusal(cause, "the JSON is nested too deeply");
    if (++items > most_items) throw Refusal(cause, "the JSON has too many items for a set of 16384 bits");
    if (event == Json::parse_event_t::object_start) keys.emplace_back();
    if (event == Json::parse_event_t::object_end) keys.pop_back();
    if (event == Json::parse_event_t::key && !keys.back().insert(parsed.get<std::string>()).second) {
      throw Refusal(cause, "the field " + parsed.dump(-1, ' ', true).substr(0, 60) + " appears twice");
    }
    return true;
  };
  try {
    return Json::parse(text, guard);
  } catch (const Json::exception& error) {
    // The parser goes on to quote the file, whose bytes may be a secret's, or no text at all.
    std::string_view what = error.what();
    what = what.substr(0, what.find("; last read"));
    throw Refusal(cause, "not valid JSON in UTF-8: " + std::string(what.substr(what.find(' ') + 1, 160)));
  }
}

/// A value with its path from the root.
class JsonField {
 public:
  JsonField(const Json& value, Cause cause, std::string path = {})
      : value_(value), cause_(cause), path_(std::move(path)) {}

  [[noreturn]] void refuse(const std::string& why) const {
    throw Refusal(cause_, (path_.empty() ? "the document" : path_) + " " + why);
  }

  [[nodiscard]] const Json& json() const { return value_; }
  [[nodiscard]] bool has(const std::string& key) const { return value_.contains(key); }

  JsonField operator[](const std::string& key) const {
    if (!value_.is_object()) refuse("must be an object");
    const std::string path = path_.empty() ? key : path_ + "." + key;
    if (!has(key)) throw Refusal(cause_, path + " is missing");
    return {value_[key], cause_, path};
  }

  /// Of an object.
  void allow_only(std::initializer_list<std::string_view> keys) const {
    for (const auto& item : value_.items()) {
      if (std::ranges::count(keys, item.key()) == 0)
        refuse("has the unknown field " + Json(item.key()).dump(-1, ' ', true).substr(0, 60));
    }
  }

  [[nodiscard]] std::vector<JsonField> items() const {
    if (!value_.is_array()) refuse("must be an array");
    std::vector<JsonField> fields;
    for (const Json& item : value_)
      fields.emplace_back(item, cause_, path_ + "[" + std::to_string(fields.size()) + "]");
    return fields;
  }

  [[nodiscard]] std::vector<JsonField> pair() const {
    auto fields = items();
    if (fields.size() != 2) refuse("must have two items");
    return fields;
  }

  [[nodiscard]] std::string text() const {
    if (!value_.is_string()) refuse("must be a string");
    return value_.get<std::string>();
  }

  void expect_text(std::string_view expected) const {
    if (text() != expected) {
      refuse("is " + value_.dump(-1, ' ', true).substr(0, 60) + ", not \"" + std::string(expected) + "\"");
    }
  }

  /// A string in decimal or 0x hex, or a bare number small enough for JSON to keep exact.
  [[nodiscard]] Natural natural() const {
    if (value_.is_number_unsigned()) return Natural(value_.get<std::uint64_t>());
    if (!value_.is_string()) refuse("must be a non-negative integer, in quotes if it is over 64 bits");
    try {
      return Natural::parse(value_.get_ref<const std::string&>());
    } catch (const std::invalid_argument& error) {
      refuse(error.what());
    }
  }

  [[nodiscard]] bool boolean() const {
    if (!value_.is_boolean()) refuse("must be true or false");
    return value_.get<bool>();
  }

  [[nodiscard]] double number(int least, int most) const {
    if (!value_.is_number() || value_ < least || value_ > most)
      refuse("must be a number from " + std::to_string(least) + " to " + std::to_string(most));
    return value_.get<double>();
  }

  [[nodiscard]] std::uint64_t integer(std::uint64_t limit) const {
    const Natural value = natural();
    if (value > Natural(limit)) refuse("is over the limit of " + std::to_string(limit));
    return value.limbs().empty() ? 0 : value.limbs()[0];
  }

 private:
  const Json& value_;
  Cause cause_;
  std::string path_;
};

}  // namespace detail
}  // namespace isowalk
