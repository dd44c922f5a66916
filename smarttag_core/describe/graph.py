"""Writes an ONNX graph one operation at a time."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import GraphProto, ModelProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from smarttag_core.describe.weights import Linear

FLOAT_BITS = 32


class Graph:
    """Values are known by name. Arrays given as inputs become constants."""

    def __init__(self, bits: int) -> None:
        self._bits = bits
        self._inputs: list[ValueInfoProto] = []
        self._nodes: list[NodeProto] = []
        self._constants: dict[str, NDArray[Any]] = {}

    def input(self, name: str, kind: type[np.generic]) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), None))
        return name

    def add(self, operation: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{operation}{len(self._nodes)}"
        self._nodes.append(helper.make_node(operation, names, [output], **attributes))
        return output

    def first(self, rows: str) -> str:
        return self.add("Gather", rows, np.array([0]), axis=1)

    def descending(self, values: str) -> str:
        """The places of the values, largest first."""
        places = self.add("TopK", values, self.add("Shape", values)) + "places"
        self._nodes[-1].output.append(places)
        return places

    def exact_linear(self, x: str, layer: Linear) -> str:
        return self.add("Add", self.add("MatMul", x, layer.weight.T), layer.bias)

    def linear(self, x: str, layer: Linear) -> str:
        """In integers, with a scale for each output. The input's scale is found anew on each run."""
        if self._bits == FLOAT_BITS:
            return self.exact_linear(x, layer)
        scales = np.abs(layer.weight).max(axis=1, initial=1e-12) / (2 ** (self._bits - 1) - 1)
        codes = np.rint(layer.weight.T / scales).astype(np.int8)
        return self.add("DynamicQuantizeMatMul", x, codes, scales, "", layer.bias, domain="com.microsoft")

    def save(self, output: str, path: Path) -> None:
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
        graph = helper.make_graph(self._nodes, "network", self._inputs, outputs)
        with path.open("wb") as file:
            file.write(helper.make_model(graph, opset_imports=opsets, ir_version=11).SerializeToString())
            # Protocol buffers that follow one another are read as one. In one piece, the weights would be held thrice.
            for name, value in self._constants.items():
                piece = GraphProto(initializer=[numpy_helper.from_array(value, name)])
                file.write(ModelProto(graph=piece).SerializeToString())

    def _constant(self, value: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants[name] = value
        return name
