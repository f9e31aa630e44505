#include <locale>

#include <isowalk/mp/scalar_text.hpp>
#include <isowalk/paramgen/json_reader.hpp>
#include <isowalk/runtime/text.hpp>

namespace isowalk::runtime {
namespace {

/// The pieces between separators, empty ones too.
std::vector<std::string> split(const std::string& text, const char* separators) {
  std::vector<std::string> terms;
  for (std::size_t begin = 0; begin <= text.size(); begin += terms.back().size() + 1)
    terms.push_back(text.substr(begin, text.find_first_of(separators, begin) - begin));
  return terms;
}

/// What `parse` gives, or else its error as a UsageError about the subject.
template <std::invocable Parse>
std::invoke_result_t<Parse> naming(const std::string& subject, const Parse& parse) {
  try {
    return parse();
  } catch (const std::invalid_argument& error) {
    throw UsageError(subject + error.what());
  }
}

}  // namespace

std::string to_hex(std::span<const std::uint8_t> bytes) { return ct::hex_text(bytes); }

Bytes parse_hex(const std::string& text, const std::string& what) {
  return naming(what + " ", [&] { return isowalk::detail::join<Bytes>(isowalk::detail::parse_bytes(text)); });
}

Natural parse_integer(std::string_view text, const std::string& what) {
  return naming(what + " ", [&] { return Natural::parse(text); });
}

std::vector<Natural> parse_integers(const std::string& text, std::size_t count, const std::string& what) {
  const auto terms = split(text, count > 1 ? "," : "");
  if (terms.size() != count) throw UsageError(what + " takes " + std::to_string(count) + " integers here, as N,N");
  std::vector<Natural> values;
  values.reserve(count);
  for (const std::string& term : terms) values.push_back(parse_integer(term, what));
  return values;
}

Password parse_password(std::string_view text, const std::string& what) {
  return naming(what + " ", [&] { return isowalk::detail::password_in_line(text); });
}

std::vector<Factor> parse_factors(const std::string& text, const std::string& what) {
  const auto bounded = [&](const std::string& digits, const std::string& part, std::uint32_t limit) {
    const Natural value = parse_integer(digits, what + ": " + part);
    if (value > Natural(limit)) throw UsageError(what + ": " + part + " is over the limit of " + std::to_string(limit));
    return static_cast<std::uint32_t>(value % (mp::Limb{limit} + 1));
  };
  const auto terms = split(text, ",* \t\r\n");
  std::vector<Factor> factors;
  for (const std::string& term : terms) {
    if (term.empty()) continue;
    const std::size_t caret = term.find('^');
    factors.push_back(
        {bounded(term.substr(0, caret), "a prime", max_degree),
         caret == std::string::npos ? 1 : bounded(term.substr(caret + 1), "an exponent", max_prime_bits)});
  }
  return factors;
}

std::array<Natural, 2> parse_element(const std::string& text, const std::string& what) {
  const bool is_pair = text.find(',') != std::string::npos;
  std::array<std::optional<Natural>, 2> parts;
  for (std::string term : split(text, is_pair ? "," : "+")) {
    std::erase_if(term, [](char symbol) { return std::isspace(symbol, std::locale::classic()); });
    const bool has_unit = !is_pair && term.ends_with('i');
    if (has_unit) term = term == "i" ? "1" : term.substr(0, term.size() - (term.ends_with("*i") ? 2 : 1));
    auto& part = parts[has_unit || (is_pair && parts[0]) ? 1 : 0];
    if (part) throw UsageError(what + " takes one real and one imaginary part, as a,b or a+b*i");
    part = parse_integer(term, what + ": a part");
  }
  return {parts[0].value_or(Natural()), parts[1].value_or(Natural())};
}

SecretText read_file(const std::string& path) { return isowalk::detail::read_file(path, Cause::bad_file); }
SecretText read_file_start(const std::string& path, std::size_t limit) {
  return isowalk::detail::read_start(path, limit);
}

}  // namespace isowalk::runtime
