"""Files as people save them: spreadsheets, lists of entrants and JSON."""
