"""Merging two versions of a tool.

conflicts.py and versions.py merge two people's edits in the editor. three_way.py and tool_merge.py merge an import.
"""
