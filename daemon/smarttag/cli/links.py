from smarttag.cli.arguments import Tag, open_gallery
from smarttag.cli.output import Json, say, say_json
from smarttag.desktop.links import link_photos
from smarttag_core import tags
from smarttag_core.errors import SmarttagError


def links(tag: Tag, as_json: Json = False) -> None:
    """Gather links to the photos with a tag in a folder, and print its path.

    The folder is outside the library. Running it again brings the folder up to date.

    \b
    Example:
      xdg-open "$(smarttag links Rex)"
    """
    with open_gallery() as gallery:
        photos = gallery.find(tag)
    if not photos:
        raise SmarttagError(f"no photo has the tag {tag}; `smarttag tags` lists them")
    (say_json if as_json else say)(link_photos(tags.tidy(tag), photos))
