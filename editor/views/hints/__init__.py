"""The Hints tab: hints by rule, look-alike pairs, clients and bulk fixes."""
