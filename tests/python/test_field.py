"""Fields and elements, against Python's own integers."""

import collections
import itertools
import pickle
import random

import gmpy2
import numpy
import pytest
from support import P434, all_elements

import isowalk
from isowalk import Curve, Field


def parts(z):
    return z.real, z.imag


@pytest.mark.parametrize("backend", isowalk.backends())
@pytest.mark.parametrize("p", [3, 431, 2**61 - 1, 2**127 - 1, P434, 2**1279 - 1, 2**2203 - 1])
def test_arithmetic(p, backend):
    field, rng = Field(p, backend), random.Random(p)
    for _ in range(10):
        a, b, c, d = (rng.randrange(-3 * p, 3 * p) for _ in range(4))
        z, w = field(a, b), field([c, d])
        assert parts(z) == (a % p, b % p) and type(z.real) is int
        assert parts(z + w) == ((a + c) % p, (b + d) % p)
        assert parts(z - w) == ((a - c) % p, (b - d) % p)
        assert parts(z * w) == ((a * c - b * d) % p, (a * d + b * c) % p)
        assert parts(c - z) == ((c - a) % p, -b % p) == parts(-(z - c)) == parts(c + -z)
        assert parts(c * z) == (c * a % p, c * b % p)
        assert field(a) ** abs(c) == pow(a, abs(c), p)
        assert z**p == z.conjugate() == field(a, -b)
        assert field.from_bytes(z.to_bytes()) == z
        assert (z * z).is_square() and parts((z * z).sqrt()) == min(parts(z), parts(-z))
        if w:
            assert z / w * w == z and 1 / w == w**-1 == ~w
            assert w ** (p * p * 10**5000 - 10**5000 + 2) == w * w


@pytest.mark.parametrize("backend", isowalk.backends())
@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("p", [3, 7, 431, 2**57 - 13, 2**61 - 1, P434, 2**1279 - 1])
def test_small_integers_and_exponents(p, degree, backend):
    field, rng = Field(p, backend, degree), random.Random(p)
    for k in range(-20, 21):
        a = rng.randrange(p)
        assert parts(field(k)) == (k % p, 0) and parts(field(a) + k) == ((a + k) % p, 0)
        for z, n in itertools.product((a, k), (0, 1, abs(k), rng.getrandbits(64), 2**64 - 1)):
            assert parts(field(z) ** n) == (pow(z, n, p), 0)


@pytest.mark.parametrize("degree", [1, 2])
def test_unseeded_elements_are_uniform(degree):
    """Each bound fails by chance less than once in 10^12 runs."""
    field = Field(11, degree=degree)
    counts = collections.Counter(parts(field.random_element()) for _ in range(1000 * 11**degree))
    assert len(counts) == 11**degree and all(720 < count < 1280 for count in counts.values())
    for p in (2**61 - 1, 2**127 - 1, P434):
        field = Field(p, degree=degree)
        drawn = [field.random_element() for _ in range(2000)]
        assert all(z == field(*parts(z)) for z in drawn)
        assert all(800 < sum(2 * parts(z)[k] < p for z in drawn) < 1200 for k in range(degree))


def test_zero():
    zero = Field(431)(0)
    assert (zero**0, zero ** (431**2 - 1), zero.sqrt(), bool(zero)) == (1, 0, 0, False)
    for divide in (lambda: 1 / zero, lambda: zero**-1, zero.inverse, lambda: (zero + 1) / 431):
        with pytest.raises(ZeroDivisionError):
            divide()


def test_equal_values_hash_alike():
    field = Field(431)
    assert field == Field(431) != Field(419)
    assert len({field(3), Field(431)(434), 3}) == 1
    assert len({field(3, 4), field(3, 435), field(4, 3)}) == 2
    assert field(-1) == -1 == field(430) and field(3, 1) != 3
    assert field(3) != Field(419)(3)
    assert all(field(3) != other for other in (None, "3", 3.5, [3, 0]))


def test_orders_and_logarithms_of_every_element():
    units = all_elements(Field(11))[1:]
    for base in units:
        powers = list(itertools.accumulate([base] * 119, lambda a, b: a * b, initial=base**0))
        assert base.multiplicative_order() == len(set(powers))
        for z in units[::7]:
            if z in powers:
                assert z.log(base) == powers.index(z)
            else:
                with pytest.raises(isowalk.Refusal, match="no power"):
                    z.log(base)


