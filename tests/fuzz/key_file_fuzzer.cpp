// Key files and files of hex. Only a Refusal or a UsageError may come out.
#include <isowalk/runtime.hpp>

namespace {

template <std::invocable Read>
void try_reading(const Read& read) {
  try {
    read();
  } catch (const isowalk::Refusal&) {
  } catch (const isowalk::runtime::UsageError&) {
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  try_reading([&] { isowalk::runtime::parse_secret_key_vartime(text); });
  try_reading([&] { isowalk::runtime::parse_public_key(text); });
  try_reading([&] { isowalk::runtime::parse_hex(text, "the key"); });
  try_reading([&] { (void)*isowalk::as_generated(isowalk::runtime::parse_password(text, "the password")); });
  return 0;
}
