"""What prose says: its words, sentences, phrases and claims, in English and Russian."""
