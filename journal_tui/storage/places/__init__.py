"""Places that copies of a campaign meet at: a folder, or a git remote. Both are just a set of files."""
