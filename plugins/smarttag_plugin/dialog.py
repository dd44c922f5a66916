"""The plugin's dialogs, as a program: `ask TITLE BUTTON SMARTTAG` prints a tag as JSON, `tell HEADING TEXT` nothing.

They have a process of their own because Nautilus is built on GTK 4, whose Python binding is often not installed.
Out here either GTK will do.
"""

import json
import sys
from contextlib import suppress
from typing import Any

import gi

GTK4 = "4.0" in gi.Repository.get_default().enumerate_versions("Gtk")
gi.require_version("Gtk", "4.0" if GTK4 else "3.0")
from gi.repository import Gio, GLib, Gtk  # noqa: E402

_MARGINS = dict.fromkeys(("margin_top", "margin_bottom", "margin_start", "margin_end"), 18)


def ask(title: str, button: str, smarttag: str) -> None:
    dialog = Gtk.Dialog(title=title, use_header_bar=True, default_width=460, resizable=False)
    dialog.add_button("Cancel", Gtk.ResponseType.CANCEL)
    accept = dialog.add_button(button, Gtk.ResponseType.OK)
    accept.set_sensitive(False)
    dialog.set_default_response(Gtk.ResponseType.OK)
    entry = Gtk.Entry(activates_default=True, completion=_completion(smarttag), visible=True)
    entry.connect("changed", lambda _: accept.set_sensitive(bool(entry.get_text().strip())))
    hint = Gtk.Label(label="A name such as Beach, or levels such as Pets|Rex", xalign=0, visible=True)
    hint.set_mnemonic_widget(entry)
    form = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=8, visible=True, **_MARGINS)
    for parent, child in ((form, hint), (form, entry), (dialog.get_content_area(), form)):
        (parent.append if GTK4 else parent.add)(child)
    entry.grab_focus()
    if _response(dialog) == Gtk.ResponseType.OK:
        print(json.dumps(entry.get_text()))


def tell(heading: str, text: str) -> None:
    _response(Gtk.MessageDialog(text=heading, secondary_text=text, buttons=Gtk.ButtonsType.CLOSE))


def _completion(smarttag: str) -> Any:
    """Offers the library's tags that hold the typed letters, as soon as smarttag has listed them."""
    store = Gtk.ListStore(str)
    completion = Gtk.EntryCompletion(model=store)
    completion.set_text_column(0)

    def matches(_: Any, __: str, row: Any) -> bool:
        return completion.get_entry().get_text().casefold() in store[row][0].casefold()

    def fill(process: Any, result: Any) -> None:
        for known in json.loads(process.communicate_utf8_finish(result)[1] or "[]"):
            store.append([known["tag"]])

    completion.set_match_func(matches)
    with suppress(GLib.Error):  # The action itself will say that smarttag is gone.
        listing = Gio.Subprocess.new([smarttag, "tags", "--json"], Gio.SubprocessFlags.STDOUT_PIPE)
        listing.communicate_utf8_async(None, None, fill)
    return completion


def _response(dialog: Any) -> int:
    loop = GLib.MainLoop()
    responses: list[int] = []
    dialog.connect("response", lambda _, response: responses.append(response))
    dialog.connect("response", lambda *_: loop.quit())
    dialog.present()
    loop.run()
    return responses[0]


if __name__ == "__main__":
    GLib.set_prgname("smarttag")
    GLib.set_application_name("smarttag")
    if sys.argv[1] == "ask":
        ask(*sys.argv[2:])
    else:
        tell(*sys.argv[2:])
