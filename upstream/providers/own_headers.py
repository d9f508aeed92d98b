"""The `headers` that the settings give a provider. `${NAME}` in a value stands for that variable."""

import re
from collections.abc import Mapping

from ...errors import InputError

_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")
_VARIABLE = re.compile(r"\$\{([A-Za-z_]\w*)\}", re.ASCII)
_MISSPELLED_VARIABLE = re.compile(r"\$[{A-Z]")  # such as $NAME, or ${NAME without its closing brace
_SECRET_NAME = re.compile(r"key|token|secret|auth|passw|cookie|signature|credential", re.IGNORECASE)
_SCHEME = re.compile(r"^(bearer|basic|token) +", re.IGNORECASE)
# These describe the connection or the body, and another value would break the request or misdirect it.
_RESERVED = ("host", "connection", "upgrade", "transfer-encoding", "content-length", "content-encoding", "content-type")


def fill_in(provider: str, headers: Mapping[str, str], environment: Mapping[str, str]) -> dict[str, str]:
    """The headers as they are sent. Names are in lower case, so that they replace reactq's own."""
    filled: dict[str, str] = {}
    place = f"headers under [providers.{provider}]"
    for name, written in headers.items():
        if not _NAME.fullmatch(name):  # The error does not quote it, since it may be a whole header with its key.
            raise InputError(f'A name in {place} is not that of a header. Write headers = {{ "x-name" = "value" }}.')
        if name.lower() in _RESERVED:
            raise InputError(f"reactq sets the header {name} itself. Remove it from {place}.")
        if name.lower() in filled:
            raise InputError(f"{name} is given twice in {place}. Remove one.")
        if _MISSPELLED_VARIABLE.search(_VARIABLE.sub("", written)):
            raise InputError(f'To take {name} in {place} from a variable, write it as "${{NAME}}".')
        for variable in _VARIABLE.findall(written):
            if not environment.get(variable, "").strip():
                raise InputError(f"Provider {provider!r} needs {variable}: set it in the environment or in .env.")
        value = _expanded(written, environment)
        if not (value.isascii() and value.isprintable()):
            raise InputError(f"{name} in {place} must be one line of plain ASCII.")
        filled[name.lower()] = value
    return filled


def secrets_in(headers: Mapping[str, str], environment: Mapping[str, str]) -> list[tuple[str, str]]:
    """Pairs of a secret and a name that it goes by, for the headers whose names suggest one."""
    found: list[tuple[str, str]] = []
    for name, written in headers.items():
        if _SECRET_NAME.search(name):
            found.append((_SCHEME.sub("", _expanded(written, environment)), name))
            found += [(environment.get(each, "").strip(), each) for each in _VARIABLE.findall(written)]
    return found


def _expanded(written: str, environment: Mapping[str, str]) -> str:
    return _VARIABLE.sub(lambda variable: environment.get(variable[1], "").strip(), written).strip()
