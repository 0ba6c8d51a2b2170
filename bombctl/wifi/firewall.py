"""The rules that give phones on the prop's own network the page and nothing more.

NetworkManager cannot do this. Its shared networks always pass traffic on to the other networks,
and leave every port of the Pi open. These rules are a table of their own beside NetworkManager's,
and a packet has to pass both. They go by address, so they do nothing on any other network.
"""

from contextlib import suppress
from pathlib import Path

from bombctl import files
from bombctl.wifi import phone_checks
from bombctl.wifi.credentials import SUBNET

# It is in the service's runtime directory once the rules are loaded, and holds the page's port.
FILE = "firewall"

_SSH, _DNS, _DHCP, _MULTICAST_DNS = 22, 53, 67, 5353


def rules(page_port: int, ssh: bool) -> str:
    """The input for `nft -f`, which replaces the earlier rules in one step."""
    # Only the settings can open SSH, whatever port the page claims to have.
    tcp = {_DNS, phone_checks.PORT, page_port} - {_SSH} | ({_SSH} if ssh else set())
    return f"""\
add table ip bombctl
delete table ip bombctl
table ip bombctl {{
    chain phones {{
        ct state established,related accept comment "an upgrade over SSH keeps its session"
        iif lo accept
        ip protocol {{ icmp, igmp }} accept
        udp dport {{ {_DNS}, {_DHCP}, {_MULTICAST_DNS} }} accept
        tcp dport {{ {", ".join(map(str, sorted(tcp)))} }} accept
        reject
    }}
    chain input {{
        type filter hook input priority filter
        ip saddr {SUBNET} jump phones
        ip daddr {SUBNET} jump phones
    }}
    chain forward {{
        type filter hook forward priority filter
        ip saddr {SUBNET} reject
        ip daddr {SUBNET} reject
    }}
}}
"""


def note_loaded(runtime_dir: Path, page_port: int) -> None:
    """Tell the rest of the service, which has no right to read the rules."""
    files.replace(runtime_dir / FILE, f"{page_port}\n".encode())


def open_port(runtime_dir: Path) -> int | None:
    """The page's port in the rules, or None if they are not loaded."""
    with suppress(OSError, ValueError):
        return int((runtime_dir / FILE).read_bytes())
    return None
