// SQIsign's verdicts through the run-time library: the known ones, and those on hostile input.
#include <sstream>

#include "catch.hpp"
#include "support/reference.hpp"
#include "support/sqisign_vectors.hpp"

namespace isowalk::test {
namespace {

TEST_CASE("Every backend gives each known verdict of SQIsign") {
  const std::string set = GENERATE(from_range(sqisign_sets()));
  const std::vector<Verdict> known = sqisign_verdicts(set);
  REQUIRE(std::ranges::count(known, true, &Verdict::is_valid) == 37);
  REQUIRE(known.size() == 80);
  for (const std::string& backend : runtime::backends()) {
    const runtime::Exchange exchange(set, {.backend = backend});
    for (std::size_t k = 0; k < known.size(); ++k) {
      CAPTURE(set, backend, k);
      CHECK(static_cast<bool>(exchange.verify(known[k].key, known[k].message, known[k].signature)) ==
            known[k].is_valid);
    }
  }
}

/// Where the fields of level I lie.
constexpr std::size_t curve_bytes = 82, entry_bytes = 25, entry_bits = 198;

struct Altering {
  [[nodiscard]] Integer entry(std::size_t k) const {
    return to_integer(
        Natural::from_bytes(std::span(honest.signature.bytes).subspan(curve_bytes + k * entry_bytes, entry_bytes)));
  }

  static void write(std::span<std::uint8_t> bytes, const Integer& value) {
    mp::detail::store_bytes(bytes, to_natural(value).limbs());
  }

  [[nodiscard]] Signature with_matrix(const std::array<Integer, 4>& matrix) const {
    Signature altered = honest.signature;
    for (std::size_t k = 0; k < 4; ++k)
      write(std::span(altered.bytes).subspan(curve_bytes + k * entry_bytes, entry_bytes), matrix[k]);
    return altered;
  }

  static std::array<Integer, 4> times(int sign, std::array<Integer, 4> matrix) {
    for (Integer& each : matrix) each = reduce(sign * each, power_of_two(entry_bits));
    return matrix;
  }

  [[nodiscard]] bool accepts(const std::array<Integer, 4>& matrix) const {
    return static_cast<bool>(key.verify(honest.message, with_matrix(std::min(times(1, matrix), times(-1, matrix)))));
  }

  void check_refusal(const Bytes& public_key, const Signature& signature, Cause cause,
                     const std::string& phrase) const {
    const Result<Accepted> verdict = exchange.verify(public_key, honest.message, signature);
    REQUIRE(!verdict);
    CHECK(verdict.refusal().cause() == cause);
    check_mentions(verdict.refusal().what(), phrase);
  }

  runtime::Exchange exchange{"sqisign-128"};
  Verdict honest = sqisign_verdicts("sqisign-128")[1];
  runtime::PreparedKey key = *exchange.prepare(honest.key);
  Integer p = 3 * power_of_two(324) - 1;
};

/// M (1 + 2^e X) has the same kernel for every X, but only the fixed splitting and its first curve may count.
TEST_CASE_METHOD(Altering, "The top bits of SQIsign's matrix count as the specification says") {
  for (unsigned x = 0; x < 256; ++x) {
    const auto factor = [&](std::size_t k) {
      return (k == 0 || k == 3 ? 1 : 0) + power_of_two(entry_bits - 2) * (x >> 2 * k & 3U);
    };
    std::array<Integer, 4> product;
    for (std::size_t k = 0; k < 4; ++k)
      product[k] = entry(k / 2 * 2) * factor(k % 2) + entry(k / 2 * 2 + 1) * factor(2 + k % 2);
    CAPTURE(x);
    CHECK(accepts(product) == ((x & 0b01'01'01'00U) == 0));
  }
  CHECK(accepts({entry(0), -entry(1), entry(2), -entry(3)}));  // Signatures are malleable.
}

TEST_CASE_METHOD(Altering, "Each fault of a SQIsign key or signature is named") {
  const auto with_curve = [](Bytes bytes, const Integer& real, const Integer& imaginary) {
    write(std::span(bytes).first(curve_bytes / 2), real);
    write(std::span(bytes).subspan(curve_bytes / 2, curve_bytes / 2), imaginary);
    return bytes;
  };
  const Bytes& bytes = honest.signature.bytes;
  check_refusal({}, honest.signature, Cause::wrong_length, "a key has 83");
  check_refusal(honest.key, {Bytes(201)}, Cause::wrong_length, "a signature has 200");
  check_refusal(with_curve(honest.key, 0, p), honest.signature, Cause::coordinate_too_large, "the key's curve");
  check_refusal(with_curve(honest.key, p - 2, 0), honest.signature, Cause::singular_curve, "the key's curve");
  check_refusal(honest.key, {with_curve(bytes, p, 0)}, Cause::coordinate_too_large, "auxiliary");
  check_refusal(honest.key, {with_curve(bytes, 2, 0)}, Cause::singular_curve, "auxiliary");
  check_refusal(with_curve(honest.key, 1, 1), honest.signature, Cause::wrong_kernel_order, "challenge");
  check_refusal(with_curve(honest.key, 0, 0), honest.signature, Cause::bad_signature, "response");
  check_refusal(honest.key, {with_curve(bytes, 0, 0)}, Cause::bad_signature, "response");

  const std::array matrix{entry(0), entry(1), entry(2), entry(3)};
  check_refusal(honest.key, with_matrix(times(-1, matrix)), Cause::bad_signature, "smaller of M and -M");
  check_refusal(honest.key, with_matrix({matrix[0], matrix[1], matrix[2], matrix[3] + power_of_two(entry_bits)}),
                Cause::bad_signature, "too large");
  for (const Integer& each : {Integer(0), Integer(1), power_of_two(entry_bits - 1)})
    check_refusal(honest.key, with_matrix({each, each, each, each}), Cause::bad_signature, "no isogeny's kernel");
}

/// A = (9 + 7i)/4 is a square, and the real part of A^2 is 2. Then no index with t = 1 gives a point.
TEST_CASE_METHOD(Altering, "A curve on which no hint's index serves is refused when the search runs out") {
  Bytes crafted(curve_bytes + 1, 1);
  write(std::span(crafted).first(curve_bytes / 2), (p + 9) / 4);
  write(std::span(crafted).subspan(curve_bytes / 2, curve_bytes / 2), (3 * p + 7) / 4);
  check_refusal(crafted, honest.signature, Cause::dependent_points, "hint");
  CHECK(exchange.refusal_of(crafted));
  CHECK(!exchange.refusal_of(honest.key));

  Signature signature = honest.signature;
  std::copy_n(crafted.begin(), curve_bytes, signature.bytes.begin());
  signature.bytes[198] = 1;
  check_refusal(honest.key, signature, Cause::bad_signature, "hints");
}

TEST_CASE_METHOD(Altering, "A prepared key reads a stream, and a hashed Message is refused by its cause") {
  std::istringstream text(std::string(honest.message.begin(), honest.message.end())), longer(text.str() + "!");
  CHECK(key.verify(text, honest.signature));
  CHECK(!key.verify(longer, honest.signature));
  longer.setstate(std::ios::badbit);
  CHECK_THROWS_AS(key.verify(longer, honest.signature), std::ios_base::failure);
  CHECK_THROWS_WITH(exchange.verify(honest.key, Message(honest.message), honest.signature),
                    "sqisign hashes the message itself, so it takes bytes or a stream, and not a Message");
}

}  // namespace
}  // namespace isowalk::test
