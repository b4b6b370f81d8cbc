#!/usr/bin/env python3
"""The same command as `toolbrief`."""

import sys

from editor.cli import main

if __name__ == "__main__":
    sys.exit(main())
