import re
from pathlib import Path

from enfilade import geometry
from enfilade.geometry import kernels


def test_warming_up_uses_every_kernel_that_is_called_from_python(monkeypatch):
    """One that was left out would be compiled in the middle of a match."""
    sources = "".join(each.read_text() for each in Path(geometry.__file__).parent.glob("*.py"))
    called = set(re.findall(r"kernels\.(\w+)\.(\w+)\(", sources))
    geometry.warm_up()
    unused = set(called)
    for module, name in called:
        kernel = getattr(getattr(kernels, module), name)

        def noting(*arguments, key=(module, name), kernel=kernel):
            unused.discard(key)
            return kernel(*arguments)

        monkeypatch.setattr(getattr(kernels, module), name, noting)

    geometry.warm_up()

    assert called
    assert not unused
