import typer

from smarttag.cli.output import Json, say, say_json


def doctor(as_json: Json = False) -> None:
    """Check the set-up, and say how to fix what is wrong.

    Looks at the config, model, catalogue, folders, write access, watch limit, service and plugin, and at
    digiKam's and darktable's sidecar settings. Exits with 1 if anything needs fixing.

    \b
    Example:
      smarttag doctor
    """
    from smarttag.service.checkup import findings
    from smarttag_core.locations import Locations

    found = list(findings(Locations.of_user()))
    if as_json:
        say_json(found)
    else:
        for finding in found:
            say(f"{'ok ' if finding.ok else 'FIX'}  {finding.check:<12}  {finding.found}")
            if finding.fix:
                say(f"{'':19}{finding.fix}")
    raise typer.Exit(0 if all(finding.ok for finding in found) else 1)
