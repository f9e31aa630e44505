#pragma once

#include <istream>

#include <isowalk/hash/shake256.hpp>

namespace isowalk {

/// A message of any size, which is hashed as it arrives and never stored.
class Message {
 public:
  Message() { hash_.absorb("isowalk-message/1"); }
  explicit Message(std::span<const std::uint8_t> bytes) : Message() { append(bytes); }
  explicit Message(std::string_view text) : Message() { append(text); }

  /// Reads to the end. Throws std::ios_base::failure if the stream fails before that.
  explicit Message(std::istream& in) : Message() {
    std::vector<char> block(std::size_t{1} << 16U);
    do {
      in.read(block.data(), static_cast<std::streamsize>(block.size()));
      append(std::string_view(block.data(), static_cast<std::size_t>(in.gcount())));
    } while (in);
    if (in.bad() || !in.eof()) throw std::ios_base::failure("the message cannot be read");
  }

  void append(std::span<const std::uint8_t> bytes) { hash_.absorb(bytes); }
  void append(std::string_view text) { hash_.absorb(text); }

  [[nodiscard]] ct::WipedVector<std::uint8_t> digest() const { return Shake256(hash_).squeeze(64); }

 private:
  Shake256 hash_;
};

}  // namespace isowalk
