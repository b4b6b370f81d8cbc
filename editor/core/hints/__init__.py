"""What a hint and a fix are, and the pieces that rules, clients and formats build them from.

findings.py has the types, and text_edits.py the edits that many rules offer. Most other files serve one or two rules.
"""
