"""Decides which addresses `fetch` may reach."""

import contextlib
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from ....config.settings import ToolSettings

_NAT64 = ip_network("64:ff9b::/96")  # The last four bytes of such an address are an IPv4 address.
_GLOBAL_IPV6 = ip_network("2000::/3")
_NOT_PUBLIC = (
    ip_network("192.0.0.0/24"),  # Older Pythons take this block for public.
    ip_network("168.63.129.16/32"),  # This is Azure's service for its own machines.
)
_LOCAL_SUFFIXES = (".localhost", ".local", ".localdomain", ".internal", ".lan", ".home", ".corp", ".arpa")


def may_reach(host: str, addresses: list[str], rules: ToolSettings) -> bool:
    """Every address of the host must pass. With none, as behind a proxy, only its name can be judged."""
    if rules.allow_private or is_allowed_by_name(host, rules):
        return True
    if not addresses:
        return _looks_public(_canonical(host))
    networks = _allowed_networks(rules)
    for address in map(ip_address, addresses):
        is_allowed = any(address in network for network in networks)
        if not is_allowed and not _is_public(address):
            return False
    return True


def is_allowed_by_name(host: str, rules: ToolSettings) -> bool:
    return _canonical(host) in {_canonical(allowed) for allowed in rules.allow_hosts}


def _canonical(host: str) -> str:
    return host.lower().rstrip(".")


def _looks_public(host: str) -> bool:
    """A public name has a top-level domain. That starts with a letter, unlike the end of a disguised IP address."""
    _, dot, top_level_domain = host.rpartition(".")
    return bool(dot) and top_level_domain[:1].isalpha() and not host.endswith(_LOCAL_SUFFIXES)


def _allowed_networks(rules: ToolSettings) -> list[IPv4Network | IPv6Network]:
    networks: list[IPv4Network | IPv6Network] = []
    for allowed in rules.allow_hosts:
        with contextlib.suppress(ValueError):  # This entry is a name.
            networks.append(ip_network(allowed, strict=False))
    return networks


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        is_reserved = any(address in network for network in _NOT_PUBLIC)
        return address.is_global and not address.is_multicast and not is_reserved
    if embedded := _embedded_ipv4(address):
        return _is_public(embedded)
    return address.is_global and address in _GLOBAL_IPV6


def _embedded_ipv4(address: IPv6Address) -> IPv4Address | None:
    """The IPv4 address that an IPv6 one leads to, if it is of a kind that holds one."""
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour
