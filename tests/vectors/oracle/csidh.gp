\\ The class group action of CSIDH and CTIDH, one prime step at a time, by PARI's own isogenies.

use_bits(bits) =
{
  ells = if(bits == 512, concat(primes(74)[2 .. 74], 587),
            bits == 1024, concat(primes(130)[2 .. 130], 983),
            concat([[3], primes(232)[4 .. 232], [3413]]));
  p = 4 * vecprod(ells) - 1;
}

\\ The quotient of y^2 = x^3 + A x^2 + x by its subgroup of order l over Fp, as the coefficient of the same model.
step(A, l) =
{
  my(E = ellinit([0, A, 0, 1, 0], p), T = [0], C, root, s);
  while(#T == 1, T = ellmul(E, random(E), (p + 1) / l));
  C = ellinit(ellisogeny(E, T, 1));
  root = polrootsmod(lift(Pol([1, C.a2, C.a4, C.a6])), p)[1];
  s = ((3 * root + 2 * C.a2) * root + C.a4)^((p + 1) / 4);
  lift((3 * root + C.a2) / s);
}

\\ A negative step is a positive one on the twist, whose coefficient is -A.
act(A, exponents) =
{
  for(k = 1, #ells, my(s = sign(exponents[k])); for(n = 1, abs(exponents[k]), A = s * step(s * A, ells[k]) % p));
  A;
}
