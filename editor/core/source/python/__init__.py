"""The reader of Python code: functions that an SDK turns into tools, and schemas that are written out."""
