// CTIDH: its answers, its keys and batches, and what it shares with CSIDH.
#include <isowalk/protocols/csidh.hpp>
#include <isowalk/protocols/csidh/batch_search.hpp>
#include <isowalk/protocols/ctidh.hpp>
#include <isowalk/runtime.hpp>

#include "catch.hpp"
#include "command.hpp"
#include "support/exchanges.hpp"
#include "support/reference.hpp"

namespace isowalk::test {
namespace {

/// Its batches have every shape of step, and one has no step.
struct ToyCtidh {
  static constexpr std::string_view name = "ctidh-toy", curves = name;
  static constexpr auto primes =
      std::to_array<Factor>({{3}, {5}, {7}, {11}, {19}, {37}, {41}, {67}, {131}, {257}, {401}, {941}});
  static constexpr auto batches = std::to_array<PrimeBatch>({{2, 3}, {1, 0}, {2, 2}, {3, 2}, {2, 1}, {2, 2}});
};
struct ToyCtidhAsCsidh {
  static constexpr std::string_view name = ToyCtidh::name;
  static constexpr auto primes = ToyCtidh::primes;
  static constexpr int bound = 3;
};

/// A formula of one's own, which takes single elements and so shares nothing with the lanes' steps.
struct VeluOnElements : formula::Velu {};

constexpr std::array ctidh_sets{&ctidh_set<params::Ctidh512>, &ctidh_set<params::Ctidh1024>,
                                &ctidh_set<params::Ctidh2048>};

runtime::Secret with_exponents(const std::vector<int>& exponents) { return {{}, {exponents.begin(), exponents.end()}}; }

TEST_CASE("CTIDH matches PARI at each size, on each backend and by each formula") {
  const std::string name = GENERATE("ctidh-512", "ctidh-1024", "ctidh-2048");
  const json cases = read_vector(name + ".json").at("cases");
  REQUIRE(cases.size() >= 2);
  const auto check = [&](const json& c, const runtime::Options& options) {
    CAPTURE(name, options.backend, options.formula);
    const runtime::Exchange exchange(runtime::Suite(name), options);
    const runtime::Secret secret = with_exponents(c["secret"]);
    CHECK(to_hex(exchange.public_key(secret)) == text_of(c["public_key"]));
    CHECK(to_hex(exchange.derive(secret, bytes_of(c["peer_key"]))->bytes()) == text_of(c["shared"]));
  };
  for (const json& c : cases) check(c, {});
  for (const char* const formula : {"velu", "sqrt-velu"}) check(cases[0], {.strategy = "balanced", .formula = formula});
  for (const std::string& backend : runtime::backends()) {
    if (backend == "neon" || (backend == "generic" && name != "ctidh-512")) continue;
    check(cases[0], {.backend = backend});
    CHECK(runtime::Exchange(name, {.backend = backend}).backend() == backend);
  }
}

TEST_CASE("Every prime of each set of CTIDH gives a supersingular curve, and its inverse leads back") {
  const CsidhSet& set = *GENERATE(from_range(ctidh_sets));
  const runtime::Exchange exchange(runtime::Suite(std::string(set.name)));
  std::set<std::size_t> missing;
  for (std::size_t first = 0; const PrimeBatch& batch : set.batches) {
    for (std::size_t k = 0; k < batch.size && batch.bound > 0; ++k) missing.insert(first + k);
    first += batch.size;
  }
  while (!missing.empty()) {
    std::vector<int> there, back;
    for (const PrimeBatch& batch : set.batches) {
      for (int left = batch.bound; const std::size_t k : std::views::iota(there.size(), there.size() + batch.size)) {
        const int size = left > 0 ? static_cast<int>(missing.erase(k)) : 0;
        left -= size;
        there.push_back(k % 3 == 0 ? -size : size);
        back.push_back(-there.back());
      }
    }
    const Bytes key = exchange.public_key(with_exponents(there));
    CHECK(key != Bytes(key.size()));
    CHECK(to_hex(exchange.derive(with_exponents(back), key)->bytes()) == to_hex(Bytes(key.size())));
  }
}

TEST_CASE("Over a toy prime, CTIDH gives the keys that CSIDH does by a plain formula") {
  const Csidh<ToyCtidhAsCsidh, backend::Generic, strategy::Optimal, VeluOnElements> plain;
  const Ctidh<ToyCtidh> automatic;
  const Ctidh<ToyCtidh, backend::Default, strategy::Optimal, formula::SqrtVelu> square_root;
  SeededRandom random("toy");
  CsidhKeyPair last = automatic.keygen(random);
  for (int trial = 0; trial < 60; ++trial) {
    CsidhKeyPair next = square_root.keygen(random);
    CHECK(next.public_key == plain.public_key(next.secret, random));
    CHECK(*automatic.derive(next.secret, last.public_key, random) ==
          *plain.derive(last.secret, next.public_key, random));
    last = std::move(next);
  }
}

TEST_CASE("CTIDH can be assigned, and still works when it has been moved from") {
  Ctidh<ToyCtidh> first, second;
  const CsidhKeyPair keys = first.keygen(SeededRandom("moved"));
  second = std::move(first);
  CHECK(second.public_key(keys.secret) == keys.public_key);
  CHECK(first.public_key(keys.secret) == keys.public_key);  // NOLINT(bugprone-use-after-move)
}

TEST_CASE("The ranks of a batch give each of its keys once, in order") {
  for (const PrimeBatch batch : {PrimeBatch{1, 5}, {3, 0}, {3, 4}, {5, 2}}) {
    std::vector<std::vector<std::int8_t>> all{{}};
    for (std::size_t k = 0; k < batch.size; ++k) {
      for (const auto& start : std::exchange(all, {})) {
        int left = batch.bound;
        for (const std::int8_t exponent : start) left -= std::abs(exponent);
        for (int exponent = -left; exponent <= left; ++exponent)
          all.emplace_back(start).push_back(static_cast<std::int8_t>(exponent));
      }
    }
    REQUIRE(detail::key_count(batch) == all.size());
    std::vector<std::int8_t> found(batch.size);
    for (std::size_t rank = 0; rank < all.size(); ++rank) {
      detail::unrank_exponents(found, static_cast<std::size_t>(batch.bound), rank);
      CHECK(found == all[rank]);
    }
  }
}

TEST_CASE("CTIDH's sets have the paper's primes and their stated number of keys") {
  const auto [set, bits, key_bits] = GENERATE(table<const CsidhSet*, std::size_t, unsigned>(
      {{ctidh_sets[0], 511, 256}, {ctidh_sets[1], 1020, 256}, {ctidh_sets[2], 2047, 220}}));
  const runtime::Suite suite{std::string(set->name)};
  CHECK(suite.bits() == bits);
  check_mentions(suite.security(), "quantum security of each of its sizes is disputed");
  const Integer p = to_integer(product(set->primes)) * 4 - 1;
  CHECK(Integer(powm(Integer(3), p - 1, p)) == 1);
  // With k exponents that are not zero, there are 2^k C(size, k) C(bound, k) keys.
  Integer keys = 1;
  for (const PrimeBatch& batch : set->batches) {
    Integer sum = 0, term = 1;
    for (int k = 0; term != 0; ++k) {
      sum += term;
      term = term * 2 * (static_cast<int>(batch.size) - k) * (batch.bound - k) / ((k + 1) * (k + 1));
    }
    keys *= sum;
  }
  CHECK(msb(keys) == key_bits);
  CHECK(std::floor(key_space_bits(set->batches)) == key_bits);
}

/// Counts the rounds, as the plans that are asked for.
struct CountedRounds {
  [[nodiscard]] Plan plan(std::span<const Step> steps) const {
    for (const Step& step : steps) ++(*tries)[step.degree];
    return strategy::Optimal::plan(steps);
  }

