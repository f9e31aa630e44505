"""Supersingular isogenies under Sage's names, at the speed of C++.

For research only. Most of the schemes in `Exchange` are BROKEN, and `Curve`, `Point` and `Isogeny` take variable time.

>>> E = Curve(Field(431), 6)
>>> P, Q = E.torsion_basis(27)
>>> phi = E.isogeny(P + 5 * Q)
>>> phi.dual()(phi(Q)) == 27 * Q
True
"""

from importlib import import_module

from . import _core
from ._core import (
    Curve,
    Element,
    Endomorphism,
    Exchange,
    Field,
    IdealIsogeny,
    Isogeny,
    IsogenySum,
    Keys,
    MontgomeryModel,
    ParameterSet,
    Point,
    PreparedKey,
    ProductIsogeny,
    Quaternion,
    QuaternionAlgebra,
    QuaternionIdeal,
    QuaternionOrder,
    Refusal,
    Secret,
    Step,
    backends,
    built_in_sets,
    compare,
    costs,
    formulas,
    generate,
    generate_password,
    plan,
    schemes,
    strategies,
)

__version__: str = _core.version
__all__ = [
    "Curve",
    "Element",
    "Endomorphism",
    "Exchange",
    "Field",
    "IdealIsogeny",
    "Isogeny",
    "IsogenySum",
    "Keys",
    "MontgomeryModel",
    "ParameterSet",
    "Point",
    "PreparedKey",
    "ProductIsogeny",
    "Quaternion",
    "QuaternionAlgebra",
    "QuaternionIdeal",
    "QuaternionOrder",
    "Refusal",
    "Secret",
    "Step",
    "backends",
    "built_in_sets",
    "compare",
    "costs",
    "formulas",
    "generate",
    "generate_password",
    "plan",
    "schemes",
    "strategies",
]

# Pickles and tracebacks then hold only public names.
for _type in (getattr(_core, _name) for _name in __all__):
    if isinstance(_type, type):
        _type.__module__ = __name__

TYPE_CHECKING = False  # Importing typing would take longer than all the rest.
if TYPE_CHECKING:
    from . import sage as sage
else:

    def __getattr__(name: str) -> object:
        if name == "sage":
            return import_module(".sage", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