class Seven:
    def __index__(self):
        return 7


@pytest.mark.parametrize("seven", [Seven(), gmpy2.mpz(7), numpy.int64(7), numpy.uint8(7)], ids=type)
def test_anything_with_an_index_is_an_integer(seven):
    assert Field(seven).characteristic() == 7
    field = Field(gmpy2.mpz(419))
    z = field(seven, seven)
    assert z == 7 + 7 * field.gen() and field(7) == seven
    assert seven * z == z * seven == 7 * z and seven + z == z + 7 and z**seven == z**7
    P, Q = Curve(field, 0).torsion_basis(seven)
    assert (seven * P).is_zero() and (P * seven).is_zero() and P.weil_pairing(Q, seven) != 1


def test_the_largest_elements_print():
    field = Field(2**9689 - 1)
    assert repr(field(10**2000, 10**19)) == f"{10**19}*i + {10**2000}"
    assert [repr(field(*each)) for each in [(0, 0), (0, 1), (5, 0), (5, 1)]] == ["0", "i", "5", "i + 5"]


@pytest.mark.parametrize("backend", isowalk.backends())
@pytest.mark.parametrize("p", [3, 431, 2**64 - 189, 2**127 - 1, P434, 2**1279 - 1, 2**2203 - 1])
def test_the_prime_field(p, backend):
    field, rng = Field(p, backend, degree=1), random.Random(p)
    edges = [0, 1, p - 1, 2**63 - 1, -(2**63), 2**64 - 1, 2 ** (64 * ((p.bit_length() + 63) // 64)) - 1]
    for a in edges + [rng.randrange(-3 * p, 3 * p) for _ in range(10)]:
        b, k = rng.randrange(1, p), rng.randrange(-(2**63), 2**63)
        z, w = field(a), field(b)
        results = [z + w, z - w, z * w, z / w, -z, z * k, k * z, k - z, z**5, z ** abs(k), z**b, w**-3]
        expected = [a + b, a - b, a * b, a * pow(b, -1, p), -a, a * k, a * k, k - a]
        assert [int(each) for each in results] == [n % p for n in expected] + [
            pow(a, 5, p), pow(a, abs(k), p), pow(a, b, p), pow(b, -3, p)
        ]  # fmt: skip
        assert all(each.parent() == field for each in results)
        assert z + w - w == z == a and hash(z) == hash(a % p) and (z < w) == (a % p < b)
        assert z.is_square() == (gmpy2.legendre(a, p) >= 0) == bool(z.sqrt(all=True))
        assert (z * z).sqrt() == min(a % p, -a % p) and z.sqrt(extend=True) ** 2 == z
        assert field.from_bytes(z.to_bytes()) == z == pickle.loads(pickle.dumps(z))
        assert z.to_bytes() == (a % p).to_bytes((p.bit_length() + 7) // 8, "little")


def test_fp_mixes_with_its_extension():
    small, large = Field(431, degree=1), Field(431)
    z = large(3, 4)
    assert small != large == small.extension(2) and large.prime_subfield() == small and small.order() == 431
    assert (small(2) * z, z - small(3), small(large(5))) == (large(6, 8), large(0, 4), 5)
    assert (small(2) + large(1)).parent() == large and len({small(3), large(3), 3}) == 1
    assert z.list() == list(z) == [3, 4] and (z.norm(), z.trace()) == (25, 6) and z.norm().parent() == small
    assert large(z.list()) == z and z not in small and large(3) in small and 7 in small and None not in small
    assert sorted([z, large(0, 9), large(430), large(2, 7)]) == [430, large(0, 9), large(2, 7), z]
    assert sorted(all_elements(Field(7))) == sorted(all_elements(Field(7)), key=lambda w: (w.imag, w.real))


@pytest.mark.parametrize("p, degree", [(3, 1), (19, 1), (163, 1), (3, 2), (7, 2), (19, 2)])
def test_every_root_of_every_element(p, degree):
    elements = all_elements(Field(p, degree=degree))
    for n in (1, 2, 3, 4, 5, 6, 9, 16, 27, 360, 2**70):
        powers = [(w**n, w) for w in sorted(elements)]
        for z in elements[:: len(elements) // 40 + 1]:
            roots = [w for power, w in powers if power == z]
            assert z.nth_root(n, all=True) == roots and (not roots or z.nth_root(n) in roots)
            assert not z or z.nth_root(-n, all=True) == sorted(~w for w in roots)