  std::map<std::uint32_t, int>* tries;
};

TEST_CASE("How often a batch is tried does not depend on which of its primes the key has") {
  const int exponent = GENERATE(3, -3, 0);
  const std::size_t place = GENERATE(0U, 1U);
  std::map<std::uint32_t, int> tries;
  const Ctidh<ToyCtidh, backend::Default, CountedRounds> ctidh({&tries});
  CsidhSecretKey secret{ct::WipedVector<std::int8_t>(ToyCtidh::primes.size())};
  secret.exponents[place] = static_cast<std::int8_t>(exponent);
  SeededRandom random("tries");
  for (int trial = 0; trial < 200; ++trial) (void)ctidh.public_key(secret, random);
  // 600 steps at 2/3 take 900 tries, give or take 21. Without the coin, those of degree 5 would take 750.
  CHECK(std::abs(tries[5] - 900) < 75);
}

TEST_CASE("The search finds batches that beat CSIDH's, and the sets' own are about as cheap as their neighbours") {
  const auto& primes = ToyCtidh::primes;
  const std::vector<PrimeBatch> found = search_batches(primes, 20, 300), single(primes.size(), {1, 1});
  CHECK(key_space_bits(found) >= 20);
  CHECK(ctidh_cost(primes, found) < ctidh_cost(primes, std::vector<PrimeBatch>(primes.size(), {1, 2})));
  CHECK_THROWS_AS(key_space_bits(std::array{PrimeBatch{2, 128}}), std::invalid_argument);
  CHECK_THROWS_AS(ctidh_cost(std::array{Factor{1}}, std::span(single).first(1)), std::invalid_argument);
  CHECK_THROWS_AS(search_batches(primes, 200, 10), std::invalid_argument);
  CHECK_THROWS_AS(ctidh_cost(primes, std::span(single).first(3)), std::invalid_argument);

  const CsidhSet& set = *ctidh_sets[0];
  for (std::size_t k = 0; k + 1 < set.batches.size(); ++k) {
    std::vector<PrimeBatch> moved(set.batches.begin(), set.batches.end());
    ++moved[k].size;
    if (--moved[k + 1].size > 0 && key_space_bits(moved) >= 256)
      CHECK(ctidh_cost(set.primes, moved) > 0.99 * ctidh_cost(set.primes, set.batches));
  }
}

TEST_CASE("CTIDH's cost model is within 7% of what the laboratory counts") {
  const CsidhSet& set = *ctidh_sets[0];
  const json row = Sandbox()
                       .run("compare --json --params ctidh-512 --costs backend --strategy optimal --formula auto")
                       .json()
                       .at("rows")
                       .at(0);
  CHECK(row["cost"].get<double>() / (4 * ctidh_cost(set.primes, set.batches)) == Approx(1).margin(0.07));
}

TEST_CASE("A key of ctidh-512 agrees with one of csidh-512, and with no other set's") {
  const Sandbox sandbox;
  for (const std::string name : {"csidh-512", "ctidh-512", "ctidh-1024"})
    REQUIRE(sandbox.run(("keygen --params " + name).append(" --out ").append(name)).status == 0);
  const Outcome one = sandbox.run("derive --json --key ctidh-512.key --peer-key @csidh-512.pub");
  CHECK(one.json() == sandbox.run("derive --json --key csidh-512.key --peer-key @ctidh-512.pub").json());
  CHECK(text_of(one.json().at("session_key")).size() == 64);
  check_mentions(one.err, "disputed");
  check_fails(sandbox.run("derive --key ctidh-512.key --peer-key @ctidh-1024.pub"), 1, "for the set ctidh-1024");
  check_fails(sandbox.run("derive --key csidh-512.key --peer-key @ctidh-1024.pub"), 1, "its scheme is ctidh");
  check_fails(sandbox.run("derive --key ctidh-1024.key --peer-key 01" + std::string(254, '0')), 1, "not supersingular");
  check_fails(sandbox.run("exchange --params ctidh-512 --validate none"), 2, "no --validate but full");

  const std::string stored = "\"$SOURCE/tests/vectors/keys/ctidh-512.key\"";
  const json c = read_vector("ctidh-512.json")["cases"][0];
  CHECK(sandbox.run("derive --json --key " + stored + " --peer-key " + text_of(c["peer_key"])).json()["shared"] ==
        c["shared"]);
  // The second batch has two primes, and each of these exponents alone is within its bound.
  std::string over = "keygen --params ctidh-512 --secret=0,-1," + std::to_string(params::Ctidh512::batches[1].bound);
  for (int k = 3; k < 74; ++k) over += ",0";
  check_fails(sandbox.run(over), 1, "whose absolute values sum to at most");
}

TEST_CASE("A key file with an exponent too long for its set is refused by that cause") {
  const Sandbox sandbox;
  for (const std::string name : {"csidh-512", "ctidh-512"}) {
    REQUIRE(sandbox.run(("keygen --params " + name).append(" --out ").append(name)).status == 0);
    json file = json::parse(sandbox.read(name + ".key"));
    const std::string secret = text_of(file["secret"]);
    file["secret"] = "327" + secret.substr(secret.find(','));
    sandbox.write("damaged.key", file.dump());
    check_fails(sandbox.run("derive --key damaged.key --peer-key @" + name + ".pub"), 1,
                "damaged.key: the secret has an exponent that is out of range");
  }
}

TEST_CASE("CTIDH's plan is exported and followed") {
  const Sandbox sandbox;
  const json plan = sandbox.run("plan --json --params ctidh-512 --strategy balanced --out plan.json").json();
  CHECK(plan.at("round").at("degrees").size() == params::Ctidh512::batches.size());
  const json c = read_vector("ctidh-512.json")["cases"][0];
  CHECK(sandbox.run("keygen --json --params ctidh-512 --plan plan.json --secret='" + c["secret"].dump() + "'")
            .json()["public_key"] == c["public_key"]);
  check_fails(sandbox.run("exchange --params ctidh-1024 --plan plan.json"), 1, "round");
}

}  // namespace
}  // namespace isowalk::test
