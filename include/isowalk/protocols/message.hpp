#pragma once

#include <istream>

#include <isowalk/hash/shake256.hpp>

namespace isowalk {
namespace detail {

template <std::invocable<std::span<const std::uint8_t>> Take>
void read_in_parts(std::istream& in, const Take& take) {
  std::vector<std::uint8_t> block(std::size_t{1} << 16U);
  do {
    in.read(reinterpret_cast<char*>(block.data()), static_cast<std::streamsize>(block.size()));
    take(std::span(block).first(static_cast<std::size_t>(in.gcount())));
  } while (in);
  if (in.bad() || !in.eof()) throw std::ios_base::failure("the message cannot be read");
}

}  // namespace detail

/// A message of any size, which is hashed as it arrives and never stored.
class Message {
 public:
  Message() { hash_.absorb("isowalk-message/1"); }
  explicit Message(std::span<const std::uint8_t> bytes) : Message() { append(bytes); }
  explicit Message(std::string_view text) : Message() { append(text); }

  /// Reads to the end. Throws std::ios_base::failure if the stream fails before that.
  explicit Message(std::istream& in) : Message() {
    detail::read_in_parts(in, [this](std::span<const std::uint8_t> part) { append(part); });
  }

  void append(std::span<const std::uint8_t> bytes) { hash_.absorb(bytes); }
  void append(std::string_view text) { hash_.absorb(text); }

  [[nodiscard]] ct::WipedVector<std::uint8_t> digest() const { return Shake256(hash_).squeeze(64); }

 private:
  Shake256 hash_;
};

}  // namespace isowalk
