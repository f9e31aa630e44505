// CSIDH-512 on the command line. It has no parameter file, roles or choice of validation.
#pragma once

#include <isowalk/protocols/csidh.hpp>

#include "commands.hpp"

namespace isowalk::tool {

/// With its backend and policies chosen at run time.
struct AnyCsidh {
  std::string backend;
  std::function<CsidhPublicKey(const CsidhSecretKey&)> public_key;
  std::function<Result<SharedSecret>(const CsidhSecretKey&, const CsidhPublicKey&)> derive;
};

bool asks_for_csidh(const SchemeArguments& arguments);

/// Throws a UsageError for the first option that was given.
void require_unused(std::initializer_list<std::pair<const char*, bool>> options);

/// Throws a UsageError for options that do not fit, and shows the security status.
AnyCsidh start_csidh(const SchemeArguments& arguments, Console& console);

/// Its row of `params list`.
Json csidh_overview();

int run_csidh_keygen(const KeygenArguments& arguments, Console& console);
/// `stored` is null without --key.
int run_csidh_derive(const DeriveArguments& arguments, const CsidhKeyPair* stored, Console& console);

}  // namespace isowalk::tool
