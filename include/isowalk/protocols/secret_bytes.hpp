// Byte strings, and those of them that are secret.
#pragma once

#include <span>
#include <vector>

#include <isowalk/core/result.hpp>
#include <isowalk/ct/public.hpp>
#include <isowalk/ct/wipe.hpp>

namespace isowalk {

/// A public string of bytes, which is not wiped.
using Bytes = std::vector<std::uint8_t>;

namespace detail {

/// Bytes that wipe themselves.
template <class Self>
class SecretBytes {
 public:
  explicit SecretBytes(ct::WipedVector<std::uint8_t> bytes) : bytes_(std::move(bytes)) {}

  [[nodiscard]] std::span<const std::uint8_t> bytes() const& { return bytes_; }
  [[nodiscard]] ct::WipedVector<std::uint8_t> bytes() && { return std::move(bytes_); }

  /// Timing shows only the answer.
  friend bool operator==(const Self& a, const Self& b) {
    return a.bytes().size() == b.bytes().size() &&
           ct::declare_public(ct::equal(a.bytes().data(), b.bytes().data(), a.bytes().size()));
  }

 private:
  ct::WipedVector<std::uint8_t> bytes_;
};

}  // namespace detail

/// A raw shared value: an encoded j-invariant or the XOR of two, which is not uniform. It wipes itself.
class SharedSecret : public detail::SecretBytes<SharedSecret> {
 public:
  explicit SharedSecret(ct::WipedVector<std::uint8_t> bytes) : SecretBytes(std::move(bytes)) {}
};

/// Uniform bytes from SHAKE256, ready for use as a key. It wipes itself.
class SessionKey : public detail::SecretBytes<SessionKey> {
 public:
  explicit SessionKey(ct::WipedVector<std::uint8_t> bytes) : SecretBytes(std::move(bytes)) {}
};

/// What a KEM's sender has.
struct KemEncapsulation {
  Bytes ciphertext;   ///< To send.
  SessionKey shared;  ///< To keep.
};

}  // namespace isowalk
