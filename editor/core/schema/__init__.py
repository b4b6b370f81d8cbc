"""What a JSON Schema says: its parameters, its subschemas and whether it is valid."""
