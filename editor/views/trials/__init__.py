"""The Trials tab: sample requests and their results."""
