#include "text.hpp"

#include <boost/algorithm/hex.hpp>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "exit.hpp"

namespace isowalk::tool {

std::string to_hex(std::span<const std::uint8_t> bytes) {
  std::string text;
  boost::algorithm::hex_lower(bytes.begin(), bytes.end(), std::back_inserter(text));
  return text;
}

std::string without_bom(std::string text) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

Bytes parse_hex(std::string text, const std::string& what) {
  text = without_bom(std::move(text));
  std::erase_if(text, boost::algorithm::is_space());
  if (text.starts_with("0x") || text.starts_with("0X")) text.erase(0, 2);
  Bytes bytes;
  try {
    boost::algorithm::unhex(text, std::back_inserter(bytes));
  } catch (const boost::algorithm::not_enough_input&) {
    throw UsageError(what + " has an odd number of hex digits");
  } catch (const boost::algorithm::non_hex_input&) {
    throw UsageError(what + " is not hex in ASCII or UTF-8");
  }
  return bytes;
}

Natural parse_integer(std::string_view text, const std::string& what) {
  try {
    return Natural::parse(text);
  } catch (const std::invalid_argument& error) {
    throw UsageError(what + " " + error.what());
  }
}

std::vector<Natural> parse_integers(const std::string& text, std::size_t count, const std::string& what) {
  std::vector<std::string> terms{text};
  if (count > 1) boost::algorithm::split(terms, text, boost::algorithm::is_any_of(","));
  if (terms.size() != count) throw UsageError(what + " takes " + std::to_string(count) + " integers here, as N,N");
  std::vector<Natural> values;
  values.reserve(count);
  for (const std::string& term : terms) values.push_back(parse_integer(term, what));
  return values;
}

CsidhSecretKey parse_exponents(const std::string& text, const std::string& what) {
  std::vector<std::string> terms;
  boost::algorithm::split(terms, text, boost::algorithm::is_any_of(",[] \t\r\n"));
  CsidhSecretKey secret;
  for (const std::string& term : terms) {
    if (term.empty()) continue;
    const Natural size = parse_integer(term.substr(term[0] == '-' || term[0] == '+' ? 1 : 0), what + ": an exponent");
    const auto clamped = static_cast<int>(std::min(size, Natural(127)) % 128);  // Still out of any range.
    secret.exponents.push_back(static_cast<std::int8_t>(term[0] == '-' ? -clamped : clamped));
  }
  return secret;
}

std::string format_exponents(const CsidhSecretKey& secret) {
  std::string text;
  for (const std::int8_t exponent : secret.exponents)
    text.append(text.empty() ? "" : ",").append(std::to_string(exponent));
  return text;
}

std::vector<Factor> parse_factors(const std::string& text, const std::string& what) {
  const auto bounded = [&](const std::string& digits, const std::string& part, std::uint32_t limit) {
    const Natural value = parse_integer(digits, what + ": " + part);
    if (value > Natural(limit)) throw UsageError(what + ": " + part + " is over the limit of " + std::to_string(limit));
    return static_cast<std::uint32_t>(value % (mp::Limb{limit} + 1));
  };
  std::vector<std::string> terms;
  boost::algorithm::split(terms, text, boost::algorithm::is_any_of(",* \t\r\n"));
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

}  // namespace isowalk::tool
