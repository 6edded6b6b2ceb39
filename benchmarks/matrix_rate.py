"""How fast this machine multiplies large matrices: the ceiling for every model."""

from benchmarks.case import Conditions, Work
from benchmarks.worker import Worker


def peak_flops(conditions: Conditions, clock: str) -> float:
    with Worker(products, conditions) as worker:
        rounds = [worker.round() for _ in range(4)]
    return max((turn.flops or 0) / getattr(turn, clock) for turn in rounds)


def products(conditions: Conditions) -> Work:
    import torch

    size, repeats = (2048, 8) if conditions.device == "cpu" else (8192, 100)
    dtype = torch.bfloat16 if conditions.precision == "bf16" else torch.float32
    matrix = torch.randn(size, size, dtype=dtype, device=conditions.device)
    product = torch.empty_like(matrix)

    def run() -> list[float]:
        for _ in range(repeats):
            torch.mm(matrix, matrix.T, out=product)
        return [product[0, 0].item()]

    return Work(run, flops=2 * size**3 * repeats)
