import subprocess
import sys


def test_the_server_loads_no_analysis_library():
    code = (
        "import sys, webexp.app; print({'pandas', 'numpy', 'matplotlib', 'statsmodels'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
