import subprocess
import sys


def test_a_missing_file_is_reported_before_torch_is_imported():
    program = (
        "import atexit, sys; atexit.register(lambda: print('torch' in sys.modules));"
        "from glotlab.cli import main; main()"
    )
    command = [sys.executable, "-c", program, "predict", "model", "absent.txt"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "absent.txt: no such file" in done.stderr
    assert done.stdout == "False\n"
