"""What the views of several tabs share."""
