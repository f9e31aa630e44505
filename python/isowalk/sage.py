"""Fields, elements, curves and points, to and from Sage. Sage is imported at the first call."""

from functools import lru_cache
from importlib import import_module
from typing import Any

from ._core import Curve, Element, Field, MontgomeryModel, Point

__all__ = ["from_sage", "to_sage"]


@lru_cache(maxsize=1)
def _sage() -> Any:
    """All of Sage, or else the part of passagemath that has elliptic curves."""
    for name in ("sage.all", "passagemath_schemes"):
        try:
            return import_module(name)
        except ImportError:
            continue
    raise ImportError("isowalk.sage needs Sage, or passagemath-schemes with passagemath-pari")


def _sage_type(module: str, name: str) -> Any:
    _sage()
    return getattr(import_module(f"sage.{module}"), name)


@lru_cache(maxsize=16)
def _sage_field(field: Field) -> Any:
    # Sage would prove the prime, which takes minutes at a few thousand bits. Yet its fields with and without a proof
    # are not equal, so a small one is left to the user's setting.
    proof = import_module("sage.structure.proof.proof")
    with proof.WithProof("arithmetic", proof.get_flag(None, "arithmetic") and field.characteristic() < 2**800):
        if field.degree() == 1:
            return _sage().GF(field.characteristic())
        sage_field = _sage().GF((field.characteristic(), 2), name="i", modulus=[1, 0, 1])
        sage_field.prime_subfield()
    return sage_field


@lru_cache(maxsize=16)
def _generator_image(sage_field: Any) -> Element:
    """Where the generator goes: to a root of its polynomial, and to i if that is x^2 + 1."""
    if sage_field.degree() > 2:
        raise ValueError(f"the field must have p or p^2 elements, but has degree {sage_field.degree()}")
    field = Field(sage_field.characteristic(), degree=sage_field.degree())
    if sage_field.degree() == 1:
        return field.one()
    constant, linear, _ = (field(int(each)) for each in sage_field.modulus().list())
    return ((linear / 2) ** 2 - constant).sqrt() - linear / 2


@lru_cache(maxsize=256)
def _model(sage_field: Any, invariants: tuple[Any, ...]) -> MontgomeryModel:
    return MontgomeryModel(_generator_image(sage_field).parent(), [_element(each) for each in invariants])


def _model_of(curve: Any) -> MontgomeryModel:
    if not isinstance(curve.base_ring(), _sage_type("rings.finite_rings.finite_field_base", "FiniteField")):
        raise TypeError(f"the curve must be over a finite field, not {curve.base_ring()}")
    return _model(curve.base_ring(), tuple(curve.a_invariants()))


def _element(z: Any) -> Element:
    generator = _generator_image(z.parent())
    real, imag = ([int(each) for each in z.polynomial().list()] + [0, 0])[:2]
    return real + imag * generator


def to_sage(value: Field | Element | Curve | Point) -> Any:
    """The same object over Sage's GF(p), or its GF(p^2, name="i", modulus=x^2 + 1)."""
    sage = _sage()
    match value:
        case Field():
            return _sage_field(value)
        case Element():
            return _sage_field(value.parent())([value.real, value.imag] if value.imag else value.real)
        case Curve():
            return sage.EllipticCurve(_sage_field(value.base_field()), [to_sage(a) for a in value.a_invariants()])
        case Point():
            curve = to_sage(value.curve())
            return curve(0) if value.is_zero() else curve(to_sage(value.x()), to_sage(value.y()))
    raise TypeError(f"to_sage takes a Field, an Element, a Curve or a Point, not {type(value).__name__}")


def from_sage(value: Any) -> Any:
    """A Field, Element, Curve or Point from Sage's, over any field of p or p^2 elements.

    A curve may have any Weierstrass form, and moves with its points to a `Curve` over the same field. The maps are
    always the same, so values that are converted one at a time fit together.
    """
    finite_field = _sage_type("rings.finite_rings.finite_field_base", "FiniteField")
    if isinstance(value, finite_field):
        return _generator_image(value).parent()
    if isinstance(value, _sage_type("schemes.elliptic_curves.ell_generic", "EllipticCurve_generic")):
        return _model_of(value).curve()
    if isinstance(value, _sage_type("schemes.elliptic_curves.ell_point", "EllipticCurvePoint_field")):
        model = _model_of(value.curve())
        return model.curve().zero() if value.is_zero() else model(*map(_element, value.xy()))
    if isinstance(value, _sage_type("structure.element", "Element")) and isinstance(value.parent(), finite_field):
        return _element(value)
    raise TypeError(f"from_sage takes a finite field, its element, a curve or a point, not {type(value).__name__}")
