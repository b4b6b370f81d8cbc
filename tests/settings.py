"""The real settings, with the developer's own data and mode out of the way."""

import atexit
import os
import shutil
import tempfile

os.environ["TOOLBRIEF_DATA"] = tempfile.mkdtemp(prefix="toolbrief-tests-")
atexit.register(shutil.rmtree, os.environ["TOOLBRIEF_DATA"], ignore_errors=True)
os.environ |= {"TOOLBRIEF_TEAM": "", "TOOLBRIEF_URL": "", "DATABASE_URL": os.environ.get("TEST_DATABASE_URL", "")}

from editor.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
