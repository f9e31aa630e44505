// A parameter set as a C++ header.
#pragma once

#include <cctype>
#include <iterator>
#include <sstream>

#include <isowalk/paramgen/detail/field.hpp>
#include <isowalk/params/detail/start.hpp>
#include <isowalk/params/security.hpp>

namespace isowalk::detail {

/// A string literal, in pieces of 100 characters. Anything but letters, digits and "-_. " is escaped in octal, so the
/// text stays text.
inline std::string string_literal(std::string_view text, std::string_view indent = "      ") {
  std::ostringstream out;
  out << '"';
  for (std::size_t k = 0; k < text.size(); ++k) {
    if (k > 0 && k % 100 == 0) out << "\"\n" << indent << '"';
    const auto byte = static_cast<unsigned char>(text[k]);
    if (byte < 0x80 && (std::isalnum(byte) != 0 || std::string_view("-_. ").find(text[k]) != std::string_view::npos)) {
      out << text[k];
    } else {
      out << '\\' << byte / 64 << byte / 8 % 8 << byte % 8;
    }
  }
  out << '"';
  return out.str();
}

/// Each line starts with `prefix` and ends before column 120.
inline std::string wrap_words(const std::vector<std::string>& words, std::string_view prefix) {
  std::string text;
  std::string line(prefix);
  for (const std::string& word : words) {
    if (line.size() + 1 + word.size() > 120) text += std::exchange(line, prefix) + "\n";
    line += " " + word;
  }
  return text + line + "\n";
}

/// The keywords of C++20, the macros that its headers or the compilers define, and the names that the header itself
/// needs.
inline bool is_reserved_word(std::string_view word) {
  constexpr std::string_view reserved =
      " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
      " compl concept const consteval constexpr constinit const_cast continue co_await co_return co_yield decltype"
      " default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline"
      " int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
      " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template"
      " this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile"
      " wchar_t while xor xor_eq EOF NULL errno linux stderr stdin stdout unix main std ";
  return reserved.find(phrase({" ", word, " "})) != std::string_view::npos || word.find("__") != std::string_view::npos;
}

/// Identifiers that start with a letter, with "::" between them. Throws std::invalid_argument for a reserved one.
inline bool is_qualified_name(std::string_view text) {
  constexpr std::string_view allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
  constexpr std::size_t letters = 52;
  if (text.empty() || allowed.find(text[0]) >= letters) return false;
  const std::size_t end = text.find_first_not_of(allowed);
  if (is_reserved_word(text.substr(0, end)))
    throw std::invalid_argument(phrase({"the type's name has \"", text.substr(0, end), "\", which C++ reserves"}));
  return end == std::string_view::npos || (text.substr(end, 2) == "::" && is_qualified_name(text.substr(end + 2)));
}

inline std::string coordinates_literal(const Coordinates& x) {
  constexpr std::string_view indent = "       ";
  return string_literal(x[0].hex(), indent) + ",\n" + std::string(indent) + string_literal(x[1].hex(), indent);
}

inline void write_side(std::ostream& out, Role role, const Side& side) {
  std::vector<std::string> factors;
  factors.reserve(side.factors.size());
  for (const auto [prime, exponent] : side.factors) {
    factors.push_back("{" + std::to_string(prime) + (exponent == 1 ? "" : ", " + std::to_string(exponent)) + "},");
  }
  out << "  static constexpr std::array<::isowalk::Factor, " << factors.size() << "> " << name(role) << "_factors{{\n"
      << wrap_words(factors, "     ") << "  }};\n"
      << "  static constexpr ::isowalk::params::BasisText " << name(role) << "_basis{{\n";
  for (const Coordinates& x : side.basis) out << "      {" << coordinates_literal(x) << "},\n";
  out << "  }};\n";
}

}  // namespace isowalk::detail

namespace isowalk::paramgen {

/// custom::Msidh128 for "msidh-128".
inline std::string default_type_name(std::string_view set_name) {
  std::string type;
  bool new_word = true;
  for (const char symbol : set_name) {
    const auto byte = static_cast<unsigned char>(symbol);
    const bool kept = byte < 0x80 && std::isalnum(byte) != 0;
    if (kept) type += static_cast<char>(new_word ? std::toupper(byte) : std::tolower(byte));
    new_word = !kept;
  }
  return "custom::" + (type.empty() || std::isdigit(type[0]) != 0 ? "Set" + type : type);
}

/// A header that defines `type` as the set. The type's own name starts with a capital, and may follow namespaces. The
/// set is checked first, and the type says so unless exchanges must change its model. Throws a Refusal for a bad set,
/// and std::invalid_argument for a bad name.
inline std::string header(const ParameterSet& set, const std::string& type, const Progress& progress = {}) {
  const std::size_t last_scope = type.rfind("::");
  const std::string scope = last_scope == std::string::npos ? "" : type.substr(0, last_scope);
  const std::string own_name = last_scope == std::string::npos ? type : type.substr(last_scope + 2);
  if (type.size() > 200 || !detail::is_qualified_name(type) || own_name[0] < 'A' || own_name[0] > 'Z') {
    throw std::invalid_argument("the type must be a C++ name that starts with a capital, such as app::MySet");
  }
  const detail::AnyField field = detail::verified_field(set, progress);
  const bool keeps_model = detail::avoided_point(set, detail::start_as_given(set, field)).is_zero().reveal_vartime();

  std::istringstream status(security_status(set, default_scheme(set), field) + ".");
  std::ostringstream out;
  out << "// Written by `isowalk params header`, which checked the set. After any edit, remove `verified`.\n"
         "// clang-format off\n#pragma once\n\n#include <isowalk/params/concepts.hpp>\n\n";
  if (!scope.empty()) out << "namespace " << scope << " {\n\n";
  out << detail::wrap_words({std::istream_iterator<std::string>(status), {}}, "///") << "struct " << own_name << " {\n"
      << "  static constexpr std::string_view name = " << detail::string_literal(set.name) << ";\n"
      << "  static constexpr bool verified = " << (keeps_model ? "true" : "false") << ";\n"
      << "  static constexpr std::uint64_t cofactor = " << set.cofactor << "U;\n";
  if (set.origin != Origin{}) {
    constexpr std::array walks{"unknown", "none", "secret", "seeded"};
    out << "  static constexpr ::isowalk::params::OriginText origin{::isowalk::Origin::Walk::"
        << walks.at(static_cast<std::size_t>(set.origin.walk)) << ", " << detail::string_literal(set.origin.start)
        << ", " << detail::string_literal(set.origin.seed) << "};\n";
  }
  if (set.default_scheme)
    out << "  static constexpr auto default_scheme = ::isowalk::Scheme::" << name(*set.default_scheme) << ";\n";
  out << "  static constexpr ::isowalk::params::CoordinatesText curve_a{\n       "
      << detail::coordinates_literal(set.curve_a) << "};\n";
  for (const Role role : {alice, bob}) detail::write_side(out, role, set.side(role));
  out << "};\n";
  if (!scope.empty()) out << "\n}  // namespace " << scope << "\n";
  return out.str();
}

}  // namespace isowalk::paramgen
