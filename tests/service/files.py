"""Putting photos where the daemon finds them."""

import shutil


def copy(photo, folder):
    folder.mkdir(parents=True, exist_ok=True)
    return shutil.copy(photo, folder / photo.name)


def distinct_copies(photo, folder, count):
    """Files that look the same, but that must each be described."""
    folder.mkdir(parents=True, exist_ok=True)
    copies = [folder / f"IMG_{number:04}.jpg" for number in range(count)]
    for number, file in enumerate(copies):
        file.write_bytes(photo.read_bytes() + b"%d" % number)
    return copies


def sidecar_stamps(folder):
    return {file: file.stat().st_ctime_ns for file in folder.rglob("*.xmp")}
