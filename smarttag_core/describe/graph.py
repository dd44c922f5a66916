"""Writes an ONNX graph one operation at a time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

from smarttag_core.descriptor import Floats

_FUSED = {"DynamicQuantizeMatMul", "MultiHeadAttention"}


class Graph:
    def __init__(self, bits: int) -> None:
        self._bits = bits
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operation: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{operation}{len(self._nodes)}"
        domain = "com.microsoft" if operation in _FUSED else None
        self._nodes.append(helper.make_node(operation, names, [output], domain=domain, **attributes))
        return output

    def linear(self, x: str, weight: Floats, bias: Floats) -> str:
        if self._bits == 32:
            return self.add("Add", self.add("MatMul", x, weight.T), bias)
        scales = np.abs(weight).max(axis=1, initial=1e-12) / (2 ** (self._bits - 1) - 1)
        return self.add(
            "DynamicQuantizeMatMul", x, np.rint(weight.T / scales).astype(np.int8), scales, "", bias
        )

    def serialise(self, output: str) -> bytes:
        inputs = [helper.make_tensor_value_info("pixels", TensorProto.UINT8, None)]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "network", inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=10).SerializeToString())

    def _constant(self, value: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(value, f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)
