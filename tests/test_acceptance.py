import subprocess
import sys


def test_the_acceptance_suite_passes(shared):
    run = subprocess.run([sys.executable, shared / "acceptance" / "run.py"], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
