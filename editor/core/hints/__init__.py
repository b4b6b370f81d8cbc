"""What a hint and a fix are, and the pieces that rules, clients and formats build them from."""
