"""The database's health, upgrades and backups."""
