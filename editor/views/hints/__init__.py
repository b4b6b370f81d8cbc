"""The Hints tab: hints by rule, overlap, clients and bulk fixes."""
