"""Every command's name, key and help, by area. What a command does is imported when it is run."""
