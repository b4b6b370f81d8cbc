"""Running the rules, and the settings that choose among their findings."""
