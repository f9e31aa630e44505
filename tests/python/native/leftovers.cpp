// Preloaded into the command. No block is ever reused, and at the end all writable memory goes to the file $LEFTOVERS.
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>

extern "C" void free(void* /*block*/) noexcept {}

namespace {

[[gnu::destructor]] void save_memory() {
  const int out = open(std::getenv("LEFTOVERS"), O_WRONLY | O_CREAT, 0600);
  std::FILE* const maps = std::fopen("/proc/self/maps", "r");
  void* begin = nullptr;
  void* end = nullptr;
  for (std::array<char, 5> access{}; std::fscanf(maps, "%p-%p %4s%*[^\n]", &begin, &end, access.data()) == 3;) {
    const auto size = static_cast<std::size_t>(static_cast<char*>(end) - static_cast<char*>(begin));
    if (access[0] == 'r' && access[1] == 'w' && write(out, begin, size) < 0) std::abort();
  }
}

}  // namespace
