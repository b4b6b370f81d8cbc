"""A tool as the editor's fields, and back.

The page sends the tool that its fields were made from, and the fields as they are now. Only what differs is written,
so an untouched form changes nothing and whatever the form cannot show survives.
"""
