"""The real settings, with the data folder out of the way."""

import atexit
import os
import shutil
import tempfile

os.environ["TOOLBRIEF_DATA"] = tempfile.mkdtemp(prefix="toolbrief-tests-")
atexit.register(shutil.rmtree, os.environ["TOOLBRIEF_DATA"], ignore_errors=True)

from editor.settings import *  # noqa: E402, F403
