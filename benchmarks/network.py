"""Hosts on one Linux machine: network namespaces, joined by a relay that delays their packets or drops them.

The relay stands in for netem, which not every kernel has. It needs root.
"""

import contextlib
import fcntl
import os
import select
import struct
import subprocess
import threading
import time
from collections import deque

SUBNET = "198.18.77"  # set aside for benchmarks; this machine is .1
HUB = f"{SUBNET}.1"
TUNSETIFF, BARE_PACKETS = 0x400454CA, 0x1001


def ip(*words):
    subprocess.run(["ip", *words], check=True)


class Network:
    def __init__(self):
        self.round_trip = 0
        self.cut_off = set()  # hosts
        self.devices = {}  # by host
        self.closed = False

    def name(self, host):
        return f"rq{os.getpid()}h{host}"

    def add(self, host):
        name, inside = self.name(host), []
        self.devices[host] = os.open("/dev/net/tun", os.O_RDWR)
        fcntl.ioctl(self.devices[host], TUNSETIFF, struct.pack("16sH22x", name.encode(), BARE_PACKETS))
        if host != 1:
            ip("netns", "add", name)
            ip("link", "set", name, "netns", name)
            inside = ["-n", name]
        ip(*inside, "address", "add", f"{SUBNET}.{host}/24", "dev", name)
        ip(*inside, "link", "set", name, "mtu", "9000", "txqueuelen", "5000", "up")

    def on(self, host):
        """Goes in front of a command. With pids of its own, no other host can see whether it lives."""
        return ["ip", "netns", "exec", self.name(host), "unshare", "--pid", "--mount-proc", "--kill-child"]

    def relay(self):
        travelling = deque()
        while not self.closed:
            pause = max(travelling[0][0] - time.monotonic(), 0) if travelling else 0.1
            for device in select.select(self.devices.values(), [], [], pause)[0]:
                travelling.append((time.monotonic() + self.round_trip / 2, os.read(device, 65536)))
            while travelling and travelling[0][0] <= time.monotonic():
                packet = travelling.popleft()[1]
                is_ipv4, source, destination = packet[0] >> 4 == 4, packet[15], packet[19]
                if is_ipv4 and destination in self.devices and not self.cut_off & {source, destination}:
                    os.write(self.devices[destination], packet)


@contextlib.contextmanager
def open_network(hosts):
    network = Network()
    relay = threading.Thread(target=network.relay)
    with contextlib.ExitStack() as undo:
        for host in (1, *hosts):
            network.add(host)
            undo.callback(os.close, network.devices[host])
            if host != 1:
                undo.callback(ip, "netns", "delete", network.name(host))
        relay.start()
        try:
            yield network
        finally:
            network.closed = True
            relay.join()
