// The one peer key that a secret has served, as a digest that is written once.
#pragma once

#include <sys/mman.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <optional>
#include <system_error>

namespace isowalk::detail {

using PeerDigest = std::array<std::uint8_t, 32>;

/// It lies in shared memory and takes no lock, so that it also holds across `fork`, which copies every secret.
class PeerSlot {
 public:
  PeerSlot() {
    thread_local std::shared_ptr<Slab> open;
    std::uint64_t index = open ? open->taken++ : slots_per_slab;
    if (index >= slots_per_slab) {
      open = new_slab();
      index = open->taken++;
    }
    slab_ = open;
    words_ = new (&open->slots[index]) Words{};
  }

  /// Whether it holds this digest now. Of two callers, the one that is second at a word where they differ stops there.
  [[nodiscard]] bool claim(const PeerDigest& digest) const {
    for (std::size_t k = 0; k < words_->size(); ++k) {
      std::uint64_t found = 0;
      if (!(*words_)[k].compare_exchange_strong(found, word_of(digest, k)) && found != word_of(digest, k)) return false;
    }
    return true;
  }

  [[nodiscard]] std::optional<PeerDigest> held() const {
    if (words_->back() == 0) return std::nullopt;
    PeerDigest digest{};
    for (std::size_t k = 0; k < digest.size(); ++k)
      digest[k] = static_cast<std::uint8_t>((*words_)[k / 4] >> (24 - 8 * (k % 4)));
    return digest;
  }

 private:
  using Words = std::array<std::atomic<std::uint64_t>, 8>;
  static constexpr std::size_t slots_per_slab = 1023;

  /// No slot is used twice, since another process may still hold it.
  struct Slab {
    Slab() {}  // NOLINT(modernize-use-equals-default): the slots' pages stay untouched until they are taken.

    std::atomic<std::uint64_t> taken = 0;
    union {
      std::array<Words, slots_per_slab> slots;
    };
  };

  [[gnu::cold]] static std::shared_ptr<Slab> new_slab() {
    void* const pages = mmap(nullptr, sizeof(Slab), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
    return {new (pages) Slab, [](Slab* slab) { munmap(slab, sizeof(Slab)); }};
  }

  /// Four bytes below a 1, so that it is not zero.
  static std::uint64_t word_of(const PeerDigest& digest, std::size_t k) {
    std::uint64_t word = 1;
    for (std::size_t byte = 4 * k; byte < 4 * k + 4; ++byte) word = word << 8U | digest[byte];
    return word;
  }

  std::shared_ptr<Slab> slab_;
  Words* words_;
};

}  // namespace isowalk::detail
