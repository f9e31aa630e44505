// Everything that starts threads or is shared among them.
#include <gtest/gtest.h>

#include <future>
#include <latch>

#include <isowalk/core/workers.hpp>
#include <isowalk/curve/addition_chain.hpp>
#include <isowalk/curve/ladder.hpp>
#include <isowalk/field/backends.hpp>
#include <isowalk/field/fp2.hpp>

#include "support/exchanges.hpp"

namespace isowalk::test {
namespace {

bool gives_shared_values(const runtime::Exchange& exchange) {
  const json cases = read_vector("exchange/" + exchange.suite().set_name() + ".json").at("cases");
  return !cases.empty() && std::ranges::all_of(cases, [&](const json& c) {
    const runtime::Secret a = secret_of(alice, natural_of(c["alice"]["secret"]));
    const runtime::Secret b = secret_of(bob, natural_of(c["bob"]["secret"]));
    return to_hex(exchange.derive(a, exchange.public_key(b))->bytes()) == text_of(c["shared"]) &&
           to_hex(exchange.derive(b, exchange.public_key(a))->bytes()) == text_of(c["shared"]);
  });
}

TEST(Threads, BindASecretToOneKey) {
  const runtime::Exchange exchange = exchange_for("msidh-l4");
  const std::array keys{exchange.keygen(bob).public_key, exchange.keygen(bob).public_key};
  for (int turn = 0; turn < 50; ++turn) {
    const runtime::Secret secret = exchange.random_secret(alice);
    std::latch start(2);
    const auto succeeds = [&](std::size_t k) {
      start.arrive_and_wait();
      return exchange.derive(secret, keys[k], {.own_key = exchange.public_key(secret)}) ? 1 : 0;
    };
    auto other = std::async(std::launch::async, succeeds, 0);
    const int own = succeeds(1);
    EXPECT_EQ(own + other.get(), 1);
  }
}

TEST(Team, ForOneCallVisitsEachIndexOnceAndPassesOnAnException) {
  for (const std::size_t count : {0U, 1U, 3U, 1000U}) {
    std::vector<int> visits(count);
    detail::Team::run(count, 4, [&](std::size_t k) { ++visits[k]; });
    EXPECT_EQ(visits, std::vector(count, 1));
  }
  const auto fail_at_fifty = [](std::size_t k) {
    if (k == 50) throw std::range_error("fifty");
  };
  EXPECT_THROW(detail::Team::run(100, 4, fail_at_fifty), std::range_error);
}

TEST(Team, RunsEachTaskOnceAndPassesOnAnException) {
  std::vector<int> visits(100);
  detail::Team team(3);
  for (int batch = 1; batch <= 50; ++batch) {
    team.start(visits.size(), [&](std::size_t k) { ++visits[k]; });
    team.finish(2);
    EXPECT_EQ(visits[1], batch);
  }
  team.start(3, [](std::size_t /*task*/) { throw std::range_error("task"); });
  EXPECT_EQ(visits, std::vector(100, 50));
  EXPECT_THROW(team.finish(), std::range_error);
}

TEST(Team, SharesWorkWhileItsBatchIsStillRunning) {
  detail::Team team(2);
  std::latch begun(1);
  std::latch released(1);
  team.start(1, [&](std::size_t /*task*/) {
    begun.count_down();
    released.wait();
  });
  begun.wait();
  std::latch both(2);
  std::array<std::thread::id, 2> workers;
  team.share(2, [&](std::size_t k) {
    workers[k] = std::this_thread::get_id();
    both.arrive_and_wait();
  });
  EXPECT_NE(workers[0], workers[1]);
  EXPECT_THROW(team.share(3, [](std::size_t /*task*/) { throw std::range_error("task"); }), std::range_error);
  released.count_down();
  EXPECT_NO_THROW(team.finish());
}

TEST(Team, LetsGoOfWhatAFinishedBatchHolds) {
  const auto held = std::make_shared<int>(0);
  detail::Team team(0);
  team.start(2, [held](std::size_t /*task*/) { ++*held; });
  team.finish(1);
  EXPECT_EQ(held.use_count(), 2);
  team.finish();
  EXPECT_EQ(held.use_count(), 1);
  EXPECT_EQ(*held, 2);
}

TEST(Workers, RunEachTaskOnceWithOrWithoutATeam) {
  detail::Team team(2);
  for (const Workers workers : {Workers(), Workers(&team)}) {
    std::vector<int> visits(50);
    workers.for_each(visits.size(), [&](std::size_t k) { ++visits[k]; });
    workers.both([&] { --visits[0]; }, [&] { --visits[1]; });
    EXPECT_EQ(std::ranges::count(visits, 1), 48);
    EXPECT_EQ(visits[0] + visits[1], 0);
    EXPECT_THROW(workers.both([] {}, [] { throw std::range_error("task"); }), std::range_error);
  }
}

TEST(Threads, InsideAChainGiveTheBytesOfOne) {
  const CostModel by_fft{.product = 0.1, .invert = 0, .paired_products = false};  // Under it they also share the table.
  for (const char* name : {"msidh-l8", "prime-powers", "twice-odd"}) {
    const auto alone = exchange_for(name, {}, "msidh");
    for (const std::size_t threads : {2U, 5U}) {
      const auto shared = exchange_for(name, {.costs = by_fft, .threads = threads}, "msidh");
      EXPECT_TRUE(gives_shared_values(shared));
      const auto a = shared.keygen(alice, seeded(name));
      const auto b = shared.keygen(bob, seeded(name));
      EXPECT_EQ(a.public_key, alone.keygen(alice, seeded(name)).public_key);
      EXPECT_EQ(b.public_key, alone.keygen(bob, seeded(name)).public_key);
      EXPECT_EQ(*shared.derive(b.secret, a.public_key, {validation::kernel}), *alone.derive(a.secret, b.public_key));
    }
  }
  EXPECT_THROW(exchange_for("msidh-l4", {.threads = 0}), std::invalid_argument);
}

/// By FFT two threads share each sum of a multiplication.
TEST(Threads, ShareAnAdditionChain) {
  using Prime = RuntimeModulus<2203>;
  const Fp2Field<Prime> field{Prime(Natural::power_of_two(2203) - 1)};
  using F = Fp2<Prime>;
  const auto e = Curve<F>::from_coefficient(field.from_integer(6));
  const auto p = Point<F>::affine(field.from_integer(5, 7));
  detail::Team team(1);
  for (const std::uint32_t prime : {5U, 7U, 373U, 65521U}) {
    Point<F> multiple = p;
    AdditionChain(prime).apply(multiple, multiple, e, &team);
    EXPECT_TRUE(equal_vartime(multiple.affine_x(), multiply(p, Natural(prime), e).affine_x())) << prime;
  }
}

TEST(Threads, StopWhenAListenerCancelsTheChain) {
  const Progress cancel([](std::string_view task, double fraction) {
    if (task == "isogeny" && fraction > 0.5) throw std::range_error("cancelled");
  });
  const auto msidh = exchange_for("msidh-l8", {.progress = cancel, .threads = 3});
  EXPECT_THROW((void)msidh.keygen(bob), std::range_error);
}

TEST(Threads, ShareExchangesOverDifferentPrimes) {
  const auto small = exchange_for("msidh-l4");
  const auto large = exchange_for("msidh-l8");  // The same element type, so only its context tells it apart.
  std::latch start(4);
  const auto launch = [&](const runtime::Exchange& exchange) {
    return std::async(std::launch::async, [&] {
      start.arrive_and_wait();
      return gives_shared_values(exchange);
    });
  };
  std::array results{launch(small), launch(small), launch(large), launch(large)};
  for (auto& result : results) EXPECT_TRUE(result.get());
}

TEST(Threads, PassPooledElementsBetweenThem) {
  const auto exchange = exchange_for("msidh-p2017", {.threads = 3});
  const json c = read_vector("exchange/msidh-p2017.json").at("cases").at(0);
  const auto shared =
      exchange.derive(secret_of(bob, natural_of(c["bob"]["secret"])), bytes_of(c["alice"]["public_key"]));
  EXPECT_EQ(to_hex(shared->bytes()), text_of(c["shared"]));
}

TEST(Threads, RaceToUseAStaticPrimeFirst) {
  std::latch start(4);
  const auto square = [&] {
    start.arrive_and_wait();
    const Fp2Field<SmoothPrime<Factor{2, 127}>> field;
    return equal_vartime(sqr(field.from_integer(3, 2)), field.from_integer(5, 12));
  };
  std::array<std::future<bool>, 4> results;
  for (auto& result : results) result = std::async(std::launch::async, square);
  for (auto& result : results) EXPECT_TRUE(result.get());
}

TEST(Threads, SignAndVerifyAsOneThreadDoes) {
  const auto scheme = exchange_for("sidh-toy", {}, "signature");
  const auto signer = scheme.keygen({}, seeded("key"));
  for (int trial = 0; trial < 40; ++trial) {
    const Message message(std::to_string(trial));
    const SignOptions options{trial % 2 == 0, {.threads = 4, .batch_inversions = trial % 4 < 2}};
    const Signature signature = scheme.sign(signer.secret, message, options, seeded("rounds"));
    EXPECT_EQ(signature, scheme.sign(signer.secret, message, {options.compress}, seeded("rounds")));
    EXPECT_TRUE(scheme.verify(signer.public_key, message, signature, options.rounds));
  }
}

}  // namespace
}  // namespace isowalk::test
