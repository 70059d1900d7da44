"""The student as one ONNX file, in 8-bit integers.

ONNX Runtime's integer LSTM rescales its inputs by their range in each batch, which would let one sentence change
another's result. So every vector gets two more units, pinned at 1 and -1: the range is then always the same.
"""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, arange, nn

from training.data.example import SENTENCE_HEADS, WORD_HEADS
from training.tagger.student import Student

PINS = np.array([1, -1], np.float32)
GATES = [0, 3, 1, 2]  # PyTorch orders them input, forget, cell, output; ONNX input, output, forget, cell
LARGEST = 63  # seven bits, so that sums can't overflow on processors without VNNI


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: np.ndarray | np.generic) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def op(self, kind: str, *inputs: str | np.ndarray | np.generic, name: str = "", **attributes: object) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        name = name or f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name


def _array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().numpy()


def _quantised(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """With a scale for each column."""
    scale = np.maximum(np.abs(weights).max(-2), 1e-6).astype(np.float32) / LARGEST
    return np.round(weights / scale[..., None, :]).astype(np.int8), scale


def _ignoring_pins(weights: np.ndarray, vectors: int) -> np.ndarray:
    """Widens the last axis, which reads `vectors` vectors end to end, with zeros for their pinned units."""
    parts = np.split(weights, vectors, axis=-1)
    return np.concatenate([np.pad(p, [(0, 0)] * (p.ndim - 1) + [(0, len(PINS))]) for p in parts], -1)


def _lstm_layer(graph: Graph, lstm: nn.LSTM, layer: int, vectors: str, batch: str) -> str:
    def stacked(kind: str) -> np.ndarray:
        both = np.stack([_array(getattr(lstm, f"{kind}_l{layer}{way}")) for way in ("", "_reverse")])
        gates = both.reshape(2, 4, lstm.hidden_size, -1)[:, GATES]
        return np.pad(gates, ((0, 0), (0, 0), (0, len(PINS)), (0, 0)))

    size = lstm.hidden_size + len(PINS)
    (inputs, input_scale), (loops, loop_scale) = (
        _quantised(_ignoring_pins(stacked(kind), count).reshape(2, 4 * size, -1).transpose(0, 2, 1))
        for kind, count in (("weight_ih", layer + 1), ("weight_hh", 1))
    )
    bias = (stacked("bias_ih") + stacked("bias_hh"))[..., 0]
    bias[:, :3, -2:] = 50  # gates wide open, so that the pinned cells keep their huge first value
    bias = np.pad(bias.reshape(2, -1), ((0, 0), (0, 4 * size)))
    shape = graph.op("Concat", np.array([2]), batch, np.array([size]), axis=0)
    cells = graph.op("Expand", np.pad(PINS * 100, (lstm.hidden_size, 0)), shape)
    zeros = np.zeros((2, 4 * size), np.int8)
    states = graph.op(
        *(
            "DynamicQuantizeLSTM",
            vectors,
            inputs,
            loops,
            bias,
            "",
            "",
            cells,
            "",
            input_scale,
            zeros,
            loop_scale,
            zeros,
        ),
        domain="com.microsoft",
        direction="bidirectional",
        hidden_size=size,
    )
    return graph.op("Reshape", graph.op("Transpose", states, perm=[0, 2, 1, 3]), np.array([0, 0, -1]))


def _logits(graph: Graph, states: str, layers: list[nn.Linear], heads: dict[str, int]) -> dict[str, str]:
    """Integer sums are exact, so these too are the same in any batch."""
    weights, scale = _quantised(_ignoring_pins(np.concatenate([_array(a.weight) for a in layers]), 2).T)
    starts = dict(zip(heads, np.cumsum([0, *heads.values()]), strict=False))
    bias = np.concatenate([_array(layer.bias) for layer in layers])
    sums = graph.op("MatMulInteger", graph.op("Reshape", states, np.array([-1, len(weights)])), weights, np.uint8(128))
    sums = graph.op("Cast", graph.op("Transpose", sums), to=TensorProto.FLOAT)
    logits = graph.op("Add", graph.op("Mul", sums, scale[:, None] / np.float32(127)), bias[:, None])
    return {
        head: graph.op("Slice", logits, np.array([starts[head]]), np.array([starts[head] + size]), name=head)
        for head, size in heads.items()
    }


def export(student: Student, vocabulary: list[str], path: Path) -> None:
    graph = Graph()
    table = np.round(_array(student.table(arange(len(vocabulary)))) * 127).astype(np.int8)
    table = np.hstack([table, np.tile((PINS * 127).astype(np.int8), (len(table), 1))])
    # ReduceSum and ReduceMax would be plainer, but here they take a fifth of the whole time.
    lookup = graph.constant(table)
    stem, ending, shape = (
        graph.op("Cast", graph.op("Gather", lookup, graph.op("Gather", "rows", np.int64(i))), to=TensorProto.FLOAT)
        for i in range(3)
    )
    total = graph.op("Add", graph.op("Add", stem, ending), shape)
    states = graph.op("Clip", graph.op("Mul", total, np.float32(1 / 127)), np.float32(-1), np.float32(1))
    batch = graph.op("Shape", "rows", start=2)
    for layer in range(student.lstm.num_layers):
        states = _lstm_layer(graph, student.lstm, layer, states, batch)
    step, middle = np.float32(1 / 127), np.uint8(128)
    outputs = _logits(graph, graph.op("QuantizeLinear", states, step, middle), [student.words], WORD_HEADS)
    pooled = graph.op(
        "QuantizeLinear", graph.op("GlobalMaxPool", graph.op("Transpose", states, perm=[1, 2, 0])), step, middle
    )
    outputs |= _logits(graph, pooled, [student.sentence, student.strength], SENTENCE_HEADS | {"strength": 1})
    model = helper.make_model(
        helper.make_graph(
            graph.nodes,
            "worthit",
            [helper.make_tensor_value_info("rows", TensorProto.INT32, [3, "words", "sentences"])],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None]) for name in outputs],
            graph.constants,
        ),
        opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )
    helper.set_model_props(model, {"vocabulary": "\n".join(vocabulary)})
    path.parent.mkdir(parents=True, exist_ok=True)
    onnx.save(model, path)
