"""Where a job computes, and in what precision."""

import ctypes
import platform
from dataclasses import dataclass

import torch

from glotlab.errors import UserError


@dataclass(frozen=True)
class Hardware:
    device: torch.device
    precision: str  # `fp32` or `bf16`

    def autocast(self) -> torch.autocast:
        """Matrix products run in the chosen precision. Weights and losses stay in fp32."""
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.precision == "bf16")

    def facts(self) -> dict[str, str]:
        return {"device": self.device.type, "precision": self.precision}


def choose_hardware(device: str = "auto", precision: str | None = None) -> Hardware:
    available = {
        "cuda": torch.cuda.is_available(),
        "mps": torch.backends.mps.is_available(),
        "cpu": True,
    }
    if device == "auto":
        device = next(name for name, is_there in available.items() if is_there)
    elif not available.get(device):
        raise UserError(f"The device '{device}' is not available here. Use device=auto or cpu.")
    if precision in (None, "auto"):
        precision = "bf16" if _has_native_bf16(device) else "fp32"
    if device == "cpu":
        _keep_freed_memory()
    return Hardware(torch.device(device), str(precision))


def _has_native_bf16(device: str) -> bool:
    """Emulated bf16 is slower than fp32."""
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device == "cpu" and torch.cpu._is_avx512_bf16_supported()


def _keep_freed_memory() -> None:
    """glibc hands large blocks back at once, and faulting them in again can take half a step."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, most_mappings = -1, -4
        libc = ctypes.CDLL(None)
        libc.mallopt(trim_threshold, 2**31 - 1)
        libc.mallopt(most_mappings, 0)
