"""How fast this machine multiplies large matrices: the ceiling for every model."""

from benchmarks.case import Conditions, Side, Work
from benchmarks.worker import Worker


def peak_flops(conditions: Conditions, clock: str, side: Side | None = None) -> float:
    with Worker(side or products, conditions) as worker:
        least = min(getattr(worker.round(), clock) for _ in range(4))
        return (worker.flops() or 0) / least


def products(conditions: Conditions) -> Work:
    import torch

    from glotlab.training.products import product  # in fp32, torch's own may not be the fastest

    size, repeats = (2048, 8) if conditions.device == "cpu" else (8192, 100)
    dtype = torch.bfloat16 if conditions.precision == "bf16" else torch.float32
    matrix = torch.randn(size, size, dtype=dtype, device=conditions.device)

    def run() -> list[float]:
        for _ in range(repeats):
            result = product(matrix, matrix.T)
        return [result[0, 0].item()]

    return Work(run, flops=2 * size**3 * repeats)


def numpy_products(_: Conditions) -> Work:
    """NumPy has neither bf16 nor a GPU."""
    import numpy as np

    size = 2048
    left, right, product = np.random.default_rng(0).standard_normal((3, size, size), np.float32)
    return Work(lambda: [np.matmul(left, right, out=product)[0, 0]], flops=2 * size**3)
