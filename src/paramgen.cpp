// Checking and making sets. Their field is the large engine's, so the two share most of their code.
#include <isowalk/paramgen/check.hpp>
#include <isowalk/paramgen/generate.hpp>
#include <isowalk/paramgen/header.hpp>
#include <isowalk/params/fingerprint.hpp>
#include <isowalk/params/security.hpp>
#include <isowalk/runtime/sets.hpp>

#include "schemes/sidh/definition.hpp"

namespace isowalk::runtime {

std::array<std::uint8_t, 32> set_fingerprint(const ParameterSet& set) { return fingerprint(set); }

Scheme find_exchange(const std::string& name) {
  if (const auto scheme = scheme_named(name)) return *scheme;
  throw UsageError("no two-role exchange is called " + name);
}

std::size_t set_strength(const ParameterSet& set) {
  check_structure(set);
  return mask_strength(set);
}

std::string detail::exchange_status(const ParameterSet& set, Scheme exchange) {
  return security_status(set, exchange, isowalk::detail::AnyField(isowalk::detail::AnyModulus(set.p)));
}

std::string set_status(const ParameterSet& set, const std::string& scheme) { return Suite(set, scheme).security(); }

paramgen::Report check_set(const ParameterSet& set, const Progress& progress) { return paramgen::check(set, progress); }
paramgen::Degrees dealt_degrees(std::size_t factors_per_side) { return paramgen::deal_primes(factors_per_side); }

ParameterSet generate_set(const paramgen::Degrees& degrees, const paramgen::Options& options) {
  return paramgen::generate(degrees, options);
}
ParameterSet generate_set(std::size_t lambda, const paramgen::Options& options) {
  return paramgen::generate(lambda, options);
}
ParameterSet walk_on_from(const ParameterSet& set, const paramgen::Options& options) {
  return paramgen::walk_on(set, options);
}

std::string set_header(const ParameterSet& set, const std::string& type, const Progress& progress) {
  return paramgen::header(set, type, progress);
}
std::string set_type_name(const ParameterSet& set) { return paramgen::default_type_name(set.name); }

}  // namespace isowalk::runtime
