"""`svd-lab serve`: validates the course, binds the port, announces it and starts the workers."""

import socket
import threading
import webbrowser
from dataclasses import replace

from tornado.netutil import bind_sockets

from svd_lab.course.course import Course
from svd_lab.course.site import Site, load_site
from svd_lab.inputs.limits import MIN_MEMORY_LIMIT, get_memory_limit, set_memory_limit
from svd_lab.server.connections import raise_connection_limit
from svd_lab.server.settings import Settings
from svd_lab.server.supervisor import supervise_workers

_PAGE_LOAD_CONNECTION_COUNT = 48  # kept free of WebSockets, for pages that are loading


def run_server(settings: Settings) -> None:
    """Serve until interrupted. Raises ValueError, with the reason, if the server cannot start."""
    if settings.watch and (not settings.lessons_directory or settings.worker_count > 1):
        raise ValueError("--watch needs --lessons DIR, and works with one worker.")
    total_megabytes = settings.memory_limit_megabytes or get_memory_limit()
    if total_megabytes < MIN_MEMORY_LIMIT * settings.worker_count:
        raise ValueError(
            f"Each worker needs {MIN_MEMORY_LIMIT} MB of memory; got {total_megabytes} MB for {settings.worker_count}."
        )
    set_memory_limit(total_megabytes // settings.worker_count)
    if settings.watch:  # the worker validates the course, and publishes it once it has no errors
        site = Site(Course.read(settings.lessons_directory).select_lessons([]), assignments=[])
    else:
        site = load_site(settings.lessons_directory)
    capacity = min(settings.capacity, max(raise_connection_limit() - _PAGE_LOAD_CONNECTION_COUNT, 1))
    try:
        sockets = bind_sockets(settings.port, settings.address, backlog=1024)
    except OSError as error:
        endpoint = f"{settings.address} port {settings.port}"
        raise ValueError(f"Cannot listen on {endpoint}: {error.strerror}. Try another --port or --address.") from None
    _announce_server(site, settings, sockets[0].getsockname()[1], capacity)
    settings = replace(settings, capacity=capacity)
    if settings.worker_count > 1:
        supervise_workers(settings, sockets)
    else:
        from svd_lab.server.worker import run_worker  # importing Panel takes a second, so the URL is printed first

        run_worker(site, settings, sockets)


def _announce_server(site: Site, settings: Settings, port: int, capacity: int) -> None:
    def format_url(host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{port}{settings.prefix}/"

    is_wildcard = settings.address in {"0.0.0.0", "::"}
    local_url = format_url("localhost" if is_wildcard else settings.address)
    lines = [f"SVD Lab is at {local_url}"]
    if is_wildcard:
        lines += [f"For the room: {format_url(address)}" for address in _list_network_addresses()]
    lines += [f"Watching {site.course.directory} for edits."] if settings.watch else site.describe_contents()
    if capacity < settings.capacity:
        lines.append(f"This system's limit on open files allows {capacity} open pages for each worker.")
    print(*lines, "Press Ctrl+C to stop.", sep="\n", flush=True)
    if settings.open_browser:  # a text-mode browser would block until it exits
        threading.Thread(target=webbrowser.open, args=(local_url,), daemon=True).start()


def _list_network_addresses() -> list[str]:
    import ifaddr

    addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    routable = [address for address in addresses if not address.startswith(("127.", "169.254."))]
    return routable or [socket.gethostname()]
