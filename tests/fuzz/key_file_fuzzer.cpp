// The tool's key files and files of hex. Only a Refusal or a UsageError may come out.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "exit.hpp"
#include "key_file.hpp"

namespace {

template <std::invocable Read>
void try_reading(const Read& read) {
  try {
    read();
  } catch (const isowalk::Refusal&) {
  } catch (const isowalk::tool::UsageError&) {
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const int file = memfd_create("key", 0);
  static const std::string path = "/proc/self/fd/" + std::to_string(file);
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != static_cast<ssize_t>(size)) std::abort();
  try_reading([] { isowalk::tool::read_secret_key(path); });
  try_reading([] { isowalk::tool::read_public_key("@" + path, "the key"); });
  return 0;
}
