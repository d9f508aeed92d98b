"""Which addresses `fetch` may reach."""

import contextlib
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from ....config.settings import ToolSettings

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_IPV6 = ip_network("2000::/3")
# Older Pythons take the first for public. The second is Azure's service for its own machines.
_NOT_PUBLIC = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))
_LOCAL_SUFFIXES = (".localhost", ".local", ".localdomain", ".internal", ".lan", ".home", ".corp", ".arpa")


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        inner = IPv4Address(int(address) % 2**32) if address in _NAT64 else address.ipv4_mapped or address.sixtofour
        return is_public(inner) if inner else address.is_global and address in _GLOBAL_IPV6
    return address.is_global and not address.is_multicast and not any(address in each for each in _NOT_PUBLIC)


def is_named(host: str, rules: ToolSettings) -> bool:
    return host.lower().rstrip(".") in (allowed.lower().rstrip(".") for allowed in rules.allow_hosts)


def may_reach(host: str, addresses: list[str], rules: ToolSettings) -> bool:
    """Every address of the host must pass. With none, as behind a proxy, only its name can be judged."""
    host = host.lower().rstrip(".")
    if rules.allow_private or is_named(host, rules):
        return True
    if not addresses:
        _, dot, ending = host.rpartition(".")
        return bool(dot) and ending[:1].isalpha() and not host.endswith(_LOCAL_SUFFIXES)
    networks = []
    for allowed in rules.allow_hosts:
        with contextlib.suppress(ValueError):  # it is a name
            networks.append(ip_network(allowed, strict=False))
    return all(is_public(each) or any(each in network for network in networks) for each in map(ip_address, addresses))
