import os


def fake_driver(folder, count, memory_mb=16000):
    """Environment variables under which `nvidia-smi` lists so many GPUs."""
    program = folder / "bin" / "nvidia-smi"
    program.parent.mkdir()
    lines = (f"echo GPU-{index}, {memory_mb}" for index in range(count))
    program.write_text("\n".join(["#!/bin/sh", *lines]))
    program.chmod(0o755)
    return {"PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}"}
