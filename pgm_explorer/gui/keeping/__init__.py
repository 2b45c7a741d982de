"""What keeps work safe: questions, autosave, recovery, recent files and error reports."""
