// Preloaded into the command. No block is ever reused, and at the end all writable memory goes to the file $LEFTOVERS.
#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

extern "C" void free(void* /*block*/) noexcept {}

namespace {

[[gnu::destructor]] void save_memory() {
  const int out = open(std::getenv("LEFTOVERS"), O_WRONLY | O_CREAT, 0600);
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    void* begin = nullptr;
    void* end = nullptr;
    char dash = 0;
    std::string access;
    std::istringstream(line) >> begin >> dash >> end >> access;
    const auto size = static_cast<std::size_t>(static_cast<char*>(end) - static_cast<char*>(begin));
    if (access.starts_with("rw") && write(out, begin, size) < 0) std::abort();
  }
}

}  // namespace
