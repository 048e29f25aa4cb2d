#!/usr/bin/env python
"""The `boneyard` command, under the name that Django users expect."""

from config.cli import main

if __name__ == "__main__":
    main()
