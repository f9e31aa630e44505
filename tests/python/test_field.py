"""Fields and elements, against Python's own integers."""

import itertools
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
