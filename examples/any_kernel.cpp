// An isogeny from any kernel, with its dual, a pairing and a logarithm. The toolkit takes variable time.
#include <iostream>

#include <isowalk/toolkit.hpp>

int main() {
  using namespace isowalk;
  const Fp2Field<SmoothPrime<Factor{2, 216}, Factor{3, 137}>> field;
  const vartime::Curve curve(field.from_integer(6));

  const Natural n = power(Factor{2, 216});
  const auto [p, q] = torsion_basis(curve, n);
  const auto kernel = 12346 * p + q;  // Its subgroup holds (0, 0).
  const vartime::Isogeny phi(kernel);
  std::cout << "The kernel is [" << decimal(log(kernel, p, q)[0]) << "]P + Q.\n";

  const Natural m = power(Factor{3, 137});
  const auto [r, s] = torsion_basis(curve, m);
  const bool holds =
      phi.dual()(phi(r)) == n * r && equal_vartime(weil_pairing(phi(r), phi(s), m), power(weil_pairing(r, s, m), n));
  std::cout << (holds ? "The dual and the pairing both show its degree.\n" : "Something is wrong.\n");
  return holds ? 0 : 1;
}
