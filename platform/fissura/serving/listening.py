import errno
import os
import socket
from ipaddress import ip_address

from fissura.errors import InputError


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port.") from error
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def adopt_address(listener: socket.socket, host: str) -> None:
    """Unless FISSURA_URL says otherwise, the installation is where we listen."""
    if os.environ.get("FISSURA_URL"):
        return
    address, port = listener.getsockname()[:2]
    if ip_address(address).is_unspecified:
        # Asked to answer on every network, under names that we cannot know.
        host = socket.gethostname()
        os.environ.setdefault("FISSURA_ALLOWED_HOSTS", "*")
    os.environ["FISSURA_URL"] = (
        f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    )
