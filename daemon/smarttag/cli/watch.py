import os
import sys

from smarttag.cli.arguments import Folders, open_gallery


def watch(folders: Folders = None) -> None:
    """Tag photos as they arrive: the daemon, in the foreground.

    Catches up with what changed since it last ran, and learns from each tag you add. Ctrl-C stops it.
    `smarttag setup` runs it as a service.

    \b
    Example:
      smarttag watch ~/Pictures
    """
    from smarttag.service import logs
    from smarttag.service.supervisor import Supervisor
    from smarttag_core.gallery.backlog import Backlog
    from smarttag_core.locations import Locations

    logs.configure()
    with open_gallery() as gallery:
        checked = Backlog(gallery).watchable(folders or [])
    Supervisor(checked, Locations.of_user()).run()
    sys.stderr.flush()
    os._exit(0)  # A scan may be stuck on a dead network mount, and it is safe to leave at any point.
