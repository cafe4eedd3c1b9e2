"""Multiply in bfloat16 where the processor can: three to ten times as fast there, and slower elsewhere."""

import torch

_HAS_BFLOAT16 = any(map(torch.cpu.get_capabilities().get, ("amx_bf16", "avx512_bf16")))
PRECISION = torch.bfloat16 if _HAS_BFLOAT16 else torch.float32


def fast_products() -> torch.autocast:
    return torch.autocast("cpu", enabled=_HAS_BFLOAT16)
