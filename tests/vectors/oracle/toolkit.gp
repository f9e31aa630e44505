\\ Judges the toolkit's results by PARI's own ellisogeny, ellweilpairing and ellorder. Each check returns 1 if it holds.
\\ An element is [real, imaginary], a curve is [a2, a4], and a point is [x, y], or [] at infinity.

use_field(prime, degree = 2) = p = prime; im = ffgen(Mod(1, p) * if(degree == 2, 't^2 + 1, 't), 't); 1;
fp2(v) = if(v[2] && !im, error("not in Fp"), v[1] + v[2] * im);
curve(A) = ellinit([0, fp2(A[1]), 0, fp2(A[2]), 0]);
point(v) = if(#v, [fp2(v[1]), fp2(v[2])], [0]);
points(list) = apply(point, list);

\\ The quotient by the generators, whose orders divide M, one prime at a time: [curve, images, degree].
quotient(E, generators, M, carried) =
{
  my(all = concat(generators, carried), degree = 1);
  for(k = 1, #generators,
    my(n = ellorder(E, all[k], M), F = factor(n));
    degree *= n;
    for(j = 1, #F~, for(e = 1, F[j, 2],
      n /= F[j, 1];
      my(step = ellisogeny(E, ellmul(E, all[k], n)));
      all = [ellisogenyapply(step[2], R) | R <- all];
      E = ellinit(step[1]))));
  [E, all[#generators + 1 .. #all], degree];
}

\\ Each [u, r, 0, 0] that takes W to C, where neither has a1 or a3. Over F3 every one is tried.
changes(W, C) =
{
  if(p == 3, return([c | c <- [[u, r, 0, 0] | u <- [1, 2]; r <- [0 .. 2]], ellchangecurve(W, c)[1 .. 5] == C[1 .. 5]]));
  my(found = List(), common = gcd(C.c4 * 'x^2 - W.c4, C.c6 * 'x^3 - W.c6), u);
  if(poldegree(common) > 0, foreach(polrootsmod(common), v, if(issquare(v, &u), foreach([u, -u], w,
    my(change = [w, (v * C.a2 - W.a2) / 3, 0, 0]);
    if(ellchangecurve(W, change)[1 .. 5] == C[1 .. 5], listput(found, change))))));
  Vec(found);
}

\\ One isomorphism takes PARI's codomain and images to ours.
check_isogeny(A, generators, M, degree, B, carried, images) =
{
  my(Q = quotient(curve(A), points(generators), M, points(carried)));
  Q[3] == degree && #[c | c <- changes(Q[1], curve(B)), [ellchangepoint(R, c) | R <- Q[2]] == points(images)] > 0;
}

\\ The models y^2 = x^3 + Ax^2 + x with a given j-invariant are the roots of a sextic.
has_model(W) = #[B | B <- polrootsmod(256 * ('x^2 - 3)^3 - W.j * ('x^2 - 4)), #changes(W, ellinit([0, B, 0, 1, 0]))] > 0;

\\ The quotient by the generators up to one of them has none.
check_no_model(A, generators, M) =
  #[k | k <- [1 .. #generators], !has_model(quotient(curve(A), points(generators[1 .. k]), M, [])[1])] > 0;

\\ The dual is the adjoint for the pairing. With bases of E[M] on both curves, that fixes it on all of E[M].
check_dual(A, B, M, basis, images, far_basis, back) =
{
  my(E = curve(A), C = curve(B), P = points(basis), U = points(images), R = points(far_basis), V = points(back));
  for(j = 1, #P, for(k = 1, #R, if(ellweilpairing(C, U[j], R[k], M) != ellweilpairing(E, P[j], V[k], M), return(0))));
  1;
}

check_basis(A, P, Q, n) =
{
  my(E = curve(A), e = ellweilpairing(E, point(P), point(Q), n));
  ellmul(E, point(P), n) == [0] && ellmul(E, point(Q), n) == [0] && fforder(e * im^0, n) == n;
}

check_pairing(A, P, Q, n, value) = ellweilpairing(curve(A), point(P), point(Q), n) == fp2(value);
check_combination(A, a, P, b, Q, K) = my(E = curve(A)); elladd(E, ellmul(E, point(P), a), ellmul(E, point(Q), b)) == point(K);
check_order(A, P, n, M) = my(E = curve(A)); ellorder(E, point(P), if(M, M, ellcard(E))) == n;
check_curve(A, j, supersingular) = my(E = curve(A)); E.j == fp2(j) && ellissupersingular(E) == supersingular;
check_isomorphisms(A, B, count) = #changes(curve(A), curve(B)) == count;
check_count(A, n) = ellcard(curve(A)) == n;
check_tate(A, P, Q, n, e, value) = elltatepairing(curve(A), point(P), point(Q), n)^e == fp2(value);

\\ The kernels of prime order l that are defined over the field are the roots of the modular polynomial, if those differ.
check_neighbours(A, l, js) =
{
  my(f = subst(polmodular(l), 'y, curve(A).j));
  poldegree(gcd(f, f')) > 0 || Set(apply(fp2, js)) == Set(polrootsmod(f));
}
