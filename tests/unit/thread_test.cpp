// Everything that starts threads or is shared among them.
#include <gtest/gtest.h>

#include <future>
#include <latch>

#include <isowalk/protocols/msidh.hpp>
#include <isowalk/protocols/signature.hpp>

#include "support/exchange_vectors.hpp"

namespace isowalk::test {
namespace {

using FromFile = params::Runtime<512>;

TEST(ParallelFor, VisitsEachIndexOnceAndPassesOnAnException) {
  for (const std::size_t count : {0U, 1U, 3U, 1000U}) {
    std::vector<int> visits(count);
    detail::parallel_for(count, 4, [&](std::size_t k) { ++visits[k]; });
    EXPECT_EQ(visits, std::vector(count, 1));
  }
  const auto fail_at_fifty = [](std::size_t k) {
    if (k == 50) throw std::range_error("fifty");
  };
  EXPECT_THROW(detail::parallel_for(100, 4, fail_at_fifty), std::range_error);
}

TEST(Threads, ShareExchangesOverDifferentPrimes) {
  const Msidh<FromFile> small(test_set("msidh-l4"));
  const Msidh<FromFile> large(test_set("msidh-l8"));  // The same type, so only its context tells it apart.
  std::latch start(4);
  const auto launch = [&](const Msidh<FromFile>& exchange) {
    return std::async(std::launch::async, [&] {
      start.arrive_and_wait();
      return matches_vectors(exchange);
    });
  };
  std::array results{launch(small), launch(small), launch(large), launch(large)};
  for (auto& result : results) EXPECT_TRUE(result.get());
}

TEST(Threads, SignAndVerifyAsOneThreadDoes) {
  const BasicSignatureScheme scheme(Sidh<FromFile>(test_set("sidh-toy")));
  const auto signer = scheme.keygen(SeededRandom("key"));
  for (int trial = 0; trial < 40; ++trial) {
    const Message message(std::to_string(trial));
    const SignOptions options{trial % 2 == 0, {.threads = 4, .batch_inversions = trial % 4 < 2}};
    const Signature signature = scheme.sign(signer.secret, message, options, SeededRandom("rounds"));
    EXPECT_EQ(signature, scheme.sign(signer.secret, message, {options.compress}, SeededRandom("rounds")));
    EXPECT_TRUE(scheme.verify(signer.public_key, message, signature, options.rounds));
  }
}

}  // namespace
}  // namespace isowalk::test
