"""CUDA graphs: a step of fixed shape is recorded once, and then costs one launch."""

from collections.abc import Callable

import torch
from torch import Tensor

WARM_UP_STEPS = 3  # in which libraries set up what cannot be recorded


class Replayed:
    """Stands in for `step`. A batch of another shape than the first is run as it is.

    The step must not wait for the GPU, and must change its state only in place.
    """

    def __init__(self, step: Callable[[Tensor], Tensor]) -> None:
        self.step, self.steps = step, 0
        self.graph, self.stream = torch.cuda.CUDAGraph(), torch.cuda.Stream()

    def __call__(self, batch: Tensor) -> Tensor:
        if not self.steps:
            self.batch = torch.empty_like(batch)
        if batch.shape != self.batch.shape:
            return self.step(batch)
        self.batch.copy_(batch)
        self.steps += 1
        if self.steps <= WARM_UP_STEPS:
            return self._warm_up()
        if self.steps == WARM_UP_STEPS + 1:
            with torch.cuda.graph(self.graph, stream=self.stream):  # records, and runs nothing
                self.result = self.step(self.batch)
        self.graph.replay()
        return self.result.clone()

    def _warm_up(self) -> Tensor:
        self.stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(self.stream):
            result = self.step(self.batch)
        torch.cuda.current_stream().wait_stream(self.stream)
        return result
