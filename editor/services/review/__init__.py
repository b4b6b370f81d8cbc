"""What has changed since the last release, who changed it, and what reviewers say."""
