#include "openssl.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include <openssl/evp.h>

namespace isowalk::test {
namespace {

void require_success(int status) {
  if (status != 1) throw std::runtime_error("OpenSSL failed");
}

}  // namespace

std::vector<std::uint8_t> reference_shake256(std::span<const std::uint8_t> message, std::size_t size) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::vector<std::uint8_t> digest(size);
  require_success(EVP_DigestInit_ex(context.get(), EVP_shake256(), nullptr));
  require_success(EVP_DigestUpdate(context.get(), message.data(), message.size()));
  require_success(EVP_DigestFinalXOF(context.get(), digest.data(), digest.size()));
  return digest;
}

void NistRandom::fill(std::span<std::uint8_t> bytes) {
  keystream(bytes);
  update({});
}

void NistRandom::keystream(std::span<std::uint8_t> bytes) {
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> context(EVP_CIPHER_CTX_new(),
                                                                                EVP_CIPHER_CTX_free);
  require_success(EVP_EncryptInit_ex(context.get(), EVP_aes_256_ecb(), nullptr, key_.data(), nullptr));
  for (std::size_t at = 0; at < bytes.size(); at += counter_.size()) {
    for (auto byte = counter_.rbegin(); byte != counter_.rend() && ++*byte == 0;) ++byte;
    std::array<std::uint8_t, 32> block{};
    int written = 0;
    require_success(EVP_EncryptUpdate(context.get(), block.data(), &written, counter_.data(), 16));
    std::copy_n(block.begin(), std::min(counter_.size(), bytes.size() - at), &bytes[at]);
  }
}

void NistRandom::update(std::span<const std::uint8_t> provided) {
  std::array<std::uint8_t, 48> state{};
  keystream(state);
  for (std::size_t k = 0; k < provided.size(); ++k) state.at(k) ^= provided[k];
  std::copy_n(state.begin(), key_.size(), key_.begin());
  std::copy_n(state.begin() + 32, counter_.size(), counter_.begin());
}

}  // namespace isowalk::test
