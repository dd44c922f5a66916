"""A whole `smarttag tag` process on a fresh catalogue against the usual indexer, both on all cores."""

import argparse
import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from PIL import Image

from benchmarks import floor, usual_indexer
from smarttag_core import Locations
from smarttag_core.describe.describer import Models
from smarttag_core.describe.dinov2 import Dinov2
from tests.photos import give_tags

CORES = len(os.sched_getaffinity(0))
TAGGED_ONE_IN, TAGS = 10, 10


def make_library(folder, originals, count):
    """Each copy is a different file, and some have tags, so that smarttag also learns, guesses and writes."""
    folder.mkdir(parents=True)
    photos = []
    for number, (source, original) in enumerate(islice(cycle(enumerate(originals)), count)):
        photos.append(folder / f"IMG_{number:05}.jpg")
        photos[-1].write_bytes(original.read_bytes() + bytes(number + 1))
        if number % TAGGED_ONE_IN == 0:
            give_tags(photos[-1], f"subject {source * TAGS // len(originals)}")
    return photos


def time_smarttag(folder):
    """Wall and CPU seconds, start-up included."""
    env = dict(os.environ)
    for name in ("CONFIG_HOME", "DATA_HOME", "STATE_HOME", "RUNTIME_DIR"):
        env[f"XDG_{name}"] = tempfile.mkdtemp(dir=folder.parent)
    wall, cpu = time.perf_counter(), _children_cpu()
    subprocess.run(
        [Path(sys.executable).with_name("smarttag"), "tag", folder], env=env, check=True, capture_output=True
    )
    return time.perf_counter() - wall, _children_cpu() - cpu


def _children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_peer(graph, photos):
    """Wall and CPU seconds, without imports and loading. Its cores are taken to finish together."""
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, context.Pool(CORES) as pool:
        start = manager.Barrier(CORES)
        shares = [(graph, photos[core::CORES], start) for core in range(CORES)]
        walls, cpus = zip(*pool.starmap(usual_indexer.index, shares, chunksize=1), strict=True)
    return sum(walls) / CORES, sum(cpus)


def compare(name, originals, count, graph, network_floor):
    with tempfile.TemporaryDirectory() as scratch:
        photos = make_library(Path(scratch, "Pictures"), originals, count)
        peer, peer_cpu = time_peer(graph, photos)
        ours, our_cpu = time_smarttag(photos[0].parent)
    entropy = floor.entropy_seconds(originals[:count])
    print(
        f"| {count} {name} | {count / peer:.1f} | {count / ours:.1f} | {peer / ours:.2f} | {peer_cpu / our_cpu:.2f} "
        f"| {1000 * ours * CORES / count:.1f} | {1000 * entropy:.1f} + {1000 * network_floor:.1f} |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds full-size/ and photos/")
    parser.add_argument("--large", type=int, default=432, help="how many camera JPEGs")
    parser.add_argument("--small", type=int, default=1536, help="how many 640 px JPEGs")
    arguments = parser.parse_args()
    large = sorted((arguments.data / "full-size").glob("*.jpg"))
    small = [path for path in sorted((arguments.data / "photos").rglob("*.jpg")) if max(Image.open(path).size) == 640]
    Dinov2.prepare(Models(Locations.of_user().cache))
    network_floor = floor.network_seconds()
    print(f"{CORES} cores. The floor is entropy decoding plus the network's multiplications.\n")
    print("| Input | Peer, photos/s | smarttag, photos/s | Times | Times, by CPU | ms a photo a core | Floor, ms |")
    print("|---" * 7 + "|")
    with tempfile.NamedTemporaryFile(suffix=".onnx") as file:
        usual_indexer.write_graph(graph := Path(file.name))
        compare("camera JPEGs", large, arguments.large, graph, network_floor)
        compare("JPEGs of 640 px", small, arguments.small, graph, network_floor)


if __name__ == "__main__":
    main()
