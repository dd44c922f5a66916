"""The usual photo indexer, as rclip does it: whole-image decoding, then CLIP's ViT-B/32 in fp32 in batches of 8.

The weights are random, which takes the same time as real ones.
"""

import time
from itertools import islice

import numpy as np
from PIL import Image

from smarttag_core.describe.graph import FLOAT_BITS, Graph
from smarttag_core.describe.runtime import open_session
from smarttag_core.describe.weights import Linear

SIDE, PATCH, WIDTH, HEADS, DEPTH, BATCH = 224, 32, 768, 12, 12, 8
GRID = SIDE // PATCH
MEAN, DEVIATION = np.float32([0.481, 0.458, 0.408]), np.float32([0.269, 0.261, 0.276])


def write_graph(path):
    graph, chance = Graph(FLOAT_BITS), np.random.default_rng(0)

    def noise(*shape):
        return chance.standard_normal(shape, np.float32) * 0.02

    def linear(x, inputs, outputs):
        return graph.linear(x, Linear(noise(outputs, inputs), noise(outputs)))

    def norm(x):
        return graph.add("LayerNormalization", x, 1 + noise(WIDTH), noise(WIDTH))

    x = linear(graph.input("patches", np.float32), 3 * PATCH**2, WIDTH)
    x = graph.add("Pad", x, np.array([0, 1, 0, 0, 0, 0]))  # Room for the class token.
    x = norm(graph.add("Add", x, noise(GRID**2 + 1, WIDTH)))
    for _ in range(DEPTH):
        normal = norm(x)
        parts = [linear(normal, WIDTH, WIDTH) for _ in ("query", "key", "value")]
        attended = graph.add("Attention", *parts, q_num_heads=HEADS, kv_num_heads=HEADS)
        x = graph.add("Add", x, linear(attended, WIDTH, WIDTH))
        hidden = graph.add("QuickGelu", linear(norm(x), WIDTH, 4 * WIDTH), domain="com.microsoft")
        x = graph.add("Add", x, linear(hidden, 4 * WIDTH, WIDTH))
    graph.save(linear(norm(graph.add("Gather", x, np.array(0), axis=1)), WIDTH, 512), path)


def patches(path):
    image = Image.open(path).convert("RGB")
    scale = SIDE / min(image.size)
    image = image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.BICUBIC)
    left, top = (image.width - SIDE) // 2, (image.height - SIDE) // 2
    pixels = (np.asarray(image.crop((left, top, left + SIDE, top + SIDE)), np.float32) / 255 - MEAN) / DEVIATION
    return pixels.reshape(GRID, PATCH, GRID, -1).swapaxes(1, 2).reshape(GRID**2, -1)


def index(graph, photos, start):
    """One process's share. Gives its wall and CPU seconds, from when every process has loaded the network."""
    session, remaining = open_session(graph), iter(photos)
    session.run(None, {"patches": np.stack([patches(photos[0])] * BATCH)})
    start.wait()
    wall, cpu = time.perf_counter(), time.process_time()
    while batch := list(islice(remaining, BATCH)):
        session.run(None, {"patches": np.stack([patches(photo) for photo in batch])})
    return time.perf_counter() - wall, time.process_time() - cpu
