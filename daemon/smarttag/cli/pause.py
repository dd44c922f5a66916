from smarttag.cli.output import say
from smarttag.service import control


def pause() -> None:
    """Hold the daemon's work until `smarttag resume`.

    The daemon keeps noting what changes, and stays paused across restarts. Commands still work.

    \b
    Example:
      smarttag pause
    """
    control.pause()
    running = control.daemon_status().running
    say("Paused. `smarttag resume` carries on." if running else "The daemon is not running. It will start paused.")


def resume() -> None:
    """Let the daemon work again after `smarttag pause`.

    \b
    Example:
      smarttag resume
    """
    control.resume()
    running = control.daemon_status().running
    say("Resumed." if running else "No longer paused, but the daemon is not running. `smarttag setup` starts it.")
